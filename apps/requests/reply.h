// The library's values as JSON. A call that makes something returns NULL when memory has run out.
#ifndef REQUESTS_REPLY_H
#define REQUESTS_REPLY_H

#include "voxspan/flight.h"
#include "voxspan/path.h"
#include "voxspan/scene.h"

#include <jansson.h>

const char *reply_layer_name(uint32_t layer);

/// Of one `vxs_building_rule`. NULL past the last.
const char *reply_rule_name(uint32_t rule);

/// The `vxs_building_rule` of a name, which may be NULL. 0 if there is none.
uint32_t reply_find_rule(const char *name);

/// The `vxs_medium` of a name. False if there is none.
bool reply_find_medium(const char *name, uint32_t *medium);

/// An id is one number, which stays within the 53 bits that every reader of JSON keeps.
enum { REPLY_SLOT_BITS = 20 };

json_t *reply_id(vxs_object object);
json_t *reply_point(vxs_point point);
json_t *reply_points(const vxs_point *points, uint32_t count);
const char *reply_leg_name(uint32_t kind);

/// For VXS_OK, VXS_PARTIAL, VXS_UNREACHABLE and VXS_NO_FLOOR.
json_t *reply_path(vxs_status status, const vxs_path *path);

/// For VXS_OK and VXS_UNREACHABLE.
json_t *reply_flight(vxs_status status, const vxs_flight *flight);

/// Of a `vxs_note_kind`, and of a `vxs_origin_kind`.
const char *reply_note_name(uint32_t kind);
const char *reply_origin_name(uint32_t kind);

/// What the scene calls that mesh, heightmap or edit.
const char *reply_origin_label(const vxs_scene *scene, const vxs_origin *origin);
json_t *reply_origins(const vxs_scene *scene, const vxs_origin *origins, uint32_t count);

/// Appends `item` to `array`, and takes both. Returns the array, or NULL if either is NULL.
json_t *reply_append(json_t *array, json_t *item);

/// An object that is not empty as one line, with `tag` added unless it is NULL. The caller passes it to free().
char *reply_format(const json_t *reply, const json_t *tag);

#endif
