#include "support/lump.h"

#include <stdlib.h>
#include <string.h>

static size_t index_of(int32_t x, int32_t y, int32_t z) {
    const int32_t index = x - LUMP_LOW + LUMP_SIDE * (y - LUMP_LOW + LUMP_SIDE * (z - LUMP_LOW));
    return (size_t)index;
}

lump *lump_make(void) {
    lump *oracle = calloc(1, sizeof *oracle);
    assert_that(oracle, "no memory");
    memset(oracle->densities, -VXS_DENSITY_MAX, sizeof oracle->densities);
    return oracle;
}

vxs_voxel lump_get(const lump *oracle, int32_t x, int32_t y, int32_t z) {
    if (x < LUMP_LOW || y < LUMP_LOW || z < LUMP_LOW || x >= LUMP_HIGH || y >= LUMP_HIGH || z >= LUMP_HIGH)
        return (vxs_voxel){0, -VXS_DENSITY_MAX};
    return (vxs_voxel){oracle->materials[index_of(x, y, z)], oracle->densities[index_of(x, y, z)]};
}

static int8_t mended(uint8_t material, int density) {
    if (material)
        return (int8_t)(density < 1 ? 1 : density);
    return (int8_t)(density > 0 ? 0 : density < -VXS_DENSITY_MAX ? -VXS_DENSITY_MAX : density);
}

static vxs_status write_randomly(lump *oracle, vxs_volume *volume, rng *random) {
    int32_t low[3], side[3];
    for (int axis = 0; axis < 3; axis++) {
        side[axis] = random_int(random, 1, 44);
        low[axis] = random_int(random, LUMP_LOW, LUMP_HIGH - side[axis]);
    }
    static const int32_t variety[] = {1, 2, 4, 9, 255};
    const int32_t count = side[0] * side[1] * side[2], most = variety[random_int(random, 0, 4)];
    const bool is_soft = random_chance(random, 0.4);
    const double change = random_chance(random, 0.5) ? 1 : 0.003;
    uint8_t *materials = malloc(2 * (size_t)count), material = 1;
    assert_that(materials, "no memory");
    int8_t *densities = (int8_t *)materials + count;
    for (int32_t i = 0; i < count; i++) {
        materials[i] = material = random_chance(random, change) ? (uint8_t)random_int(random, 0, most) : material;
        densities[i] = (int8_t)(is_soft ? random_int(random, -128, 127) : material ? 127 : -127);
    }
    const vxs_extent extent = {{low[0], low[1], low[2]}, {low[0] + side[0], low[1] + side[1], low[2] + side[2]}};
    const vxs_status status = vxs_voxels_write(volume, extent, materials, is_soft ? densities : NULL, NULL);
    for (int32_t i = 0; i < count && oracle && status == VXS_OK; i++) {
        const size_t at =
            index_of(low[0] + i % side[0], low[1] + i / side[0] % side[1], low[2] + i / side[0] / side[1]);
        oracle->materials[at] = materials[i];
        oracle->densities[at] = mended(materials[i], densities[i]);
    }
    free(materials);
    return status;
}

static double depth_of(double a, double b, double c) {
    const double worst = fmax(a, fmax(b, c));
    return worst <= 0 ? -worst : -sqrt(pow(fmax(a, 0), 2) + pow(fmax(b, 0), 2) + pow(fmax(c, 0), 2));
}

static double brush_depth(const vxs_brush *brush, vxs_point p) {
    const vxs_point a = brush->from, b = brush->shape == VXS_BRUSH_BALL ? a : brush->to;
    const vxs_point run = {b.x - a.x, b.y - a.y, b.z - a.z};
    if (brush->shape == VXS_BRUSH_BOX) {
        const double x = p.x - (a.x + b.x) / 2, z = p.z - (a.z + b.z) / 2, angle = brush->yaw * acos(-1) / 180;
        return depth_of(fabs(x * cos(angle) - z * sin(angle)) - fabs(run.x) / 2,
                        fabs(p.y - (a.y + b.y) / 2) - fabs(run.y) / 2,
                        fabs(x * sin(angle) + z * cos(angle)) - fabs(run.z) / 2);
    }
    const double square = run.x * run.x + run.y * run.y + run.z * run.z;
    double share = square > 0 ? ((p.x - a.x) * run.x + (p.y - a.y) * run.y + (p.z - a.z) * run.z) / square : 0;
    if (brush->shape != VXS_BRUSH_CYLINDER)
        share = fmin(fmax(share, 0), 1);
    const double x = p.x - a.x - share * run.x, y = p.y - a.y - share * run.y, z = p.z - a.z - share * run.z;
    const double beyond = sqrt(x * x + y * y + z * z) - brush->radius;
    return brush->shape == VXS_BRUSH_CYLINDER ? depth_of(beyond, (fabs(share - 0.5) - 0.5) * sqrt(square), -1e9)
                                              : -beyond;
}

static vxs_voxel brushed(const vxs_brush *brush, vxs_voxel voxel, double depth) {
    const bool is_inside = depth >= 0, adds = brush->op == VXS_BRUSH_ADD;
    if (brush->op == VXS_BRUSH_PAINT)
        return (vxs_voxel){is_inside && voxel.material ? (uint8_t)brush->material : voxel.material, voxel.density};
    const double size = brush->smooth ? fmin(fmax(round(fabs(depth) * VXS_DENSITY_VOXEL), 1), 127) : 127;
    const double own = is_inside == adds ? size : -size;
    if (is_inside)
        voxel.material = adds ? (uint8_t)brush->material : 0;
    voxel.density = (int8_t)(adds ? fmax(voxel.density, own) : fmin(voxel.density, own));
    return voxel;
}

/// A depth that is within rounding of a step may fall either way, and the volume's choice is then taken.
static void brush_voxel(lump *oracle, const vxs_volume *volume, const vxs_brush *brush, vxs_coord at) {
    const double depth = brush_depth(brush, (vxs_point){at.x + 0.5, at.y + 0.5, at.z + 0.5});
    if (depth < -3)
        return;
    const vxs_voxel old = lump_get(oracle, at.x, at.y, at.z), high = brushed(brush, old, depth + 2e-5);
    vxs_voxel voxel = brushed(brush, old, depth - 2e-5), chosen;
    if (memcmp(&voxel, &high, sizeof high) != 0) {
        assert_ok(vxs_voxel_get(volume, at, &chosen));
        if (memcmp(&chosen, &high, sizeof high) == 0)
            voxel = high;
    }
    oracle->materials[index_of(at.x, at.y, at.z)] = voxel.material;
    oracle->densities[index_of(at.x, at.y, at.z)] = voxel.density;
}

static vxs_point random_spot(rng *random, double reach) {
    const double x = random_real(random, -reach, reach), y = random_real(random, -reach, reach);
    return (vxs_point){x, y, random_real(random, -reach, reach)};
}

vxs_status lump_edit(lump *oracle, vxs_volume *volume, rng *random) {
    if (random_chance(random, 0.3))
        return write_randomly(oracle, volume, random);
    vxs_brush brush = {.size = sizeof brush, .shape = (uint32_t)random_int(random, 0, 3)};
    brush.op = (uint32_t)random_int(random, 0, 3) % 3;
    brush.material = (uint32_t)random_int(random, 1, 5);
    brush.smooth = random_chance(random, 0.4);
    brush.radius = random_real(random, 1, brush.shape == VXS_BRUSH_BALL ? 28 : 14);
    if (random_chance(random, 0.6))
        brush.yaw = random_chance(random, 0.5) ? 90 * random_int(random, -3, 3) : random_real(random, -360, 360);
    const double reach = brush.shape == VXS_BRUSH_BOX ? (brush.yaw != 0 ? 18 : 37) : 37 - brush.radius;
    brush.from = random_spot(random, reach);
    brush.to = random_spot(random, reach);
    const vxs_status status = vxs_volume_brush(volume, &brush, NULL);
    for (int32_t z = LUMP_LOW; z < LUMP_HIGH && oracle && status == VXS_OK; z++)
        for (int32_t y = LUMP_LOW; y < LUMP_HIGH; y++)
            for (int32_t x = LUMP_LOW; x < LUMP_HIGH; x++) {
                const double depth = brush_depth(&brush, (vxs_point){x + 0.5, y + 0.5, z + 0.5});
                if (depth < -4)
                    x += (int32_t)(-depth - 4);
                else
                    brush_voxel(oracle, volume, &brush, (vxs_coord){x, y, z});
            }
    return status;
}

static void check_info(const lump *oracle, vxs_volume_info info) {
    int32_t bounds[6] = {LUMP_HIGH, LUMP_HIGH, LUMP_HIGH, LUMP_LOW, LUMP_LOW, LUMP_LOW};
    uint64_t voxels = 0;
    bool has_density = false;
    for (int32_t i = 0; i < LUMP_VOXELS; i++) {
        has_density |= abs(oracle->densities[i]) != VXS_DENSITY_MAX;
        if (!oracle->materials[i])
            continue;
        voxels++;
        for (int32_t axis = 0, rest = i; axis < 3; axis++, rest /= LUMP_SIDE) {
            const int32_t at = rest % LUMP_SIDE + LUMP_LOW;
            bounds[axis] = at < bounds[axis] ? at : bounds[axis];
            bounds[3 + axis] = at >= bounds[3 + axis] ? at + 1 : bounds[3 + axis];
        }
    }
    if (!voxels)
        memset(bounds, 0, sizeof bounds);
    assert_int_equal(info.voxels, voxels);
    assert_int_equal(info.has_density, has_density);
    assert_memory_equal(&info.bounds, bounds, sizeof bounds);
}

void lump_check(const lump *oracle, const vxs_volume *volume) {
    lump *read = lump_make();
    assert_ok(vxs_voxels_read(volume, LUMP_EXTENT, read->materials, read->densities, NULL));
    assert_true(memcmp(read->materials, oracle->materials, LUMP_VOXELS) == 0);
    assert_true(memcmp(read->densities, oracle->densities, LUMP_VOXELS) == 0);
    free(read);
    check_info(oracle, vxs_volume_get_info(volume));
}

static bool write_at(void *user, uint64_t offset, const void *bytes, size_t size) {
    tape *space = user;
    if (++space->calls == space->failing_call)
        return false;
    if (offset + size > space->size) {
        uint8_t *grown = realloc(space->bytes, offset + size);
        assert_that(grown, "no memory");
        space->bytes = grown;
        space->size = offset + size;
    }
    memcpy(space->bytes + offset, bytes, size);
    return true;
}

static bool read_at(void *user, uint64_t offset, void *bytes, size_t size) {
    tape *space = user;
    assert_true(offset + size <= space->size);
    memcpy(bytes, space->bytes + offset, size);
    return ++space->calls != space->failing_call;
}

static void close_tape(void *user) {
    ((tape *)user)->closes++;
}

bool tape_append(void *user, const void *bytes, size_t size) {
    return write_at(user, ((tape *)user)->size, bytes, size);
}

vxs_pager tape_pager(tape *space) {
    return (vxs_pager){write_at, read_at, close_tape, space};
}
