#include "bake/survey.h"

#include "base/status.h"

enum {
    TASK_TRIANGLES = 1 << 14,
    SMALL_SIDE = 8 * VXSI_SNAP_CELL,
};

typedef struct survey_job {
    const vxs_allocator *allocator;
    const vxsi_soup *soup;
    vxsi_survey_part *parts;
} survey_job;

/// The regions of the lowest x and z, and those just short of the highest: a triangle that only touches a region leaves
/// nothing in it. For a face that lies on a border they come out crossed, and name the regions on both sides.
VXSI_INLINE vxsi_ints find_regions(vxsi_reals low, vxsi_reals high, double side) {
    vxsi_reals ends = (vxsi_reals){low[0], low[2], high[0], high[2]} - (vxsi_reals){-0.5, -0.5, 0.5, 0.5} - side / 2;
    return vxsi_reals_to_ints(ends * (1 / side));
}

VXSI_INLINE bool differ(vxsi_ints a, vxsi_ints b) {
    typedef uint64_t word_pair __attribute__((vector_size(16)));
    const word_pair changes = (word_pair)(a ^ b);
    return (changes[0] | changes[1]) != 0;
}

VXSI_INLINE vxsi_extent uncross(vxsi_ints box) {
    return (vxsi_extent){vxsi_min(box[0], box[2]), vxsi_min(box[1], box[3]), vxsi_max(box[0], box[2]),
                         vxsi_max(box[1], box[3])};
}

VXSI_INLINE uint64_t estimate_work(const vxsi_triangle *triangle, vxsi_reals size) {
    const double most = 0x1p48; // Far past the limit, but a task's sum still fits.
    double cells = vxsi_triangle_area(triangle) + (size[0] + size[2]) / VXSI_SNAP_CELL + 1;
    return (uint64_t)(int64_t)(cells < most ? cells : most);
}

VXSI_INLINE bool indices_are_sound(const vxs_mesh *mesh, vxsi_run run, uint32_t material_count) {
    uint32_t vertex = 0, material = mesh->materials ? 0 : mesh->material;
    if (mesh->indices)
        for (size_t at = (size_t)run.first * 3; at < ((size_t)run.first + run.count) * 3; at++)
            vertex = mesh->indices[at] > vertex ? mesh->indices[at] : vertex;
    if (mesh->materials)
        for (size_t at = run.first; at < (size_t)run.first + run.count; at++)
            material = mesh->materials[at] > material ? mesh->materials[at] : material;
    return vertex < mesh->vertex_count && material < material_count;
}

/// Splits a run, which is not empty, wherever the box of regions changes.
VXSI_INLINE vxs_status survey_run(const survey_job *job, vxsi_run run, vxsi_survey_part *part) {
    const vxsi_placed_mesh mesh = job->soup->meshes[run.mesh];
    if (!indices_are_sound(&mesh.source, run, job->soup->rank_count))
        return VXS_INVALID;
    const double side = VXSI_SNAP_CELL << job->soup->grid.region_shift;
    vxsi_reals all_low = part->low, all_high = part->high;
    vxsi_mask in_reach = {-1, -1, -1, -1};
    vxsi_boxed_run *open = NULL;
    vxsi_ints open_box = {0};
    for (uint32_t index = run.first; index < run.first + run.count; index++) {
        vxsi_triangle triangle = vxsi_mesh_triangle(&mesh, index);
        vxsi_reals a = triangle.corners[0], b = triangle.corners[1], c = triangle.corners[2];
        vxsi_reals low = vxsi_reals_min(vxsi_reals_min(a, b), c), high = vxsi_reals_max(vxsi_reals_max(a, b), c);
        in_reach &= vxsi_corner_in_reach(a) & vxsi_corner_in_reach(b) & vxsi_corner_in_reach(c);
        all_low = vxsi_reals_min(all_low, low);
        all_high = vxsi_reals_max(all_high, high);
        vxsi_ints box = find_regions(low, high, side);
        if (VXSI_UNLIKELY(!open || differ(box, open_box))) {
            if (!vxsi_array_push(job->allocator, &part->runs, (vxsi_boxed_run){{run.mesh, index, 0}, uncross(box), 0}))
                return VXS_NO_MEMORY;
            open = &part->runs.items[part->runs.count - 1];
            open_box = box;
        }
        open->run.count++;
        vxsi_reals size = high - low;
        if (size[0] + size[2] > 2 * SMALL_SIDE)
            open->work += estimate_work(&triangle, size);
    }
    part->low = all_low;
    part->high = all_high;
    return in_reach[0] & in_reach[1] & in_reach[2] ? VXS_OK : VXS_INVALID;
}

VXSI_AVX2 static vxs_status survey_run_avx2(const survey_job *job, vxsi_run run, vxsi_survey_part *part) {
    return survey_run(job, run, part);
}

static vxs_status survey_task(void *data, uint32_t index, uint32_t worker) {
    const survey_job *job = data;
    const vxsi_soup *soup = job->soup;
    vxsi_survey_part part = job->parts[worker]; // A copy, as the workers' parts share cache lines.
    const uint64_t from = (uint64_t)index * TASK_TRIANGLES;
    const uint64_t to = soup->triangle_count - from < TASK_TRIANGLES ? soup->triangle_count : from + TASK_TRIANGLES;
    vxs_status status = VXS_OK;
    uint32_t mesh = vxsi_soup_find_mesh(soup, from);
    for (uint64_t next = from; next < to && status == VXS_OK; mesh++) {
        uint32_t first = (uint32_t)(next - soup->meshes[mesh].first);
        uint32_t left = soup->meshes[mesh].source.triangle_count - first;
        vxsi_run run = {mesh, first, left < to - next ? left : (uint32_t)(to - next)};
        if (run.count)
            status = vxsi_has_avx2() ? survey_run_avx2(job, run, &part) : survey_run(job, run, &part);
        next += run.count;
    }
    if (status == VXS_INVALID && from < part.faulty_from)
        part.faulty_from = from;
    job->parts[worker] = part;
    return status;
}

static vxs_status explain_fault(const vxsi_soup *soup, const vxsi_survey *survey, vxs_error *error) {
    uint64_t from = UINT64_MAX;
    for (uint32_t index = 0; index < survey->part_count; index++)
        from = survey->parts[index].faulty_from < from ? survey->parts[index].faulty_from : from;
    vxs_status status = vxsi_soup_find_fault(soup, from, error);
    return status != VXS_OK ? status : vxsi_fail(error, VXS_INVALID, "the geometry changed during the bake");
}

static vxs_status sum_up(const vxsi_grid *grid, vxsi_survey *survey, vxs_error *error) {
    vxsi_reals low = survey->parts[0].low, high = survey->parts[0].high;
    uint64_t work = 0;
    for (const vxsi_survey_part *part = survey->parts; part < survey->parts + survey->part_count; part++) {
        low = vxsi_reals_min(low, part->low);
        high = vxsi_reals_max(high, part->high);
        for (size_t index = 0; index < part->runs.count && work <= VXSI_BAKE_CELL_LIMIT; index++) {
            const vxsi_boxed_run *run = &part->runs.items[index];
            vxsi_extent_include(&survey->regions, run->regions.min_x, run->regions.min_z);
            vxsi_extent_include(&survey->regions, run->regions.max_x, run->regions.max_z);
            work += run->work;
        }
    }
    survey->width = (high[0] - low[0]) / VXSI_SNAP_CELL * grid->cell;
    survey->depth = (high[2] - low[2]) / VXSI_SNAP_CELL * grid->cell;
    if (work > VXSI_BAKE_CELL_LIMIT)
        return vxsi_survey_refuse(survey, grid, "its triangles cross more than 4.29 billion cells", error);
    return VXS_OK;
}

vxs_status vxsi_survey_make(const vxs_runtime *runtime, const vxsi_soup *soup, vxsi_stage stage, vxsi_survey *survey,
                            vxs_error *error) {
    *survey = (vxsi_survey){.regions = VXSI_NO_EXTENT};
    if (soup->triangle_count > UINT32_MAX)
        return vxsi_fail(error, VXS_TOO_LARGE, "the scene has %llu triangles, and a bake takes at most %u",
                         (unsigned long long)soup->triangle_count, UINT32_MAX);
    survey->parts = vxsi_allocate(&runtime->allocator, runtime->jobs.workers, sizeof *survey->parts);
    if (!survey->parts)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    survey->part_count = runtime->jobs.workers;
    const vxsi_reals far = vxsi_reals_all(__builtin_inf());
    for (uint32_t index = 0; index < survey->part_count; index++)
        survey->parts[index] = (vxsi_survey_part){.low = far, .high = -far, .faulty_from = UINT64_MAX};
    survey_job job = {&runtime->allocator, soup, survey->parts};
    uint32_t tasks = (uint32_t)((soup->triangle_count + TASK_TRIANGLES - 1) / TASK_TRIANGLES);
    vxs_status status = vxsi_run_tasks(runtime, survey_task, &job, tasks, stage);
    if (status == VXS_INVALID)
        return explain_fault(soup, survey, error);
    return status == VXS_OK ? sum_up(&soup->grid, survey, error) : vxsi_fail_plainly(error, status);
}

void vxsi_survey_release(const vxs_allocator *allocator, vxsi_survey *survey) {
    for (uint32_t index = 0; index < survey->part_count; index++)
        vxsi_release(allocator, survey->parts[index].runs.items);
    vxsi_release(allocator, survey->parts);
}

vxs_status vxsi_survey_refuse(const vxsi_survey *survey, const vxsi_grid *grid, const char *excess, vxs_error *error) {
    return vxsi_fail(error, VXS_TOO_LARGE,
                     "the scene measures %.0f by %.0f m, and at a cell size of %g m %s; "
                     "if its unit is not the metre use a smaller scale, or else a larger cell",
                     survey->width / grid->metre, survey->depth / grid->metre, grid->cell / grid->metre, excess);
}
