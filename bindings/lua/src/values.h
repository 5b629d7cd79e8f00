/// Between Lua's values and C's. Tables are read raw. A wrong value raises an error that names it.
#ifndef VXL_VALUES_H
#define VXL_VALUES_H

#include "voxspan/voxspan.h"

#include <lauxlib.h>
#include <lua.h>

typedef struct vxl_choice {
    const char *name;
    uint32_t value;
} vxl_choice;

typedef struct vxl_choices {
    const char *name;
    bool is_sum;
    const vxl_choice *members; ///< Up to one without a name.
} vxl_choices;

typedef enum vxl_type {
    VXL_REAL,
    VXL_WHOLE,
    VXL_SIGNED,
    VXL_TRUTH,
    VXL_TEXT,
    VXL_POINT,
    VXL_COORD,
    VXL_OBJECT,
    VXL_BODY,
    VXL_STRUCT,
    VXL_LIST,
} vxl_type;

/// One field of a struct. A layout is an array of them, up to one without a name.
typedef struct vxl_field {
    const char *name;
    size_t offset, size;
    vxl_type type, item;
    const vxl_choices *choices;
    const struct vxl_field *const *layout;
    size_t item_size, count_offset;
} vxl_field;

#define CHOICES(name, ...) extern const vxl_choices vxl_##name##_choices;
#define LAYOUT(name, ...) extern const vxl_field *const vxl_##name##_layout;
#include "layouts.inc"
#undef CHOICES
#undef LAYOUT

/// Adds a table for each enum of bits to the table on top.
void vxl_add_sums(lua_State *L);

// These read arguments, and allocate nothing unless they raise.

vxs_point vxl_check_point(lua_State *L, int first);
uint32_t vxl_check_u32(lua_State *L, int index);
uint32_t vxl_opt_u32(lua_State *L, int index);

/// A voxel's three numbers.
vxs_coord vxl_check_coord(lua_State *L, int first);

/// A radius, and a height if it is a cylinder.
vxs_probe vxl_check_probe(lua_State *L, int first);

/// A place in a list of `count`, from 1. Returns it from 0.
uint32_t vxl_check_place(lua_State *L, int index, size_t count);

// An id is one number. An object's is as in the program's requests.

vxs_object vxl_check_object(lua_State *L, int index);
vxs_body_id vxl_check_body(lua_State *L, int index);
void vxl_push_object(lua_State *L, vxs_object id);
void vxl_push_body(lua_State *L, vxs_body_id id);

/// Three numbers. Returns 3.
int vxl_push_point(lua_State *L, vxs_point point);

/// Point, events, impact. Returns 5.
int vxl_push_tick(lua_State *L, const vxs_tick *tick);

/// A name, or a number for a sum.
void vxl_push_choice(lua_State *L, const vxl_choices *choices, uint32_t value);

// The rest belong in guarded calls. What they point at lasts until that call ends.

const char *vxl_check_text(lua_State *L, int index);

/// Sets the fields that the table at `index` has. It may be nil. `others` are more keys that it may have, for the
/// caller to read, with a space after each.
void vxl_read(lua_State *L, int index, const vxl_field *layout, void *into, const char *others);

/// Pushes one of those, and says whether it is there.
bool vxl_get(lua_State *L, int index, const char *key);

/// The length of the list at `index`.
uint32_t vxl_count(lua_State *L, int index, const char *name);

/// The list at `index`, which `list` names and describes.
void *vxl_read_list(lua_State *L, int index, const vxl_field *list, uint32_t *count);
const vxs_point *vxl_read_points(lua_State *L, int index, const char *name, uint32_t *count);

void vxl_push_struct(lua_State *L, const vxl_field *layout, const void *from);
void vxl_push_structs(lua_State *L, const vxl_field *layout, const void *from, size_t size, uint32_t count);

/// The keys "meshes" and "materials" of the table at `index`.
vxs_geometry vxl_read_geometry(lua_State *L, int index);

#endif
