// What JavaScript needs besides the core's own calls: memory, and function pointers that lead back to it.
#ifndef VXS_WEB_GLUE_H
#define VXS_WEB_GLUE_H

#include "voxspan/voxspan.h"

VXS_API void *vxs_web_allocate(size_t size);
VXS_API void vxs_web_release(void *block);

/// Counts its blocks, and so does `vxs_web_allocate`.
VXS_API const vxs_runtime *vxs_web_get_runtime(void);
VXS_API uint32_t vxs_web_count_blocks(void);

// Each of these calls the JavaScript function whose number is `user`.

VXS_API vxs_writer *vxs_web_get_writer(void);
VXS_API vxs_box_receiver *vxs_web_get_box_receiver(void);
VXS_API vxs_chunk_visitor *vxs_web_get_chunk_visitor(void);
VXS_API vxs_delta_listener *vxs_web_get_delta_listener(void);
VXS_API vxs_stream_source vxs_web_make_source(void *user, uint64_t file_size);

#endif
