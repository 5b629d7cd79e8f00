#include "service/basics.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void *must(void *made) {
    if (!made) {
        say("out of memory; all that was confirmed is on disk");
        _Exit(EXIT_FAILURE);
    }
    return made;
}

void *grow(void *items, size_t *capacity, size_t count, size_t item_size) {
    if (items && count <= *capacity)
        return items;
    const size_t wanted = count + *capacity + 1;
    char *grown = must(realloc(items, wanted * item_size));
    memset(grown + *capacity * item_size, 0, (wanted - *capacity) * item_size);
    *capacity = wanted;
    return grown;
}

int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * SECOND + now.tv_nsec / 1000;
}

double share_refill(share *self, double rate, int64_t now) {
    self->spent = fmax(0, self->spent - (double)(now - self->counted_at) * rate / SECOND);
    self->counted_at = now;
    return self->spent;
}

void say(const char *format, ...) {
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "voxspan: %s\n", line);
}

bool fail_with(vxs_error *error, const char *format, ...) {
    vxs_error made = {.status = VXS_IO}; // An argument may be the message that is replaced.
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

bool is_utf8(const char *text) {
    json_t *checked = json_string(text);
    const bool is_sound = checked;
    json_decref(checked);
    return is_sound;
}

int open_regular(const char *path, size_t *size) {
    struct stat found;
    // Without O_NONBLOCK, opening a pipe would wait for its writer.
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0)
        return -1;
    const int cause = fstat(file, &found) != 0 ? errno
                      : S_ISREG(found.st_mode) ? 0
                      : S_ISDIR(found.st_mode) ? EISDIR
                                               : ESPIPE;
    if (!cause) {
        *size = (size_t)found.st_size;
        return file;
    }
    close(file);
    errno = cause;
    return -1;
}

blob *blob_make(const void *bytes, size_t size) {
    blob *made = must(malloc(sizeof *made + size + 1));
    atomic_init(&made->holds, 1);
    made->size = made->capacity = size;
    if (bytes)
        memcpy(made->bytes, bytes, size);
    made->bytes[size] = '\0';
    return made;
}

blob *blob_of_file(const char *path, size_t limit) {
    size_t size, done = 0;
    const int file = open_regular(path, &size);
    if (file < 0)
        return NULL;
    blob *made = size <= limit ? blob_make(NULL, size) : NULL;
    ssize_t got = 0;
    while (made && done < size && (got = read(file, made->bytes + done, size - done)) > 0)
        done += (size_t)got;
    const int cause = !made ? EFBIG : got < 0 ? errno : 0;
    close(file);
    if (made && !cause) {
        made->bytes[made->size = done] = '\0';
        return made;
    }
    blob_release(made);
    errno = cause;
    return NULL;
}

blob *blob_of_json(json_t *value) {
    char *line = must(json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(15)));
    blob *made = blob_make(line, strlen(line));
    free(line);
    json_decref(value);
    return made;
}

bool blob_append(void *target, const void *bytes, size_t size) {
    blob **whole = target;
    *whole = *whole ? *whole : blob_make(NULL, 0);
    blob *grown = *whole;
    if (size > grown->capacity - grown->size) {
        const size_t capacity = grown->size + grown->size / 2 + size;
        grown = *whole = must(realloc(grown, sizeof *grown + capacity + 1));
        grown->capacity = capacity;
    }
    memcpy(grown->bytes + grown->size, bytes, size);
    grown->bytes[grown->size += size] = '\0';
    return true;
}

blob *blob_hold(blob *shared) {
    atomic_fetch_add_explicit(&shared->holds, 1, memory_order_relaxed);
    return shared;
}

void blob_release(blob *shared) {
    if (shared && atomic_fetch_sub_explicit(&shared->holds, 1, memory_order_acq_rel) == 1)
        free(shared);
}
