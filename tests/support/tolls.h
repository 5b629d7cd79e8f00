// Random instances with zones and links, random costs for them, and what routes cost there by the oracle.
#ifndef TEST_TOLLS_H
#define TEST_TOLLS_H

#include "support/routes.h"

enum { TOLL_ZONES = 3, TOLL_LINKS = 6, TOLL_COSTS = 12 };

/// It points into itself, so it stays where it was opened.
typedef struct tolls {
    pathing made;
    vxs_instance *instance;
    rng random;
    vxs_cost costs[TOLL_COSTS];
    vxs_path_options options;
    vxs_link links[TOLL_LINKS];
    double link_factors[TOLL_LINKS]; // Infinite for one that is shut.
    rule_hop hops[2 * TOLL_LINKS];
    rule_field field;
    double most; // The greatest factor of a floor that is not excluded.
} tolls;

/// Seeds differ in which of materials, zones and links they have costs for.
void tolls_open(tolls *self, uint64_t seed);
void tolls_close(tolls *self);

/// A random floor that is clear of walls and not excluded, and its centre. False if none turns up.
bool tolls_draw(tolls *self, stand *floor, vxs_point *centre);

/// Checks each leg, and that none enters what is excluded. Returns what the path costs, by samples along it.
double tolls_charge(const tolls *self, vxs_point from, const vxs_path *path);

#endif
