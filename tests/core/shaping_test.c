// Pasting, cropping, resizing and loose parts, each against the same job done on a dense array.
#include "support/check.h"
#include "support/heap.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { LOW = -40, SIDE = 80, COUNT = SIDE * SIDE * SIDE, PLAIN = VXS_DENSITY_MAX };

static const vxs_extent room = {{LOW, LOW, LOW}, {LOW + SIDE, LOW + SIDE, LOW + SIDE}};

typedef struct dense {
    uint8_t materials[COUNT];
    int8_t densities[COUNT];
} dense;

static dense before, given, got;

static vxs_coord coord_of(int index) {
    return (vxs_coord){LOW + index % SIDE, LOW + index / SIDE % SIDE, LOW + index / SIDE / SIDE};
}

static int index_of(vxs_coord at) {
    return ((at.z - LOW) * SIDE + at.y - LOW) * SIDE + at.x - LOW;
}

static bool holds(vxs_extent extent, vxs_coord at) {
    return at.x >= extent.min.x && at.y >= extent.min.y && at.z >= extent.min.z && at.x < extent.max.x &&
           at.y < extent.max.y && at.z < extent.max.z;
}

static int32_t along(vxs_coord at, int axis) {
    return axis == 0 ? at.x : axis == 1 ? at.y : at.z;
}

static void read_room(const vxs_volume *volume, dense *into) {
    assert_ok(vxs_voxels_read(volume, room, into->materials, into->densities, NULL));
}

static vxs_extent random_extent(rng *random, int32_t shortest, int32_t longest) {
    int32_t low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        const int32_t side = random_int(random, shortest, longest);
        low[axis] = random_int(random, LOW, LOW + SIDE - side);
        high[axis] = low[axis] + side;
    }
    return (vxs_extent){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}

static void add_box(vxs_volume *volume, vxs_point from, vxs_point to, uint32_t material) {
    const vxs_brush box = {.size = sizeof box, .op = !material, .material = material, .from = from, .to = to};
    assert_ok(vxs_volume_brush(volume, &box, NULL));
}

static void add_ball(vxs_volume *volume, vxs_point middle, double radius, uint32_t material, bool smooth) {
    const vxs_brush ball = {.size = sizeof ball,
                            .shape = VXS_BRUSH_BALL,
                            .op = !material,
                            .material = material,
                            .from = middle,
                            .radius = radius,
                            .smooth = smooth};
    assert_ok(vxs_volume_brush(volume, &ball, NULL));
}

static vxs_volume *empty_volume(void) {
    vxs_volume *volume = NULL;
    assert_ok(vxs_volume_create(NULL, &volume, NULL));
    return volume;
}

/// Whole blocks, balls and noise.
static vxs_volume *random_volume(rng *random, bool smooth) {
    vxs_volume *volume = empty_volume();
    add_box(volume, (vxs_point){-32, -32, -32}, (vxs_point){random_int(random, 0, 32), 0, 32}, 9);
    for (int ball = 0; ball < 6; ball++) {
        const vxs_coord at = random_extent(random, 26, 26).min;
        add_ball(volume, (vxs_point){at.x + 13, at.y + 13, at.z + 13}, random_real(random, 1, 10),
                 (uint32_t)random_int(random, 0, 4), smooth);
    }
    for (int index = 0; index < 30 * 30 * 30; index++)
        given.materials[index] = random_chance(random, 0.3) ? (uint8_t)random_int(random, 1, 20) : 0;
    assert_ok(vxs_voxels_write(volume, random_extent(random, 30, 30), given.materials, NULL, NULL));
    return volume;
}

static uint64_t hash_of(const vxs_volume *volume) {
    return vxs_volume_get_info(volume).hash;
}

static void assert_holds(const vxs_volume *volume, const dense *want) {
    vxs_volume *plainly = empty_volume();
    assert_ok(vxs_voxels_write(plainly, room, want->materials, want->densities, NULL));
    assert_int_equal(vxs_volume_get_info(volume).voxels, vxs_volume_get_info(plainly).voxels);
    assert_int_equal(hash_of(volume), hash_of(plainly));
    vxs_volume_destroy(plainly);
}

static void paste_densely(const vxs_paste_options *paste) {
    const vxs_extent from = paste->from;
    for (int index = 0; index < COUNT; index++) {
        const vxs_coord at = coord_of(index);
        if (!holds(from, at))
            continue;
        int32_t to[3];
        for (int axis = 0; axis < 3; axis++) {
            const int own = abs(along(paste->axes, axis)) - 1;
            to[axis] =
                along(paste->to, axis) + (along(paste->axes, axis) > 0 ? along(at, own) - along(from.min, own)
                                                                       : along(from.max, own) - 1 - along(at, own));
        }
        const int place = index_of((vxs_coord){to[0], to[1], to[2]});
        if (paste->with_air || given.materials[index])
            before.materials[place] = given.materials[index];
        if (paste->with_air || given.densities[index] > before.densities[place])
            before.densities[place] = given.densities[index];
    }
}

TEST(a_paste_agrees_with_a_dense_one_in_all_48_turns) {
    static const int orders[6][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    rng random = {1};
    for (int turn = 0; turn < 48; turn++) {
        const int *order = orders[turn / 8];
        vxs_volume *target = random_volume(&random, turn % 5 == 0);
        vxs_volume *source = turn % 7 ? random_volume(&random, turn % 3 == 0) : target;
        const vxs_paste_options paste = {
            .size = sizeof paste,
            .from = random_extent(&random, 20, 66),
            .to = random_extent(&random, 66, 66).min,
            .axes = {turn & 1 ? -order[0] : order[0], turn & 2 ? -order[1] : order[1], turn & 4 ? -order[2] : order[2]},
            .with_air = random_chance(&random, 0.5)};
        read_room(target, &before);
        read_room(source, &given);
        paste_densely(&paste);
        assert_ok(vxs_volume_paste(target, source, &paste, NULL));
        assert_holds(target, &before);
        if (source != target)
            vxs_volume_destroy(source);
        vxs_volume_destroy(target);
    }
}

static const vxs_swatch *swatch_at(const vxs_volume *volume, int32_t x) {
    vxs_voxel voxel;
    assert_ok(vxs_voxel_get(volume, (vxs_coord){x, 0, 0}, &voxel));
    return &vxs_volume_get_palette(volume)->swatches[voxel.material];
}

TEST(a_paste_adds_the_colours_that_fit_and_takes_the_nearest_for_the_rest) {
    vxs_volume *source = empty_volume(), *target = empty_volume();
    static vxs_palette greys, colours;
    uint8_t all[254];
    for (int material = 1; material < 256; material++)
        greys.swatches[material] = (vxs_swatch){.rgba = {material, material, material, 255}};
    for (int index = 0; index < 254; index++)
        all[index] = (uint8_t)(index + 1 + (index >= 6));
    colours = greys;
    colours.swatches[1] = greys.swatches[200];
    colours.swatches[2] = (vxs_swatch){.name = "moss", .rgba = {10, 100, 10, 255}};
    colours.swatches[3] = (vxs_swatch){.rgba = {89, 90, 91, 255}};
    assert_ok(vxs_volume_set_palette(target, &greys, NULL));
    assert_ok(vxs_volume_set_palette(source, &colours, NULL));
    assert_ok(vxs_voxels_write(target, (vxs_extent){{10, 0, 0}, {264, 1, 1}}, all, NULL, NULL));
    assert_ok(vxs_voxels_write(source, (vxs_extent){{0}, {3, 1, 1}}, all, NULL, NULL));
    static const uint8_t greens[3][3] = {{200, 100, 90}, {200, 40, 90}, {1, 2, 3}};
    for (int way = VXS_PASTE_NUMBERS; way >= VXS_PASTE_ADD; way--) {
        const vxs_paste_options paste = {.size = sizeof paste, .palette = (uint32_t)way};
        assert_ok(vxs_volume_paste(target, source, &paste, NULL));
        for (int x = 0; x < 3; x++)
            assert_int_equal(swatch_at(target, x)->rgba[1], greens[way][x]);
    }
    assert_string_equal(swatch_at(target, 1)->name, "moss");
    for (int index = 0; index < 254; index++)
        assert_int_equal(swatch_at(target, 10 + index)->rgba[1], all[index]);
    vxs_volume_destroy(source);
    vxs_volume_destroy(target);
}

TEST(a_crop_agrees_with_a_dense_one) {
    rng random = {2};
    for (int round = 0; round < 8; round++) {
        vxs_volume *volume = random_volume(&random, round % 2);
        const vxs_extent kept = random_extent(&random, round ? 10 : 0, round ? SIDE : 0);
        read_room(volume, &before);
        for (int index = 0; index < COUNT; index++) {
            if (!holds(kept, coord_of(index))) {
                before.materials[index] = 0;
                before.densities[index] = -PLAIN;
            }
        }
        assert_ok(vxs_volume_crop(volume, kept, NULL));
        assert_holds(volume, &before);
        vxs_volume_destroy(volume);
    }
}

TEST(a_resize_takes_the_old_voxel_at_each_middle) {
    rng random = {3};
    for (int round = 0; round < 12; round++) {
        vxs_volume *volume = random_volume(&random, false);
        const vxs_extent from = random_extent(&random, round % 2 ? 3 : 50, SIDE), to = random_extent(&random, 1, SIDE);
        assert_ok(vxs_volume_crop(volume, from, NULL));
        read_room(volume, &given);
        for (int index = 0; index < COUNT; index++) {
            int32_t old[3];
            for (int axis = 0; axis < 3; axis++)
                old[axis] = along(from.min, axis) + (2 * (along(coord_of(index), axis) - along(to.min, axis)) + 1) *
                                                        (along(from.max, axis) - along(from.min, axis)) /
                                                        (2 * (along(to.max, axis) - along(to.min, axis)));
            before.materials[index] =
                holds(to, coord_of(index)) ? given.materials[index_of((vxs_coord){old[0], old[1], old[2]})] : 0;
            before.densities[index] = before.materials[index] ? PLAIN : -PLAIN;
        }
        assert_ok(vxs_volume_resize(volume, from, to, NULL));
        assert_holds(volume, &before);
        vxs_volume_destroy(volume);
    }
}

TEST(a_resized_smooth_ball_keeps_its_surface) {
    for (int32_t side = 18; side <= 72; side += 27) {
        vxs_volume *volume = empty_volume();
        add_ball(volume, (vxs_point){0}, 11.5, 4, true);
        const int32_t half = side / 2;
        assert_ok(vxs_volume_resize(volume, (vxs_extent){{-12, -12, -12}, {12, 12, 12}},
                                    (vxs_extent){{-half, -half, -half}, {half, half, half}}, NULL));
        read_room(volume, &got);
        for (int index = 0; index < COUNT; index++) {
            const vxs_coord at = coord_of(index);
            const double depth = 11.5 * half / 12 - hypot(hypot(at.x + 0.5, at.y + 0.5), at.z + 0.5);
            if (fabs(depth) < 0.7)
                assert_near((double)got.densities[index] / VXS_DENSITY_VOXEL, depth, 0.12);
            else
                assert_int_equal(got.materials[index], depth > 0 ? 4 : 0);
        }
        vxs_volume_destroy(volume);
    }
}

enum { MOST_PARTS = 8000 };

static int labels[COUNT], queue[COUNT];

/// Labels the part of `before` whose first voxel is `seed`, and says whether it reaches into `near`.
static bool flood_densely(int seed, vxs_extent near, vxs_loose_part *part) {
    const vxs_coord first = coord_of(seed);
    vxs_coord low = first, high = first;
    bool is_near = false;
    int count = 1;
    queue[0] = seed;
    labels[seed] = seed + 1;
    for (int next = 0; next < count; next++) {
        const vxs_coord at = coord_of(queue[next]);
        is_near |= holds(near, at);
        low = (vxs_coord){at.x < low.x ? at.x : low.x, at.y < low.y ? at.y : low.y, low.z};
        high = (vxs_coord){at.x > high.x ? at.x : high.x, at.y > high.y ? at.y : high.y, at.z > high.z ? at.z : high.z};
        for (int face = 0; face < 6; face++) {
            const int step = face & 1 ? 1 : -1;
            const vxs_coord to = {at.x + step * (face / 2 == 0), at.y + step * (face / 2 == 1),
                                  at.z + step * (face / 2 == 2)};
            if (holds(room, to) && before.materials[index_of(to)] && !labels[index_of(to)])
                labels[queue[count++] = index_of(to)] = seed + 1;
        }
    }
    *part = (vxs_loose_part){first, {low, {high.x + 1, high.y + 1, high.z + 1}}, (uint64_t)count};
    return is_near;
}

static int compare_parts(const void *first, const void *second) {
    const vxs_loose_part *a = first, *b = second;
    return a->voxels != b->voxels ? (int)b->voxels - (int)a->voxels : index_of(a->seed) - index_of(b->seed);
}

static uint32_t find_loose_densely(const vxs_loose_options *loose, vxs_loose_part *parts) {
    const vxs_coord low = loose->edited.min, high = loose->edited.max;
    const vxs_extent near = {{low.x - 1, low.y - 1, low.z - 1}, {high.x + 1, high.y + 1, high.z + 1}};
    memset(labels, 0, sizeof labels);
    uint32_t count = 0;
    for (int index = 0; index < COUNT; index++)
        if (before.materials[index] && !labels[index] && flood_densely(index, near, &parts[count]))
            count += loose->anchor != VXS_ANCHOR_GROUND || parts[count].bounds.min.y > loose->ground;
    qsort(parts, count, sizeof *parts, compare_parts);
    if (count && loose->anchor == VXS_ANCHOR_LARGEST)
        memmove(parts, parts + 1, --count * sizeof *parts);
    return count;
}

TEST(loose_parts_and_lifting_agree_with_a_dense_flood) {
    static vxs_loose_part want[MOST_PARTS], found[MOST_PARTS];
    rng random = {4};
    uint32_t total = 0;
    for (uint32_t round = 0; round < 18; round++) {
        vxs_volume *volume = random_volume(&random, false), *part = NULL;
        const vxs_loose_options loose = {sizeof loose, round % 3, random_int(&random, -35, 5),
                                         random_extent(&random, 15, SIDE)};
        read_room(volume, &before);
        uint32_t count = 0;
        assert_ok(vxs_volume_find_loose(volume, &loose, found, MOST_PARTS, &count, NULL));
        assert_int_equal(count, find_loose_densely(&loose, want));
        for (uint32_t index = 0; index < count; index++) {
            assert_int_equal(compare_parts(&found[index], &want[index]), 0);
            assert_memory_equal(&found[index].bounds, &want[index].bounds, sizeof(vxs_extent));
        }
        total += count;
        if (count) {
            assert_ok(vxs_volume_lift(volume, found[0].seed, &part, NULL));
            for (int index = 0; index < COUNT; index++) {
                const bool goes = labels[index] == index_of(found[0].seed) + 1;
                given.materials[index] = goes ? before.materials[index] : 0;
                given.densities[index] = goes ? PLAIN : -PLAIN;
                before.materials[index] = goes ? 0 : before.materials[index];
                before.densities[index] = before.materials[index] ? PLAIN : -PLAIN;
            }
            assert_holds(part, &given);
            assert_holds(volume, &before);
        }
        vxs_volume_destroy(part);
        vxs_volume_destroy(volume);
    }
    assert_true(total > 1000);
}

TEST(a_lifted_or_pasted_smooth_part_takes_its_densities_along) {
    vxs_volume *both = empty_volume(), *first = empty_volume(), *second = empty_volume(), *part = NULL;
    add_ball(first, (vxs_point){-9.3, 0, 0}, 8.2, 1, true);
    add_ball(second, (vxs_point){20, 3, 0}, 9, 2, true);
    for (int index = 0; index < 2; index++) {
        const vxs_volume *source = index ? first : second;
        const vxs_paste_options paste = {.size = sizeof paste, .to = vxs_volume_get_info(source).bounds.min};
        assert_ok(vxs_volume_paste(both, source, &paste, NULL));
    }
    assert_ok(vxs_volume_lift(both, (vxs_coord){-9, 0, 0}, &part, NULL));
    read_room(first, &given);
    read_room(part, &got);
    for (int index = 0; index < COUNT; index++)
        if (given.densities[index] > -VXS_DENSITY_VOXEL)
            assert_int_equal(got.densities[index], given.densities[index]);
    read_room(both, &got);
    for (int index = 0; index < COUNT; index++)
        if (coord_of(index).x < 5)
            assert_true(got.densities[index] < -VXS_DENSITY_VOXEL);
    assert_int_equal(vxs_volume_get_info(both).voxels, vxs_volume_get_info(second).voxels);
    vxs_volume_destroy(part);
    vxs_volume_destroy(both);
    vxs_volume_destroy(first);
    vxs_volume_destroy(second);
}

TEST(a_vast_scene_costs_only_its_surface) {
    test_heap heap = {0};
    const vxs_volume_options home = {.size = sizeof home, .allocator = heap_runtime(&heap).allocator};
    vxs_volume *volume = NULL;
    assert_ok(vxs_volume_create(&home, &volume, NULL));
    add_box(volume, (vxs_point){0, -32, 0}, (vxs_point){4096, 0, 4096}, 1);
    add_box(volume, (vxs_point){2000, 0, 2000}, (vxs_point){2004, 300, 2004}, 2);
    add_box(volume, (vxs_point){1990, 100, 1990}, (vxs_point){2010, 102, 2010}, 0);
    for (uint32_t anchor = VXS_ANCHOR_LARGEST; anchor <= VXS_ANCHOR_GROUND; anchor++) {
        const vxs_loose_options loose = {sizeof loose, anchor, -1, {{1990, 100, 1990}, {2010, 102, 2010}}};
        vxs_loose_part part;
        uint32_t count = 0;
        heap.peak_bytes = heap.live_bytes;
        assert_ok(vxs_volume_find_loose(volume, &loose, &part, 1, &count, NULL));
        assert_true(heap.peak_bytes - heap.live_bytes < 1 << 20); // All the ground would take 14 MB.
        assert_int_equal(count, 1);
        assert_int_equal(part.voxels, 16 * 198);
    }
    vxs_volume_clear(volume);
    add_box(volume, (vxs_point){0}, (vxs_point){4096, 4096, 4096}, 1);
    const vxs_paste_options paste = {.size = sizeof paste, .to = {1 << 20, 0, 0}};
    assert_ok(vxs_volume_paste(volume, volume, &paste, NULL));
    assert_ok(vxs_volume_resize(volume, (vxs_extent){{0}, {4096, 4096, 4096}}, (vxs_extent){{0}, {8, 8, 8}}, NULL));
    assert_int_equal(vxs_volume_get_info(volume).voxels, 2 * 512);
    vxs_volume_destroy(volume);
}

static vxs_status try_job(int job, vxs_volume *volume, const vxs_volume *source) {
    vxs_volume *part = NULL;
    uint32_t count = 0;
    const vxs_extent small = {{-5, -5, -5}, {9, 9, 9}};
    const vxs_status status = job == 0   ? vxs_volume_paste(volume, source, NULL, NULL)
                              : job == 1 ? vxs_volume_crop(volume, small, NULL)
                              : job == 2 ? vxs_volume_resize(volume, room, small, NULL)
                              : job == 3 ? vxs_volume_lift(volume, (vxs_coord){8, 8, 8}, &part, NULL)
                                         : vxs_volume_find_loose(volume, NULL, NULL, 0, &count, NULL);
    vxs_volume_destroy(part);
    return status;
}

TEST(a_call_without_memory_changes_nothing) {
    test_heap heap = {0};
    const vxs_volume_options home = {.size = sizeof home, .allocator = heap_runtime(&heap).allocator};
    vxs_volume *source = NULL;
    assert_ok(vxs_volume_from_tree(&(vxs_tree_options){sizeof(vxs_tree_options), .height = 10}, NULL, &source, NULL));
    for (int job = 0; job < 5; job++) {
        vxs_volume *volume = NULL;
        assert_ok(vxs_volume_create(&home, &volume, NULL));
        add_ball(volume, (vxs_point){8, 8, 8}, 7, 3, true);
        const uint64_t hash = hash_of(volume);
        vxs_status status = VXS_NO_MEMORY;
        long failures = 0;
        for (; status == VXS_NO_MEMORY; failures++) {
            assert_int_equal(hash_of(volume), hash);
            assert_string_equal(vxs_volume_get_palette(volume)->swatches[255].name, "");
            heap.failing_call = heap.calls + failures + 1;
            status = try_job(job, volume, source);
        }
        heap.failing_call = 0;
        assert_ok(status);
        assert_true(failures > 1);
        vxs_volume_destroy(volume);
        assert_int_equal(heap.live_blocks, 0);
    }
    vxs_volume_destroy(source);
}

TEST(bad_arguments_are_refused) {
    vxs_volume *volume = empty_volume(), *part = NULL;
    add_box(volume, (vxs_point){0}, (vxs_point){4, 4, 4}, 1);
    const vxs_extent unit = {{0}, {1, 1, 1}};
    vxs_paste_options paste = {.size = sizeof paste, .axes = {1, -1, INT32_MIN}};
    assert_int_equal(vxs_volume_paste(volume, volume, &paste, NULL), VXS_INVALID);
    paste = (vxs_paste_options){.size = sizeof paste, .to = {INT32_MAX, 0, 0}};
    assert_int_equal(vxs_volume_paste(volume, volume, &paste, NULL), VXS_TOO_LARGE);
    assert_int_equal(vxs_volume_crop(volume, (vxs_extent){unit.max, unit.min}, NULL), VXS_INVALID);
    assert_int_equal(vxs_volume_resize(volume, unit, (vxs_extent){{0}, {1, 0, 1}}, NULL), VXS_INVALID);
    assert_int_equal(vxs_volume_resize(volume, unit, (vxs_extent){{0}, {1 << 24, 1, 1}}, NULL), VXS_TOO_LARGE);
    assert_int_equal(vxs_volume_lift(volume, (vxs_coord){4, 0, 0}, &part, NULL), VXS_INVALID);
    assert_int_equal(vxs_volume_get_info(volume).voxels, 64);
    vxs_volume_destroy(volume);
}

TEST(a_paste_spares_the_swatches_that_were_named_or_mixed) {
    vxs_volume *tree, *target = empty_volume();
    assert_ok(vxs_volume_from_tree(NULL, NULL, &tree, NULL));
    static vxs_palette palette;
    palette = *vxs_volume_get_palette(target);
    for (int material = 3; material < 256; material++)
        palette.swatches[material] = material == 255 ? (vxs_swatch){.rgba = {1, 2, 3, 255}} : (vxs_swatch){.name = "x"};
    assert_ok(vxs_volume_set_palette(target, &palette, NULL));
    const vxs_paste_options root = {.size = sizeof root, .from = {{0, 0, 0}, {1, 1, 1}}};
    assert_ok(vxs_volume_paste(target, tree, &root, NULL));
    assert_memory_equal(swatch_at(target, 0)->name, "bark", 4);
    assert_memory_equal(vxs_volume_get_palette(target)->swatches + 3, palette.swatches + 3, 253 * sizeof(vxs_swatch));
    assert_ok(vxs_volume_paste(target, tree, NULL, NULL));
    assert_memory_equal(vxs_volume_get_palette(target)->swatches + 3, palette.swatches + 3, 252 * sizeof(vxs_swatch));
    assert_int_not_equal(vxs_volume_get_palette(target)->swatches[255].name[0], 0);
    vxs_volume_destroy(tree);
    vxs_volume_destroy(target);
}

TEST(a_swatch_has_a_name_in_utf8) {
    static const vxs_swatch bad[] = {{.name = "gr\xFCn"},      {.name = "\xE8\x8D"},         {.name = "\xC0\xAF"},
                                     {.name = "\xED\xA0\x80"}, {.name = "\xF4\x90\x80\x80"}, {.name = "\x80"},
                                     {.name = "a\nb"},         {.name = "\xC2\x9B"}};
    static vxs_palette palette = {.swatches[1].name = "grün 草 🌿"};
    vxs_volume *volume = empty_volume();
    assert_ok(vxs_volume_set_palette(volume, &palette, NULL));
    for (size_t index = 0; index < sizeof bad / sizeof *bad; index++) {
        palette.swatches[7] = bad[index];
        vxs_error error;
        assert_int_equal(vxs_volume_set_palette(volume, &palette, &error), VXS_INVALID);
        assert_string_equal(error.message, "the name of material 7 is not UTF-8, or has a control character");
    }
    vxs_volume_destroy(volume);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_paste_agrees_with_a_dense_one_in_all_48_turns),
        cmocka_unit_test(a_paste_adds_the_colours_that_fit_and_takes_the_nearest_for_the_rest),
        cmocka_unit_test(a_crop_agrees_with_a_dense_one),
        cmocka_unit_test(a_resize_takes_the_old_voxel_at_each_middle),
        cmocka_unit_test(a_resized_smooth_ball_keeps_its_surface),
        cmocka_unit_test(loose_parts_and_lifting_agree_with_a_dense_flood),
        cmocka_unit_test(a_lifted_or_pasted_smooth_part_takes_its_densities_along),
        cmocka_unit_test(a_vast_scene_costs_only_its_surface),
        cmocka_unit_test(a_call_without_memory_changes_nothing),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(a_paste_spares_the_swatches_that_were_named_or_mixed),
        cmocka_unit_test(a_swatch_has_a_name_in_utf8),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
