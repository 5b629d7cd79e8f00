// Reading a system's or a description's file. Each call returns false once it has reported why.
#ifndef VXSI_SOLAR_READER_H
#define VXSI_SOLAR_READER_H

#include "scene_file/reader.h"
#include "solar_file/fields.h"

enum { VXSI_SOLAR_BYTES_MAX = 1 << 20 };

typedef struct vxsi_solar_reader {
    vxsi_scene_reader file; ///< Its place is the path of the key that is being read.
    const char *text;
    json_t *root;
    const vxs_planet_def *def;   ///< As it is read so far,
    const vxs_planet_def *usual; ///< and as the generator has it. A system has neither.
} vxsi_solar_reader;

/// Reports a fault at the reader's place, with its line.
__attribute__((format(printf, 3, 4))) bool vxsi_solar_fail(vxsi_solar_reader *reader, vxs_status status,
                                                           const char *format, ...);

/// Reads those keys that `object` has, over what `record` holds. `object` may be NULL.
bool vxsi_solar_read_record(vxsi_solar_reader *reader, const vxsi_field *fields, json_t *object, void *record);

/// Likewise reads just one of them.
bool vxsi_solar_read_key(vxsi_solar_reader *reader, const vxsi_field *fields, const char *key, json_t *object,
                         void *record);

/// The orbit that the generator would give to a planet of that seed and style. Another's, if it knows no such style.
vxs_orbit vxsi_orbit_imagine(uint32_t generator, uint64_t seed, uint32_t style);

/// The line, in sound JSON, of the value at a path such as "orbits[2].radius", or else of the nearest value round it.
/// 0 if not even its first key is there.
uint32_t vxsi_json_find_line(const char *text, const char *path);

/// Whether an object's text, which may be broken further on, has that text for that key.
bool vxsi_json_says(const char *text, const char *key, const char *value);

#endif
