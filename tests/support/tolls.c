#include "support/tolls.h"

#include "support/check.h"
#include "support/edits.h"

static const char *const zone_names[TOLL_ZONES] = {"marsh", "camp", "mines"};
static const char *const link_names[TOLL_LINKS] = {"ladder", "rope", "lift", "portal", "ferry", "slide"};

static double factor_of(const tolls *self, vxs_point at, uint32_t material) {
    vxs_zone zones[TOLL_ZONES + 8];
    uint32_t count;
    assert_ok(vxs_zones_find(self->made.query, at, zones, TOLL_ZONES + 8, &count));
    double factor = 1;
    for (const vxs_cost *cost = self->costs; cost < self->costs + self->options.cost_count; cost++) {
        bool applies = cost->kind == VXS_COST_MATERIAL &&
                       strcmp(cost->name, vxs_query_get_material(self->made.query, material).name) == 0;
        for (uint32_t zone = 0; cost->kind == VXS_COST_ZONE && zone < count; zone++)
            applies |= strcmp(cost->name, zones[zone].name) == 0;
        factor *= applies ? cost->factor : 1;
    }
    return factor;
}

static double factor_at(const void *user, stand at) {
    const tolls *self = user;
    const uint32_t traits = model_at(&self->made.plain, at.x, at.z)->spans[at.span].traits;
    return factor_of(self, rule_point(&self->made.walk, at, 0.5, 0.5), vxsi_traits_material(traits));
}

bool tolls_draw(tolls *self, stand *floor, vxs_point *centre) {
    for (int tries = 0; tries < 50 && rule_random_floor(&self->made.walk, &self->random, floor); tries++) {
        *centre = rule_point(&self->made.walk, *floor, 0.5, 0.5);
        if (rule_is_clear(&self->made.walk, *floor) && isfinite(factor_at(self, *floor)))
            return true;
    }
    return false;
}

static double add_cost(tolls *self, uint32_t kind, const char *name) {
    static const double factors[] = {0.25, 0.5, 0.8, 1.5, 2, 4, INFINITY};
    const double factor =
        kind == VXS_COST_LINK && random_chance(&self->random, 0.3) ? 0 : factors[random_int(&self->random, 0, 6)];
    self->costs[self->options.cost_count++] = (vxs_cost){name, factor, kind};
    self->most *= kind != VXS_COST_LINK && isfinite(factor) && factor > 1 ? factor : 1;
    return factor;
}

static void add_zones(tolls *self) {
    for (int zone = 0; zone < TOLL_ZONES; zone++) {
        const double x = random_real(&self->random, -12, 8), z = random_real(&self->random, -12, 8);
        vxs_object_def def = {sizeof def, VXS_ROLE_ZONE, .shape = zone == 0, .min = {x, -9, z},
                              .zone.name = zone_names[zone]};
        def.max.x = x + random_real(&self->random, 2, 20);
        def.max.z = z + random_real(&self->random, 2, 6);
        def.max.y = zone == 1 ? 1 : 30;
        def.yaw = random_real(&self->random, 0, 180);
        assert_ok(vxs_object_add(self->instance, &def, NULL, NULL));
        add_cost(self, VXS_COST_ZONE, zone_names[zone]);
    }
}

static void add_links(tolls *self, bool are_priced) {
    for (int link = 0; link < TOLL_LINKS; link++) {
        vxs_object_def def = {sizeof def, VXS_ROLE_LINK, .link = {link_names[link], .both_ways = link % 2}};
        stand from, to;
        if (!tolls_draw(self, &from, &def.link.from) || !tolls_draw(self, &to, &def.link.to))
            return;
        assert_ok(vxs_object_add(self->instance, &def, NULL, NULL));
        double factor = are_priced ? add_cost(self, VXS_COST_LINK, link_names[link]) : 1;
        if (link >= 4) {
            const uint32_t open_to = (uint32_t)random_int(&self->random, 0, 3);
            assert_ok(vxs_link_set(self->instance, link_names[link], open_to, NULL));
            factor = open_to & self->options.factions ? factor : INFINITY;
        }
        const vxs_point a = def.link.from, b = def.link.to;
        const double cost = isinf(factor) ? factor : factor * hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
        self->links[link] = def.link;
        self->link_factors[link] = factor;
        self->hops[self->field.hop_count++] = (rule_hop){from, to, cost};
        self->hops[self->field.hop_count++] = (rule_hop){to, from, def.link.both_ways ? cost : INFINITY};
    }
}

/// Paints patches of the tops with the other materials, among them slanting roads.
static void paint(model *plain, rng *random) {
    for (uint32_t patch = 0; patch < 4; patch++) {
        const double angle = random_real(random, 0, 3.2), off = random_real(random, -15, 15);
        const double width = random_real(random, 1, 4);
        for (int32_t cell = 0; cell < plain->width * plain->depth; cell++) {
            const int32_t x = plain->x + cell % plain->width, z = plain->z + cell / plain->width;
            vxsi_span *lowest = plain->columns[cell].spans;
            if (fabs(x * cos(angle) + z * sin(angle) - off) < width)
                lowest->traits = vxsi_traits_with_material(lowest->traits, 1 + patch % 2);
        }
    }
}

void tolls_open(tolls *self, uint64_t seed) {
    *self = (tolls){.random = {seed},
                    .options = {sizeof self->options, .factions = 1 + seed / 8 % 2, .costs = self->costs},
                    .most = 1};
    model ground = model_random(&self->random, 44);
    paint(&ground, &self->random);
    vxs_agent agent = rule_random_agent(&self->random);
    agent.radius = fmin(agent.radius, 0.6);
    agent.avoid = 0;
    pathing_open(&self->made, ground, agent, NULL);
    self->instance = pathing_open_instance(&self->made);
    if (seed % 3 == 0) {
        editor edits = {&ground, NULL, self->random, false};
        for (int edit = 0; edit < 4; edit++)
            assert_ok(edits_make(&edits, self->instance));
        self->made.plain = edits_read_model(self->instance, self->made.world, &ground);
        model_destroy(&ground);
    }
    vxs_query_set_factions(self->made.query, self->made.plain.factions = self->options.factions);
    self->field = rule_field_create(&self->made.walk);
    self->field.factor = factor_at;
    self->field.user = self;
    self->field.hops = self->hops;
    for (uint32_t material = 1; (seed & 1) && material < MODEL_MATERIALS; material++)
        add_cost(self, VXS_COST_MATERIAL, vxs_world_get_material(self->made.world, material).name);
    if (seed & 2)
        add_zones(self);
    if (seed & 4)
        add_links(self, seed & 16);
}

void tolls_close(tolls *self) {
    rule_field_destroy(&self->field);
    vxs_instance_destroy(self->instance);
    pathing_close(&self->made);
}

static bool is_at(vxs_point a, vxs_point b) {
    return hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y) < 1e-6;
}

static double charge_link(const tolls *self, const char *name, vxs_point a, vxs_point b) {
    int number = 0;
    while (strcmp(link_names[number], name) != 0)
        number++;
    const vxs_link *link = &self->links[number];
    assert_true((is_at(a, link->from) && is_at(b, link->to)) ||
                (link->both_ways && is_at(b, link->from) && is_at(a, link->to)));
    return self->link_factors[number] * hypot(hypot(a.x - b.x, a.z - b.z), a.y - b.y);
}

static double charge_walk(const tolls *self, vxs_point a, vxs_point b) {
    const double length = hypot(a.x - b.x, a.z - b.z);
    const int samples = (int)(length / 0.1) + 1;
    double sum = 0;
    for (int sample = 0; sample < samples; sample++) {
        const double share = (sample + 0.47) / samples;
        vxs_move move;
        assert_ok(vxs_move_check(self->made.query, &self->made.walk.agent, a,
                                 (vxs_point){a.x + (b.x - a.x) * share, 0, a.z + (b.z - a.z) * share}, &move));
        sum += factor_of(self, move.point, move.material);
    }
    return sum * length / samples;
}

double tolls_charge(const tolls *self, vxs_point from, const vxs_path *path) {
    double cost = 0;
    pathing_walk(&self->made, from, path);
    for (uint32_t leg = 0; leg + 1 < path->count; leg++) {
        const vxs_point a = path->points[leg], b = path->points[leg + 1];
        assert_int_equal(path->legs[leg].kind == VXS_LEG_LINK, path->legs[leg].link != NULL);
        cost += path->legs[leg].link ? charge_link(self, path->legs[leg].link, a, b) : charge_walk(self, a, b);
        assert_that(isfinite(cost), "leg %u, (%.3f %.3f) to (%.3f %.3f), is excluded", leg, a.x, a.z, b.x, b.z);
    }
    return cost;
}
