#include "support/partial.h"

#include "support/check.h"
#include "support/random.h"
#include "world/world.h"

#include <stdlib.h>

bool file_append(void *user, const void *bytes, size_t size) {
    vxsi_put_bytes(user, bytes, size);
    return true;
}

vxsi_bytes file_of(const vxs_world *world, const vxs_save_options *options, const vxs_runtime *runtime) {
    static const vxs_allocator plain_allocator;
    vxsi_sink file = {.allocator = &plain_allocator};
    assert_ok(vxs_world_save(world, options, runtime, file_append, &file, NULL));
    assert_that(file.bytes.items && !file.failed, "nothing was written");
    return file.bytes;
}

static bool read_part(void *user, uint64_t offset, void *bytes, size_t size) {
    const vxsi_bytes *file = user;
    if (offset > file->count || size > file->count - offset)
        return false;
    memcpy(bytes, file->items + offset, size);
    return true;
}

vxs_stream_source source_of(const vxsi_bytes *file) {
    return (vxs_stream_source){.size = sizeof(vxs_stream_source), .read = read_part, .user = (void *)file};
}

vxs_status stream_settle(vxs_stream *stream, const vxs_focus *foci, uint32_t count, vxs_error *error) {
    vxs_status status = VXS_PARTIAL;
    for (int updates = 0; status == VXS_PARTIAL; updates++) {
        assert_that(updates < 100000, "the stream never settles");
        status = vxs_stream_update(stream, foci, count, error);
    }
    return status;
}

bool keep_most_regions(void *user, vxs_region region) {
    (void)region;
    return random_int(user, 0, 2) > 0;
}

vxs_world *partial_world(const vxs_world *whole, region_filter *keeps, void *user) {
    const double side = whole->info.cell * whole->info.region;
    vxs_focus *foci = calloc((size_t)whole->place_count + 1, sizeof *foci);
    assert_that(foci, "no memory");
    uint32_t count = 0;
    for (const vxs_region *place = whole->places; place < whole->places + whole->place_count; place++)
        if (keeps(user, *place))
            foci[count++].at = (vxs_point){(place->x + 0.5) * side, 0, (place->z + 0.5) * side};
    const vxsi_bytes file = file_of(whole, &(vxs_save_options){sizeof(vxs_save_options), .uncompressed = 1}, NULL);
    const vxs_stream_source source = source_of(&file);
    const vxs_stream_options options = {sizeof options, .batch = 256, .budget_bytes = UINT64_MAX};
    vxs_stream *stream;
    assert_ok(vxs_stream_create(&source, &options, NULL, &stream, NULL));
    assert_ok(stream_settle(stream, foci, count, NULL));
    const vxs_world *world = vxs_stream_get_world(stream);
    vxs_world_hold(world);
    vxs_stream_destroy(stream);
    free(file.items);
    free(foci);
    return (vxs_world *)world;
}
