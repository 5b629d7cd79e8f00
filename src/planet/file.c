// A planet's file, and its deltas. docs/format.md specifies them.
#include "base/status.h"
#include "instance/wire.h"
#include "planet/planet.h"
#include "terrain/def_bytes.h"

#include <inttypes.h>

enum { DIG_BYTES_LEAST = 8 };

static const vxsi_envelope file_envelope = {"VXPL", 1, "planet"}, delta_envelope = {"VXPD", 1, "planet's delta"};

/// Each end is given from the one before it, so an edit near the last takes about a dozen bytes.
static void put_digs(vxsi_sink *sink, const vxs_planet *planet, size_t since) {
    vxsi_put_count(sink, (uint32_t)since);
    vxsi_put_field(sink, vxsi_planet_hash_at(planet, since), sizeof(uint64_t));
    vxsi_put_count(sink, (uint32_t)(planet->digs.count - since));
    uint32_t last[3] = {0};
    for (size_t number = since; number < planet->digs.count; number++) {
        const vxsi_dig *dig = &planet->digs.items[number];
        for (int axis = 0; axis < 3; axis++) {
            vxsi_put_change(sink, (uint32_t)dig->from[axis] - last[axis]);
            last[axis] = (uint32_t)dig->to[axis];
            vxsi_put_change(sink, last[axis] - (uint32_t)dig->from[axis]);
        }
        vxsi_put_count(sink, (uint32_t)dig->radius);
        vxsi_put_field(sink, dig->material << 1 | dig->is_blocky, 1);
    }
}

static vxsi_dig take_dig(vxsi_source *body, uint32_t last[3]) {
    vxsi_dig dig = {0};
    for (int axis = 0; axis < 3; axis++) {
        dig.from[axis] = (int32_t)(last[axis] += vxsi_take_change(body));
        dig.to[axis] = (int32_t)(last[axis] += vxsi_take_change(body));
    }
    dig.radius = (int32_t)vxsi_take_count(body);
    const uint8_t kind = (uint8_t)vxsi_take_field(body, 1);
    dig.material = kind >> 1, dig.is_blocky = kind & 1;
    body->failed |= kind == 1;
    return dig;
}

static vxs_status fail_drifted(vxs_error *error) {
    return vxsi_fail(error, VXS_OUT_OF_STEP, "the edits are those of another planet, or of one with other edits");
}

/// After a failure the caller takes back what was added.
static vxs_status take_digs(vxs_planet *planet, const vxsi_envelope *envelope, vxsi_source *body, vxs_error *error) {
    const uint64_t since = vxsi_take_count(body), hash = vxsi_take_field(body, sizeof hash);
    const uint64_t count = vxsi_take_count(body);
    if (body->failed || count > body->left / DIG_BYTES_LEAST || since + count > VXS_PLANET_EDITS_MAX)
        return vxsi_wire_fail(envelope, error);
    if (since > planet->digs.count)
        return vxsi_fail(error, VXS_OUT_OF_STEP, "the edits follow revision %" PRIu64 ", but the planet is at %zu",
                         since, planet->digs.count);
    if (hash != vxsi_planet_hash_at(planet, (size_t)since))
        return fail_drifted(error);
    uint32_t last[3] = {0};
    for (size_t number = (size_t)since; number < since + count; number++) {
        const vxsi_dig dig = take_dig(body, last);
        if (body->failed || vxsi_dig_check(planet->terrain, &dig, NULL) != VXS_OK)
            return vxsi_wire_fail(envelope, error);
        if (number == planet->digs.count && !vxsi_planet_add(planet, dig))
            return vxsi_fail_plainly(error, VXS_NO_MEMORY);
        if (vxsi_dig_hash(vxsi_planet_hash_at(planet, number), &dig) != planet->digs.items[number].hash)
            return fail_drifted(error);
    }
    return body->left ? vxsi_wire_fail(envelope, error) : VXS_OK;
}

vxs_status vxs_planet_save_edits(const vxs_planet *planet, uint64_t since, vxs_writer *write, void *user,
                                 vxs_error *error) {
    if (since > planet->digs.count)
        return vxsi_fail(error, VXS_INVALID, "the planet is at revision %zu, not yet at %" PRIu64, planet->digs.count,
                         since);
    vxsi_sink sink = {.allocator = &planet->terrain->allocator};
    vxsi_wire_begin(&sink, &delta_envelope);
    put_digs(&sink, planet, (size_t)since);
    return vxsi_wire_send(&sink, &delta_envelope, write, user, error);
}

vxs_status vxs_planet_apply(vxs_planet *planet, const void *delta, size_t size, vxs_error *error) {
    const size_t revision = planet->digs.count;
    vxsi_source body;
    vxs_status status = vxsi_wire_open(&delta_envelope, delta, size, &body, error);
    if (status == VXS_OK)
        status = take_digs(planet, &delta_envelope, &body, error);
    if (status != VXS_OK)
        vxsi_planet_take_back(planet, revision);
    return status;
}

vxs_status vxs_planet_save(const vxs_planet *planet, vxs_writer *write, void *user, vxs_error *error) {
    vxsi_sink sink = {.allocator = &planet->terrain->allocator};
    vxsi_wire_begin(&sink, &file_envelope);
    vxsi_put_planet_def(&sink, &planet->terrain->def);
    put_digs(&sink, planet, 0);
    return vxsi_wire_send(&sink, &file_envelope, write, user, error);
}

vxs_status vxs_planet_load(const void *bytes, size_t size, const vxs_allocator *allocator, vxs_planet **planet,
                           vxs_error *error) {
    *planet = NULL;
    vxsi_source body;
    vxs_status status = vxsi_wire_open(&file_envelope, bytes, size, &body, error);
    if (status != VXS_OK)
        return status;
    vxs_planet_def def;
    vxsi_take_planet_def(&body, &def);
    if (body.failed && def.generator <= VXS_GENERATOR)
        return vxsi_wire_fail(&file_envelope, error);
    status = vxs_planet_create(&def, allocator, planet, error);
    if (status == VXS_OK)
        status = take_digs(*planet, &file_envelope, &body, error);
    if (status == VXS_OK)
        return VXS_OK;
    vxs_planet_destroy(*planet);
    *planet = NULL;
    return status == VXS_INVALID || status == VXS_OUT_OF_STEP ? vxsi_wire_fail(&file_envelope, error) : status;
}
