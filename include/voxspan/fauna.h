/// The creatures of a planet. See docs/land.md. Every call belongs to the thread of their land.
#ifndef VOXSPAN_FAUNA_H
#define VOXSPAN_FAUNA_H

#include "voxspan/land.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vxs_fauna vxs_fauna;

/// Zero means the default.
typedef struct vxs_fauna_options {
    uint32_t size;      ///< sizeof(vxs_fauna_options)
    uint32_t tick_rate; ///< Ticks a second, 2 to 120. Default 20.
    double appear;      ///< Metres from a player within which a herd appears: at most 256. Default 80.
    double leave;    ///< It leaves once all of it is further than this from all: at most 512. Default 1.5 times that.
    uint32_t most;   ///< Creatures at once. Default 256.
    uint32_t budget; ///< Nodes that one tick's search may expand. Default 256.
} vxs_fauna_options;

/// Its species are the planet's, and all walk as the land's agent. It uses the land's allocator, and the land must
/// outlive it. `options` may be NULL.
VXS_API vxs_status vxs_fauna_create(vxs_land *land, const vxs_fauna_options *options, vxs_fauna **fauna,
                                    vxs_error *error);

/// NULL is ignored.
VXS_API void vxs_fauna_destroy(vxs_fauna *fauna);

/// Moves each creature by one tick, asks the land for the patches that they need, lets at most one herd appear, and
/// works on one path. Which herds there are, and where they appear, depends only on the planet and what is built there.
/// Fails with VXS_INVALID for a NaN. After VXS_NO_MEMORY the creatures have moved, and the rest is put off.
VXS_API vxs_status vxs_fauna_tick(vxs_fauna *fauna, const vxs_point *players, uint32_t player_count, vxs_error *error);

typedef struct vxs_creature {
    uint64_t id;      ///< The same whenever it appears, on any machine.
    vxs_point at;     ///< Where to draw its feet.
    vxs_point facing; ///< Level, and of length 1.
    double speed;     ///< Metres a second.
    double walked;    ///< Metres since it appeared, to time its stride.
    double age;       ///< Seconds since then, to fade it in.
    uint32_t species; ///< Among the planet's.
    uint32_t anchor;  ///< That of the patch that it is on.
} vxs_creature;

/// Those that are there. The list lasts until the next tick or removal.
VXS_API const vxs_creature *vxs_fauna_get_creatures(const vxs_fauna *fauna, uint32_t *count);

/// Sends a creature toward a point, through as many patches as it takes. It then roams round there, or where it found
/// no way on. Fails with VXS_INVALID for a NaN or an id that is not there.
VXS_API vxs_status vxs_creature_send(vxs_fauna *fauna, uint64_t id, vxs_point to, vxs_error *error);

/// It stays away until its herd has left and appears again. Fails likewise.
VXS_API vxs_status vxs_creature_remove(vxs_fauna *fauna, uint64_t id, vxs_error *error);

#ifdef __cplusplus
}
#endif
#endif
