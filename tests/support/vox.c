#include "support/vox.h"

#include <stdlib.h>
#include <string.h>

bool vox_append(void *user, const void *bytes, size_t size) {
    vox_bytes *file = user;
    file->bytes = realloc(file->bytes, file->size + size + 1); // NOLINT(bugprone-suspicious-realloc-usage)
    assert_that(file->bytes, "out of memory\n");
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
    return true;
}

static void put_int(vox_bytes *file, int32_t number) {
    vox_append(file, &number, sizeof number);
}

static void set_int(vox_bytes *file, size_t at, size_t number) {
    memcpy(file->bytes + at, &(uint32_t){(uint32_t)number}, 4);
}

static void put_dictionary(vox_bytes *file, const char *text) {
    const size_t start = file->size;
    size_t words = 0;
    put_int(file, 0);
    for (; *text; words++) {
        const size_t length = strcspn(text, "=;");
        put_int(file, (int32_t)length);
        vox_append(file, text, length);
        text += length + (text[length] != 0);
    }
    set_int(file, start, words / 2);
}

void vox_add(vox_bytes *file, const char *name, const char *layout, ...) {
    if (!file->size)
        vox_append(file, "VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0", 20);
    vox_append(file, name, 4);
    put_int(file, 0);
    put_int(file, 0);
    const size_t start = file->size;
    va_list arguments;
    va_start(arguments, layout);
    for (; *layout; layout++) {
        if (*layout == 'i') {
            put_int(file, va_arg(arguments, int));
        } else if (*layout == 'd') {
            put_dictionary(file, va_arg(arguments, const char *));
        } else {
            const size_t size = va_arg(arguments, size_t);
            vox_append(file, va_arg(arguments, const void *), size);
        }
    }
    va_end(arguments);
    set_int(file, start - 8, file->size - start);
    set_int(file, 16, file->size - 20);
}

void vox_add_model(vox_bytes *file, const int size[3], const uint8_t *voxels, int count) {
    vox_add(file, "SIZE", "iii", size[0], size[1], size[2]);
    vox_add(file, "XYZI", "ib", count, 4 * (size_t)count, voxels);
}
