// The structs of solar.h as tables, which drive both the reading and the writing of their JSON.
#ifndef VXSI_SOLAR_FIELDS_H
#define VXSI_SOLAR_FIELDS_H

#include "voxspan/host.h"

enum { VXSI_SOLAR_VERSION = 1 };

typedef enum vxsi_field_kind {
    VXSI_FIELD_NUMBER,    ///< A double.
    VXSI_FIELD_WHOLE,     ///< A uint32_t, as are the next four.
    VXSI_FIELD_SWITCH,    ///< Written as true or false,
    VXSI_FIELD_CHOICE,    ///< by its name,
    VXSI_FIELD_MATERIAL,  ///< by its ground's name,
    VXSI_FIELD_MATERIALS, ///< and as a list of those, one for each bit.
    VXSI_FIELD_SEED,      ///< A uint64_t, as text, since many readers of JSON keep only 53 bits of a number.
    VXSI_FIELD_COLOUR,    ///< Three bytes, as "#rrggbb".
    VXSI_FIELD_TEXT,
    VXSI_FIELD_RECORD,
    VXSI_FIELD_LIST, ///< Of records. The first field of each says what it is.
} vxsi_field_kind;

/// A record is an array of these that ends with a NULL key.
typedef struct vxsi_field {
    const char *key; ///< As in C, so that the library's messages name keys.
    vxsi_field_kind kind;
    size_t offset, size;
    const char *(*name_of)(uint32_t choice);
    const struct vxsi_field *fields;
    size_t count_offset, item_size;
    const void *plain_item; ///< For an item that the generator has nothing like.
} vxsi_field;

extern const vxsi_field vxsi_system_fields[], vxsi_orbit_fields[], vxsi_planet_fields[];

/// Whether the library takes a value. The message starts with the field, if one is at fault.
vxs_status vxsi_system_check(const vxs_system *system, vxs_error *error);
vxs_status vxsi_planet_def_check(const vxs_planet_def *def, vxs_error *error);

#endif
