#include "requests/instances.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t place_of(const instance_table *table, uint64_t number) {
    size_t low = 0;
    for (size_t high = table->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (table->entries[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

vxs_instance *instances_find(const instance_table *table, uint64_t number) {
    const size_t place = place_of(table, number);
    return place < table->count && table->entries[place].number == number ? table->entries[place].instance : NULL;
}

vxs_status instances_add(instance_table *table, const vxs_world *world, uint64_t number, vxs_instance **instance,
                         vxs_error *error) {
    if (table->count == INSTANCES_MAX) {
        snprintf(error->message, sizeof error->message, "at most %d instances may be edited; 'reset' some",
                 INSTANCES_MAX);
        return error->status = VXS_TOO_LARGE;
    }
    if (table->count == table->capacity) {
        numbered_instance *grown = realloc(table->entries, (2 * table->capacity + 1) * sizeof *grown);
        if (!grown) {
            *error = (vxs_error){VXS_NO_MEMORY, "out of memory"};
            return VXS_NO_MEMORY;
        }
        table->entries = grown;
        table->capacity = 2 * table->capacity + 1;
    }
    vxs_status status = vxs_instance_create(world, instance, error);
    if (status == VXS_OK && table->catalog)
        status = vxs_instance_set_catalog(*instance, table->catalog, error);
    if (status != VXS_OK) {
        vxs_instance_destroy(*instance);
        *instance = NULL;
        return status;
    }
    const size_t place = place_of(table, number);
    memmove(table->entries + place + 1, table->entries + place, (table->count++ - place) * sizeof *table->entries);
    table->entries[place] = (numbered_instance){number, *instance};
    return VXS_OK;
}

void instances_remove(instance_table *table, uint64_t number) {
    if (!instances_find(table, number))
        return;
    const size_t place = place_of(table, number);
    vxs_instance_destroy(table->entries[place].instance);
    memmove(table->entries + place, table->entries + place + 1, (--table->count - place) * sizeof *table->entries);
}

void instances_clear(instance_table *table) {
    while (table->count)
        vxs_instance_destroy(table->entries[--table->count].instance);
    free(table->entries);
    *table = (instance_table){0};
}
