#include "support/edits.h"

#include "support/check.h"
#include "support/shapes.h"

enum { MARGIN = 16, MOST_OBJECTS = MODEL_GATES - 3 };

static const vxs_material materials[MODEL_MATERIALS] = {{"earth", 1}, {"lava", 2}, {"stone", 4}};

vxs_prefab *edits_make_prefab(bool is_hollow, const vxs_runtime *runtime) {
    shapes hut = {0};
    shapes_box(&hut, -1.5, 0, -1.5, 1.5, 2.2, -1.2);
    shapes_box(&hut, -1.5, 0, 1.2, 1.5, 2.2, 1.5);
    hut.material = 2;
    shapes_box(&hut, -1.5, 2.2, -1.5, 1.5, 2.4, 1.5);
    shapes_wedge(&hut, -4.5, 0, 1.5, -1, 0, 2.4, 3.5);
    const vxs_mesh mesh = shapes_mesh(&hut);
    const vxs_prefab_options options = {sizeof options, is_hollow};
    vxs_prefab *prefab;
    assert_ok(
        vxs_prefab_create(&(vxs_geometry){&mesh, materials, 1, MODEL_MATERIALS}, &options, runtime, &prefab, NULL));
    shapes_release(&hut);
    return prefab;
}

/// On the grid of half cells, and often on a tile's border.
static vxs_point random_place(editor *self) {
    const model *ground = self->ground;
    int32_t x = 2 * ground->x + random_int(&self->random, 0, 2 * ground->width - 1);
    int32_t z = 2 * ground->z + random_int(&self->random, 0, 2 * ground->depth - 1);
    if (random_chance(&self->random, 0.2))
        x = random_int(&self->random, -8, 8);
    if (random_chance(&self->random, 0.2))
        z = random_int(&self->random, -8, 8);
    return (vxs_point){x * 0.25, 0.25 * random_int(&self->random, -6, 6), z * 0.25};
}

static double random_yaw(editor *self, uint32_t role) {
    return role == VXS_ROLE_GATE || random_chance(&self->random, 0.4) ? 0 : random_real(&self->random, -400, 400);
}

static uint32_t random_opening(editor *self) {
    static const uint32_t openings[] = {0, 0, 1, 2, VXS_GATE_OPEN};
    return openings[random_int(&self->random, 0, 4)];
}

vxs_object_def edits_random_def(editor *self) {
    static const uint32_t roles[] = {VXS_ROLE_SOLID, VXS_ROLE_SOLID, VXS_ROLE_SOLID, VXS_ROLE_CARVE, VXS_ROLE_CARVE,
                                     VXS_ROLE_GATE,  VXS_ROLE_GATE,  VXS_ROLE_ZONE,  VXS_ROLE_RAISE, VXS_ROLE_FLATTEN};
    rng *random = &self->random;
    vxs_object_def def = {.size = sizeof def, .role = roles[random_int(random, 0, self->shapes_terrain ? 9 : 7)]};
    def.at = random_place(self);
    const int32_t thin = random_int(random, 0, 2);
    const double x = thin == 1 ? 0.25 : 0.25 * random_int(random, 1, 20);
    const double z = thin == 2 ? 0.25 : 0.25 * random_int(random, 1, 20);
    def.min = (vxs_point){def.at.x - x, def.at.y, def.at.z - z};
    def.max = (vxs_point){def.at.x + x, def.at.y + 0.25 * random_int(random, 1, 20), def.at.z + z};
    def.shape = def.role == VXS_ROLE_GATE
                    ? 0
                    : (uint32_t)random_int(random, 0, def.role <= VXS_ROLE_CARVE && self->prefab ? 2 : 1);
    def.layer = random_chance(random, 0.7) ? 0 : 1U << random_int(random, 0, def.role == VXS_ROLE_GATE ? 1 : 2);
    def.layer = def.role == VXS_ROLE_CARVE && !self->prefab ? 0 : def.layer;
    def.yaw = random_yaw(self, def.role);
    def.amount = random_real(random, -2, 2);
    def.edge = random_int(random, 0, 3);
    def.material = materials[random_int(random, 0, MODEL_MATERIALS - 1)];
    if (def.shape == VXS_SHAPE_PREFAB && random_chance(random, 0.5))
        def.material.name = NULL;
    def.zone = (vxs_zone){"camp", random_bits(random), random_chance(random, 0.5) ? NULL : "{\"pvp\": true}"};
    def.prefab = self->prefab;
    def.open_to = random_opening(self);
    def.off = random_chance(random, 0.1);
    return def;
}

vxs_status edits_make(editor *self, vxs_instance *instance) {
    vxs_object live[MODEL_GATES], id = {0};
    int32_t count = 0;
    while (vxs_object_next(instance, &id))
        live[count++] = id;
    const bool is_full = count >= MOST_OBJECTS;
    vxs_edit edits[3];
    vxs_object_def defs[3];
    const size_t size = random_chance(&self->random, 0.7) ? 1 : (size_t)random_int(&self->random, 2, 3);
    for (size_t index = 0; index < size; index++) {
        defs[index] = edits_random_def(self);
        edits[index] = (vxs_edit){.kind = VXS_EDIT_ADD, .def = &defs[index]};
        if (!count || (!is_full && random_chance(&self->random, 0.55)))
            continue;
        vxs_object *chosen = &live[random_int(&self->random, 0, count - 1)];
        assert_true(vxs_object_get(instance, *chosen, &defs[index]));
        uint32_t kind = (uint32_t)random_int(&self->random, VXS_EDIT_MOVE, VXS_EDIT_GATE);
        kind = kind == VXS_EDIT_GATE && defs[index].role != VXS_ROLE_GATE ? VXS_EDIT_MOVE : kind;
        edits[index] = (vxs_edit){.kind = kind, .value = random_opening(self), .object = *chosen};
        edits[index].at = random_place(self);
        edits[index].yaw = random_yaw(self, defs[index].role);
        if (kind == VXS_EDIT_REMOVE)
            *chosen = live[--count];
    }
    return vxs_instance_edit(instance, edits, size, NULL);
}

static int32_t steps_of(double metres) {
    return (int32_t)lround(metres * 100);
}

static void read_gates(const vxs_instance *instance, model *read) {
    vxs_object_def def = {.size = sizeof def};
    for (vxs_object id = {0}; vxs_object_next(instance, &id) && vxs_object_get(instance, id, &def);) {
        if (def.role != VXS_ROLE_GATE || def.off)
            continue;
        const uint32_t material = (uint32_t)__builtin_ctz(def.material.flags);
        read->gates[read->gate_count++] =
            (model_gate){{(int32_t)floor(def.min.x * 2), (int32_t)floor(def.min.z * 2),
                          (int32_t)ceil(def.max.x * 2) - 1, (int32_t)ceil(def.max.z * 2) - 1},
                         {steps_of(def.min.y), steps_of(def.max.y), vxsi_traits_of_layer(material, def.layer)},
                         def.open_to};
    }
}

model edits_read_model(const vxs_instance *instance, const vxs_world *world, const model *ground) {
    model read =
        model_create(ground->x - MARGIN, ground->z - MARGIN, ground->width + 2 * MARGIN, ground->depth + 2 * MARGIN);
    vxs_query *query;
    assert_ok(vxs_query_create(world, &query, NULL));
    vxs_query_use_instance(query, instance);
    for (int32_t cell = 0; cell < read.width * read.depth; cell++) {
        const int32_t x = read.x + cell % read.width, z = read.z + cell / read.width;
        vxs_span spans[MODEL_SPANS];
        uint32_t count;
        assert_ok(vxs_column_get(query, (vxs_point){x * 0.5, 0, z * 0.5}, spans, MODEL_SPANS, &count));
        assert_in_range(count, 0, MODEL_SPANS);
        for (const vxs_span *span = spans; span < spans + count; span++)
            read.columns[cell].spans[read.columns[cell].count++] =
                (vxsi_span){steps_of(span->bottom), steps_of(span->top),
                            span->layer == VXS_LAYER_GROUND
                                ? vxsi_traits_make(span->material, span->top_slope, span->flattest_slope)
                                : vxsi_traits_of_layer(span->material, span->layer)};
    }
    vxs_query_destroy(query);
    read_gates(instance, &read);
    return read;
}
