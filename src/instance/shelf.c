#include "instance/shelf.h"

#include "base/status.h"
#include "instance/catalog.h"
#include "instance/instance.h"

enum { PLACES = 256, BYTES_LIMIT = 16 << 20 };

typedef struct shelved {
    const vxsi_type *type; // NULL: the place is free.
    vxsi_turn turn;
    const vxsi_mould *mould; // Held.
} shelved;

/// A ring.
struct vxsi_shelf {
    shelved places[PLACES];
    uint32_t oldest, count;
    size_t bytes;
};

static void drop_oldest(vxsi_shelf *shelf) {
    shelved *oldest = &shelf->places[shelf->oldest];
    shelf->bytes -= oldest->mould->bytes;
    vxsi_mould_release(oldest->mould);
    *oldest = (shelved){0};
    shelf->oldest = (shelf->oldest + 1) % PLACES;
    shelf->count--;
}

/// It takes over the hold. The newest stays, however large.
static void put(vxsi_shelf *shelf, shelved item) {
    while (shelf->count && (shelf->count == PLACES || shelf->bytes + item.mould->bytes > BYTES_LIMIT))
        drop_oldest(shelf);
    shelf->places[(shelf->oldest + shelf->count++) % PLACES] = item;
    shelf->bytes += item.mould->bytes;
}

static const vxsi_mould *find(const vxsi_shelf *shelf, const vxsi_type *type, vxsi_turn turn) {
    for (uint32_t index = shelf->count; index-- > 0;) {
        const shelved *item = &shelf->places[(shelf->oldest + index) % PLACES];
        if (item->turn == turn && item->type == type)
            return item->mould;
    }
    return NULL;
}

static vxs_status make(const vxs_instance *instance, const vxsi_type *type, vxsi_turn turn, const vxsi_mould **mould,
                       vxs_error *error) {
    const vxs_allocator *allocator = vxsi_instance_allocator(instance);
    const vxsi_turn rest = turn % VXSI_QUARTER_TURN;
    *mould = find(instance->shelf, type, rest);
    if (!*mould) {
        const vxs_status status =
            vxsi_mould_bake(allocator, &instance->state.world->view.grid, type, rest, mould, error);
        if (status != VXS_OK)
            return status;
        put(instance->shelf, (shelved){type, rest, *mould});
    }
    if (turn == rest)
        return VXS_OK;
    *mould = vxsi_mould_turn(allocator, *mould, turn / VXSI_QUARTER_TURN);
    if (!*mould)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    put(instance->shelf, (shelved){type, turn, *mould});
    return VXS_OK;
}

vxs_status vxsi_shelf_take(vxs_instance *instance, const vxsi_type *type, vxsi_turn turn, const vxsi_mould **mould,
                           vxs_error *error) {
    vxs_status status = VXS_OK;
    if (turn % VXSI_QUARTER_TURN == 0 &&
        vxsi_grids_agree(&instance->catalog->grid, &instance->state.world->view.grid)) {
        *mould = type->quarters[turn / VXSI_QUARTER_TURN];
    } else {
        if (!instance->shelf)
            instance->shelf = vxsi_allocate_zeroed(vxsi_instance_allocator(instance), 1, sizeof(vxsi_shelf));
        if (!instance->shelf)
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        *mould = find(instance->shelf, type, turn);
        status = *mould ? VXS_OK : make(instance, type, turn, mould, error);
    }
    if (status == VXS_OK)
        vxsi_count_hold(&(*mould)->count);
    return status;
}

void vxsi_shelf_release(const vxs_allocator *allocator, vxsi_shelf *shelf) {
    while (shelf && shelf->count)
        drop_oldest(shelf);
    vxsi_release(allocator, shelf);
}

size_t vxsi_shelf_bytes(const vxsi_shelf *shelf) {
    return shelf ? sizeof *shelf + shelf->bytes : 0;
}
