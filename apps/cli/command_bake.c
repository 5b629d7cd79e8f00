#include "cli/commands.h"
#include "cli/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FLAG_RULES_MAX = 1024, MATERIALS_LISTED = 20 };

typedef struct flag_rule {
    const char *name; ///< Its first `length` bytes.
    size_t length;
    uint32_t flags;
} flag_rule;

typedef struct bake_job {
    const char *input, *output;
    vxs_bake_options options;
    bool uncompressed, mappable;
    flag_rule rules[FLAG_RULES_MAX];
    size_t rule_count;
} bake_job;

static const char *read_region(const option_row *row, const char *text) {
    const uint32_t *side = row->target;
    return read_count(row, text) || (*side & (*side - 1)) ? "a power of two" : NULL;
}

static const char *read_flag_rule(const option_row *row, const char *text) {
    bake_job *job = row->target;
    if (job->rule_count == FLAG_RULES_MAX)
        return "at most 1024 rules, each with BITS";
    const char *equals = strrchr(text, '=');
    flag_rule *rule = &job->rules[job->rule_count++];
    if (!equals || read_count(&(option_row){.target = &rule->flags, .range = row->range}, equals + 1))
        return "MATERIAL=BITS, with BITS";
    rule->name = text;
    rule->length = (size_t)(equals - text);
    return NULL;
}

static void parse(session *run, bake_job *job, int argc, char **argv) {
    syntax options = {
        .command = "bake",
        .usage = "MESH -o WORLD [OPTION...]",
        .about = "Turns a level's mesh (OBJ, glTF, GLB, FBX and others) into a world of solid spans.\n"
                 "One world serves agents of every size. An old WORLD stays whole unless the bake succeeds.",
        .examples = "  voxspan bake level.glb -o level.vxs\n"
                    "  voxspan bake level.obj -o level.vxs --scale 0.01     # modelled in centimetres\n"
                    "  voxspan bake level.fbx -o level.vxs --cell 0.1       # narrow doors and stairs\n"
                    "  voxspan bake level.glb -o level.vxs --flags water=1 --flags lava=2\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    vxs_bake_options *bake = &job->options;
    const option_row rows[] = {
        {"output", "WORLD", "The file to write", read_text, &job->output, .letter = 'o'},
        {"cell", "METRES", "The side of a cell (default 0.25)", read_number, &bake->cell, .range = {0.01, 100}},
        {"height-step", "METRES", "Heights are whole steps of this (default 0.01)", read_number, &bake->height_step,
         .range = {0.0001, 100}},
        {"scale", "FACTOR", "Metres in a unit of the mesh (default 1)", read_number, &bake->scale,
         .range = {1e-9, 1e9}},
        {"flags", "MATERIAL=BITS", "Give a material flag bits, which agents can avoid; repeatable", read_flag_rule, job,
         .range = {0, UINT16_MAX}},
        {"region", "CELLS", "The side of a region: 32, 64, 128 (default) or 256", read_region, &bake->region,
         .range = {32, 256}},
        {"uncompressed", NULL, "Write a file that builds without zstd can read", read_switch,
         .target = &job->uncompressed},
        {"mappable", NULL, "Write a larger file, whose memory all processes on a machine share", read_switch,
         .target = &job->mappable},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->input = options.operands[0];
    if (!job->output)
        syntax_refuse(&options, "bake needs -o and the name of the world to write");
    refuse_overwriting(&options, job->input, job->output);
}

static bool refuse_material(session *run, const bake_job *job, const flag_rule *rule, const vxs_geometry *geometry) {
    session_fail(run, "%s has no material '%.*s' for --flags. It has:", job->input, (int)rule->length, rule->name);
    for (uint32_t index = 0; index < geometry->material_count && index < MATERIALS_LISTED; index++)
        fprintf(stderr, "  %s\n", geometry->materials[index].name);
    if (geometry->material_count > MATERIALS_LISTED)
        fputs("  and more: bake without --flags, and 'voxspan info' lists them all\n", stderr);
    return false;
}

static bool apply_flags(session *run, const bake_job *job, const vxs_geometry *geometry, vxs_material *materials) {
    for (uint32_t index = 0; index < geometry->material_count; index++)
        materials[index] = geometry->materials[index];
    for (const flag_rule *rule = job->rules; rule < job->rules + job->rule_count; rule++) {
        bool found = false;
        for (uint32_t index = 0; index < geometry->material_count; index++) {
            const char *name = geometry->materials[index].name;
            if (strncmp(name, rule->name, rule->length) == 0 && name[rule->length] == '\0') {
                materials[index].flags |= (uint16_t)rule->flags;
                found = true;
            }
        }
        if (!found)
            return refuse_material(run, job, rule, geometry);
    }
    return true;
}

static void find_in_plan(const vxs_mesh *mesh, uint32_t triangle, uint32_t corner, double place[2]) {
    const size_t vertex = mesh->indices ? mesh->indices[3 * (size_t)triangle + corner] : 3 * (size_t)triangle + corner;
    for (size_t axis = 0; axis < 2; axis++) {
        place[axis] = 0;
        for (size_t from = 0; from < 3; from++) {
            const double value =
                mesh->positions64 ? mesh->positions64[3 * vertex + from] : mesh->positions[3 * vertex + from];
            place[axis] += value * (mesh->transform ? mesh->transform[8 * axis + from] : from == 2 * axis);
        }
    }
}

/// Said before the bake, which for such a scene takes minutes. Terrain that is really so wide is drawn more finely.
static void warn_if_vast(const bake_job *job, const vxs_geometry *geometry, uint64_t triangles) {
    const double vast = 16e6, field = 1000, most_triangles = 1e7; // The first two in square metres.
    double area = 0;
    for (uint32_t index = 0; index < geometry->mesh_count && (double)triangles < most_triangles; index++) {
        for (uint32_t triangle = 0; triangle < geometry->meshes[index].triangle_count; triangle++) {
            double at[3][2];
            for (uint32_t corner = 0; corner < 3; corner++)
                find_in_plan(&geometry->meshes[index], triangle, corner, at[corner]);
            area +=
                fabs((at[1][0] - at[0][0]) * (at[2][1] - at[0][1]) - (at[1][1] - at[0][1]) * (at[2][0] - at[0][0])) / 2;
        }
    }
    if (area >= vast && area >= field * (double)triangles && isfinite(area))
        fprintf(stderr,
                "voxspan: warning: %s covers %.0f square km. If it is modelled in centimetres, add --scale 0.01.\n",
                job->input, area / 1e6);
}

static bool bake_geometry(session *run, const bake_job *job, const vxs_geometry *geometry) {
    vxs_error error;
    session_show_stage(run, "Baking");
    vxs_status status = vxs_world_bake(geometry, &job->options, &run->runtime, &run->world, &error);
    if (status == VXS_TOO_LARGE)
        return session_fail(run, "%s: %s\nFor example --scale 0.01, which reads centimetres, or --cell 1.", job->input,
                            error.message);
    return status == VXS_OK || session_fail(run, "%s: %s", job->input, error.message);
}

/// Leaves the world in `run`.
static bool bake_file(session *run, const bake_job *job, uint64_t *triangles) {
    vxs_model *model;
    vxs_error error;
    session_show_stage(run, "Reading");
    if (vxs_model_open(job->input, &model, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_defer_interrupts();
    vxs_geometry geometry = *vxs_model_get_geometry(model);
    for (uint32_t index = 0; index < geometry.mesh_count; index++)
        *triangles += geometry.meshes[index].triangle_count;
    vxs_material *materials = calloc((size_t)geometry.material_count + 1, sizeof *materials);
    bool ready = materials ? apply_flags(run, job, &geometry, materials) : session_fail(run, "out of memory");
    geometry.materials = materials;
    if (ready && job->options.scale == 0)
        warn_if_vast(job, &geometry, *triangles);
    bool baked = ready && bake_geometry(run, job, &geometry);
    free(materials);
    vxs_model_destroy(model);
    return baked;
}

/// Read as metres, even one room in centimetres is as tall as a skyscraper, and its triangles as large as fields.
/// Real terrain of that height is drawn more finely.
static bool looks_like_centimetres(const vxs_world_info *info, uint64_t triangles) {
    const double room = 200, field = 100;
    double area = (double)info->columns * info->cell * info->cell;
    double width = fmax(info->max.x - info->min.x, info->max.z - info->min.z);
    return info->max.y - info->min.y >= room && width >= room && area >= field * (double)triangles;
}

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool command_bake(session *run, int argc, char **argv) {
    bake_job job = {.options = {.size = sizeof job.options}};
    parse(run, &job, argc, argv);
    double began = seconds_now();
    uint64_t triangles = 0;
    if (!session_start(run) || !bake_file(run, &job, &triangles))
        return false;

    vxs_error error;
    vxs_save_options save = {.size = sizeof save, .uncompressed = job.uncompressed, .mappable = job.mappable};
    session_show_stage(run, "Writing");
    if (vxs_world_write(run->world, job.output, &save, &run->runtime, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_show_stage(run, NULL);

    vxs_world_info info = vxs_world_get_info(run->world);
    if (job.options.scale == 0 && looks_like_centimetres(&info, triangles))
        fprintf(stderr, "voxspan: warning: %s measures %s. If it is modelled in centimetres, add --scale 0.01.\n",
                job.input, phrase_extent(&info).text);
    printf("%s: %" PRIu64 " triangles became %" PRIu64 " spans in %s; %s, in %.2f s\n", job.output, triangles,
           info.spans, phrase_extent(&info).text, phrase_file_size(job.output).text, seconds_now() - began);
    return true;
}
