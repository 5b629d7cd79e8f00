// All that calls zstd. Its stable interface takes no allocator, so its contexts alone come from malloc.
#ifndef VXSI_FILE_ZSTD_H
#define VXSI_FILE_ZSTD_H

#include "voxspan/base.h"
#include "world/bytes.h"

/// One worker's contexts, made on first use. All zero is ready.
typedef struct vxsi_zstd {
    void *packer, *unpacker;
} vxsi_zstd;

/// False in a build without zstd, in which the other calls fail with VXS_UNSUPPORTED.
bool vxsi_zstd_is_present(void);

/// Another version may pack the same bytes differently.
uint32_t vxsi_zstd_version(void);

/// Appends one frame to `out`. Fails with VXS_NO_MEMORY.
vxs_status vxsi_zstd_pack(vxsi_zstd *zstd, const vxsi_bytes *plain, vxsi_sink *out);

/// Fails with VXS_NO_MEMORY, or VXS_CORRUPT unless the frames in `packed` hold exactly `plain->count` bytes.
vxs_status vxsi_zstd_unpack(vxsi_zstd *zstd, vxsi_source packed, vxsi_bytes *plain);

void vxsi_zstd_release(vxsi_zstd *zstd);

#endif
