// Meshes to break, and a reader of broken ones that shares nothing with the writer.
#ifndef TEST_RUBBLE_H
#define TEST_RUBBLE_H

#include "fracture/vector.h"
#include "host/scratch.h"
#include "voxspan/host.h"

#include <jansson.h>
#include <stdio.h>

/// Adds a box to an OBJ file, as a node named after its material, with a set of vertices for each face.
void print_box(FILE *file, const char *material, vec low, vec high, quat rotation, bool inside_out);

/// Writes "piece.obj" with one box of stone.
void save_box(vec low, vec high);

/// Breaks `input` into "broken.glb", or fails the test.
vxs_fracture_info break_file(const char *input, vxs_fracture_options options);

typedef struct face {
    vec corners[3];
    const char *material;
} face;

typedef struct shard {
    face *faces, *posed; ///< The second are as `rubble_pose` last left them.
    size_t face_count, key_count;
    double *times, *translations, *rotations;
    double radius;
} shard;

typedef struct rubble {
    json_t *root;
    shard *shards;
    size_t count;
    size_t animation_bytes; ///< Of the data, and of the JSON that describes it.
} rubble;

/// Reads "broken.glb", and asserts glTF's rules for what is in it.
rubble rubble_read(void);
void rubble_free(rubble *self);

/// Plays the animation, and returns the box round all shards.
bounds rubble_pose(rubble *self, double time);

double shard_volume(const shard *self);

/// How often its posed surface winds round a point.
int shard_winding(const shard *self, vec point);

#endif
