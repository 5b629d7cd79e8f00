// The builders of an asker that plays every part: one for each owner in each instance, so each has its own history.
#ifndef REQUESTS_BUILDERS_H
#define REQUESTS_BUILDERS_H

#include "voxspan/building.h"

enum { BUILDERS_MAX = 1024, KEEP_OPEN_MAX = 64 };

/// Who builds, and by which rules. All zero is the owner 0, without any.
typedef struct builder_choice {
    uint64_t owner;
    uint32_t rules; ///< A sum of `vxs_building_rule`.
    uint32_t keep_open_count;
    vxs_segment keep_open[KEEP_OPEN_MAX];
    vxs_agent agent; ///< Those ways are kept open for it.
} builder_choice;

typedef struct owned_builder {
    uint64_t instance_number, owner;
    vxs_builder *builder;
} owned_builder;

/// All zero is empty.
typedef struct builder_table {
    builder_choice chosen;
    owned_builder *entries; ///< The most recently used last. Past BUILDERS_MAX, the first loses its history.
    size_t count;
} builder_table;

/// The chosen owner's builder, set to the chosen rules. `search` serves the ways kept open. `error` is required.
vxs_status builders_get(builder_table *table, uint64_t instance_number, vxs_instance *instance, vxs_search *search,
                        vxs_builder **builder, vxs_error *error);

/// Drops those of one instance.
void builders_remove(builder_table *table, uint64_t instance_number);
void builders_clear(builder_table *table);

#endif
