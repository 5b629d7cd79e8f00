// glTF's buffers, wherever they are stored, and their views, plain or compressed by meshoptimizer.
#include "import/dye.h"
#include "import/gltf.h"
#include "system/file.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

bool vxsi_gltf_spend(vxsi_gltf *file, uint64_t numbers) {
    enum { FREE_NUMBERS = 1 << 24, NUMBERS_A_BYTE = 64 };
    file->numbers_made += numbers;
    return file->numbers_made <= FREE_NUMBERS + NUMBERS_A_BYTE * file->bytes_read ||
           vxsi_import_fail(file->import, VXS_TOO_LARGE,
                            "its %llu bytes unpack to more than %d numbers each; export it again without compression",
                            (unsigned long long)file->bytes_read, NUMBERS_A_BYTE);
}

static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z')
        return letter - 'A';
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a' + 26;
    if (letter >= '0' && letter <= '9')
        return letter - '0' + 52;
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

static bool decode_data_uri(vxsi_gltf *file, vxsi_gltf_item buffer, const char *uri, vxsi_gltf_bytes *bytes) {
    const char *text = strstr(uri, ";base64,");
    if (!text)
        return vxsi_gltf_fail(file, buffer, "its data: URI is not in base64");
    text += strlen(";base64,");
    uint8_t *out = vxsi_import_borrow(file->import, strlen(text) / 4 + 1, 3);
    if (!out)
        return false;
    *bytes = (vxsi_gltf_bytes){out, 0};
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        int digit = base64_digit(*text);
        if (digit < 0)
            return vxsi_gltf_fail(file, buffer, "its base64 holds a \"%c\"", *text);
        bits = (bits & 0xFF) << 6 | (uint32_t)digit;
        held += 6;
        if (held >= 8) {
            held -= 8;
            out[bytes->size++] = (uint8_t)(bits >> held);
        }
    }
    return true;
}

/// The path of a relative URI. Exporters on Windows write backslashes, and some leave a percent sign as it is.
static char *resolve_uri(vxsi_import *import, const char *uri) {
    const char *slash = strrchr(import->path, '/');
    size_t used = slash ? (size_t)(slash + 1 - import->path) : 0;
    char *path = vxsi_import_borrow(import, used + strlen(uri) + 1, 1);
    if (!path)
        return NULL;
    memcpy(path, import->path, used);
    for (; *uri; uri++) {
        char code[3] = {0};
        if (*uri == '%' && uri[1])
            memcpy(code, uri + 1, 2);
        if (strspn(code, "0123456789abcdefABCDEF") == 2 && strcmp(code, "00") != 0) {
            path[used++] = (char)strtol(code, NULL, 16);
            uri += 2;
        } else {
            path[used++] = (char)(*uri == '\\' ? '/' : *uri);
        }
    }
    return path;
}

static bool read_buffer_file(vxsi_gltf *file, vxsi_gltf_item buffer, const char *uri, vxsi_gltf_bytes *bytes) {
    if (*uri == '/' || *uri == '\\' || uri[strcspn(uri, ":/")] == ':')
        return vxsi_gltf_refuse(file, buffer, "\"%.200s\" is not a relative path; put the buffer beside the file", uri);
    const char *path = resolve_uri(file->import, uri);
    if (path && !vxsi_trail_add(file->import->trail, path))
        return vxsi_import_no_memory(file->import);
    char **owner = path ? vxsi_import_extend(file->import, &file->buffer_files, 1, sizeof *owner) : NULL;
    if (!owner)
        return false;
    vxsi_contents contents;
    vxs_error cause;
    vxs_status status = vxsi_contents_read(path, VXSI_MODEL_MOST_BYTES, &contents, &cause);
    *owner = contents.bytes;
    if (status)
        return vxsi_import_fail(file->import, status, "it needs the buffer %s", cause.message);
    *bytes = (vxsi_gltf_bytes){(const uint8_t *)contents.bytes, contents.size};
    file->bytes_read += contents.size;
    return file->bytes_read <= VXSI_MODEL_MOST_BYTES ||
           vxsi_import_fail(file->import, VXS_TOO_LARGE, "with its buffers it is past the limit of %u MiB; split it",
                            (unsigned)(VXSI_MODEL_MOST_BYTES >> 20));
}

static bool load_buffer(vxsi_gltf *file, vxsi_gltf_item buffer, vxsi_gltf_bytes *bytes) {
    const char *uri = vxsi_gltf_text(buffer, "uri");
    bool embedded = !strncmp(uri, "data:", 5);
    uint32_t length;
    if (!vxsi_gltf_whole(file, buffer, "byteLength", &length))
        return false;
    if (!*uri && (buffer.index || !file->binary_chunk.start))
        return vxsi_gltf_fail(file, buffer, "it has no \"uri\"");
    *bytes = file->binary_chunk;
    if (*uri && !(embedded ? decode_data_uri : read_buffer_file)(file, buffer, uri, bytes))
        return false;
    if (bytes->size < length)
        return vxsi_gltf_fail(file, buffer, "%.200s is cut short, at %zu of %u bytes",
                              *uri && !embedded ? uri : "its data", bytes->size, length);
    bytes->size = length;
    return true;
}

/// The bytes that `buffer`, `byteOffset` and `byteLength` pick.
static bool read_range(vxsi_gltf *file, vxsi_gltf_item range, vxsi_gltf_bytes *bytes) {
    vxsi_gltf_item buffer;
    uint32_t offset = 0, length;
    if (!vxsi_gltf_follow(file, range, "buffer", "buffers", &buffer) ||
        !vxsi_gltf_optional_whole(file, range, "byteOffset", &offset) ||
        !vxsi_gltf_whole(file, range, "byteLength", &length))
        return false;
    vxsi_gltf_bytes *whole = &file->buffers[buffer.index];
    if (!whole->start && !load_buffer(file, buffer, whole))
        return false;
    if ((uint64_t)offset + length > whole->size)
        return vxsi_gltf_fail(file, range, "it runs past the end of its buffer");
    *bytes = (vxsi_gltf_bytes){whole->start + offset, length};
    return true;
}

// meshoptimizer asserts on strides and counts, so they are checked here first.
static bool decode_meshopt(vxsi_gltf *file, vxsi_gltf_item packing, uint8_t *out, uint32_t count, uint32_t stride,
                           vxsi_gltf_bytes packed) {
    const char *mode = vxsi_gltf_text(packing, "mode");
    bool index_stride = stride == 2 || stride == 4;
    int result;
    if (!strcmp(mode, "ATTRIBUTES") && stride && stride % 4 == 0 && stride <= 256)
        result = meshopt_decodeVertexBuffer(out, count, stride, packed.start, packed.size);
    else if (!strcmp(mode, "TRIANGLES") && index_stride && count % 3 == 0)
        result = meshopt_decodeIndexBuffer(out, count, stride, packed.start, packed.size);
    else if (!strcmp(mode, "INDICES") && index_stride)
        result = meshopt_decodeIndexSequence(out, count, stride, packed.start, packed.size);
    else
        return vxsi_gltf_fail(file, packing, "mode \"%.40s\" cannot hold %u elements of %u bytes", mode, count, stride);
    if (result && !strcmp(mode, "ATTRIBUTES") && packed.size && packed.start[0] == 0xA1 && MESHOPTIMIZER_VERSION < 230)
        return vxsi_gltf_refuse(file, packing,
                                "version 1 of the vertex codec needs a build with meshoptimizer 0.23 or later; "
                                "export with EXT_meshopt_compression, or uncompressed");
    return !result || vxsi_gltf_fail(file, packing, "its compressed data is damaged");
}

static bool undo_filter(vxsi_gltf *file, vxsi_gltf_item packing, uint8_t *out, uint32_t count, uint32_t stride) {
    const char *filter = vxsi_gltf_has(packing, "filter") ? vxsi_gltf_text(packing, "filter") : "NONE";
    if (!strcmp(filter, "EXPONENTIAL") && stride % 4 == 0)
        meshopt_decodeFilterExp(out, count, stride);
    else if (!strcmp(filter, "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(out, count, stride);
    else if (!strcmp(filter, "OCTAHEDRAL") && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(out, count, stride);
    else if (strcmp(filter, "NONE") != 0)
        return vxsi_gltf_fail(file, packing, "filter \"%.40s\" does not suit geometry of %u bytes", filter, stride);
    return true;
}

static bool unpack_view(vxsi_gltf *file, vxsi_gltf_item view, vxsi_gltf_item packing, vxsi_gltf_bytes *bytes) {
    vxsi_gltf_bytes packed;
    uint32_t count, stride, length;
    if (!read_range(file, packing, &packed) || !vxsi_gltf_whole(file, packing, "count", &count) ||
        !vxsi_gltf_whole(file, packing, "byteStride", &stride) || !vxsi_gltf_whole(file, view, "byteLength", &length))
        return false;
    if ((uint64_t)count * stride != length)
        return vxsi_gltf_fail(file, view, "%u compressed elements of %u bytes do not make %u", count, stride, length);
    uint8_t *out = vxsi_gltf_spend(file, length / sizeof(float)) ? vxsi_import_borrow(file->import, length, 1) : NULL;
    *bytes = (vxsi_gltf_bytes){out, length};
    return out && decode_meshopt(file, packing, out, count, stride, packed) &&
           undo_filter(file, packing, out, count, stride);
}

bool vxsi_gltf_view(vxsi_gltf *file, vxsi_gltf_item view, vxsi_gltf_bytes *bytes) {
    vxsi_gltf_bytes *known = &file->views[view.index];
    if (!known->start) {
        vxsi_gltf_item packing = vxsi_gltf_extension(view, "EXT_meshopt_compression");
        if (!packing.json)
            packing = vxsi_gltf_extension(view, "KHR_meshopt_compression");
        if (!(packing.json ? unpack_view(file, view, packing, known) : read_range(file, view, known)))
            return false;
    }
    *bytes = *known;
    return true;
}

bool vxsi_gltf_image(vxsi_gltf *file, vxsi_gltf_item image, uint16_t *texture) {
    const char *uri = vxsi_gltf_text(image, "uri");
    if (*uri && strncmp(uri, "data:", 5) != 0) {
        const char *path = resolve_uri(file->import, uri);
        return path && vxsi_texture_read(file->import, "", path, texture);
    }
    char key[16];
    (void)snprintf(key, sizeof key, "*%u", image.index);
    if (vxsi_texture_recall(file->import, key, texture))
        return true;
    vxsi_gltf_item view;
    vxsi_gltf_bytes bytes = {0};
    return (*uri ? decode_data_uri(file, image, uri, &bytes)
                 : vxsi_gltf_follow(file, image, "bufferView", "bufferViews", &view) &&
                       vxsi_gltf_view(file, view, &bytes)) &&
           vxsi_texture_decode(file->import, key, bytes.start, bytes.size, texture);
}
