#include "message.h"
#include "system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool write_page(void *user, uint64_t offset, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t put = pwrite(*(int *)user, (const char *)bytes + done, size - done, (off_t)(offset + done));
        if (put > 0)
            done += (size_t)put;
        else if (!put || errno != EINTR)
            return false;
    }
    return true;
}

static bool read_page(void *user, uint64_t offset, void *bytes, size_t size) {
    return vxsi_input_read(&(vxsi_input){.file = *(int *)user}, offset, bytes, size, NULL, NULL) == VXS_OK;
}

static void close_pages(void *user) {
    (void)close(*(int *)user);
    free(user);
}

vxs_status vxs_pager_open(const char *directory, vxs_pager *pager, vxs_error *error) {
    *pager = (vxs_pager){0};
    directory = directory ? directory : getenv("TMPDIR");
    directory = directory && *directory ? directory : "/var/tmp"; // /tmp is often memory.
    int *file = malloc(sizeof *file);
    if (!file)
        return vxsi_fail_file(error, VXS_NO_MEMORY, directory, "out of memory");
    char name[PATH_MAX];
    const bool fits = snprintf(name, sizeof name, "%s/.voxspan-XXXXXX", directory) < (int)sizeof name;
    *file = fits ? mkostemp(name, O_CLOEXEC) : -1;
    if (*file < 0) {
        const int number = fits ? errno : ENAMETOOLONG;
        free(file);
        return vxsi_fail_file(error, VXS_IO, directory, "cannot make a file for pages here: %s", strerror(number));
    }
    (void)unlink(name);
    *pager = (vxs_pager){write_page, read_page, close_pages, file};
    return VXS_OK;
}
