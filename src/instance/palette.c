#include "instance/palette.h"

#include "base/status.h"
#include "instance/ground.h"
#include "instance/instance.h"

#include <stdlib.h>

enum { UNNUMBERED = UINT16_MAX };

const vxsi_palette *vxsi_palette_hold(const vxsi_palette *palette) {
    if (palette)
        vxsi_count_hold(&palette->count);
    return palette;
}

void vxsi_palette_release(const vxs_allocator *allocator, const vxsi_palette *palette) {
    if (palette && vxsi_count_drop(&palette->count))
        vxsi_release(allocator, (void *)palette);
}

size_t vxsi_materials_bytes(const vxs_material *materials, uint32_t count) {
    size_t bytes = count * sizeof *materials;
    for (uint32_t index = 0; index < count; index++)
        bytes += strlen(materials[index].name) + 1;
    return bytes;
}

void vxsi_materials_copy(const vxs_material *materials, uint32_t count, vxs_material *copies) {
    char *name = (char *)(copies + count);
    for (uint32_t index = 0; index < count; index++) {
        const size_t size = strlen(materials[index].name) + 1;
        copies[index] = (vxs_material){memcpy(name, materials[index].name, size), materials[index].flags};
        name += size;
    }
}

uint32_t vxsi_materials_first(const void *materials, uint32_t a, uint32_t b) {
    if (a == b)
        return a;
    const vxs_material *first = vxsi_materials_get(materials, a), *second = vxsi_materials_get(materials, b);
    const int order = vxsi_materials_compare(first, second);
    return order < 0 || (order == 0 && first->flags < second->flags) ? a : b;
}

static uint16_t find_number(const vxs_instance *instance, const vxs_material *material) {
    const vxs_world *world = instance->state.world;
    const vxs_material *found =
        bsearch(material, world->materials, world->material_count, sizeof *material, vxsi_materials_compare);
    if (found)
        return (uint16_t)(found - world->materials);
    const vxsi_palette *palette = instance->palette;
    for (uint32_t index = 0; palette && index < palette->size; index++)
        if (palette->materials[index].flags == material->flags &&
            !vxsi_materials_compare(&palette->materials[index], material))
            return (uint16_t)(world->material_count + index);
    return UNNUMBERED;
}

/// A palette that is being changed. An entry without a name is free.
typedef struct draft {
    vxs_material materials[VXSI_PALETTE_LIMIT];
    uint32_t size, first_number;
} draft;

static void keep_numbers(draft *self, const vxsi_palette *palette, const uint16_t *numbers, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        if (numbers[index] != UNNUMBERED && numbers[index] >= self->first_number)
            self->materials[numbers[index] - self->first_number] =
                palette->materials[numbers[index] - self->first_number];
}

/// Finding the entries that no object uses takes a look at every object and all dug ground, so it waits until the
/// palette is full.
static void free_unused(draft *self, const vxs_instance *instance, const uint16_t *numbers, uint32_t count) {
    memset(self->materials, 0, self->size * sizeof *self->materials);
    keep_numbers(self, instance->palette, numbers, count);
    for (size_t slot = 0; slot < instance->objects.count; slot++) {
        const vxsi_figure *figure = instance->objects.items[slot].figure;
        if (figure)
            keep_numbers(self, instance->palette, figure->materials, figure->material_count);
    }
    const vxsi_table *grounds = &instance->grounds.table;
    for (const vxsi_slot *slot = grounds->slots; slot <= grounds->slots + grounds->mask; slot++) {
        const vxsi_dug_tile *ground = slot->value;
        for (uint32_t index = 0; ground && index < ground->span_count; index++)
            keep_numbers(self, instance->palette,
                         &(uint16_t){(uint16_t)vxsi_traits_material(ground->spans[index].traits)}, 1);
    }
}

static vxs_status adopt_draft(vxs_instance *instance, draft *self, vxs_error *error) {
    for (uint32_t index = 0; index < self->size; index++)
        if (!self->materials[index].name)
            self->materials[index].name = "";
    const size_t bytes = sizeof(vxsi_palette) + vxsi_materials_bytes(self->materials, self->size);
    vxsi_palette *palette = vxsi_allocate(vxsi_instance_allocator(instance), bytes, 1);
    if (!palette)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *palette = (vxsi_palette){{1}, self->size, bytes};
    vxsi_materials_copy(self->materials, self->size, palette->materials);
    vxsi_instance_take_palette(instance, palette);
    return VXS_OK;
}

VXSI_NOINLINE static vxs_status add_missing(vxs_instance *instance, const vxs_material *materials, uint32_t count,
                                            uint32_t missing, uint16_t *numbers, vxs_error *error) {
    draft self;
    self.first_number = instance->state.world->material_count;
    self.size = instance->palette ? instance->palette->size : 0;
    const uint32_t limit = (uint32_t)vxsi_min(VXSI_PALETTE_LIMIT, VXSI_MATERIAL_LIMIT - (int32_t)self.first_number);
    if (self.size && self.size + missing > limit)
        free_unused(&self, instance, numbers, count);
    else if (self.size)
        memcpy(self.materials, instance->palette->materials, self.size * sizeof *self.materials);
    for (uint32_t index = 0, vacant = 0; index < count; index++) {
        if (numbers[index] != UNNUMBERED)
            continue;
        while (vacant < self.size && self.materials[vacant].name)
            vacant++;
        if (vacant == limit)
            return vxsi_fail(error, VXS_TOO_LARGE,
                             "an instance's objects and dug ground may use at most %u materials of their own", limit);
        self.materials[vacant] = materials[index];
        self.size += vacant == self.size;
        numbers[index] = (uint16_t)(self.first_number + vacant);
    }
    return adopt_draft(instance, &self, error);
}

vxs_status vxsi_palette_number(vxs_instance *instance, const vxs_material *materials, uint32_t count, uint16_t *numbers,
                               vxs_error *error) {
    uint32_t missing = 0;
    for (uint32_t index = 0; index < count; index++) {
        numbers[index] = find_number(instance, &materials[index]);
        missing += numbers[index] == UNNUMBERED;
    }
    return missing ? add_missing(instance, materials, count, missing, numbers, error) : VXS_OK;
}
