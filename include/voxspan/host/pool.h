/// A pool of threads.
#ifndef VOXSPAN_HOST_POOL_H
#define VOXSPAN_HOST_POOL_H

#include "voxspan/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Threads for callers that have no job system of their own.
typedef struct vxs_pool vxs_pool;

/// `threads` counts the calling thread, and is at most 256. 0 means one for each processor.
VXS_API vxs_status vxs_pool_create(uint32_t threads, vxs_pool **pool, vxs_error *error);
VXS_API void vxs_pool_destroy(vxs_pool *pool);

/// For `vxs_runtime.jobs`. Calls from several threads take turns; a job must not call on its own pool.
VXS_API vxs_jobs vxs_pool_get_jobs(vxs_pool *pool);

#ifdef __cplusplus
}
#endif
#endif
