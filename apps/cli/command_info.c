#include "cli/commands.h"
#include "cli/planets.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <inttypes.h>
#include <stdio.h>

static json_t *list_zones(const vxs_world *world) {
    json_t *list = json_array();
    vxs_zone_info own;
    for (uint32_t index = 0; (own = vxs_world_get_zone(world, index)).zone.name; index++)
        list = reply_append(list, json_pack("{ss sI sI ss*}", "name", own.zone.name, "cells", (json_int_t)own.cells,
                                            "data", (json_int_t)own.zone.data, "text", own.zone.text));
    return list;
}

static json_t *list_links(const vxs_world *world) {
    json_t *list = json_array();
    vxs_link link;
    for (uint32_t index = 0; (link = vxs_world_get_link(world, index)).name; index++)
        list = reply_append(list, json_pack("{ss so so sb}", "name", link.name, "from", reply_point(link.from), "to",
                                            reply_point(link.to), "both_ways", link.both_ways));
    return list;
}

static json_t *list_landmarks(const vxs_world *world) {
    json_t *list = json_array();
    vxs_landmark mark;
    for (uint32_t index = 0; (mark = vxs_world_get_landmark(world, index)).name; index++)
        list = reply_append(
            list, json_pack("{ss so sb}", "name", mark.name, "at", reply_point(mark.at), "spawn", mark.is_spawn));
    return list;
}

static json_t *describe(const vxs_world *world) {
    vxs_world_info info = vxs_world_get_info(world);
    json_t *materials = json_array();
    for (uint32_t index = 0; index < info.materials; index++) {
        vxs_material material = vxs_world_get_material(world, index);
        materials = reply_append(materials, json_pack("{ss si}", "name", material.name, "flags", material.flags));
    }
    // The hash is a string, as many readers of JSON keep only 53 bits of a number.
    return json_pack("{sf sf sI sI sI sI sI sI s{so so} so so ss so so so}", "cell", info.cell, "height_step",
                     info.height_step, "region", (json_int_t)info.region, "regions", (json_int_t)info.regions,
                     "columns", (json_int_t)info.columns, "spans", (json_int_t)info.spans, "memory_bytes",
                     (json_int_t)info.memory_bytes, "shared_bytes", (json_int_t)info.shared_bytes, "bounds", "min",
                     reply_point(info.min), "max", reply_point(info.max), "hash",
                     json_sprintf("%016" PRIx64, info.hash), "materials", materials, "frame", frame_name(info.frame),
                     "zones", list_zones(world), "links", list_links(world), "landmarks", list_landmarks(world));
}

static void print_description(const vxs_world *world, const char *path) {
    vxs_world_info info = vxs_world_get_info(world);
    printf("File       %s, %s\n", path, phrase_file_size(path).text);
    printf("Size       %s, from %s to %s\n", phrase_extent(&info).text, phrase_point(info.min, &info).text,
           phrase_point(info.max, &info).text);
    printf("Grid       cells of %g %s, height steps of %g %s, in the %s frame\n", info.cell, frame_unit(info.frame),
           info.height_step, frame_unit(info.frame), frame_name(info.frame));
    printf("Columns    %" PRIu64 "\n", info.columns);
    printf("Spans      %" PRIu64 "\n", info.spans);
    printf("Regions    %u, of %u x %u cells\n", info.regions, info.region, info.region);
    printf("Memory     %s\n", phrase_bytes(info.memory_bytes).text);
    if (info.shared_bytes)
        printf("Shared     %s of that, between processes\n", phrase_bytes(info.shared_bytes).text);
    printf("Hash       %016" PRIx64 "\n", info.hash);
    for (uint32_t index = 0; index < info.materials; index++) {
        vxs_material material = vxs_world_get_material(world, index);
        printf("%-11s%s", index ? "" : "Materials", material.name);
        if (material.flags)
            printf(" (flags %u)", material.flags);
        putchar('\n');
    }
    for (uint32_t index = 0; index < info.zones; index++) {
        const vxs_zone_info own = vxs_world_get_zone(world, index);
        printf("%-11s%s, %" PRIu64 " cell%s\n", index ? "" : "Zones", own.zone.name, own.cells, plural(own.cells));
    }
    for (uint32_t index = 0; index < info.links; index++) {
        const vxs_link link = vxs_world_get_link(world, index);
        printf("%-11s%s%s%s to %s%s\n", index ? "" : "Links", link.name, *link.name ? ", " : "",
               phrase_point(link.from, &info).text, phrase_point(link.to, &info).text,
               link.both_ways ? " and back" : "");
    }
    for (uint32_t index = 0; index < info.landmarks; index++) {
        const vxs_landmark mark = vxs_world_get_landmark(world, index);
        printf("%-11s%s%s%s at %s\n", index ? "" : "Landmarks", mark.is_spawn ? "spawn" : "",
               mark.is_spawn && *mark.name ? " " : "", mark.name, phrase_point(mark.at, &info).text);
    }
}

static json_t *point_of(vxs_coord at) {
    return json_pack("[iii]", at.x, at.y, at.z);
}

static bool tell_of_volume(session *run, const char *path, bool json) {
    if (!session_open_volume(run, path, NULL))
        return false;
    const vxs_volume_info info = vxs_volume_get_info(run->volume);
    const vxs_vox_info file = run->volume_file;
    const vxs_coord min = info.bounds.min, max = info.bounds.max, size = {max.x - min.x, max.y - min.y, max.z - min.z};
    const bool is_countless = info.voxels > INT64_MAX;
    const json_int_t voxels = is_countless ? INT64_MAX : (json_int_t)info.voxels;
    if (json)
        return print_json(json_pack("{sI so s{so so} sb sI sI sI so}", "voxels", voxels, "size", point_of(size),
                                    "bounds", "min", point_of(min), "max", point_of(max), "smooth", info.has_density,
                                    "frames", (json_int_t)file.frames, "models", (json_int_t)file.models,
                                    "memory_bytes", (json_int_t)info.memory_bytes, "hash",
                                    json_sprintf("%016" PRIx64, info.hash))) ||
               session_fail(run, "out of memory");
    printf("File       %s, %s\n", path, phrase_file_size(path).text);
    printf("Size       %d x %d x %d voxels, from %d,%d,%d to %d,%d,%d\n", size.x, size.y, size.z, min.x, min.y, min.z,
           max.x, max.y, max.z);
    printf("Voxels     %s%" JSON_INTEGER_FORMAT ", %s\n", is_countless ? "over " : "", voxels,
           info.has_density ? "with a smooth surface" : "as plain cubes");
    if (file.models > 1)
        printf("Models     %u\n", file.models);
    if (file.frames > 1)
        printf("Frames     %u, of which this is frame 0\n", file.frames);
    printf("Memory     %s\n", phrase_bytes(info.memory_bytes).text);
    printf("Hash       %016" PRIx64 "\n", info.hash);
    return true;
}

bool command_info(session *run, int argc, char **argv) {
    syntax options = {
        .command = "info",
        .usage = "WORLD|VOLUME|PLANET [--json]",
        .about = "Checks every byte of a world file, and prints its size, grid, hash, materials, zones, links and "
                 "landmarks.\nOf a volume (.vox or .vxv), it prints the size, voxels and frames.\n"
                 "Of a saved planet (.vxp), a description or a system, it prints the style, size and edits.",
        .examples = "  voxspan info level.vxs\n"
                    "  voxspan info level.vxs --json\n",
        .operands_min = 1,
        .operands_max = 1,
    };
    bool json = false;
    syntax_add(&options, &(option_row){"json", NULL, "Print one JSON object", read_switch, .target = &json}, 1);
    session_add_options(run, &options);
    syntax_parse(&options, argc, argv);
    if (vxs_file_is_volume(options.operands[0]))
        return tell_of_volume(run, options.operands[0], json);
    if (vxs_planet_file_get_kind(options.operands[0]))
        return planet_tell(run, options.operands[0], json);
    if (!session_start(run) || !session_open_world(run, options.operands[0]))
        return false;
    if (json)
        return print_json(describe(run->world)) || session_fail(run, "out of memory");
    print_description(run->world, options.operands[0]);
    return true;
}
