// The planet commands that write the ground round a spot: as a mesh, and as a world.
#include "cli/planets.h"
#include "cli/text.h"
#include "cli/volumes.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct request {
    planet_source source;
    const char *output;
    double place[2];
} request;

static void add_options(session *run, request *job, syntax *line, const option_row *rows, size_t count) {
    const option_row shared[] = {
        {"output", "OUT", "The file to write", read_text, &job->output, .letter = 'o'},
        {"at", "LAT,LON", "The spot, in degrees (default 0,0)", read_place, .target = job->place},
    };
    syntax_add(line, shared, COUNT_OF(shared));
    syntax_add(line, rows, count);
    planet_add_options(&job->source, line);
    session_add_options(run, line);
}

/// Opens the planet, and finds the ground at the spot.
static bool start(session *run, request *job, vxs_point *spot) {
    if (!session_start(run) || !planet_open(run, &job->source))
        return false;
    vxs_generator *generator;
    vxs_error error;
    vxs_status status = vxs_generator_create(NULL, &generator, &error);
    if (status == VXS_OK) {
        status = vxs_planet_find_ground(run->planet, generator,
                                        vxs_planet_locate(run->planet, job->place[0], job->place[1], 0), spot, &error);
        vxs_generator_destroy(generator);
    }
    session_defer_interrupts();
    return status == VXS_OK || session_fail(run, "%s", error.message);
}

bool command_planet_mesh(session *run, int argc, char **argv) {
    syntax line = {
        .command = "planet mesh",
        .usage = "[FILE] -o OUT.obj|OUT.glb [OPTION...]",
        .about = "Writes the whole planet's ground as one closed mesh, fine near a spot and coarse far from it,\n"
                 "without water or props. It counts metres from the planet's centre, with the north pole on +y.",
        .examples = "  voxspan planet mesh --seed 7 --at 12,34 -o planet.obj\n"
                    "  voxspan planet mesh mine.json --detail 32 -o mine.glb\n",
        .operands_max = 1,
    };
    request job = {0};
    vxs_planet_export_options options = {.size = sizeof options};
    const option_row rows[] = {
        {"detail", "METRES", "How far the finest voxels reach (default 64)", read_number, &options.detail,
         .range = {16, 1024}},
        {"vertex-colours", NULL, "Colour an OBJ's vertices, and write no .mtl", read_flag,
         .target = &options.vertex_colours},
        {"vertex-colors", NULL, "The same", read_flag, .target = &options.vertex_colours},
    };
    add_options(run, &job, &line, rows, COUNT_OF(rows));
    syntax_parse(&line, argc, argv);
    if (!job.output || !has_extension(job.output, ".obj .glb"))
        syntax_refuse(&line, "planet mesh needs -o and a name that ends in .obj or .glb");
    planet_settle_options(&job.source, &line, job.output);
    vxs_point spot = {0};
    if (!start(run, &job, &spot))
        return false;
    vxs_export_info info;
    vxs_error error;
    session_show_stage(run, "Meshing");
    if (vxs_planet_export(run->planet, spot, job.output, &options, &run->runtime, &info, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_show_stage(run, NULL);
    printf("%s: %" PRIu64 " triangles on %" PRIu64 " vertices, %s\n", job.output, info.triangles, info.vertices,
           phrase_file_size(job.output).text);
    return true;
}

bool command_planet_bake(session *run, int argc, char **argv) {
    syntax line = {
        .command = "planet bake",
        .usage = "[FILE] -o WORLD [OPTION...]",
        .about = "Turns a square of a planet, with its water and what stands on it, into a world. The spot is\n"
                 "x = z = 0, with x to the east and z to the south, and y is the height over the planet's radius.",
        .examples = "  voxspan planet bake --seed 7 --at 12,34 --size 256 -o valley.vxs\n"
                    "  voxspan planet bake dug.vxp --at 12,34 --cell 0.5 -o mine.vxs\n",
        .operands_max = 1,
    };
    request job = {0};
    double size = 128;
    vxs_bake_options options = {.size = sizeof options};
    vxs_save_options saving = {.size = sizeof saving};
    const option_row rows[] = {
        {"size", "METRES", "The side of the square (default 128)", read_number, &size, .range = {1, 1024}},
        {"cell", "METRES", "The side of a cell (default 0.25)", read_number, &options.cell, .range = {0.01, 100}},
        {"height-step", "METRES", "Heights are whole steps of this (default 0.01)", read_number, &options.height_step,
         .range = {0.0001, 100}},
        {"uncompressed", NULL, "As for bake", read_flag, .target = &saving.uncompressed},
        {"mappable", NULL, "As for bake", read_flag, .target = &saving.mappable},
    };
    add_options(run, &job, &line, rows, COUNT_OF(rows));
    syntax_parse(&line, argc, argv);
    if (!job.output)
        syntax_refuse(&line, "planet bake needs -o and the name of the world to write");
    planet_settle_options(&job.source, &line, job.output);
    check_world_name(&line, job.output);
    vxs_point spot = {0};
    if (!start(run, &job, &spot))
        return false;
    vxs_error error;
    session_show_stage(run, "Baking");
    if (vxs_planet_bake(run->planet, spot, size, &options, &run->runtime, &run->world, &error) != VXS_OK)
        return session_fail(run, "%s: %s", job.output, error.message);
    session_show_stage(run, "Writing");
    if (vxs_world_write(run->world, job.output, &saving, &run->runtime, &error) != VXS_OK)
        return session_fail(run, "%s", error.message);
    session_show_stage(run, NULL);
    const vxs_world_info info = vxs_world_get_info(run->world);
    const double ground = point_distance(spot, (vxs_point){0}) - vxs_planet_get_def(run->planet)->radius;
    printf("%s: %" PRIu64 " spans, %s; the ground in the middle is at y = %.1f\n", job.output, info.spans,
           phrase_file_size(job.output).text, ground);
    return true;
}
