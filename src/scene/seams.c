// A seam has, for each cell along a side, the count of its spans of ground, and each one's ends and label. The ends are
// changes from those of the span before.
#include "scene/hollows.h"

void vxsi_seam_write(const vxsi_labeller *labeller, uint32_t side, uint32_t way, vxsi_sink *sink) {
    const uint32_t first = way == VXSI_EAST ? side - 1 : way == VXSI_SOUTH ? (side - 1) * side : 0;
    const uint32_t stride = way & 1 ? 1 : side;
    vxsi_rung before = {0};
    for (uint32_t along = 0; along < side; along++) {
        const uint32_t *start = &labeller->starts.items[first + along * stride];
        vxsi_put_count(sink, start[1] - start[0]);
        for (uint32_t index = start[0]; index < start[1]; index++) {
            const vxsi_rung rung = labeller->rungs.items[index];
            vxsi_put_change(sink, (uint32_t)(rung.bottom - before.bottom));
            vxsi_put_change(sink, (uint32_t)(rung.top - before.top));
            if (index + 1 < start[1])
                vxsi_put_count(sink, rung.label);
            before = rung;
        }
    }
}

typedef struct reader {
    vxsi_seam seam;
    vxsi_source source;
    vxsi_rung before;
} reader;

static reader begin_reading(vxsi_seam seam, uint32_t way) {
    const vxsi_bytes bytes = seam.hollows ? seam.hollows->seams[way] : (vxsi_bytes){0};
    return (reader){.seam = seam, .source = {bytes.items, bytes.count, false}};
}

/// Takes the next cell into `room`, which holds as many rungs as the seam has bytes.
static vxsi_ladder take_ladder(reader *self, vxsi_rung *room) {
    const uint32_t count = self->source.left ? vxsi_take_count(&self->source) : 0;
    self->source.failed |= count > self->source.left;
    for (uint32_t index = 0; index < count && !self->source.failed; index++) {
        self->before.bottom = (int32_t)((uint32_t)self->before.bottom + vxsi_take_change(&self->source));
        self->before.top = (int32_t)((uint32_t)self->before.top + vxsi_take_change(&self->source));
        const uint32_t label = index + 1 < count ? vxsi_take_count(&self->source) : 0;
        self->source.failed |= label > self->seam.hollows->crossing;
        room[index] = (vxsi_rung){self->before.bottom, self->before.top, label ? self->seam.first + label - 1 : 0};
    }
    return (vxsi_ladder){room, self->source.failed ? 0 : count};
}

vxs_status vxsi_seams_join(const vxs_allocator *allocator, vxsi_labeller *scratch, uint32_t *parents, vxsi_seam near,
                           vxsi_seam far, uint32_t way, bool vents) {
    reader own = begin_reading(near, way), other = begin_reading(far, way ^ 2);
    const size_t room = own.source.left;
    scratch->rungs.count = 0;
    if (!vxsi_array_reserve(allocator, &scratch->rungs, room + other.source.left + 1))
        return VXS_NO_MEMORY;
    while (own.source.left && !own.source.failed)
        vxsi_ladders_join(parents, take_ladder(&own, scratch->rungs.items),
                          take_ladder(&other, scratch->rungs.items + room), vents);
    return own.source.failed || other.source.failed ? VXS_CORRUPT : VXS_OK;
}
