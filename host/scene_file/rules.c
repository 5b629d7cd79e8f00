#include "system/glob.h"
#include "voxspan/host.h"

static bool applies(const vxs_mesh_rule *rule, const char *const *names, uint32_t name_count, double size) {
    bool fits = !rule->match;
    for (uint32_t index = 0; index < name_count && !fits; index++)
        fits = names[index] && vxsi_glob_fits(rule->match, names[index]);
    return fits && (rule->smaller_than == 0 || size < rule->smaller_than);
}

uint32_t vxs_mesh_rules_apply(const vxs_mesh_rule *rules, uint32_t rule_count, const char *const *names,
                              uint32_t name_count, double size, vxs_mesh_rule *outcome) {
    uint32_t applied = 0;
    for (uint32_t index = 0; index < rule_count; index++) {
        const vxs_mesh_rule *rule = &rules[index];
        if (!applies(rule, names, name_count, size))
            continue;
        outcome->material = rule->material ? rule->material : outcome->material;
        outcome->layer = rule->layer ? rule->layer : outcome->layer;
        outcome->skip = (int8_t)(rule->skip ? rule->skip : outcome->skip);
        outcome->solid_below = (int8_t)(rule->solid_below ? rule->solid_below : outcome->solid_below);
        applied++;
    }
    return applied;
}
