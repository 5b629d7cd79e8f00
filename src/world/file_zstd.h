// All that calls zstd. Its stable interface takes no allocator, so its contexts alone come from malloc.
#ifndef VXSI_FILE_ZSTD_H
#define VXSI_FILE_ZSTD_H

#include "voxspan/base.h"
#include "world/bytes.h"

/// One worker's contexts, made on first use. All zero is ready.
typedef struct vxsi_zstd {
    void *packer, *unpacker;
} vxsi_zstd;

/// Where one is false, its call fails with VXS_UNSUPPORTED. The build for browsers can only unpack.
bool vxsi_zstd_can_pack(void);
bool vxsi_zstd_can_unpack(void);

/// Another version may pack the same bytes differently.
uint32_t vxsi_zstd_version(void);

/// Appends one frame to `out`. Fails with VXS_NO_MEMORY.
vxs_status vxsi_zstd_pack(vxsi_zstd *zstd, const vxsi_bytes *plain, vxsi_sink *out);

/// Fails with VXS_NO_MEMORY, or VXS_CORRUPT unless the frames in `packed` hold exactly `plain->count` bytes.
vxs_status vxsi_zstd_unpack(vxsi_zstd *zstd, vxsi_source packed, vxsi_bytes *plain);

void vxsi_zstd_release(vxsi_zstd *zstd);

#endif
