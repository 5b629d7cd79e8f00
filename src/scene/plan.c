#include "scene/plan.h"

#include "base/label.h"
#include "base/options.h"
#include "base/status.h"
#include "base/text.h"
#include "scene/zones.h"

enum { BASE_METRES = 32, MOST_EDITS = 1 << 22, MOST_HEIGHTMAPS = 1 << 16 };

static vxs_status read_scene(const vxs_scene *given, vxs_scene *scene, vxs_error *error) {
    if (!given || !vxsi_options_read(scene, sizeof *scene, given))
        return vxsi_fail(error, VXS_INVALID, "scene.size must be sizeof(vxs_scene)");
    if ((scene->heightmap_count && !scene->heightmaps) || (scene->zone_count && !scene->zones) ||
        (scene->edit_count && !scene->edits) || (scene->link_count && !scene->links) ||
        (scene->landmark_count && !scene->landmarks) || (scene->volume_count && !scene->volumes))
        return vxsi_fail(error, VXS_INVALID, "an array that the scene counts is NULL");
    if (scene->zone_count > VXSI_ANNEX_ITEM_LIMIT || scene->link_count > VXSI_ANNEX_ITEM_LIMIT ||
        scene->landmark_count > VXSI_ANNEX_ITEM_LIMIT || scene->heightmap_count > MOST_HEIGHTMAPS ||
        scene->edit_count > MOST_EDITS)
        return vxsi_fail(error, VXS_TOO_LARGE,
                         "a scene has at most %d each of zones, links, landmarks and heightmaps, and %d edits",
                         VXSI_ANNEX_ITEM_LIMIT, MOST_EDITS);
    if (scene->fill > VXS_FILL_NOTHING)
        return vxsi_fail(error, VXS_INVALID, "scene.fill must be a vxs_fill");
    for (uint32_t mesh = 0; scene->usages && mesh < scene->geometry.mesh_count; mesh++)
        if (!vxsi_is_layer_or_none(scene->usages[mesh].layer))
            return vxsi_fail(error, VXS_INVALID, "the layer of mesh %u must be one vxs_layer", mesh);
    return vxsi_zones_check(scene, error);
}

static vxs_status read_anchor(const vxsi_grid *grid, const char *kind, uint32_t index, const char *name, vxs_point at,
                              vxsi_anchor *anchor, vxs_error *error) {
    vxsi_position position;
    if (!vxsi_text_is_sound(name, VXSI_NAME_LIMIT))
        return vxsi_fail(error, VXS_INVALID, "the name of %s %u must be at most %d bytes of UTF-8", kind, index,
                         VXSI_NAME_LIMIT);
    if (!vxsi_position_from_point(grid, at, &position))
        return vxsi_fail(error, VXS_INVALID, "%s is not a number, or lies outside the grid's range",
                         vxsi_label_of(kind, name, index).text);
    *anchor = (vxsi_anchor){vxsi_cell_of(position.x), vxsi_step_of_feet(position.y), vxsi_cell_of(position.z), false};
    return VXS_OK;
}

static vxs_status read_anchors(vxsi_plan *plan, vxs_error *error) {
    const vxsi_grid *grid = &plan->soup.grid;
    vxs_scene *scene = &plan->scene;
    vxsi_anchor *anchor = plan->anchors;
    vxs_status status = VXS_OK;
    bool has_spawns = false;
    for (uint32_t end = 0; end < 2 * scene->link_count && status == VXS_OK; end++) {
        const vxs_link *link = &scene->links[end / 2];
        status = read_anchor(grid, "link", end / 2, link->name, end % 2 ? link->to : link->from, anchor++, error);
    }
    for (uint32_t index = 0; index < scene->landmark_count && status == VXS_OK; index++, anchor++) {
        const vxs_landmark *mark = &scene->landmarks[index];
        status = read_anchor(grid, mark->is_spawn ? "spawn" : "point", index, mark->name, mark->at, anchor, error);
        anchor->is_spawn = mark->is_spawn;
        has_spawns |= mark->is_spawn;
    }
    scene->fill = has_spawns ? scene->fill : VXS_FILL_NOTHING;
    return status;
}

static vxs_status read_parts(const vxs_allocator *allocator, vxsi_plan *plan, vxs_error *error) {
    const vxs_scene *scene = &plan->scene;
    plan->terrains = vxsi_allocate(allocator, scene->heightmap_count, sizeof *plan->terrains);
    plan->edits = vxsi_allocate(allocator, scene->edit_count, sizeof *plan->edits);
    plan->anchors = vxsi_allocate(allocator, 2 * scene->link_count + scene->landmark_count, sizeof *plan->anchors);
    if (!plan->terrains || !plan->edits || !plan->anchors)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    vxs_status status = read_anchors(plan, error);
    for (uint32_t index = 0; index < scene->heightmap_count && status == VXS_OK; index++)
        status = vxsi_terrain_make(&plan->soup, &scene->heightmaps[index], index, &plan->terrains[index], error);
    for (uint32_t index = 0; index < scene->edit_count && status == VXS_OK; index++) {
        vxsi_touchup *edit = &plan->edits[index];
        status = vxsi_touchup_read(&plan->soup.grid, plan->soup.rank_count, &scene->edits[index], index, edit, error);
        edit->material = plan->soup.material_ranks[edit->material];
    }
    return status;
}

static vxs_status read_volumes(const vxs_runtime *runtime, double scale, vxsi_plan *plan, vxs_error *error) {
    const vxs_scene *scene = &plan->scene;
    for (uint32_t index = 0; index < scene->volume_count; index++) {
        const vxs_placed_volume *placed = &scene->volumes[index];
        for (uint32_t swatch = 1; placed->uses && swatch < VXSI_SWATCHES; swatch++)
            if (!placed->uses[swatch].skip && placed->uses[swatch].material >= plan->soup.rank_count)
                return vxsi_fail(error, VXS_INVALID, "%s uses material %u, but the geometry has %u",
                                 vxsi_label_of("volume", placed->name, index).text, placed->uses[swatch].material,
                                 plan->soup.rank_count);
    }
    return vxsi_quarry_make(runtime, &plan->soup.grid, scale, scene->volumes, scene->volume_count, &plan->quarry,
                            error);
}

/// In snapped units. The triangles have been checked.
static double find_lowest(const vxsi_plan *plan) {
    double lowest = vxsi_quarry_lowest(&plan->quarry);
    for (uint32_t index = 0; index < plan->scene.heightmap_count; index++)
        lowest = __builtin_fmin(lowest, vxsi_terrain_lowest(&plan->terrains[index]));
    for (uint32_t index = 0; index < plan->soup.mesh_count; index++) {
        const vxsi_placed_mesh *mesh = &plan->soup.meshes[index];
        const uint32_t count = vxsi_plan_usage(plan, index).solid_below ? mesh->source.triangle_count : 0;
        for (uint32_t number = 0; number < count; number++) {
            const vxsi_triangle triangle = vxsi_mesh_triangle(mesh, number);
            for (int corner = 0; corner < 3; corner++)
                lowest = triangle.corners[corner][1] < lowest ? triangle.corners[corner][1] : lowest;
        }
    }
    return lowest;
}

static vxs_status find_base(vxsi_plan *plan, vxs_error *error) {
    const vxsi_grid *grid = &plan->soup.grid;
    const double *given = plan->scene.base;
    const double base = given ? __builtin_floor(*given * grid->steps + 1.0 / 32)
                              : __builtin_floor(find_lowest(plan) / VXSI_SNAP_STEP) - vxsi_steps_in(grid, BASE_METRES);
    if (given && !(__builtin_fabs(base) < VXSI_HEIGHT_LIMIT))
        return vxsi_fail(error, VXS_INVALID, "the base, %g, lies outside the grid's range", *given);
    plan->base = (int32_t)__builtin_fmax(__builtin_fmin(base, VXSI_HEIGHT_LIMIT), -VXSI_HEIGHT_LIMIT);
    return VXS_OK;
}

vxs_status vxsi_plan_make(const vxs_runtime *runtime, const vxs_scene *scene, vxsi_stage stage, vxsi_plan *plan,
                          vxs_error *error) {
    const vxs_allocator *allocator = &runtime->allocator;
    vxsi_grid grid;
    double scale;
    *plan = (vxsi_plan){0};
    vxs_status status = read_scene(scene, &plan->scene, error);
    if (status == VXS_OK)
        status = vxsi_bake_options_read(plan->scene.options, &grid, &scale, error);
    if (status == VXS_OK)
        status = vxsi_soup_read(allocator, &plan->scene.geometry, &grid, scale, &plan->soup, error);
    if (status == VXS_OK)
        status = read_parts(allocator, plan, error);
    if (status == VXS_OK)
        status = read_volumes(runtime, scale, plan, error);
    if (status == VXS_OK)
        status = vxsi_soup_bin(runtime, &plan->soup, stage, &plan->bins, error);
    if (status == VXS_OK)
        status = vxsi_plan_allot(allocator, plan, error);
    return status == VXS_OK ? find_base(plan, error) : status;
}

void vxsi_plan_release(const vxs_allocator *allocator, vxsi_plan *plan) {
    vxsi_soup_release(allocator, &plan->soup);
    vxsi_bins_release(allocator, &plan->bins);
    vxsi_quarry_release(allocator, &plan->quarry);
    vxsi_release(allocator, plan->terrains);
    vxsi_release(allocator, plan->edits);
    vxsi_release(allocator, plan->anchors);
    vxsi_release(allocator, plan->lots);
    vxsi_release(allocator, plan->items);
}
