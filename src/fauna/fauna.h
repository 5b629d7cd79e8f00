// Herds have fixed homes, which the seed scatters over the squares of the land's lattice.
#ifndef VXSI_FAUNA_H
#define VXSI_FAUNA_H

#include "base/mix.h"
#include "land/land.h"
#include "voxspan/fauna.h"

enum { VXSI_ROUTE_POINTS = 24, VXSI_MEMBER_BITS = 8 };

typedef struct vxsi_herd {
    uint64_t id;    ///< Those of its members follow it.
    vxs_point home; ///< A direction.
    uint32_t species;
    uint32_t anchor; ///< The nearest to its home.
    uint32_t kept;   ///< The latest survey that found a player near it.
    bool has_appeared;
} vxsi_herd;

typedef struct vxsi_beast {
    vxs_traveller body;
    vxs_point home; ///< It roams round this point, or is on its way there.
    uint64_t random;
    vxs_point route[VXSI_ROUTE_POINTS]; ///< On the chart of its anchor.
    uint32_t route_count, next;         ///< It rests while it has no route,
    uint32_t rest;                      ///< for so many more ticks.
    uint32_t stalled;                   ///< The ticks for which it has not got on along its route.
    uint32_t setbacks;                  ///< Tries in a row that brought it no nearer to where it was sent.
    double nearest;                     ///< To there, of the ends of its routes so far.
    bool is_sent;
} vxsi_beast;

/// The one search that is under way.
typedef struct vxsi_errand {
    vxs_search *search; ///< NULL if there is none.
    uint64_t id;
    uint32_t edition;
    vxs_character from;
} vxsi_errand;

struct vxs_fauna {
    vxs_land *land;
    vxs_fauna_options options;
    vxs_profile *profiles[VXS_SPECIES_MAX];
    VXSI_ARRAY(vxsi_herd *) herds;
    vxsi_map by_id;
    VXSI_ARRAY(vxs_creature) creatures;
    VXSI_ARRAY(vxsi_beast) beasts; ///< One for each creature. Those of a herd lie together.
    vxsi_errand errand;
    uint32_t turn; ///< The creature that is the next to be offered a search.
    uint32_t ticks, surveys, surveyed_tick, surveyed_update;
};

/// From 0 up to 1.
VXSI_INLINE double vxsi_fauna_draw(uint64_t *random) {
    *random = vxsi_hash_mix(*random, 1);
    return (double)(*random >> 11) * 0x1p-53;
}

/// Within a disc of that radius, with y = 0.
vxs_point vxsi_fauna_draw_offset(uint64_t *random, double radius);

/// Whether a floor of a chart is deeper in the sea than a creature wades.
bool vxsi_fauna_is_wet(const vxs_fauna *fauna, vxs_point floor);

/// Finds the herds that players have come near, lets go of those that all have left, and asks for the others' patches.
/// False if there is no memory.
bool vxsi_herds_survey(vxs_fauna *fauna, const vxs_point *players, uint32_t count);

/// Lets one appear, if its patch is ready. False if there is no memory.
bool vxsi_herds_bring_one(vxs_fauna *fauna);

void vxsi_beast_step(vxs_fauna *fauna, size_t index);

/// Spends a tick's budget on the search, or begins the next. False if there is no memory.
bool vxsi_errand_work(vxs_fauna *fauna);
void vxsi_errand_drop(vxs_fauna *fauna);

/// The index of a creature; their count if it is not there.
size_t vxsi_fauna_find(const vxs_fauna *fauna, uint64_t id);

#endif
