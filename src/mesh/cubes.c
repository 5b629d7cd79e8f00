#include "mesh/cubes.h"

#include "base/options.h"
#include "base/status.h"
#include "mesh/cube_planes.h"

void vxsi_glass_read(const vxs_palette *palette, vxsi_glass *glass) {
    *glass = (vxsi_glass){0};
    for (int material = 1; palette && material < 256; material++) {
        glass->is_transparent[material] = palette->swatches[material].rgba[3] < 255;
        glass->has_any |= glass->is_transparent[material];
    }
}

/// Copies the materials with air for the transparent ones, eight at a time. False if there are none such.
static bool clear_glass(const uint8_t *materials, const vxsi_glass *glass, uint8_t *opaque) {
    _Static_assert(VXSI_CUBES_BYTES % 8 == 0, "the array is whole words");
    uint64_t last = 0, kept = 0, cleared = 0;
    for (size_t at = 0; at < VXSI_CUBES_BYTES; at += 8) {
        uint64_t word;
        memcpy(&word, materials + at, sizeof word);
        if (word != last) {
            uint64_t marks = 0;
            for (size_t byte = 0; byte < 8; byte++)
                marks |= (uint64_t)glass->is_transparent[materials[at + byte]] << 8 * byte;
            last = word;
            kept = word & ~(marks * 0xff);
            cleared |= marks;
        }
        memcpy(opaque + at, &kept, sizeof kept);
    }
    return cleared != 0;
}

static bool run_pass(vxs_mesher *mesher, const vxsi_cube_pass *pass) {
    uint32_t slices[6];
    vxsi_cube_faces_find(mesher->cubes, pass, slices);
    return vxsi_cube_faces_merge(mesher, pass, slices);
}

vxs_status vxsi_quads_make(vxs_mesher *mesher, const vxsi_cube_job *job, vxs_quads *quads, vxs_error *error) {
    *quads = (vxs_quads){0};
    if (!mesher->cubes)
        mesher->cubes = vxsi_allocate_zeroed(&mesher->allocator, 1, sizeof *mesher->cubes);
    if (!mesher->cubes)
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const bool has_glass = job->glass->has_any && clear_glass(job->materials, job->glass, mesher->cubes->opaque);
    vxsi_cube_pass pass = {
        .materials = job->materials,
        .opaque = has_glass ? mesher->cubes->opaque : job->materials,
        .is_shaded = job->is_shaded,
        .is_wide = !job->is_plain && vxsi_has_avx2(),
    };
    mesher->quads.count = 0;
    if (!run_pass(mesher, &pass))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    const uint32_t opaque_count = (uint32_t)mesher->quads.count;
    pass.is_transparent = true;
    if (has_glass && !run_pass(mesher, &pass))
        return vxsi_fail_plainly(error, VXS_NO_MEMORY);
    *quads = (vxs_quads){mesher->quads.items, (uint32_t)mesher->quads.count, opaque_count};
    return VXS_OK;
}

vxs_status vxs_quads_make(vxs_mesher *mesher, const uint8_t *materials, const vxs_cube_options *options,
                          vxs_quads *quads, vxs_error *error) {
    vxs_cube_options known = {0};
    *quads = (vxs_quads){0};
    if (!vxsi_options_read(&known, sizeof known, options))
        return vxsi_fail(error, VXS_INVALID, "the options' size must be sizeof(vxs_cube_options)");
    if (!materials)
        return vxsi_fail(error, VXS_INVALID, "cubes need an array of materials");
    vxsi_glass glass;
    vxsi_glass_read(known.palette, &glass);
    const vxsi_cube_job job = {.materials = materials, .glass = &glass, .is_shaded = known.shaded != 0};
    return vxsi_quads_make(mesher, &job, quads, error);
}
