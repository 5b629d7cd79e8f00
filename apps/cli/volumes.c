#include "cli/volumes.h"

void volume_add_frame_option(vxs_vox_options *reading, syntax *options) {
    const option_row row = {"vox-frame",
                            "N",
                            "The frame of an animated .vox (default 0)",
                            read_count,
                            &reading->frame,
                            .range = {0, INT32_MAX}};
    syntax_add(options, &row, 1);
}

const char *read_flag(const option_row *row, const char *text) {
    (void)text;
    *(uint32_t *)row->target = 1;
    return NULL;
}
