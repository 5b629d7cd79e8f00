#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef struct catalog_job {
    const char *path, *world, *piece, *output, *picture;
    double turn;
    render_options view;
} catalog_job;

static void parse(session *run, catalog_job *job, int argc, char **argv) {
    syntax options = {
        .command = "catalog",
        .usage = "FILE [--piece NAME] [OPTION...]",
        .about = "Checks a catalog, bakes its pieces and lists them. --picture draws the spans of all, side by side.\n"
                 "With --piece it draws that one, and -o writes it as a world, for info, query, path and explain.",
        .examples = "  voxspan catalog kit.json --world level.vxs --picture kit.png\n"
                    "  voxspan catalog kit.json --piece doorway --turn 30 --picture doorway.png\n"
                    "  voxspan catalog kit.json --piece stairs -o stairs.vxs\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    const option_row rows[] = {
        {"world", "WORLD", "Bake for this world's grid and frame (default: those of bake)", read_text,
         .target = &job->world},
        {"piece", "NAME", "Show only this one", read_text, .target = &job->piece},
        {"turn", "DEGREES", "That piece's yaw (default 0)", read_number, &job->turn, .range = {-360, 360}},
        {"output", "WORLD", "Write that piece's spans as a world", read_text, &job->output, .letter = 'o'},
        {"picture", "OUT.png", "Draw the spans", read_text, .target = &job->picture},
    };
    syntax_add(&options, rows, COUNT_OF(rows));
    picture_add_options(&job->view, &options);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    job->path = options.operands[0];
    if (!job->piece && (job->output || job->turn != 0))
        syntax_refuse(&options, "-o and --turn need --piece and the name of one piece");
    if (job->output)
        refuse_overwriting(&options, job->path, job->output);
    if (job->output && job->world)
        refuse_overwriting(&options, job->world, job->output);
    if (job->output)
        check_world_name(&options, job->output);
    picture_check_name(&options, job->path, job->picture);
}

static void list_types(const session *run, const char *path) {
    const vxs_catalog_info info = vxs_catalog_get_info(run->catalog);
    vxs_world_info box = vxs_world_get_info(run->world);
    printf("%s: %u piece%s in cells of %s; %s in memory, hash %016" PRIx64 "\n", path, info.types, plural(info.types),
           phrase_length(box.cell, &box).text, phrase_bytes(info.memory_bytes).text, info.hash);
    for (uint32_t index = 0; index < info.types; index++) {
        const vxs_piece_type type = vxs_catalog_get(run->catalog, index);
        const vxs_piece_def *def = type.def;
        box.min = type.min;
        box.max = type.max;
        printf("  %-16s %s", def->name, phrase_extent(&box).text);
        if (def->socket_count)
            printf(", %u socket%s", def->socket_count, plural(def->socket_count));
        printf("%s%s%s\n", def->flags & VXS_PIECE_PASSABLE ? ", passable" : "", def->broken ? ", breaks into " : "",
               def->broken ? def->broken : "");
    }
}

/// The box round a type's spans, in glTF's frame.
static vxs_segment box_of(const vxs_piece_type *type, uint32_t frame) {
    const vxs_point a = vxs_point_convert(type->min, frame, VXS_FRAME_GLTF),
                    b = vxs_point_convert(type->max, frame, VXS_FRAME_GLTF);
    return (vxs_segment){{fmin(a.x, b.x), a.y, a.z}, {fmax(a.x, b.x), b.y, b.z}};
}

/// Of rows along x that make a picture wider than it is deep.
static double choose_row_length(const vxs_catalog *catalog, uint32_t frame, double gap) {
    double area = 0;
    vxs_piece_type type;
    for (uint32_t index = 0; (type = vxs_catalog_get(catalog, index)).def; index++) {
        const vxs_segment box = box_of(&type, frame);
        if (!(type.def->flags & VXS_PIECE_PASSABLE))
            area += (box.to.x - box.from.x + gap) * (box.to.z - box.from.z + gap);
    }
    return sqrt(2.2 * area);
}

/// Each row stands so far behind the last that it is not hidden.
static vxs_status lay_out(const session *run, vxs_instance *shelf, vxs_error *error) {
    const uint32_t frame = vxs_world_get_info(run->world).frame;
    const double gap = 4 * vxs_world_get_info(run->world).cell / vxs_frame_get_metre(frame);
    const double row_length = choose_row_length(run->catalog, frame, gap);
    double x = 0, front = 0, back = 0;
    vxs_status status = vxs_instance_set_catalog(shelf, run->catalog, error);
    vxs_piece_type type;
    for (uint32_t index = 0; status == VXS_OK && (type = vxs_catalog_get(run->catalog, index)).def; index++) {
        if (type.def->flags & VXS_PIECE_PASSABLE)
            continue;
        const vxs_segment box = box_of(&type, frame);
        const vxs_point at = {x - box.from.x, -box.from.y, front - box.to.z};
        const vxs_object_def def = {.size = sizeof def,
                                    .shape = VXS_SHAPE_PIECE,
                                    .piece = type.def->name,
                                    .at = vxs_point_convert(at, VXS_FRAME_GLTF, frame)};
        status = vxs_object_add(shelf, &def, NULL, error);
        x += box.to.x - box.from.x + gap;
        back = fmin(back, at.z + box.from.z - gap - 1.2 * (box.to.y - box.from.y));
        if (x > row_length) {
            x = 0;
            front = back;
        }
    }
    return status;
}

static bool show_all(session *run, catalog_job *job) {
    vxs_instance *shelf = NULL;
    vxs_error error;
    bool is_shown = !job->picture;
    if (job->picture && vxs_instance_create(run->world, &shelf, &error) == VXS_OK &&
        lay_out(run, shelf, &error) == VXS_OK) {
        job->view.instance = shelf;
        job->view.catalog = run->catalog;
        is_shown = picture_save(run, &job->view, job->path, job->picture);
    } else if (job->picture) {
        session_fail(run, "%s: %s", job->path, error.message);
    }
    vxs_instance_destroy(shelf);
    if (is_shown)
        list_types(run, job->path);
    return is_shown;
}

/// Takes `world` in place of the session's.
static void turn_to(session *run, vxs_world *world) {
    vxs_world_destroy(run->world);
    run->world = world;
}

static bool show_piece(session *run, const catalog_job *job) {
    vxs_world *preview;
    vxs_error error;
    if (vxs_catalog_preview(run->catalog, job->piece, job->turn, &preview, &error) != VXS_OK)
        return session_fail(run, "%s: %s", job->path, error.message);
    turn_to(run, preview);
    session_defer_interrupts();
    if (job->picture && !picture_save(run, &job->view, job->path, job->picture))
        return false;
    if (job->output && vxs_world_write(preview, job->output, NULL, &run->runtime, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    const vxs_world_info info = vxs_world_get_info(preview);
    printf("%s: %" PRIu64 " spans in %s\n", job->piece, info.spans, phrase_extent(&info).text);
    return true;
}

/// The session's world becomes an empty one, with the grid of the one at `path`, if any.
static bool choose_grid(session *run, const char *path) {
    if (path && !session_open_world(run, path))
        return false;
    const vxs_world_info like = path ? vxs_world_get_info(run->world) : (vxs_world_info){0};
    const vxs_bake_options grid = {
        .size = sizeof grid, .cell = like.cell, .height_step = like.height_step, .frame = like.frame};
    vxs_world *empty;
    vxs_error error;
    if (vxs_world_bake(&(vxs_geometry){0}, &grid, NULL, &empty, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    turn_to(run, empty);
    return true;
}

bool command_catalog(session *run, int argc, char **argv) {
    catalog_job job = {.view = RENDER_OPTIONS_DEFAULT};
    parse(run, &job, argc, argv);
    return session_start(run) && choose_grid(run, job.world) && session_open_catalog(run, job.path) &&
           (job.piece ? show_piece(run, &job) : show_all(run, &job));
}
