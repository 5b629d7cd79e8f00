#include "cli/commands.h"
#include "cli/text.h"
#include "cli/volumes.h"
#include "voxspan/host.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FONTS = 32 };

typedef enum source_kind { FROM_MESH, FROM_TEXT, FROM_TREE, FROM_VOLUME } source_kind;

typedef struct request {
    const char *input, *output, *text, *fonts[MOST_FONTS];
    source_kind source;
    bool has_tree;
    uint32_t height;
    vxs_voxelize_options mesh;
    vxs_text_options letters;
    vxs_tree_options tree;
    vxs_vox_options reading;
} request;

static const char *read_tree(const option_row *row, const char *text) {
    static const char *const names[] = {
        [VXS_TREE_OAK] = "oak", [VXS_TREE_PINE] = "pine", [VXS_TREE_BIRCH] = "birch", [VXS_TREE_PALM] = "palm"};
    request *job = row->target;
    job->has_tree = true;
    for (job->tree.kind = 0; job->tree.kind < COUNT_OF(names); job->tree.kind++)
        if (strcmp(text, names[job->tree.kind]) == 0)
            return NULL;
    return "oak, pine, birch or palm";
}

static const char *read_font(const option_row *row, const char *text) {
    request *job = row->target;
    if (job->letters.font_count == MOST_FONTS)
        return "to be given at most 32 times";
    job->fonts[job->letters.font_count++] = text;
    return NULL;
}

static void refuse_idle_options(const syntax *line, const request *job) {
    if (job->source != FROM_MESH)
        syntax_refuse_idle(line, "size voxel hollow smooth", "a mesh");
    if (job->source != FROM_TEXT)
        syntax_refuse_idle(line, "font depth", "--text");
    if (job->source != FROM_TREE)
        syntax_refuse_idle(line, "seed", "--tree");
    if (job->input)
        syntax_refuse_idle(line, "height", "--text or --tree");
    if (job->source != FROM_VOLUME)
        syntax_refuse_idle(line, "vox-frame", "a .vox");
    if (job->mesh.resolution && job->mesh.voxel > 0)
        syntax_refuse(line, "give --size or --voxel, not both");
}

static void parse(request *job, int argc, char **argv) {
    syntax line = {
        .command = "voxelize",
        .usage = "MESH|VOLUME|--text TEXT|--tree KIND -o OUT.vox|OUT.vxv [OPTION...]",
        .about = "Makes a volume of coloured voxels from a mesh, from text or from a seed, or converts one between\n"
                 "MagicaVoxel's .vox and voxspan's own .vxv. It warns of all that the new file leaves out.",
        .examples = "  voxspan voxelize statue.glb -o statue.vox --size 128\n"
                    "  voxspan voxelize --text 'Welcome' -o sign.vox --height 24 --depth 3\n"
                    "  voxspan voxelize --tree pine --seed 7 -o pine.vox\n"
                    "  voxspan voxelize castle.vox -o castle.vxv\n",
        .operands_max = 1,
    };
    const option_row rows[] = {
        {"output", "OUT", "The file to write", read_text, &job->output, .letter = 'o'},
        {"size", "VOXELS", "Along a mesh's longest side (default 64)", read_count, &job->mesh.resolution,
         .range = {1, 4096}},
        {"voxel", "METRES", "Instead: a voxel's side, and the mesh's origin stays", read_number, &job->mesh.voxel,
         .range = {1e-6, 1e6}},
        {"hollow", NULL, "Make only the mesh's surface solid", read_flag, .target = &job->mesh.hollow},
        {"smooth", NULL, "Keep the mesh's surface as densities, in a .vxv", read_flag, .target = &job->mesh.smooth},
        {"text", "TEXT", "Set this text, in any script", read_text, .target = &job->text},
        {"font", "FILE", "For the text; may be repeated (default: the system's)", read_font, .target = job},
        {"depth", "VOXELS", "Of the text (default 2)", read_count, &job->letters.depth, .range = {1, 512}},
        {"tree", "KIND", "Grow an oak, pine, birch or palm", read_tree, .target = job},
        {"seed", "S", "Another gives another tree (default 0)", read_count, &job->tree.seed, .range = {0, UINT32_MAX}},
        {"height", "VOXELS", "Of the font (default 16) or the tree (default 40)", read_count, &job->height,
         .range = {6, 512}},
    };
    syntax_add(&line, rows, COUNT_OF(rows));
    volume_add_frame_option(&job->reading, &line);
    syntax_parse(&line, argc, argv);
    if (line.operand_count + (job->text != NULL) + job->has_tree != 1)
        syntax_refuse(&line, "voxelize needs just one of a file, --text and --tree");
    if (!job->output || !vxs_file_is_volume(job->output))
        syntax_refuse(&line, "voxelize needs -o and a name that ends in .vox or .vxv");
    job->source = job->text ? FROM_TEXT : FROM_TREE;
    if (line.operand_count) {
        job->input = line.operands[0];
        job->source = vxs_file_is_volume(job->input) ? FROM_VOLUME : FROM_MESH;
        refuse_overwriting(&line, job->input, job->output);
    }
    refuse_idle_options(&line, job);
    job->letters.fonts = job->fonts;
    job->letters.height = job->tree.height = job->height;
}

static vxs_status voxelize_mesh(session *run, const request *job, vxs_error *error) {
    vxs_lost_colours lost;
    const vxs_status status = vxs_volume_from_mesh_file(job->input, &job->mesh, NULL, &run->volume, &lost, error);
    if (status == VXS_OK && lost.count)
        fprintf(stderr, "voxspan: warning: %s\n", lost.first.message);
    if (status == VXS_OK && lost.count > 1)
        fprintf(stderr, "voxspan: warning: %s: and those of %u more\n", job->input, lost.count - 1);
    return status;
}

static vxs_status make(session *run, const request *job, vxs_error *error) {
    switch (job->source) {
    case FROM_MESH:
        return voxelize_mesh(run, job, error);
    case FROM_TEXT:
        return vxs_volume_from_text(job->text, &job->letters, NULL, &run->volume, error);
    case FROM_TREE:
        return vxs_volume_from_tree(&job->tree, NULL, &run->volume, error);
    default:
        return vxs_volume_open(job->input, &job->reading, &run->volume, &run->volume_file, error);
    }
}

bool command_voxelize(session *run, int argc, char **argv) {
    request job = {.mesh = {.size = sizeof job.mesh},
                   .letters = {.size = sizeof job.letters},
                   .tree = {.size = sizeof job.tree},
                   .reading = {.size = sizeof job.reading, .transparent = 1}};
    parse(&job, argc, argv);
    vxs_error error;
    if (make(run, &job, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_defer_interrupts();
    if (vxs_volume_write(run->volume, job.output, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    const uint32_t losses =
        run->volume_file.losses | (has_extension(job.output, ".vox") ? vxs_vox_get_losses(run->volume) : 0);
    for (uint32_t loss = 1; loss <= losses; loss *= 2)
        if (losses & loss)
            fprintf(stderr, "voxspan: warning: %s does not keep %s\n", job.output, vxs_loss_describe(loss));
    const vxs_volume_info info = vxs_volume_get_info(run->volume);
    const vxs_extent box = info.bounds;
    printf("%s: %" PRIu64 " voxel%s in %d x %d x %d, %s\n", job.output, info.voxels, plural(info.voxels),
           box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z, phrase_file_size(job.output).text);
    return true;
}
