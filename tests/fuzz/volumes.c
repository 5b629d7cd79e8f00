// A volume's own file, and a .vox. An input is a whole file, or its chunks without their sizes.
#include "fuzz/fuzz.h"
#include "volume/tree_file.h"
#include "world/file_zstd.h"

enum { CHUNKS_AT = VXSI_VOLUME_MAGIC_BYTES + 4, PLAIN_SWATCH_BYTES = 18, VOX_CHUNKS_AT = 20, CORNER = 12 };

static void check_saved(const vxs_volume *volume) {
    vxsi_sink file = new_sink();
    vxs_volume *again;
    REQUIRE(vxs_volume_save(volume, append, &file, &failure));
    REQUIRE(vxs_volume_load(file.bytes.items, file.bytes.count, NULL, &again, &failure));
    CHECK(vxs_volume_get_info(again).hash == vxs_volume_get_info(volume).hash);
    vxs_volume_destroy(again);
    drop(&file);
}

/// Reads a corner in two ways, and writes it back, which must change nothing.
static void use_volume(vxs_volume *volume) {
    const vxs_volume_info info = vxs_volume_get_info(volume);
    const vxs_coord min = info.bounds.min, max = info.bounds.max;
    const vxs_extent corner = {
        min, {vxsi_min(min.x + CORNER, max.x), vxsi_min(min.y + CORNER, max.y), vxsi_min(min.z + CORNER, max.z)}};
    uint8_t materials[CORNER * CORNER * CORNER];
    int8_t densities[sizeof materials];
    vxs_voxel voxel;
    vxs_voxel_hit hit;
    lift_ration();
    check_saved(volume);
    if (!info.voxels)
        return;
    REQUIRE(vxs_voxels_read(volume, corner, materials, densities, &failure));
    REQUIRE(vxs_voxel_get(volume, min, &voxel));
    CHECK(voxel.material == materials[0] && voxel.density == densities[0]);
    REQUIRE(vxs_voxels_write(volume, corner, materials, densities, &failure));
    CHECK(vxs_volume_get_info(volume).hash == info.hash);
    const vxs_point from = {min.x + 0.5, min.y + 0.25, min.z + 0.75};
    REQUIRE(vxs_volume_cast_ray(volume, from, (vxs_point){from.x + 90, from.y + 80, from.z + 70}, &hit));
    REQUIRE(vxs_voxel_get(volume, hit.at, &voxel));
    CHECK(!hit.material || hit.material == voxel.material);
}

static void seal_chunks(vxsi_sink *file) {
    vxsi_source rest = source_of(file);
    vxsi_take_part(&rest, CHUNKS_AT);
    for (uint64_t checksum = VXSI_VOLUME_VERSION;;) {
        const uint8_t *start = rest.next;
        const uint32_t plain_size = (uint32_t)vxsi_take_field(&rest, 4), size = (uint32_t)vxsi_take_field(&rest, 4);
        vxsi_take_part(&rest, (uint64_t)size + vxsi_volume_chunk_padding(plain_size, size));
        const uint8_t *end = vxsi_take_part(&rest, sizeof checksum).next;
        if (rest.failed)
            return;
        checksum = XXH3_64bits_withSeed(start, (size_t)(end - start), checksum);
        memcpy(file->bytes.items + (end - file->bytes.items), &checksum, sizeof checksum);
    }
}

/// The first part replaces the start of a palette of plain swatches, which would else take most of the input.
static void build_volume(vxsi_source input, vxsi_sink *file) {
    static const uint8_t swatches[255][PLAIN_SWATCH_BYTES];
    vxsi_put_bytes(file, VXSI_VOLUME_MAGIC, VXSI_VOLUME_MAGIC_BYTES);
    vxsi_put_field(file, VXSI_VOLUME_VERSION, 4);
    for (bool is_palette = true; input.left; is_palette = false) {
        const vxsi_source part = next_part(&input);
        const uint64_t size = part.left + (is_palette ? sizeof swatches - sizeof *swatches : 0);
        vxsi_put_field(file, size << 32 | size, 8);
        vxsi_put_bytes(file, part.next, part.left);
        for (size_t index = 1; is_palette && index < COUNT(swatches); index++) {
            vxsi_put_field(file, 1, 1);
            vxsi_put_bytes(file, swatches[index], PLAIN_SWATCH_BYTES - 1);
        }
        vxsi_put_field(file, 0, 8);
    }
}

static bool run_volume(vxsi_source input) {
    vxsi_sink file = new_sink();
    if (starts_with(input, VXSI_VOLUME_MAGIC))
        vxsi_put_bytes(&file, input.next, input.left);
    else
        build_volume(input, &file);
    seal_chunks(&file);
    vxs_volume *volume;
    const bool loads = succeeds(vxs_volume_load(fit(&file), file.bytes.count, NULL, &volume, &failure));
    if (loads)
        use_volume(volume);
    vxs_volume_destroy(volume);
    drop(&file);
    return loads;
}

/// The file has one compressed chunk, and a palette without names.
static void sow_records(vxsi_source file) {
    vxsi_take_part(&file, CHUNKS_AT);
    vxsi_bytes plain = {.count = vxsi_take_field(&file, 4)};
    CHECK(plain.count);
    plain.items = malloc(plain.count);
    vxsi_zstd zstd = {0};
    REQUIRE(vxsi_zstd_unpack(&zstd, vxsi_take_part(&file, vxsi_take_field(&file, 4)), &plain));
    vxsi_zstd_release(&zstd);
    vxsi_sink seed = new_sink();
    vxsi_put_name(&seed, "stone");
    vxsi_put_bytes(&seed, plain.items + 2, PLAIN_SWATCH_BYTES - 2);
    put_text(&seed, BREAK);
    vxsi_put_bytes(&seed, plain.items + 255 * PLAIN_SWATCH_BYTES, plain.count - 255 * PLAIN_SWATCH_BYTES);
    free(plain.items);
    sow(&seed);
}

static void sow_volumes(void) {
    for (int is_rich = 0; is_rich < 2; is_rich++) {
        vxs_volume *volume = make_volume(is_rich);
        vxsi_sink file = new_sink();
        REQUIRE(vxs_volume_save(volume, append, &file, &failure));
        vxs_volume_destroy(volume);
        sow_records(source_of(&file));
        sow(&file);
    }
}

/// Each part is a chunk's name and its content.
static void build_vox(vxsi_source input, vxsi_sink *file) {
    vxsi_put_bytes(file, "VOX \x96\0\0\0MAIN\0\0\0\0size", VOX_CHUNKS_AT);
    while (input.left) {
        vxsi_source part = next_part(&input);
        vxsi_put_field(file, vxsi_take_field(&part, 4), 4);
        vxsi_put_field(file, part.left, 8);
        vxsi_put_bytes(file, part.next, part.left);
    }
    memcpy(file->bytes.items + VOX_CHUNKS_AT - 4, &(uint32_t){(uint32_t)file->bytes.count - VOX_CHUNKS_AT}, 4);
}

static void check_saved_vox(const vxs_volume *volume) {
    vxsi_sink file = new_sink();
    vxs_volume *again;
    REQUIRE(vxs_vox_save(&volume, 1, NULL, append, &file, &failure));
    REQUIRE(vxs_vox_load(file.bytes.items, file.bytes.count, NULL, &again, NULL, &failure));
    CHECK(vxs_volume_get_info(again).hash == vxs_volume_get_info(volume).hash);
    vxs_volume_destroy(again);
    drop(&file);
}

static bool run_vox(vxsi_source input) {
    vxsi_sink file = new_sink();
    if (starts_with(input, "VOX "))
        vxsi_put_bytes(&file, input.next, input.left);
    else
        build_vox(input, &file);
    const uint8_t *bytes = fit(&file);
    vxs_vox_options options = {sizeof options, .transparent = input.left % 2};
    vxs_vox_info info;
    vxs_volume *volume;
    const bool loads = succeeds(vxs_vox_load(bytes, file.bytes.count, &options, &volume, &info, &failure));
    if (loads) {
        check_saved_vox(volume);
        use_volume(volume);
        vxs_volume_destroy(volume);
        options.frame = info.frames - 1;
        if (options.frame && succeeds(vxs_vox_load(bytes, file.bytes.count, &options, &volume, NULL, &failure)))
            vxs_volume_destroy(volume);
    }
    drop(&file);
    return loads;
}

/// In `layout` a digit is that number, - is -1, and [key=value=key=value] is a dictionary.
static void put_chunk(vxsi_sink *seed, const char *name, const char *layout) {
    put_text(seed, name);
    for (; *layout; layout++) {
        if (*layout != '[') {
            vxsi_put_field(seed, *layout == '-' ? UINT32_MAX : (uint32_t)(*layout - '0'), 4);
            continue;
        }
        uint32_t signs = 0;
        for (const char *letter = layout; *letter != ']'; letter++)
            signs += *letter == '=';
        vxsi_put_field(seed, (signs + 1) / 2, 4);
        for (size_t length; *layout != ']'; layout += length) {
            length = strcspn(++layout, "=]");
            vxsi_put_field(seed, length, length ? 4 : 0);
            vxsi_put_bytes(seed, layout, length);
        }
    }
    put_text(seed, BREAK);
}

/// What our writer never makes: turns, copies, layers and materials.
static void sow_graph(void) {
    static const char *const chunks[][2] = {{"nTRN", "0[]1--1[]"},
                                            {"nGRP", "1[]224"},
                                            {"nTRN", "2[_name=a]3-02[_t=1 -2 30=_r=17][_f=2=_t=5 0 0]"},
                                            {"nSHP", "3[]20[_f=0]0[_f=1]"},
                                            {"nTRN", "4[_hidden=0]3-11[_r=40]"},
                                            {"LAYR", "1[_hidden=0]-"},
                                            {"MATL", "1[_type=_glass=_alpha=0.5=_trans=0.5=_ior=0.3=_rough=0.1]"},
                                            {"MATL", "2[_type=_emit=_emit=0.5=_metal=1]"},
                                            {"MATT", "3100"},
                                            {"PACK", "1"}};
    vxsi_sink seed = new_sink();
    put_chunk(&seed, "SIZE", "321");
    vxsi_put_bytes(&seed, "XYZI\2\0\0\0\0\0\0\1\2\1\0\2" BREAK, 20);
    for (size_t index = 0; index < COUNT(chunks); index++)
        put_chunk(&seed, chunks[index][0], chunks[index][1]);
    sow(&seed);
}

static void sow_vox(void) {
    vxs_volume *frames[] = {make_volume(false), make_volume(false)};
    const vxs_brush far = {sizeof far, .material = 9, .from = {300, -5, 0}, .to = {302, -3, 2}};
    REQUIRE(vxs_volume_brush(frames[1], &far, &failure));
    for (uint32_t count = 1; count <= 2; count++) {
        vxsi_sink file = new_sink();
        REQUIRE(vxs_vox_save((const vxs_volume *const *)frames, count, NULL, append, &file, &failure));
        sow(&file);
    }
    vxs_volume_destroy(frames[0]), vxs_volume_destroy(frames[1]);
    sow_graph();
}

const target volume_target = {"volume", sow_volumes, run_volume}, vox_target = {"vox", sow_vox, run_vox};
