#include "terrain/sites.h"
#include "terrain/terrain.h"

#include <math.h>

/// Columns take their ground from nodes that are up to this much further out.
enum { MARGIN = 6 };

/// On a steep slope, the height nearest to `wanted` at which all of a pad is within the shell, or else most of it.
static float fit_floor(const vxsi_terrain *terrain, const vxsi_locales *middle, float wanted) {
    const vxsi_reals cosines = {1, 0.707F, 0, -0.707F, -1, -0.707F, 0, 0.707F};
    const vxsi_reals sines = {0, 0.707F, 1, 0.707F, 0, -0.707F, -1, -0.707F};
    const vxsi_reals is_polar = vxsi_reals_all(fabsf(middle->up.y[0]) > 0.8F);
    const vxsi_arrows east = vxsi_arrows_cross(middle->up, (vxsi_arrows){is_polar, 1 - is_polar, {0}});
    const vxsi_arrows out =
        vxsi_arrows_add(vxsi_arrows_times(east, cosines), vxsi_arrows_cross(middle->up, east), sines);
    const vxsi_spots at = vxsi_spots_move(middle->at, out, (VXSI_PAD_RADIUS + 1) / vxsi_arrows_length(east));
    const vxsi_locales rim = vxsi_locales_make(at, terrain->globe.radius);
    vxsi_lie lie;
    vxsi_broad_find(&terrain->broad, &rim, &lie);
    float least = -INFINITY, most = INFINITY;
    for (int lane = 0; lane < VXSI_LANES; lane++) {
        least = fmaxf(least, lie.ground.height.value[lane] - (VXSI_BASE_MOST - 2));
        most = fminf(most, lie.ground.height.value[lane] + (VXSI_BASE_MOST - 2));
    }
    return least < most ? fminf(fmaxf(wanted, least), most) : (least + most) / 2;
}

void vxsi_pads_add(vxsi_pads *pads, const vxsi_terrain *terrain, vxs_point site) {
    vxsi_pad pad;
    vxsi_globe_spot(&terrain->globe, site, &pad.spot[0], &pad.spot[1], &pad.spot[2]);
    for (int32_t index = 0; index < pads->count; index++)
        if (memcmp(pads->items[index].spot, pad.spot, sizeof pad.spot) == 0)
            return;
    if (pads->count == VXSI_PADS_MOST)
        return;
    const vxsi_locales places = vxsi_locales_make(vxsi_spots_all(pad.spot), terrain->globe.radius);
    vxsi_nodes nodes;
    vxsi_nodes_find(terrain, 0, NULL, &places, &nodes);
    pad.floor = fit_floor(terrain, &places, nodes.fields[VXSI_FIELD_ELEVATION][0] + nodes.fields[VXSI_FIELD_BASE][0]);
    pad.mesa_edge = nodes.fields[VXSI_FIELD_MESA_EDGE][0] > 10 ? VXSI_MESA_FAR : -VXSI_MESA_FAR;
    pad.mesa_rise = nodes.fields[VXSI_FIELD_MESA_RISE][0];
    pads->items[pads->count++] = pad;
}

static void level_out(const vxsi_pad *pad, const vxsi_locales *places, vxsi_nodes *nodes) {
    const vxsi_reals distance = vxsi_arrows_length(vxsi_pad_way(pad, places->at));
    const vxsi_reals share = vxsi_ease(distance, VXSI_PAD_REACH, VXSI_PAD_RADIUS + MARGIN);
    vxsi_reals *fields = nodes->fields;
    fields[VXSI_FIELD_BASE] = vxsi_reals_mix(fields[VXSI_FIELD_BASE], pad->floor - fields[VXSI_FIELD_ELEVATION], share);
    const struct {
        vxsi_field field;
        float value;
    } settings[] = {
        {VXSI_FIELD_BUMPS, 0},
        {VXSI_FIELD_CRAGS, 0},
        {VXSI_FIELD_MESA_EDGE, pad->mesa_edge},
        {VXSI_FIELD_MESA_RISE, pad->mesa_rise},
        {VXSI_FIELD_DUNE_HEIGHT, 0},
        {VXSI_FIELD_TUNNEL_RADIUS, VXSI_TUNNEL_NONE},
        {VXSI_FIELD_DEEP_RADIUS, VXSI_TUNNEL_NONE},
    };
    for (size_t index = 0; index < sizeof settings / sizeof *settings; index++) {
        vxsi_reals *field = &fields[settings[index].field];
        *field = vxsi_reals_mix(*field, vxsi_reals_all(settings[index].value), share);
    }
    fields[VXSI_FIELD_MESA_FLANK] *= vxsi_ease(distance, VXSI_PAD_REACH, VXSI_PAD_REACH + 16);
}

void vxsi_pads_settle(const vxsi_pads *pads, const vxsi_terrain *terrain, const vxsi_locales *places,
                      vxsi_reals fields[VXSI_FIELDS]) {
    for (int32_t index = 0; index < pads->count; index++) {
        const vxsi_reals distance = vxsi_arrows_length(vxsi_pad_way(&pads->items[index], places->at));
        const vxsi_reals share = vxsi_ramp(distance, VXSI_PAD_RADIUS + MARGIN, VXSI_PAD_RADIUS + 1);
        if (!vxsi_any_above(share, 0))
            continue;
        vxsi_lie lie;
        vxsi_broad_find(&terrain->broad, places, &lie);
        fields[VXSI_FIELD_BASE] += share * (fields[VXSI_FIELD_ELEVATION] - lie.ground.height.value);
    }
}

void vxsi_nodes_find(const vxsi_terrain *terrain, uint32_t level, const vxsi_pads *pads, const vxsi_locales *places,
                     vxsi_nodes *nodes) {
    vxsi_lie lie;
    vxsi_broad_find(&terrain->broad, places, &lie);
    vxsi_forms_find(&terrain->forms, level, places, &lie, nodes);
    for (int32_t index = 0; pads && index < pads->count; index++)
        level_out(&pads->items[index], places, nodes);
}
