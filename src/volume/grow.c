// Trees: limbs are chains of balls, and leaves are ragged clumps that are lighter on top.
#include "base/mix.h"
#include "base/options.h"
#include "base/trig.h"
#include "volume/reshape.h"
#include "voxspan/generate.h"
#include "voxspan/shaping.h"

#include <math.h>
#include <stdio.h>

enum { BARK = 1, BARK_SHADES = 2, LEAVES = BARK + BARK_SHADES, LEAF_SHADES = 4, SHORTEST = 8, TALLEST = 256 };

typedef struct sapling {
    uint64_t dice, grain;
    double height;
    uint32_t dark_bark; ///< Its share, out of 256.
    vxsi_range room;
    uint8_t *materials;
} sapling;

static double roll(sapling *tree, double low, double high) {
    tree->dice = vxsi_hash_mix(tree->dice, 1);
    return low + (high - low) * (double)(tree->dice >> 40) * 0x1p-24;
}

/// From 0 to 255, by place.
static uint32_t speckle(const sapling *tree, int32_t x, int32_t y, int32_t z) {
    return vxsi_hash_mix(vxsi_hash_mix(tree->grain + (uint32_t)x, (uint64_t)(uint32_t)y << 32), (uint32_t)z) & 255;
}

/// Goes `out` toward a bearing, in whole turns, and `up`.
static vxs_point go(vxs_point from, double bearing, double out, double up) {
    const vxsi_turn turn = vxsi_turn_from_degrees(360 * bearing);
    return (vxs_point){from.x + out * vxsi_turn_cosine(turn) / VXSI_TRIG_ONE, from.y + up,
                       from.z + out * vxsi_turn_sine(turn) / VXSI_TRIG_ONE};
}

static vxs_point between(vxs_point a, vxs_point b, double share) {
    return (vxs_point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

static int32_t nearest(double value) {
    return (int32_t)floor(value + 0.5);
}

/// Leaves replace no bark.
static void put(sapling *tree, int32_t x, int32_t y, int32_t z, uint8_t material) {
    const vxsi_range room = tree->room;
    if (vxsi_range_is_empty(vxsi_range_overlap((vxsi_range){{x, y, z}, {x + 1, y + 1, z + 1}}, room)))
        return;
    uint8_t *voxel =
        &tree->materials[((z - room.min[2]) * room.max[1] + y) * vxsi_range_side(room, 0) + x - room.min[0]];
    if (material == BARK)
        *voxel = BARK + (speckle(tree, x >> 1, y, z >> 1) < tree->dark_bark);
    else if (!*voxel || *voxel >= LEAVES)
        *voxel = material;
}

static void draw_ball(sapling *tree, const int32_t at[3], double radius, uint8_t material) {
    const int32_t reach = (int32_t)radius;
    for (int32_t z = -reach; z <= reach; z++)
        for (int32_t y = -reach; y <= reach; y++)
            for (int32_t x = -reach; x <= reach; x++)
                if (x * x + y * y + z * z <= radius * radius)
                    put(tree, at[0] + x, at[1] + y, at[2] + z, material);
}

/// It steps along one axis at a time, so even the thinnest is joined by faces.
static void draw_limb(sapling *tree, vxs_point from, vxs_point to, double first, double last, uint8_t material) {
    int32_t at[3] = {nearest(from.x), nearest(from.y), nearest(from.z)};
    const int32_t steps = 1 + (int32_t)(fabs(to.x - from.x) + fabs(to.y - from.y) + fabs(to.z - from.z));
    draw_ball(tree, at, first, material);
    for (int32_t step = 1; step <= steps; step++) {
        const double share = (double)step / steps;
        const vxs_point point = between(from, to, share);
        const int32_t goal[3] = {nearest(point.x), nearest(point.y), nearest(point.z)};
        for (int axis = 0; axis < 3; axis++) {
            while (at[axis] != goal[axis]) {
                at[axis] += at[axis] < goal[axis] ? 1 : -1;
                draw_ball(tree, at, first + (last - first) * share, material);
            }
        }
    }
}

/// `light` is 0 in the shade, and 1 on top.
static uint8_t shade(double light) {
    return (uint8_t)(LEAVES + vxsi_clamp64((int64_t)floor(light * LEAF_SHADES), 0, LEAF_SHADES - 1));
}

static void draw_clump(sapling *tree, vxs_point middle, double wide, double high) {
    wide = fmax(wide, 1.3);
    high = fmax(high, 1.1);
    const int tuft = tree->height > 96 ? 2 : tree->height > 24;
    for (int32_t z = nearest(middle.z - wide); z <= nearest(middle.z + wide); z++) {
        for (int32_t y = nearest(middle.y - high); y <= nearest(middle.y + high); y++) {
            for (int32_t x = nearest(middle.x - wide); x <= nearest(middle.x + wide); x++) {
                const double dx = (x - middle.x) / wide, dy = (y - middle.y) / high, dz = (z - middle.z) / wide;
                const double rough = speckle(tree, x >> tuft, y >> tuft, z >> tuft) / 255.0;
                if (dx * dx + dy * dy + dz * dz < 1.05 - 0.35 * rough)
                    put(tree, x, y, z, shade(0.55 + 0.45 * dy - 0.3 * rough + speckle(tree, z, x, y) / 1500.0));
            }
        }
    }
}

static const double GOLDEN_TURN = 0.381966;

static void grow_oak(sapling *tree) {
    const double h = tree->height, start = roll(tree, 0, 1), girth = 0.052 * h;
    const vxs_point root = {0}, fork = go(root, start, 0.03 * h, roll(tree, 0.3, 0.38) * h);
    draw_limb(tree, root, fork, 1.15 * girth, 0.85 * girth, BARK);
    for (int index = 0; index < 5; index++)
        draw_limb(tree, go(root, 0, 0, 0.06 * h), go(root, start + index * GOLDEN_TURN, 0.1 * h, 0), 0.6 * girth,
                  0.2 * girth, BARK);
    for (int bough = 0; bough < 8; bough++) {
        const double bearing = start + bough * GOLDEN_TURN, rise = bough / 7.0;
        const double out = (0.24 - 0.2 * rise * rise) * h * roll(tree, 0.85, 1.15);
        const vxs_point elbow = go(fork, bearing, out, (0.13 + 0.32 * rise) * h);
        draw_limb(tree, between(root, fork, 0.85 + 0.15 * rise), elbow, 0.55 * girth, 0.3 * girth, BARK);
        for (int twig = -1; twig <= 1; twig++) {
            const double veer = twig * roll(tree, 0.15, 0.3), up = roll(tree, 0.04, 0.12) * h;
            const double size = roll(tree, 0.1, 0.14) * h;
            const vxs_point tip = go(elbow, bearing + veer, 0.1 * h, up);
            draw_limb(tree, elbow, tip, 0.3 * girth, 0, BARK);
            draw_clump(tree, tip, size, 0.75 * size);
        }
    }
}

/// A skirt of needles, with a star's outline.
static void draw_tier(sapling *tree, double top, double radius, double drop) {
    const double start = roll(tree, 0, 1);
    const int spokes = 8 + (int)(14 * radius), points = 5 + (int)roll(tree, 0, 3);
    for (int spoke = 0; spoke < spokes; spoke++) {
        const double bearing = (double)spoke / spokes, phase = bearing * points;
        const double length = radius * (0.72 + 0.56 * fabs(phase - floor(phase) - 0.5));
        for (int step = 0; step <= 2 * length; step++) {
            const double out = 0.5 * step / radius;
            const vxs_point at =
                go((vxs_point){0, top, 0}, start + bearing, 0.5 * step, -drop * out * (1.4 - 0.4 * out));
            const int32_t x = nearest(at.x), z = nearest(at.z);
            for (int32_t y = nearest(top - drop * (0.8 + 0.2 * out) - 0.6); y <= nearest(at.y); y++)
                put(tree, x, y, z, shade(0.75 * out + speckle(tree, x, y, z) / 900.0 - 0.1 * (at.y - y)));
        }
    }
}

static void grow_pine(sapling *tree) {
    const double h = tree->height, spread = roll(tree, 0.24, 0.3) * h;
    const int tiers = (int)fmin(3 + h / 12, 9);
    draw_limb(tree, (vxs_point){0}, (vxs_point){0, 0.8 * h, 0}, 0.038 * h, 0, BARK);
    draw_limb(tree, (vxs_point){0, 0.8 * h, 0}, (vxs_point){0, h - 1, 0}, 0, 0, shade(0.6));
    for (int tier = 0; tier < tiers; tier++) {
        const double low = (tier + 1.0) / tiers, drop = (0.9 + 0.4 * low) * h / tiers;
        draw_tier(tree, h - 1.5 - 0.72 * h * tier / tiers, spread * (0.15 + 0.85 * low) * roll(tree, 0.92, 1.08), drop);
    }
}

static void grow_birch(sapling *tree) {
    const double h = tree->height, start = roll(tree, 0, 1), girth = 0.028 * h;
    const vxs_point root = {0}, bend = go(root, start, roll(tree, 0.01, 0.05) * h, 0.35 * h);
    const vxs_point top = go(bend, start + 0.4, 0.04 * h, 0.53 * h);
    draw_limb(tree, root, bend, 1.2 * girth, girth, BARK);
    draw_limb(tree, bend, top, girth, 0, BARK);
    for (int branch = 0; branch < 14; branch++) {
        const double rise = branch / 14.0, out = (0.17 - 0.11 * rise * rise) * h * roll(tree, 0.75, 1.15);
        const double size = roll(tree, 0.06, 0.085) * h;
        const vxs_point base = between(bend, top, 0.85 * rise);
        const vxs_point tip = go(base, start + branch * GOLDEN_TURN, out, 0.12 * h);
        draw_limb(tree, base, tip, 0.4 * girth, 0, BARK);
        draw_clump(tree, tip, size, 1.3 * size);
    }
    draw_clump(tree, top, 0.075 * h, 0.11 * h);
}

static void draw_frond(sapling *tree, vxs_point crown, double bearing, double length, double lift) {
    const int steps = 2 + (int)(2 * length);
    vxs_point last = crown;
    for (int step = 1; step <= steps; step++) {
        const double along = (double)step / steps, half = 0.55 * length * along * (1 - along);
        const vxs_point rib = go(crown, bearing, length * along, length * along * (lift - 0.85 * along));
        const double light = 0.15 + 0.6 * lift;
        draw_limb(tree, last, rib, 0, 0, shade(light + 0.25));
        for (int side = -1; side <= 1 && step * 16 / steps % 3; side += 2)
            draw_limb(tree, rib, go(rib, bearing + 0.19 * side, half, -0.45 * half), 0, 0, shade(light));
        last = rib;
    }
}

static void grow_palm(sapling *tree) {
    const double h = tree->height, start = roll(tree, 0, 1), lean = roll(tree, 0.08, 0.2) * h, girth = 0.03 * h;
    vxs_point crown = {0};
    for (int joint = 1; joint <= 8; joint++) {
        const double rise = joint / 8.0;
        const vxs_point next = go((vxs_point){0}, start, lean * rise * (2 - rise), 0.84 * h * rise);
        draw_limb(tree, crown, next, girth * (1.4 - 0.5 * rise), girth * (1.3 - 0.45 * rise), BARK);
        crown = next;
    }
    draw_clump(tree, go(crown, 0, 0, girth), 1.8 * girth, 1.5 * girth);
    for (int frond = 0; frond < 11; frond++)
        draw_frond(tree, crown, start + frond * GOLDEN_TURN, (0.42 - 0.01 * frond) * h * roll(tree, 0.9, 1.1),
                   0.3 + 0.095 * frond);
}

typedef struct species {
    void (*grow)(sapling *tree);
    uint32_t dark_bark;
    uint32_t colours[BARK_SHADES + LEAF_SHADES];
} species;

static const species kinds[] = {
    [VXS_TREE_OAK] = {grow_oak, 90, {0x70502F, 0x5B3F26, 0x2F6228, 0x417D2E, 0x5A9837, 0x7AB246}},
    [VXS_TREE_PINE] = {grow_pine, 110, {0x6A452C, 0x523421, 0x1B4430, 0x245839, 0x2F6D42, 0x43854D}},
    [VXS_TREE_BIRCH] = {grow_birch, 45, {0xE8E4D8, 0x45403A, 0x5C8A2E, 0x78A336, 0x98BB42, 0xB9CF58}},
    [VXS_TREE_PALM] = {grow_palm, 100, {0xA08052, 0x836640, 0x2E6E34, 0x3D8A3A, 0x55A442, 0x7CBD50}},
};

static vxs_status set_colours(vxs_volume *volume, const species *kind, vxs_error *error) {
    vxs_palette *palette = vxsi_allocate(vxsi_reshape_allocator(volume), 1, sizeof *palette);
    if (!palette)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *palette = *vxs_volume_get_palette(volume);
    for (int material = BARK; material < LEAVES + LEAF_SHADES; material++) {
        const uint32_t colour = kind->colours[material - BARK];
        vxs_swatch *swatch = &palette->swatches[material];
        *swatch = (vxs_swatch){.rgba = {colour >> 16, colour >> 8 & 255, colour & 255, 255}, .roughness = 1};
        (void)snprintf(swatch->name, sizeof swatch->name, "%s_%06x", material < LEAVES ? "bark" : "leaves", colour);
    }
    const vxs_status status = vxs_volume_set_palette(volume, palette, error);
    vxsi_release(vxsi_reshape_allocator(volume), palette);
    return status;
}

static vxs_status grow(vxs_volume *volume, const vxs_tree_options *options, vxs_error *error) {
    const species *kind = &kinds[options->kind];
    const int32_t height = (int32_t)options->height, reach = 3 * height / 4 + 2;
    sapling tree = {.dice = vxsi_hash_mix(options->seed, (uint64_t)options->kind << 32),
                    .grain = vxsi_hash_mix(options->seed, 0),
                    .height = height,
                    .dark_bark = kind->dark_bark,
                    .room = {{-reach, 0, -reach}, {reach, height + height / 8 + 2, reach}}};
    tree.materials = vxsi_allocate_zeroed(vxsi_reshape_allocator(volume), (size_t)vxsi_range_count(tree.room), 1);
    if (!tree.materials)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    kind->grow(&tree);
    const vxs_status status = vxs_voxels_write(volume, vxsi_range_extent(tree.room), tree.materials, NULL, error);
    vxsi_release(vxsi_reshape_allocator(volume), tree.materials);
    return status ? status : set_colours(volume, kind, error);
}

vxs_status vxs_volume_from_tree(const vxs_tree_options *options, const vxs_volume_options *storage, vxs_volume **volume,
                                vxs_error *error) {
    *volume = NULL;
    vxs_volume *grown = NULL;
    vxs_status status = vxs_volume_create(storage, &grown, error); // First, so that a pager is closed whatever fails.
    if (status)
        return status;
    vxs_tree_options known = {0};
    const bool is_read = vxsi_options_read(&known, sizeof known, options);
    known.height = known.height ? known.height : 40;
    if (!is_read)
        status = vxsi_fail(error, VXS_INVALID, "set the options' size to sizeof(vxs_tree_options)");
    else if (known.kind > VXS_TREE_PALM)
        status = vxsi_fail(error, VXS_INVALID, "%u is no vxs_tree_kind", known.kind);
    else if (known.height < SHORTEST || known.height > TALLEST)
        status =
            vxsi_fail(error, VXS_INVALID, "a tree is %d to %d voxels tall, not %u", SHORTEST, TALLEST, known.height);
    else if (!(status = grow(grown, &known, error)))
        status = vxs_volume_lift(grown, (vxs_coord){0}, volume, error); // Stray leaves stay behind.
    vxs_volume_destroy(grown);
    return status;
}
