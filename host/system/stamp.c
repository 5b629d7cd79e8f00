// Telling that a file has changed, without reading it.
#include "voxspan/host.h"

#include <sys/stat.h>
#include <time.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

/// Files take their times from a clock that moves only with the kernel's ticks, of up to 10 ms.
static bool outwait_tick(struct timespec changed) {
    enum { TICK_NANOSECONDS = 11000000 };
    struct timespec now;
    (void)clock_gettime(CLOCK_REALTIME, &now);
    const double age = 1e9 * difftime(now.tv_sec, changed.tv_sec) + (double)(now.tv_nsec - changed.tv_nsec);
    if (age < 0 || age >= TICK_NANOSECONDS)
        return false;
    (void)nanosleep(&(struct timespec){.tv_nsec = TICK_NANOSECONDS - (long)age}, NULL);
    return true;
}

uint64_t vxs_file_get_stamp(const char *path) {
    struct stat facts;
    if (stat(path, &facts) || (outwait_tick(facts.st_ctim) && stat(path, &facts)))
        return 0;
    const uint64_t marks[] = {(uint64_t)facts.st_dev,          (uint64_t)facts.st_ino,
                              (uint64_t)facts.st_size,         (uint64_t)facts.st_mtim.tv_sec,
                              (uint64_t)facts.st_mtim.tv_nsec, (uint64_t)facts.st_ctim.tv_sec,
                              (uint64_t)facts.st_ctim.tv_nsec};
    return XXH3_64bits(marks, sizeof marks) | 1;
}
