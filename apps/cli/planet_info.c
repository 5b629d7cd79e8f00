// What `voxspan info` says of systems and planets.
#include "cli/planets.h"
#include "cli/text.h"
#include "requests/reply.h"

#include <inttypes.h>
#include <stdio.h>

static bool tell_of_system(session *run, const planet_source *source, bool json) {
    const vxs_system *system = &source->system;
    if (json) {
        json_t *planets = json_array();
        for (const vxs_orbit *orbit = system->orbits; orbit < system->orbits + system->orbit_count; orbit++)
            planets = reply_append(planets, json_pack("{ss sf sf}", "style", vxs_planet_style_name(orbit->style),
                                                      "radius", orbit->radius, "distance", orbit->distance));
        return print_json(json_pack("{si so}", "generator", (int)system->generator, "planets", planets)) ||
               session_fail(run, "out of memory");
    }
    printf("File       %s, %s\n", source->file, phrase_file_size(source->file).text);
    printf("Generator  %u\n", system->generator);
    for (uint32_t index = 0; index < system->orbit_count; index++) {
        const vxs_orbit *orbit = &system->orbits[index];
        printf("Planet %-4u%s, with a radius of %.1f km, %.0f km from the star\n", index,
               vxs_planet_style_name(orbit->style), orbit->radius / 1000, orbit->distance / 1000);
    }
    return true;
}

static json_t *describe(const vxs_planet_def *def, const vxs_planet_info *info) {
    json_t *grounds = json_array();
    for (uint32_t index = 0; index < def->ground_count; index++)
        grounds = reply_append(grounds, json_string(def->grounds[index].name));
    return json_pack("{si so ss sf sf si sI sI so so}", "generator", (int)def->generator, "seed",
                     json_sprintf("%" PRIu64, def->seed), "style", vxs_planet_style_name(def->style), "radius",
                     def->radius, "voxel", info->voxel, "levels", (int)info->levels, "edits",
                     (json_int_t)info->revision, "memory_bytes", (json_int_t)info->memory_bytes, "hash",
                     json_sprintf("%016" PRIx64, info->hash), "grounds", grounds);
}

bool planet_tell(session *run, const char *path, bool json) {
    planet_source source = {.file = path, .index = PLANET_UNSAID, .style = PLANET_UNSAID};
    if (!planet_open(run, &source))
        return false;
    if (source.system.orbit_count)
        return tell_of_system(run, &source, json);
    const vxs_planet_def *def = vxs_planet_get_def(run->planet);
    const vxs_planet_info info = vxs_planet_get_info(run->planet);
    if (json)
        return print_json(describe(def, &info)) || session_fail(run, "out of memory");
    printf("File       %s, %s\n", path, phrase_file_size(path).text);
    printf("Planet     %s, from the seed %" PRIu64 " by generator %u\n", vxs_planet_style_name(def->style), def->seed,
           def->generator);
    printf("Size       a radius of %.0f m, in voxels %.2f m wide, with %u levels of detail\n", def->radius, info.voxel,
           info.levels);
    printf("Edits      %" PRIu64 "\n", info.revision);
    printf("Memory     %s\n", phrase_bytes(info.memory_bytes).text);
    printf("Hash       %016" PRIx64 "\n", info.hash);
    for (uint32_t index = 0; index < def->ground_count; index++)
        printf("%-11s%s\n", index ? "" : "Grounds", def->grounds[index].name);
    return true;
}
