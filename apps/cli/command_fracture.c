#include "cli/commands.h"
#include "cli/text.h"
#include "voxspan/host.h"

#include <math.h>
#include <stdio.h>

enum { MOST_GLOBS = 64 };

typedef struct request {
    const char *input, *output;
    vxs_fracture_options options;
    vxs_point impact;
    const char *globs[MOST_GLOBS];
    bool close_holes, json;
} request;

static const char *read_point(const option_row *row, const char *text) {
    double numbers[3];
    size_t count = 0;
    if (!parse_numbers(text, numbers, 3, &count) || count != 3)
        return "three numbers, as in 0,1.5,0";
    *(vxs_point *)row->target = (vxs_point){numbers[0], numbers[1], numbers[2]};
    return NULL;
}

static const char *read_glob(const option_row *row, const char *text) {
    request *job = row->target;
    if (job->options.skip_count == MOST_GLOBS)
        return "to be given at most 64 times";
    job->globs[job->options.skip_count++] = text;
    return NULL;
}

static void parse(session *run, request *job, int argc, char **argv) {
    syntax line = {
        .command = "fracture",
        .usage = "MESH -o BROKEN.glb [OPTION...]",
        .about = "Cuts a closed mesh into shards, and animates their fall into a heap. The file's own pose is the\n"
                 "heap, so it also serves as the mesh of a piece's broken form.",
        .examples = "  voxspan fracture wall.glb -o wall_broken.glb --shards 260\n"
                    "  voxspan fracture doorway.glb -o broken.glb --skip '*leaf*' --impact 0,2,0 --direction 0,0,-1\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    vxs_fracture_options *options = &job->options;
    const option_row rows[] = {
        {"output", "BROKEN.glb", "The file to write", read_text, &job->output, .letter = 'o'},
        {"shards", "N", "How many to aim for (default 64)", read_count, &options->shards,
         .range = {1, VXS_FRACTURE_SHARDS_MAX}},
        {"seconds", "TIME", "The animation's length (default 3)", read_number, &options->seconds,
         .range = {0.1, VXS_FRACTURE_SECONDS_MAX}},
        {"seed", "S", "Another gives other shards (default 0)", read_count, &options->seed, .range = {0, UINT32_MAX}},
        {"impact", "X,Y,Z", "Where it is hit: shards are smaller and faster there", read_point, .target = &job->impact},
        {"direction", "X,Y,Z", "The way of the blow (default: outward)", read_point, .target = &options->direction},
        {"strength", "FACTOR", "How fast the shards start (default 1)", read_number, &options->strength,
         .range = {0.01, 10}},
        {"scale", "FACTOR", "Metres in a unit of the mesh (default 1)", read_number, &options->scale,
         .range = {1e-6, 1e6}},
        {"skip", "GLOB", "Leave out the nodes or materials named so; may be repeated", read_glob, .target = job},
        {"inner", "NAME", "The material of the cut faces (default inner)", read_text,
         .target = &options->inner_material},
        {"close-holes", NULL, "Patch an open mesh instead of refusing it", read_switch, .target = &job->close_holes},
        {"json", NULL, "Print what was made as one JSON object", read_switch, .target = &job->json},
    };
    syntax_add(&line, rows, COUNT_OF(rows));
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    job->input = line.operands[0];
    if (!job->output || !has_extension(job->output, ".glb"))
        syntax_refuse(&line, "fracture needs -o and a name that ends in .glb");
    refuse_overwriting(&line, job->input, job->output);
    options->impact = isnan(job->impact.x) ? NULL : &job->impact;
    options->skip = job->globs;
    options->close_holes = job->close_holes;
}

static bool report(session *run, const request *job, const vxs_fracture_info *info) {
    const uint32_t wanted = job->options.shards;
    if (wanted && fabs((double)info->shards - wanted) > 1 + 0.05 * wanted)
        fprintf(stderr, "voxspan: warning: %s made %u shards, not %u; parts that do not touch are never one shard\n",
                job->input, info->shards, wanted);
    if (job->json)
        return print_json(json_pack("{sisisisisIsfsf}", "shards", (int)info->shards, "triangles", (int)info->triangles,
                                    "keyframes", (int)info->keyframes, "holes", (int)info->holes, "animation_bytes",
                                    (json_int_t)info->animation_bytes, "volume", info->volume, "height",
                                    info->height)) ||
               session_fail(run, "out of memory");
    printf("%s: %u shard%s of %u triangles, in a heap %.3g m high; %s, of which the animation is %s\n", job->output,
           info->shards, plural(info->shards), info->triangles, info->height, phrase_file_size(job->output).text,
           phrase_bytes(info->animation_bytes).text);
    if (info->holes)
        printf("Patched %u hole%s.\n", info->holes, plural(info->holes));
    return true;
}

bool command_fracture(session *run, int argc, char **argv) {
    request job = {.options = {.size = sizeof job.options}, .impact = {.x = NAN}};
    parse(run, &job, argc, argv);
    vxs_mesh_file *model;
    vxs_error error;
    if (!session_start(run))
        return false;
    if (vxs_mesh_file_open(job.input, &model, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_defer_interrupts();
    session_show_stage(run, "Breaking");
    vxs_fracture_info info;
    const vxs_status status = vxs_mesh_file_fracture(model, job.output, &job.options, &run->runtime, &info, &error);
    vxs_mesh_file_destroy(model);
    if (status == VXS_IO)
        return session_fail(run, "%s", error.message);
    if (status != VXS_OK)
        return session_fail(run, "%s: %s", job.input, error.message);
    session_show_stage(run, NULL);
    return report(run, &job, &info);
}
