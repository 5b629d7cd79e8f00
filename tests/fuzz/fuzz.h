// What the fuzz targets share. Each takes any bytes, makes their checksums right, loads them, and uses what loads.
#ifndef FUZZ_H
#define FUZZ_H

#include "voxspan/host.h"
#include "voxspan/voxspan.h"
#include "world/bytes.h"

#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct target {
    const char *name;
    void (*sow)(void);
    /// True if the input loaded, as every seed must.
    bool (*run)(vxsi_source input);
} target;

extern const target world_target, volume_target, vox_target, gltf_target, deltas_target, scene_target, catalog_target,
    requests_target, others_target;

// main.c

/// Takes over the bytes as a seed.
void sow(vxsi_sink *seed);

/// In all text here, ' stands for ".
void sow_text(const char *text);

// common.c

/// For every call that takes one.
extern vxs_error failure;

_Noreturn void fail(const char *what, const char *file, int line);
#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __FILE__, __LINE__))
#define REQUIRE(call) CHECK((call) == VXS_OK)

/// Whether a call succeeded. If not, it must have left its status and a message in `failure`.
bool succeeds(vxs_status status);

/// An input is a row of parts with this between them, so that one can grow with no size to keep right.
#define BREAK "\n\f\f\n"
vxsi_source next_part(vxsi_source *input);

/// Whether it can go into JSON, as every name must.
bool is_text(const char *name);

bool starts_with(vxsi_source bytes, const char *start);
vxsi_source source_of(const vxsi_sink *sink);

/// A sink on the heap. `append` is its `vxs_writer`.
vxsi_sink new_sink(void);
bool append(void *sink, const void *bytes, size_t size);
void put_text(vxsi_sink *sink, const char *text);
void drop(vxsi_sink *sink);

/// Leaves no room behind the bytes, so that the sanitizer sees a read past their end.
const uint8_t *fit(vxsi_sink *sink);

/// A copy that ends in the checksum of the message, and fits.
vxsi_sink seal(vxsi_source message);

/// Checks that both hold the same bytes, and drops them.
void check_same(vxsi_sink *first, vxsi_sink *second);

/// A few bytes may rightly ask for a bake of square kilometres. This runtime runs out of memory or cancels instead,
/// at the same point in every run. Each input starts with a full ration, and checks that must succeed lift it.
extern const vxs_runtime rationed;
void renew_ration(void);
void lift_ration(void);

// folder.c

/// Makes the temporary folder, which goes at exit.
void make_folder(void);

/// While this is on, the library opens nothing outside that folder, and relative paths start in it.
void confine(bool is_on);

/// The whole path of a file in the folder. It lasts until the next call.
const char *path_of(const char *name);
void write_file(const char *name, vxsi_source bytes);
void write_text(const char *name, const char *text);
void put_file(vxsi_sink *sink, const char *name);

// stage.c

/// Writes the files that scenes and catalogs name, and makes the world and the catalog.
void set_stage(void);
extern const char stage_scene[], stage_pieces[];
extern vxs_world *stage_world;
extern vxs_catalog *stage_catalog;

/// A few voxels of three materials, and if it `is_rich` also densities and far, uniform blocks.
vxs_volume *make_volume(bool is_rich);

// use.c

/// Asks for columns, floors, rays and moves in a box, and returns a hash of the answers.
uint64_t probe(vxs_query *query, vxs_point min, vxs_point max);
uint64_t probe_world(const vxs_world *world);

/// Probes a world, and checks that its file loads as the same.
void use_world(const vxs_world *world);

// planets.c and cache.c: parts of other targets.

bool run_planet(vxsi_source input);
void sow_planets(void);
bool run_planet_text(vxsi_source input);
void sow_planet_texts(void);
bool run_cache(vxsi_source input);
void sow_cache(void);

#endif
