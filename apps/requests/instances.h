// The instances that requests have edited, by the numbers that they gave them.
#ifndef REQUESTS_INSTANCES_H
#define REQUESTS_INSTANCES_H

#include "voxspan/catalog.h"

enum { INSTANCES_MAX = 65536 };

typedef struct numbered_instance {
    uint64_t number;
    vxs_instance *instance;
} numbered_instance;

/// All zero is empty.
typedef struct instance_table {
    numbered_instance *entries; ///< By number.
    size_t count, capacity;
    const vxs_catalog *catalog; ///< Each new instance gets it. May be NULL.
} instance_table;

/// NULL if nothing has edited it, and so it is the static world.
vxs_instance *instances_find(const instance_table *table, uint64_t number);

/// Makes one that is not there yet. `error` is required.
vxs_status instances_add(instance_table *table, const vxs_world *world, uint64_t number, vxs_instance **instance,
                         vxs_error *error);

void instances_remove(instance_table *table, uint64_t number);
void instances_clear(instance_table *table);

#endif
