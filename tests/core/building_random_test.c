// Random building, against plain arithmetic on boxes; and the same with every allocation failing in turn.
#include "support/heap.h"
#include "support/yard.h"

#include <string.h>

enum { ROUNDS = 400, SLOTS = ROUNDS + 1 };

/// In cells and height steps.
typedef struct box {
    long low[3], high[3];
    const yard_type *type; // NULL: the slot is free.
    vxs_object id;
} box;

static box box_of(const yard_type *type, vxs_point at, double yaw) {
    const vxs_point a = turned_by(type->min, yaw), b = turned_by(type->max, yaw);
    const long x = lround(at.x * 4), y = lround(at.y * 100), z = lround(at.z * 4);
    return (box){{x + lround(fmin(a.x, b.x) * 4), y + lround(a.y * 100), z + lround(fmin(a.z, b.z) * 4)},
                 {x + lround(fmax(a.x, b.x) * 4), y + lround(b.y * 100), z + lround(fmax(a.z, b.z) * 4)},
                 .type = type};
}

static bool bears(const box *piece) {
    return piece->type && !piece->type->flags;
}

static bool boxes_overlap(const box *a, const box *b) {
    bool overlap = bears(a) && bears(b);
    for (int axis = 0; axis < 3; axis++)
        overlap &= a->low[axis] < b->high[axis] && b->low[axis] < a->high[axis];
    return overlap;
}

static bool boxes_touch(const box *a, const box *b) {
    bool touch = true;
    for (int axis = 0; axis < 3; axis++)
        touch &= a->low[axis] <= b->high[axis] + (axis == 1) && b->low[axis] <= a->high[axis] + (axis == 1);
    return touch;
}

typedef struct town {
    box boxes[SLOTS]; // By slot. The last is for one that has no slot yet.
} town;

static void find_supported(const town *self, bool *is_held) {
    int queue[SLOTS], count = 0;
    for (int slot = 0; slot < SLOTS; slot++)
        if ((is_held[slot] = self->boxes[slot].type && self->boxes[slot].low[1] <= 1))
            queue[count++] = slot;
    for (int next = 0; next < count; next++)
        for (int slot = 0; bears(&self->boxes[queue[next]]) && slot < SLOTS; slot++)
            if (!is_held[slot] && self->boxes[slot].type && boxes_touch(&self->boxes[queue[next]], &self->boxes[slot]))
                is_held[queue[count++] = slot] = true;
}

static const yard_type *type_named(const char *name) {
    const yard_type *type = yard_types;
    while (strcmp(type->name, name) != 0)
        type++;
    return type;
}

static town read_town(const vxs_instance *instance) {
    town read = {0};
    vxs_piece piece;
    for (vxs_object id = {0}; vxs_object_next(instance, &id) && vxs_piece_get(instance, id, &piece);) {
        read.boxes[id.slot] = box_of(type_named(piece.type), piece.at, piece.yaw);
        read.boxes[id.slot].id = id;
    }
    return read;
}

typedef enum verb { PLACE, MOVE, REMOVE, BREAK, UNDO, REDO } verb;

typedef struct order {
    verb verb;
    const yard_type *type;
    vxs_object id;
    vxs_placing placing;
} order;

/// Most are put on or beside another.
static order draw_order(rng *random, const vxs_instance *instance, const town *now) {
    const uint32_t count = vxs_instance_get_info(instance).objects;
    vxs_object ids[2] = {{0}};
    for (int which = 0; which < 2; which++)
        for (int left = count ? random_int(random, 1, (int32_t)count) : 0; left; left--)
            vxs_object_next(instance, &ids[which]);
    order made = {count && random_chance(random, 0.3) ? (verb)random_int(random, MOVE, BREAK) : PLACE,
                  &yard_types[random_int(random, 0, YARD_TYPES - 1)],
                  ids[0],
                  {.size = sizeof(vxs_placing)}};
    made.type = made.verb == PLACE ? made.type : now->boxes[made.id.slot].type;
    assert_that(made.type, "the town lacks a live piece\n");
    made.verb = made.verb == BREAK && !made.type->broken ? REMOVE : made.verb;
    made.placing.flags = random_chance(random, 0.15) ? VXS_BUILD_FORCE : 0;
    made.placing.yaw = 90 * random_int(random, -2, 4);
    made.placing.at = (vxs_point){random_real(random, -12, 12), random_int(random, -1, 3) / 100.0, 0};
    made.placing.at.z = random_real(random, -12, 12);
    if (count && random_chance(random, 0.8)) {
        const box *base = &now->boxes[ids[1].slot];
        made.placing.at.x = random_real(random, (double)base->low[0] - 6, (double)base->high[0] + 6) / 4;
        made.placing.at.y = (double)(base->high[1] + random_int(random, -1, 2)) / 100 - made.type->min.y;
        made.placing.at.z = random_real(random, (double)base->low[2] - 6, (double)base->high[2] + 6) / 4;
    }
    return made;
}

static vxs_status give(yard *site, order given, uint32_t flags) {
    given.placing.flags |= flags;
    if (given.verb == PLACE)
        return vxs_piece_place(site->builder, given.type->name, &given.placing, &site->outcome, NULL);
    if (given.verb == MOVE)
        return vxs_piece_move(site->builder, given.id, &given.placing, &site->outcome, NULL);
    if (given.verb >= UNDO)
        return (given.verb == UNDO ? vxs_builder_undo : vxs_builder_redo)(site->builder, flags, &site->outcome, NULL);
    return (given.verb == BREAK ? vxs_piece_break : vxs_piece_remove)(site->builder, given.id, flags, &site->outcome,
                                                                      NULL);
}

/// Checks the outcome of a dry run. Returns how many pieces would fall.
static int check_outcome(const yard *site, const town *now, order given) {
    town then = *now;
    box *arrival = &then.boxes[SLOTS - 1];
    vxs_piece old = {0};
    if (given.verb != PLACE && vxs_piece_get(site->instance, given.id, &old))
        then.boxes[given.id.slot].type = NULL;
    if (given.verb != REMOVE)
        *arrival = given.verb == BREAK ? box_of(type_named(given.type->broken), old.at, old.yaw)
                                       : box_of(given.type, given.placing.at, given.placing.yaw);
    const bool is_judged = given.verb <= MOVE, minds = is_judged && !(given.placing.flags & VXS_BUILD_FORCE);
    uint32_t with = 0;
    for (int slot = 0; minds && slot < SLOTS - 1; slot++)
        if (boxes_overlap(arrival, &then.boxes[slot]))
            assert_true(with < site->outcome.with_count && is_same_id(site->outcome.with[with++], then.boxes[slot].id));
    assert_int_equal(with, site->outcome.with_count);
    bool was_held[SLOTS], is_held[SLOTS];
    find_supported(now, was_held);
    find_supported(&then, is_held);
    const bool is_buried = minds && bears(arrival) && arrival->low[1] + lround(given.type->sink * 100) < 0;
    assert_int_equal(site->outcome.refusal, with || is_buried                  ? VXS_REFUSAL_OVERLAP
                                            : is_judged && !is_held[SLOTS - 1] ? VXS_REFUSAL_UNSUPPORTED
                                                                               : 0);
    int falls = 0;
    for (int slot = 0; !site->outcome.refusal && slot < SLOTS - 1; slot++)
        falls += then.boxes[slot].type && was_held[slot] && !is_held[slot];
    for (uint32_t index = given.verb == BREAK ? 2 : 1; index < site->outcome.change_count; index++) {
        const vxs_change change = site->outcome.changes[index];
        assert_true(change.kind == VXS_CHANGE_FELL && was_held[change.piece.id.slot] && !is_held[change.piece.id.slot]);
    }
    assert_int_equal(site->outcome.change_count, site->outcome.refusal ? 0 : falls + (given.verb == BREAK ? 2 : 1));
    return falls;
}

static void pass_on(void *client, const void *delta, size_t size) {
    assert_ok(vxs_instance_apply(client, delta, size, NULL, NULL));
}

/// The same boxes, added as such, must come to the same spans.
static void check_spans(const yard *site) {
    vxs_instance *plain = NULL, *solid = NULL;
    assert_ok(vxs_instance_create(site->world, &plain, NULL) || vxs_instance_copy(site->instance, NULL, &solid, NULL));
    const town now = read_town(site->instance);
    for (const box *one = now.boxes; one < now.boxes + SLOTS; one++) {
        const vxs_object_def def = {
            sizeof def, .material.name = "stone",
            .min = {(double)one->low[0] / 4, (double)one->low[1] / 100, (double)one->low[2] / 4},
            .max = {(double)one->high[0] / 4, (double)one->high[1] / 100, (double)one->high[2] / 4}};
        if (one->type)
            assert_ok(bears(one) ? vxs_object_add(plain, &def, NULL, NULL) : vxs_object_remove(solid, one->id, NULL));
    }
    assert_int_equal(vxs_instance_get_info(plain).hash, vxs_instance_get_info(solid).hash);
    vxs_instance_destroy(plain);
    vxs_instance_destroy(solid);
}

static yard open_town(const vxs_runtime *runtime) {
    shapes ground = {0};
    shapes_sheet(&ground, -60, -60, 60, 60, 0);
    return yard_open(&ground, VXS_RULE_SUPPORT, runtime);
}

TEST(verdicts_falls_and_spans_are_those_of_boxes_and_all_of_it_can_be_undone) {
    int verdicts[VXS_REFUSAL_UNSUPPORTED + 1] = {0}, falls = 0, most_falls = 0;
    for (uint64_t seed = 0; seed < 4; seed++) {
        yard site = open_town(NULL);
        vxs_instance *client;
        assert_ok(vxs_instance_copy(site.instance, NULL, &client, NULL));
        vxs_instance_listen(site.instance, pass_on, client);
        rng random = {seed};
        uint64_t hashes[ROUNDS + 1] = {0};
        int steps = 0;
        for (int round = 0; round < ROUNDS; round++) {
            const town now = read_town(site.instance);
            const order given = draw_order(&random, site.instance, &now);
            const uint32_t verdict = yard_verdict(&site, give(&site, given, VXS_BUILD_DRY_RUN));
            const int fallen = check_outcome(&site, &now, given);
            const uint32_t changes = site.outcome.change_count;
            assert_true(yard_hash(&site) == hashes[steps] && vxs_instance_get_info(client).revision == (uint64_t)steps);
            assert_true(yard_verdict(&site, give(&site, given, 0)) == verdict && site.outcome.change_count == changes);
            steps += !verdict;
            hashes[steps] = yard_hash(&site);
            verdicts[verdict]++;
            falls += fallen;
            most_falls = fallen > most_falls ? fallen : most_falls;
        }
        check_spans(&site);
        assert_int_equal(vxs_instance_get_info(client).hash, hashes[steps]);
        for (int pass = 0; pass < 3; pass++) {
            for (int step = 1; step <= steps; step++) {
                const uint32_t verdict = yard_verdict(&site, give(&site, (order){.verb = pass == 1 ? REDO : UNDO}, 0));
                assert_that(!verdict && yard_hash(&site) == hashes[pass == 1 ? step : steps - step],
                            "seed %d, pass %d, step %d: %s\n", (int)seed, pass, step, vxs_refusal_name(verdict));
            }
            assert_int_equal(yard_verdict(&site, give(&site, (order){.verb = pass == 1 ? REDO : UNDO}, 0)),
                             VXS_REFUSAL_NO_HISTORY);
        }
        vxs_instance_destroy(client);
        yard_close(&site);
    }
    assert_that(verdicts[0] > 400 && verdicts[VXS_REFUSAL_OVERLAP] > 100 && verdicts[VXS_REFUSAL_UNSUPPORTED] > 100 &&
                    falls > 50 && most_falls > 4,
                "%d %d %d; %d %d\n", verdicts[0], verdicts[1], verdicts[3], falls, most_falls);
}

TEST(a_call_that_runs_out_of_memory_changes_nothing) {
    test_heap heap = {0};
    const vxs_runtime runtime = heap_runtime(&heap);
    yard site = open_town(&runtime), twin = open_town(NULL);
    const vxs_object_def pit = {sizeof pit, VXS_ROLE_RAISE, .min = {-6, -1, -6}, .max = {0, 1, 0}, .amount = -0.01};
    assert_ok(vxs_object_add(site.instance, &pit, NULL, NULL) || vxs_object_add(twin.instance, &pit, NULL, NULL));
    rng random = {8};
    int failures = 0;
    vxs_object latest = {0};
    for (int round = 0; round < 90; round++) {
        order given = {round % 9 < 4 ? PLACE : (verb)(round % 9 - 3),
                       &yard_types[round % 3],
                       latest,
                       {sizeof(vxs_placing), .yaw = floor(round / 18.0) * 50, .snap = 3}};
        given.placing.at = (vxs_point){random_real(&random, -7, 7), 0, 0};
        given.placing.at.z = random_real(&random, -7, 7);
        const vxs_instance_info before = vxs_instance_get_info(site.instance);
        vxs_status status = VXS_NO_MEMORY;
        for (long failing = 1; status == VXS_NO_MEMORY; failing++, failures++) {
            const vxs_instance_info now = vxs_instance_get_info(site.instance);
            assert_true(now.hash == before.hash && now.objects_hash == before.objects_hash &&
                        now.revision == before.revision);
            heap.calls = 0;
            heap.failing_call = failing;
            status = give(&site, given, 0);
        }
        assert_int_equal(status, give(&twin, given, 0));
        assert_int_equal(vxs_instance_get_info(site.instance).objects_hash,
                         vxs_instance_get_info(twin.instance).objects_hash);
        latest =
            status == VXS_OK && given.verb == PLACE && (round % 9 < 3 || round % 2) ? site.outcome.piece.id : latest;
    }
    const uint64_t whole = yard_hash(&site);
    vxs_catalog *other;
    assert_ok(yard_catalog(site.world, "floor", NULL, &other));
    heap.calls = 0;
    for (heap.failing_call = 1; vxs_instance_set_catalog(site.instance, other, NULL); heap.failing_call++) {
        assert_int_equal(yard_hash(&site), whole);
        heap.calls = 0;
    }
    assert_true(failures > 1000 && yard_hash(&site) != whole);
    vxs_catalog_destroy(other);
    yard_close(&site);
    yard_close(&twin);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_falls_and_spans_are_those_of_boxes_and_all_of_it_can_be_undone),
        cmocka_unit_test(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
