#include "values.h"

#define FIELD(owner, member, ...)                                                                                      \
    { #member, offsetof(owner, member), sizeof(((owner *)0)->member), .type = __VA_ARGS__ }
#define CHOICES(name, is_sum, ...)                                                                                     \
    const vxl_choices vxl_##name##_choices = {#name, is_sum, (const vxl_choice[]){__VA_ARGS__, {0}}};
#define LAYOUT(name, ...) const vxl_field *const vxl_##name##_layout = (const vxl_field[]){__VA_ARGS__, {0}};
#include "layouts.inc"
#undef CHOICES
#undef LAYOUT

#define CHOICES(name, ...) &vxl_##name##_choices,
#define LAYOUT(...)
static const vxl_choices *const enums[] = {
#include "layouts.inc" // NOLINT(readability-duplicate-include)
    NULL};

void vxl_add_sums(lua_State *L) {
    for (const vxl_choices *const *choices = enums; *choices; choices++) {
        if (!(*choices)->is_sum)
            continue;
        lua_newtable(L);
        for (const vxl_choice *member = (*choices)->members; member->name; member++) {
            lua_pushinteger(L, member->value);
            lua_setfield(L, -2, member->name);
        }
        lua_setfield(L, -2, (*choices)->name);
    }
}
