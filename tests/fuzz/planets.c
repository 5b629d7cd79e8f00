// A planet's file, its deltas and its land's pieces; and the JSON of systems and descriptions.
#include "base/hash.h"
#include "fuzz/fuzz.h"
#include "terrain/def_bytes.h"

enum { BODY_AT = 5, CHECKSUM_BYTES = 8 };

static vxs_planet_def describe(uint32_t index) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    REQUIRE(vxs_system_generate(7, (vxs_coord){0}, &system, &failure));
    REQUIRE(vxs_planet_describe(&system, index, &def, &failure));
    return def;
}

static vxs_planet *make_planet(uint32_t index) {
    const vxs_planet_def def = describe(index);
    vxs_planet *planet;
    REQUIRE(vxs_planet_create(&def, NULL, &planet, &failure));
    return planet;
}

static vxs_generator *get_generator(void) {
    static vxs_generator *generator;
    if (!generator)
        REQUIRE(vxs_generator_create(NULL, &generator, &failure));
    return generator;
}

static void use_planet(const vxs_planet *planet) {
    vxsi_sink file = new_sink();
    vxs_planet *again;
    vxs_planet_voxel voxel;
    REQUIRE(vxs_planet_get_voxel(planet, get_generator(), vxs_planet_locate(planet, 10, 20, 0), &voxel, &failure));
    REQUIRE(vxs_planet_save(planet, append, &file, &failure));
    REQUIRE(vxs_planet_load(file.bytes.items, file.bytes.count, NULL, &again, &failure));
    CHECK(vxs_planet_get_info(again).hash == vxs_planet_get_info(planet).hash);
    vxs_planet_destroy(again);
    drop(&file);
}

/// The edits name the description by its hash, which is put right.
static bool load_planet(vxsi_source input) {
    vxsi_sink message = new_sink();
    vxsi_put_bytes(&message, input.next, input.left);
    vxsi_take_part(&input, BODY_AT);
    const uint8_t *start = input.next;
    vxs_planet_def def;
    vxsi_take_planet_def(&input, &def);
    const size_t size = (size_t)(input.next - start);
    if (!input.failed && input.left > 8)
        memcpy(message.bytes.items + BODY_AT + size + 1, &(uint64_t){XXH3_64bits(start, size)}, 8);
    vxsi_sink file = seal(source_of(&message));
    vxs_planet *planet;
    const bool loads = succeeds(vxs_planet_load(file.bytes.items, file.bytes.count, NULL, &planet, &failure));
    if (loads)
        use_planet(planet);
    vxs_planet_destroy(planet);
    drop(&message), drop(&file);
    return loads;
}

static bool apply_deltas(vxs_planet *planet, vxsi_source input) {
    bool applies = true;
    while (input.left) {
        vxsi_sink delta = seal(next_part(&input));
        const uint64_t before = vxs_planet_get_info(planet).hash;
        applies = succeeds(vxs_planet_apply(planet, delta.bytes.items, delta.bytes.count, &failure));
        CHECK(applies || vxs_planet_get_info(planet).hash == before);
        drop(&delta);
    }
    use_planet(planet);
    return applies;
}

static bool load_pieces(const vxs_planet *planet, vxsi_source input) {
    vxsi_sink file = seal(input), first = new_sink(), second = new_sink();
    vxs_land *land;
    REQUIRE(vxs_land_create(planet, NULL, &land, &failure));
    const bool loads = succeeds(vxs_land_load(land, file.bytes.items, file.bytes.count, &failure));
    vxs_land_piece pieces[4];
    uint32_t count;
    REQUIRE(vxs_land_find_pieces(land, vxs_planet_locate(planet, 10, 20, 0), 100, pieces, 4, &count, &failure));
    for (uint32_t index = 0; index < count && index < 4; index++)
        CHECK(loads && is_text(pieces[index].type));
    REQUIRE(vxs_land_save(land, append, &first, &failure));
    REQUIRE(vxs_land_load(land, first.bytes.items, first.bytes.count, &failure));
    REQUIRE(vxs_land_save(land, append, &second, &failure));
    check_same(&first, &second);
    vxs_land_destroy(land);
    drop(&file);
    return loads;
}

bool run_planet(vxsi_source input) {
    if (starts_with(input, "VXPL"))
        return load_planet(input);
    vxs_planet *planet = make_planet(0);
    const bool loads = starts_with(input, "VXLA") ? load_pieces(planet, input) : apply_deltas(planet, input);
    vxs_planet_destroy(planet);
    return loads;
}

static void sow_pieces(const vxs_planet *planet) {
    vxsi_sink seed = new_sink();
    put_text(&seed, "VXLA\1");
    vxsi_put_field(&seed, vxs_planet_get_info(planet).hash, 8);
    vxsi_put_bytes(&seed, "\12wall\0heap\0\2", 12);
    for (uint32_t piece = 0; piece < 2; piece++) {
        const vxs_point at = vxs_planet_locate(planet, 10, 20, piece);
        vxsi_put_count(&seed, 5 * piece);
        vxsi_put_point(&seed, (vxs_point){(float)at.x, (float)at.y, (float)at.z});
        vxsi_put_real(&seed, 45);
        vxsi_put_field(&seed, piece, 8);
    }
    sow(&seed);
}

void sow_planets(void) {
    vxs_planet *planet = make_planet(0);
    vxsi_sink deltas = new_sink(), file = new_sink();
    vxs_point at;
    sow_pieces(planet);
    REQUIRE(vxs_planet_find_ground(planet, get_generator(), vxs_planet_locate(planet, 10, 20, 0), &at, &failure));
    for (uint32_t round = 0; round < 3; round++) {
        const vxs_planet_edit edit = {sizeof edit, round, at, {at.x + round, at.y, at.z}, 3, round == 2};
        REQUIRE(vxs_planet_edit_ground(planet, &edit, &failure));
        REQUIRE(vxs_planet_save_edits(planet, round / 2, append, &deltas, &failure));
        deltas.bytes.count -= CHECKSUM_BYTES;
        put_text(&deltas, BREAK);
    }
    REQUIRE(vxs_planet_save(planet, append, &file, &failure));
    file.bytes.count -= CHECKSUM_BYTES;
    vxs_planet_destroy(planet);
    sow(&deltas), sow(&file);
}

static bool use_def(const vxs_planet_def *def) {
    vxs_planet *planet;
    REQUIRE(vxs_planet_create(def, NULL, &planet, &failure));
    use_planet(planet);
    vxs_planet_destroy(planet);
    return true;
}

bool run_planet_text(vxsi_source input) {
    vxs_system system = {.size = sizeof system};
    vxs_planet_def def = {.size = sizeof def};
    write_file("input.json", input);
    if (vxs_planet_file_get_kind("input.json") != VXS_PLANET_FILE_SYSTEM)
        return succeeds(vxs_planet_def_read("input.json", &def, &failure)) && use_def(&def);
    return succeeds(vxs_system_read("input.json", &system, &failure)) &&
           succeeds(vxs_planet_describe(&system, 0, &def, &failure)) && use_def(&def);
}

void sow_planet_texts(void) {
    vxs_system system = {.size = sizeof system};
    const vxs_planet_def def = describe(1);
    REQUIRE(vxs_system_generate(7, (vxs_coord){0}, &system, &failure));
    REQUIRE(vxs_system_write(&system, path_of("system.json"), &failure));
    REQUIRE(vxs_planet_def_write(&def, path_of("planet.json"), &failure));
    for (int is_system = 0; is_system < 2; is_system++) {
        vxsi_sink seed = new_sink();
        put_text(&seed, "j"), put_file(&seed, is_system ? "system.json" : "planet.json");
        sow(&seed);
    }
}
