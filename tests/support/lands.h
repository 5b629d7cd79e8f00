// A land with the scenery that makes its patches, all on this thread.
#ifndef TEST_LANDS_H
#define TEST_LANDS_H

#include "support/planets.h"

typedef struct country {
    vxs_planet *planet;
    vxs_generator *generator;
    vxs_land *land;
    vxs_scenery *scenery; ///< It is unseen.
    vxs_profile *profile; ///< The default.
} country;

/// A temperate planet with no sea, plants or buildings, on which plains are all the land.
vxs_planet_def plain_def(uint64_t seed, double radius);

/// `options` may be NULL.
country country_make(const vxs_planet_def *def, const vxs_land_options *options);
/// It takes over the planet.
country country_of(vxs_planet *planet, const vxs_land_options *options);
void country_release(country *here);

/// One update, and all the tasks that follow. True if the land is then current.
bool country_frame(country *here);

/// Frames until it is current.
void country_settle(country *here);

/// Wants the patch nearest a point, and settles.
vxs_patch country_visit(country *here, vxs_point at, bool paths);

/// Makes a rounded road with room over it, of at most 250 m, since nothing is known of the hills on the way.
void country_pave(country *here, vxs_point from, vxs_point to);

/// The highest top in the column of a point, in the planet's coordinates.
vxs_point patch_top(const vxs_patch *patch, vxs_point at);

/// The point so far east, up and south of another.
vxs_point point_beside(vxs_point from, double east, double up, double south);

#endif
