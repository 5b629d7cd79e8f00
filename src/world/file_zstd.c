#include "world/file_zstd.h"

#ifdef VXSI_HAVE_ZSTD
#include <zstd.h>

enum { LEVEL = 6 };

bool vxsi_zstd_can_pack(void) {
    return true;
}

bool vxsi_zstd_can_unpack(void) {
    return true;
}

uint32_t vxsi_zstd_version(void) {
    return ZSTD_versionNumber();
}

vxs_status vxsi_zstd_pack(vxsi_zstd *zstd, const vxsi_bytes *plain, vxsi_sink *out) {
    size_t room = ZSTD_compressBound(plain->count);
    if (!zstd->packer)
        zstd->packer = ZSTD_createCCtx();
    if (!zstd->packer || !vxsi_array_reserve(out->allocator, &out->bytes, out->bytes.count + room))
        return VXS_NO_MEMORY;
    size_t size =
        ZSTD_compressCCtx(zstd->packer, out->bytes.items + out->bytes.count, room, plain->items, plain->count, LEVEL);
    if (ZSTD_isError(size))
        return VXS_NO_MEMORY;
    out->bytes.count += size;
    return VXS_OK;
}

vxs_status vxsi_zstd_unpack(vxsi_zstd *zstd, vxsi_source packed, vxsi_bytes *plain) {
    if (!zstd->unpacker)
        zstd->unpacker = ZSTD_createDCtx();
    if (!zstd->unpacker)
        return VXS_NO_MEMORY;
    size_t size = ZSTD_decompressDCtx(zstd->unpacker, plain->items, plain->count, packed.next, packed.left);
    return !ZSTD_isError(size) && size == plain->count ? VXS_OK : VXS_CORRUPT;
}

void vxsi_zstd_release(vxsi_zstd *zstd) {
    ZSTD_freeCCtx(zstd->packer);
    ZSTD_freeDCtx(zstd->unpacker);
}

#else

bool vxsi_zstd_can_pack(void) {
    return false;
}

uint32_t vxsi_zstd_version(void) {
    return 0;
}

vxs_status vxsi_zstd_pack(vxsi_zstd *zstd, const vxsi_bytes *plain, vxsi_sink *out) {
    (void)zstd, (void)plain, (void)out;
    return VXS_UNSUPPORTED;
}

#ifdef VXSI_IMPORT_ZSTD

/// JavaScript serves it. False unless `packed` holds exactly `plain_size` bytes.
__attribute__((import_module("voxspan"), import_name("unpack"))) bool
vxsi_zstd_import(const void *packed, size_t packed_size, void *plain, size_t plain_size);

bool vxsi_zstd_can_unpack(void) {
    return true;
}

vxs_status vxsi_zstd_unpack(vxsi_zstd *zstd, vxsi_source packed, vxsi_bytes *plain) {
    (void)zstd;
    return vxsi_zstd_import(packed.next, packed.left, plain->items, plain->count) ? VXS_OK : VXS_CORRUPT;
}

#else

bool vxsi_zstd_can_unpack(void) {
    return false;
}

vxs_status vxsi_zstd_unpack(vxsi_zstd *zstd, vxsi_source packed, vxsi_bytes *plain) {
    (void)zstd, (void)packed, (void)plain;
    return VXS_UNSUPPORTED;
}

#endif

void vxsi_zstd_release(vxsi_zstd *zstd) {
    (void)zstd;
}

#endif
