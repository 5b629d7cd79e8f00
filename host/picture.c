#include "message.h"
#include "system/file.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#include <stb_image_write.h>

static void write_bytes(void *output, void *bytes, int size) {
    (void)vxsi_output_write(output, bytes, (size_t)size);
}

vxs_status vxs_picture_write(const uint8_t *pixels, uint32_t width, uint32_t height, const char *path,
                             vxs_error *error) {
    enum { LONGEST_SIDE = 16384 }; // stb counts bytes in an int.
    if (!pixels || !width || !height)
        return vxsi_fail_file(error, VXS_INVALID, path, "the picture has no pixels");
    if (width > LONGEST_SIDE || height > LONGEST_SIDE)
        return vxsi_fail_file(error, VXS_TOO_LARGE, path, "the picture is %u by %u pixels; a side may have at most %d",
                              width, height, LONGEST_SIDE);
    vxsi_output output;
    vxs_status status = vxsi_output_open(&output, path, error);
    if (status)
        return status;
    if (stbi_write_png_to_func(write_bytes, &output, (int)width, (int)height, 3, pixels, 0))
        return vxsi_output_commit(&output, error);
    vxsi_output_discard(&output);
    return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
}
