#include "requests/builders.h"

#include <stdlib.h>
#include <string.h>

static owned_builder take_out(builder_table *table, size_t index) {
    const owned_builder taken = table->entries[index];
    memmove(table->entries + index, table->entries + index + 1, (--table->count - index) * sizeof taken);
    return taken;
}

vxs_status builders_get(builder_table *table, uint64_t instance_number, vxs_instance *instance, vxs_search *search,
                        vxs_builder **builder, vxs_error *error) {
    table->entries = table->entries ? table->entries : calloc(BUILDERS_MAX, sizeof *table->entries);
    if (!table->entries) {
        *error = (vxs_error){VXS_NO_MEMORY, "out of memory"};
        return VXS_NO_MEMORY;
    }
    const builder_choice *chosen = &table->chosen;
    owned_builder used = {instance_number, chosen->owner, NULL};
    for (size_t index = table->count; index-- && !used.builder;)
        if (table->entries[index].instance_number == instance_number && table->entries[index].owner == used.owner)
            used = take_out(table, index);
    const vxs_status status = used.builder ? VXS_OK : vxs_builder_create(instance, NULL, &used.builder, error);
    if (status != VXS_OK)
        return status;
    if (table->count == BUILDERS_MAX)
        vxs_builder_destroy(take_out(table, 0).builder);
    table->entries[table->count++] = used;
    *builder = used.builder;
    const vxs_builder_options options = {.size = sizeof options,
                                         .rules = chosen->rules,
                                         .owner = chosen->owner,
                                         .keep_open = chosen->keep_open,
                                         .keep_open_count = chosen->keep_open_count,
                                         .search = search};
    return vxs_builder_set(used.builder, &options, error);
}

void builders_remove(builder_table *table, uint64_t instance_number) {
    size_t kept = 0;
    for (size_t index = 0; index < table->count; index++) {
        if (table->entries[index].instance_number == instance_number)
            vxs_builder_destroy(table->entries[index].builder);
        else
            table->entries[kept++] = table->entries[index];
    }
    table->count = kept;
}

void builders_clear(builder_table *table) {
    while (table->count)
        vxs_builder_destroy(table->entries[--table->count].builder);
    free(table->entries);
    table->entries = NULL;
}
