#include "module.h"

#include "binding.h"

int luaopen_voxspan(lua_State *L) {
    static const vxl_kind *const kinds[] = {
        &vxl_world,      &vxl_query,     &vxl_prefab, &vxl_instance, &vxl_profile, &vxl_character, &vxl_tracker,
        &vxl_neighbours, &vxl_crowd,     &vxl_graph,  &vxl_search,   &vxl_planner, &vxl_flier,     &vxl_catalog,
        &vxl_builder,    &vxl_volume,    &vxl_planet, &vxl_path,     &vxl_flow,    &vxl_blueprint, &vxl_stream,
        &vxl_land,       &vxl_traveller, &vxl_fauna,  &vxl_sink,     NULL};
    luaL_checkversion(L);
    lua_newtable(L);
    for (const vxl_kind *const *kind = kinds; *kind; kind++)
        vxl_register(L, *kind);
    vxl_add_calls(L, vxl_share_calls);
    vxl_add_sums(L);
    lua_pushstring(L, vxs_version_get());
    lua_setfield(L, -2, "version");
    lua_pushinteger(L, VXS_GATE_OPEN);
    lua_setfield(L, -2, "gate_open");
    lua_pushinteger(L, VXS_GATE_SHUT);
    lua_setfield(L, -2, "gate_shut");
    return 1;
}
