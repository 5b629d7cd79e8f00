// Kept folders hold these lines, so add new ones and never change one. None depends on how meshes are baked.
#include "digest/workload.h"
#include "promises/samples.h"
#include "support/lands.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define POINT "(%g, %g, %g)"
#define XYZ(point) (point).x, (point).y, (point).z
#define HASH "%016" PRIx64

static FILE *out;

__attribute__((format(printf, 2, 3))) static void say(const char *file, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(out, "%s: ", file);
    vfprintf(out, format, arguments);
    fputc('\n', out);
    va_end(arguments);
}

static const char *or_none(const char *text) {
    return text ? text : "none";
}

/// To thousandths, and never -0.
static double rounded(double value) {
    return (double)llround(1000 * value) / 1000;
}

static void describe_columns(const char *name, const vxs_world *world) {
    vxs_query *query;
    assert_done(vxs_query_create(world, &query, &error));
    uint64_t hash = 0;
    for (int z = -8; z < 24; z++)
        for (int x = -8; x < 24; x++) {
            const vxs_point at = {(x + 0.5) / 2, 0, (z + 0.5) / 2};
            vxs_span spans[4];
            uint32_t count;
            assert_ok(vxs_column_get(query, at, spans, 4, &count));
            assert_in_range(count, 0, 4);
            for (const vxs_span *span = spans; span < spans + count; span++) {
                const int64_t fields[] = {x,
                                          z,
                                          llround(100 * span->bottom),
                                          llround(100 * span->top),
                                          span->material,
                                          span->layer,
                                          span->top_slope,
                                          span->flattest_slope};
                hash = work_mix_bytes(hash, fields, sizeof fields);
                if (x == 1 && z == 1)
                    say(name, "at " POINT ", %s from %g to %g", XYZ(at),
                        vxs_world_get_material(world, span->material).name, span->bottom, span->top);
            }
        }
    say(name, "all columns " HASH, hash);
    vxs_query_destroy(query);
}

static void describe_world(const char *name) {
    vxs_world *world;
    assert_done(vxs_world_map(name, NULL, NULL, &world, &error));
    const vxs_world_info info = vxs_world_get_info(world);
    say(name, "cell %g, step %g, %u regions of %u, %" PRIu64 " spans, hash " HASH, info.cell, info.height_step,
        info.regions, info.region, info.spans, info.hash);
    for (uint32_t index = 0; index < info.materials; index++) {
        const vxs_material material = vxs_world_get_material(world, index);
        say(name, "material %u is %s, flags %u", index, material.name, material.flags);
    }
    const vxs_zone_info zone = vxs_world_get_zone(world, 0);
    say(name, "zone %s of %" PRIu64 " cells, %s", or_none(zone.zone.name), zone.cells, or_none(zone.zone.text));
    const vxs_link link = vxs_world_get_link(world, 0);
    say(name, "link %s from " POINT " to " POINT ", both ways %d", or_none(link.name), XYZ(link.from), XYZ(link.to),
        link.both_ways);
    for (uint32_t index = 0; index < info.landmarks; index++) {
        const vxs_landmark mark = vxs_world_get_landmark(world, index);
        say(name, "landmark %s at " POINT ", spawn %d", mark.name, XYZ(mark.at), mark.is_spawn);
    }
    describe_columns(name, world);
    vxs_world_destroy(world);
}

static void describe_edits(const char *name, const vxs_hand_edit *edits, uint32_t count) {
    for (const vxs_hand_edit *edit = edits; count && edit < edits + count; edit++)
        say(name, "edit of op %u, layer %u, from " POINT " to " POINT ", amount %g", edit->op, edit->layer,
            XYZ(edit->min), XYZ(edit->max), edit->amount);
}

static void describe_scene(const char *name) {
    vxs_scene_file *file;
    assert_done(vxs_scene_file_open(name, NULL, &file, &error));
    const vxs_scene *scene = vxs_scene_file_get_scene(file);
    say(name, "cell %g, step %g, region %u, base %g", scene->options->cell, scene->options->height_step,
        scene->options->region, *scene->base);
    const vxs_mesh *mesh = scene->geometry.meshes;
    for (const double *row = mesh->transform; row < mesh->transform + 12; row += 4)
        say(name, "%u triangles, transformed by %g %g %g %g", mesh->triangle_count, rounded(row[0]), rounded(row[1]),
            rounded(row[2]), row[3]);
    const vxs_heightmap *map = scene->heightmaps;
    say(name, "%u by %u samples of %s from %g, %g apart, up to %g; the second is %u", map->columns, map->rows,
        scene->geometry.materials[map->material].name, map->origin[0], map->spacing[0], map->heights[1],
        map->samples[1]);
    say(name, "zone %s of %u corners, link %s, %u landmarks", scene->zones->zone.name, scene->zones->corner_count,
        scene->links->name, scene->landmark_count);
    describe_edits(name, scene->edits, scene->edit_count);
    vxs_scene_file_destroy(file);
}

static void describe_catalog(const char *name, const vxs_catalog *catalog) {
    const vxs_catalog_info info = vxs_catalog_get_info(catalog);
    say(name, "hash " HASH, info.hash);
    for (uint32_t index = 0; index < info.types; index++) {
        const vxs_piece_def *def = vxs_catalog_get(catalog, index).def;
        say(name, "%s has %u triangles, flags %u, sink %g, model %s, and breaks by %s into %s", def->name,
            def->geometry.meshes->triangle_count, def->flags, def->sink, or_none(def->model), or_none(def->animation),
            or_none(def->broken));
        describe_edits(name, def->edits, def->edit_count);
        for (uint32_t place = 0; place < def->socket_count; place++) {
            const vxs_socket socket = def->sockets[place];
            say(name, "socket %s at " POINT ", side %u, facing %g by %g, slack %g", socket.type, XYZ(socket.at),
                socket.side, socket.facing, socket.turn_step, socket.slack);
        }
    }
}

static void describe_instance(const char *name, const vxs_instance *instance) {
    const vxs_instance_info info = vxs_instance_get_info(instance);
    say(name, "revision %" PRIu64 ", %u objects, hash " HASH, info.revision, info.objects, info.objects_hash);
    for (vxs_object id = {0}; vxs_object_next(instance, &id);) {
        vxs_object_def def = {.size = sizeof def};
        assert_true(vxs_object_get(instance, id, &def));
        say(name, "object %u.%u has role %u, shape %u, yaw %g, off %u, amount %g, open to %u, owner %" PRIu64, id.slot,
            id.generation, def.role, def.shape, def.yaw, def.off, def.amount, def.open_to, def.owner);
        const char *label = def.piece ? def.piece : def.link.name ? def.link.name : def.zone.name;
        say(name, "object %u.%u is %s of %s, from " POINT " to " POINT ", at " POINT, id.slot, id.generation,
            or_none(label), or_none(def.material.name), XYZ(def.min), XYZ(def.max), XYZ(def.at));
    }
}

static void describe_instances(const vxs_world *world, const vxs_catalog *catalog) {
    vxs_prefab *prefab = sample_prefab();
    const vxs_prefab_list known = {&(const vxs_prefab *){prefab}, 1};
    vxs_instance *instance;
    assert_done(vxs_instance_create(world, &instance, &error));
    assert_done(vxs_instance_set_catalog(instance, catalog, &error));
    for (int number = 1; number <= SAMPLE_DELTAS; number++) {
        char name[32];
        size_t size;
        snprintf(name, sizeof name, "delta-%d.bin", number);
        char *data = load_bytes(name, &size);
        assert_done(vxs_instance_apply(instance, data, size, &known, &error));
        free(data);
        say(name, "leads to hash " HASH, vxs_instance_get_info(instance).objects_hash);
    }
    vxs_instance_destroy(instance);
    vxs_prefab_destroy(prefab);
    assert_done(vxs_instance_create(world, &instance, &error));
    assert_done(vxs_instance_set_catalog(instance, catalog, &error));
    assert_done(vxs_instance_read(instance, "instance.bin", NULL, &error));
    describe_instance("instance.bin", instance);
    vxs_instance_destroy(instance);
}

static void describe_blueprint(const char *name) {
    size_t size;
    uint32_t count;
    vxs_blueprint *blueprint;
    char *data = load_bytes(name, &size);
    assert_done(vxs_blueprint_load(data, size, NULL, &blueprint, &error));
    free(data);
    const vxs_part *parts = vxs_blueprint_get_parts(blueprint, &count);
    for (uint32_t index = 0; index < count; index++)
        say(name, "%s at " POINT ", yaw %g", parts[index].type, XYZ(parts[index].at), parts[index].yaw);
    vxs_blueprint_destroy(blueprint);
}

static void describe_building(void) {
    vxs_world *world;
    vxs_catalog *written, *saved;
    size_t size;
    assert_done(vxs_world_open("plain.vxs", NULL, &world, &error));
    assert_done(vxs_catalog_open("catalog.json", world, NULL, &written, &error));
    describe_catalog("catalog.json", written);
    char *data = load_bytes("catalog.bin", &size);
    assert_done(vxs_catalog_load(world, data, size, NULL, &saved, &error));
    free(data);
    describe_catalog("catalog.bin", saved);
    describe_instances(world, saved);
    describe_blueprint("blueprint.bin");
    vxs_catalog_destroy(written);
    vxs_catalog_destroy(saved);
    vxs_world_destroy(world);
}

static void describe_volume(const char *name) {
    vxs_volume *volume;
    assert_done(vxs_volume_open(name, NULL, &volume, NULL, &error));
    const vxs_volume_info info = vxs_volume_get_info(volume);
    say(name, "%" PRIu64 " voxels from (%d, %d, %d) to (%d, %d, %d), densities %d, hash " HASH, info.voxels,
        XYZ(info.bounds.min), XYZ(info.bounds.max), info.has_density, info.hash);
    const vxs_swatch *swatch = &vxs_volume_get_palette(volume)->swatches[2];
    say(name, "swatch 2 is '%s', %u %u %u %u, roughness %g, metalness %g", swatch->name, swatch->rgba[0],
        swatch->rgba[1], swatch->rgba[2], swatch->rgba[3], swatch->roughness, swatch->metalness);
    vxs_volume_destroy(volume);
}

static void describe_planet(const char *name, const vxs_planet *planet) {
    const vxs_planet_def *def = vxs_planet_get_def(planet);
    const vxs_planet_info info = vxs_planet_get_info(planet);
    say(name, "%s, generator %u, radius %g, gravity %g, %u grounds from %s, revision %" PRIu64 ", hash " HASH,
        vxs_planet_style_name(def->style), def->generator, def->radius, def->gravity, def->ground_count,
        def->grounds[0].name, info.revision, info.hash);
    vxs_generator *generator = generator_make();
    say(name, "the ground is %.3f up at the pole, %.3f at the front and %.3f to the east",
        planet_over(planet, generator, (vxs_point){0, 1, 0}, 0).y - def->radius,
        planet_over(planet, generator, (vxs_point){0, 0, 1}, 0).z - def->radius,
        planet_over(planet, generator, (vxs_point){1, 0, 0}, 0).x - def->radius);
    vxs_generator_destroy(generator);
}

/// It takes over the planet.
static void describe_land(const char *name, vxs_planet *planet) {
    country here = country_of(planet, NULL);
    size_t size;
    char *data = load_bytes(name, &size);
    assert_done(vxs_land_load(here.land, data, size, &error));
    free(data);
    country_settle(&here);
    vxs_land_piece piece;
    uint32_t count;
    const vxs_point front = planet_over(planet, here.generator, (vxs_point){0, 0, 1}, 0);
    assert_done(vxs_land_find_pieces(here.land, front, 50, &piece, 1, &count, &error));
    assert_int_equal(count, 1);
    say(name, "%s at " POINT ", yaw %g, owner %" PRIu64, piece.type, XYZ(piece.at), piece.yaw, piece.owner);
    country_release(&here);
}

static void describe_planets(void) {
    vxs_system system = {.size = sizeof system};
    assert_done(vxs_system_read("system.json", &system, &error));
    for (const vxs_orbit *orbit = system.orbits; orbit < system.orbits + system.orbit_count; orbit++)
        say("system.json", "%s, seed %" PRIu64 ", radius %g, %g from a star of %g", vxs_planet_style_name(orbit->style),
            orbit->seed, orbit->radius, orbit->distance, system.star_radius);
    vxs_planet *planet;
    size_t size;
    assert_done(vxs_planet_open("description.json", &planet, &error));
    describe_planet("description.json", planet);
    char *data = load_bytes("planet-delta.bin", &size);
    assert_done(vxs_planet_apply(planet, data, size, &error));
    free(data);
    describe_planet("planet-delta.bin", planet);
    vxs_planet_destroy(planet);
    assert_done(vxs_planet_open("planet.vxp", &planet, &error));
    describe_planet("planet.vxp", planet);
    describe_land("land.bin", planet);
}

static double number_of(const json_t *object, const char *key, size_t index) {
    const json_t *value = json_object_get(object, key);
    return json_number_value(json_is_array(value) ? json_array_get(value, index) : value);
}

static void describe_database(const char *name) {
    size_t index, size;
    const json_t *item;
    served_start(SERVE_SAMPLES);
    guest *owner = enter(served.token);
    const json_t *users = json_object_get(ask(owner, "{`op`: `users`}"), "users");
    json_array_foreach(users, index, item) {
        say(name, "user %g is %s, %s", number_of(item, "user", 0), text_of(item, "name"), text_of(item, "role"));
    }
    char *token = load_bytes("builder.txt", &size);
    const json_t *reply = ask(enter(token), KEYED_REQUEST);
    free(token);
    say(name, "the builder's key is repeated %d", json_is_true(json_object_get(reply, "repeated")));
    const json_t *pieces = json_object_get(ask(owner, "{`op`: `pieces`}"), "pieces");
    json_array_foreach(pieces, index, item) {
        say(name, "piece %.0f is a %s at " POINT ", yaw %g, owner %g", number_of(item, "id", 0), text_of(item, "piece"),
            number_of(item, "at", 0), number_of(item, "at", 1), number_of(item, "at", 2), number_of(item, "yaw", 0),
            number_of(item, "owner", 0));
    }
    served_stop();
}

char *samples_describe(void) {
    char *text;
    size_t size;
    out = open_memstream(&text, &size);
    assert_non_null(out);
    describe_scene("scene.json");
    describe_world("compressed.vxs");
    describe_world("plain.vxs");
    describe_world("mappable.vxs");
    describe_building();
    describe_volume("volume.vox");
    describe_volume("volume.vxv");
    describe_planets();
    describe_database("site.db");
    assert_int_equal(fclose(out), 0);
    return text;
}
