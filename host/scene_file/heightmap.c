// Heightmaps from PNG and RAW files.
#include "import/words.h"
#include "options.h"
#include "system/file.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>

// stb declares calls for formats that are left out here.
#pragma GCC diagnostic ignored "-Wunused-function"
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
#include <stb_image.h>

enum { MOST_BYTES = 1 << 30, MOST_PNG_SAMPLES = 1 << 28, WIDEN = 257 };

typedef struct picture {
    uint16_t *samples; // From malloc.
    size_t columns, rows;
    bool is_narrow; // The file has 8 bits.
} picture;

static vxs_status read_png(const char *path, vxsi_contents file, picture *out, vxs_error *error) {
    const stbi_uc *bytes = (const stbi_uc *)file.bytes;
    int columns = 0, rows = 0, channels = 0;
    if (stbi_info_from_memory(bytes, (int)file.size, &columns, &rows, &channels) &&
        (int64_t)columns * rows > MOST_PNG_SAMPLES)
        return vxsi_fail_file(error, VXS_TOO_LARGE, path, "the image has over 268 million samples; cut it into tiles");
    uint16_t *samples = stbi_load_16_from_memory(bytes, (int)file.size, &columns, &rows, &channels, 0);
    if (!samples)
        return vxsi_fail_file(error, VXS_CORRUPT, path, "this is not a whole PNG file; copy or export it again");
    *out = (picture){samples, (size_t)columns, (size_t)rows, !stbi_is_16_bit_from_memory(bytes, (int)file.size)};
    for (size_t index = 0; channels > 1 && index < out->columns * out->rows; index++) {
        const uint16_t *pixel = samples + index * (size_t)channels;
        if (channels >= 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
            return vxsi_fail_file(error, VXS_UNSUPPORTED, path, "the image has colours; export it as 16-bit grey");
        samples[index] = pixel[0];
    }
    return VXS_OK;
}

/// No square of 16 bits has as many bytes as one of 8.
static vxs_status read_raw(const char *path, vxsi_contents file, const vxs_heightmap_options *options, picture *out,
                           vxs_error *error) {
    assert(file.size); // vxsi_contents_read refuses an empty file.
    uint64_t columns = options->columns, rows = options->rows;
    if (!columns && !rows) {
        const uint64_t narrow = (uint64_t)llround(sqrt((double)file.size));
        columns = rows = narrow * narrow == file.size ? narrow : (uint64_t)llround(sqrt((double)file.size / 2));
    }
    const bool is_narrow = columns * rows == file.size;
    if (!is_narrow && (file.size % 2 || columns * rows != file.size / 2))
        return vxsi_fail_file(
            error, VXS_INVALID, path,
            "%zu bytes are not %llu by %llu samples of 16 or 8 bits; give the heightmap's \"size\" as [columns, rows]",
            file.size, (unsigned long long)columns, (unsigned long long)rows);
    *out = (picture){calloc(is_narrow ? 2 : 1, file.size), (size_t)columns, (size_t)rows, is_narrow};
    if (!out->samples)
        return vxsi_fail_file(error, VXS_NO_MEMORY, path, "out of memory");
    const uint8_t *bytes = (const uint8_t *)file.bytes;
    const size_t high = !options->big_endian;
    for (size_t index = 0; index < out->columns * out->rows; index++)
        out->samples[index] =
            (uint16_t)(is_narrow ? bytes[index] * WIDEN : bytes[2 * index + high] << 8 | bytes[2 * index + !high]);
    return VXS_OK;
}

static void flip_rows(const picture *image) {
    for (size_t row = 0; row < image->rows / 2; row++) {
        uint16_t *near = image->samples + row * image->columns,
                 *far = image->samples + (image->rows - 1 - row) * image->columns;
        for (size_t column = 0; column < image->columns; column++) {
            const uint16_t sample = near[column];
            near[column] = far[column];
            far[column] = sample;
        }
    }
}

static vxs_status read_picture(const char *path, const vxs_heightmap_options *options, picture *out, vxs_error *error) {
    vxsi_contents file;
    vxs_status status = vxsi_contents_read(path, MOST_BYTES, &file, error);
    if (status)
        return status;
    if (vxsi_has_extension(path, "png"))
        status = read_png(path, file, out, error);
    else if (vxsi_has_extension(path, "raw") || vxsi_has_extension(path, "r16") || vxsi_has_extension(path, "r8"))
        status = read_raw(path, file, options, out, error);
    else
        status = vxsi_fail_file(error, VXS_UNSUPPORTED, path,
                                "a heightmap must be .png, .raw, .r16 or .r8; export it as a 16-bit grey PNG");
    free(file.bytes);
    return status;
}

vxs_status vxs_heightmap_read(const char *path, const vxs_heightmap_options *options, vxs_heightmap *map,
                              vxs_error *error) {
    vxs_heightmap_options known = {0};
    picture image = {0};
    map->samples = NULL;
    if (vxsi_options_take(vxs_heightmap_options, &known, options, path, error))
        return VXS_INVALID;
    vxs_status status = read_picture(path, &known, &image, error);
    if (!status && image.is_narrow && map->has_holes && map->hole > UINT8_MAX)
        status = vxsi_fail_file(error, VXS_INVALID, path, "the samples have 8 bits, so the hole must be 0 to 255");
    if (status) {
        free(image.samples);
        return status;
    }
    if (known.flip)
        flip_rows(&image);
    map->samples = image.samples;
    map->columns = (uint32_t)image.columns;
    map->rows = (uint32_t)image.rows;
    map->hole = (uint16_t)(map->hole * (image.is_narrow ? WIDEN : 1));
    return VXS_OK;
}

void vxs_heightmap_release(vxs_heightmap *map) {
    free((void *)map->samples);
    map->samples = NULL;
}
