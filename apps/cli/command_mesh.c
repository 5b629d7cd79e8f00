#include "cli/commands.h"
#include "cli/text.h"
#include "cli/volumes.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct request {
    const char *input, *output;
    vxs_vox_options reading;
    vxs_volume_export_options options;
} request;

static void settle_look(const syntax *line, vxs_volume_export_options *options, bool smooth, bool marching) {
    options->style = marching ? VXS_MESH_MARCHING : smooth ? VXS_MESH_DUAL : VXS_MESH_CUBES;
    if (options->faceted && options->style == VXS_MESH_CUBES)
        syntax_refuse(line, "--faceted needs --smooth or --marching");
    if (options->shaded && options->style != VXS_MESH_CUBES)
        syntax_refuse(line, "--shaded is for cubes");
}

static void parse(session *run, request *job, int argc, char **argv) {
    syntax line = {
        .command = "mesh",
        .usage = "VOLUME|WORLD -o OUT.obj|OUT.glb [OPTION...]",
        .about = "Writes the surface of a volume (.vox or .vxv), or of a world's ground: merged cubes, one unit a\n"
                 "voxel and y up, unless told otherwise. An OBJ gets its colours in an .mtl beside it.",
        .examples = "  voxspan mesh house.vox -o house.glb --shaded --transparent --scale 0.1\n"
                    "  voxspan mesh cave.vxv -o far.obj --smooth --level 2\n"
                    "  voxspan mesh level.vxs -o level.glb --marching\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    vxs_volume_export_options *options = &job->options;
    bool smooth = false, marching = false;
    const option_row rows[] = {
        {"output", "OUT", "The file to write", read_text, &job->output, .letter = 'o'},
        {"smooth", NULL, "A smooth surface, by dual contouring", read_switch, .target = &smooth},
        {"marching", NULL, "A smooth surface, by marching cubes", read_switch, .target = &marching},
        {"faceted", NULL, "Shade a smooth surface flat", read_flag, .target = &options->faceted},
        {"shaded", NULL, "Darken the corners of cubes, in vertex colours", read_flag, .target = &options->shaded},
        {"transparent", NULL, "Keep the glass of a .vox transparent", read_flag, .target = &job->reading.transparent},
        {"vertex-colours", NULL, "Colour an OBJ's vertices, and write no .mtl", read_flag,
         .target = &options->vertex_colours},
        {"vertex-colors", NULL, "The same", read_flag, .target = &options->vertex_colours},
        {"level", "N", "Of detail: each doubles the voxels' side (default 0)", read_count, &options->level,
         .range = {0, 20}},
        {"scale", "FACTOR", "Multiplies the mesh's size (default 1)", read_number, &options->scale,
         .range = {1e-6, 1e6}},
    };
    syntax_add(&line, rows, COUNT_OF(rows));
    volume_add_frame_option(&job->reading, &line);
    session_add_options(run, &line);
    syntax_parse(&line, argc, argv);
    job->input = line.operands[0];
    if (!job->output || !has_extension(job->output, ".obj .glb"))
        syntax_refuse(&line, "mesh needs -o and a name that ends in .obj or .glb");
    refuse_overwriting(&line, job->input, job->output);
    if (!vxs_file_is_volume(job->input))
        syntax_refuse_idle(&line, "vox-frame transparent", "a .vox");
    settle_look(&line, options, smooth, marching);
}

/// The mesh lies where the world does, in metres with y up.
static bool sample_world(session *run, request *job) {
    if (!session_open_world(run, job->input))
        return false;
    vxs_placement placement = {.size = sizeof placement};
    vxs_error error;
    if (vxs_world_sample(run->world, NULL, &run->volume, &placement, &error) != VXS_OK)
        return session_fail(run, "%s: %s", job->input, error.message);
    const uint32_t frame = vxs_world_get_info(run->world).frame;
    const double scale = job->options.scale / vxs_frame_get_metre(frame);
    const vxs_point at = placement.origin;
    job->options.scale = scale * placement.voxel;
    job->options.origin = frame == VXS_FRAME_UNREAL ? (vxs_point){scale * at.x, scale * at.z, scale * at.y}
                                                    : (vxs_point){scale * at.x, scale * at.y, scale * at.z};
    return true;
}

bool command_mesh(session *run, int argc, char **argv) {
    request job = {.reading = {.size = sizeof job.reading}, .options = {.size = sizeof job.options, .scale = 1}};
    parse(run, &job, argc, argv);
    if (!session_start(run) ||
        !(vxs_file_is_volume(job.input) ? session_open_volume(run, job.input, &job.reading) : sample_world(run, &job)))
        return false;
    if (!vxs_volume_get_info(run->volume).voxels)
        return session_fail(run, "%s: there is nothing to mesh: no voxel is solid", job.input);
    session_defer_interrupts();
    job.options.progress = run->runtime.progress;
    vxs_export_info info;
    vxs_error error;
    session_show_stage(run, "Meshing");
    const vxs_status status = vxs_volume_export(run->volume, job.output, &job.options, &info, &error);
    session_show_stage(run, NULL);
    if (status != VXS_OK)
        return session_fail(run, "%s", error.message);
    printf("%s: %" PRIu64 " triangles on %" PRIu64 " vertices, %s\n", job.output, info.triangles, info.vertices,
           phrase_file_size(job.output).text);
    return true;
}
