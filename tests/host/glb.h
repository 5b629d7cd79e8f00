// Small glTF files for tests. Their JSON is written with single quotes.
#ifndef TEST_GLB_H
#define TEST_GLB_H

#include "scratch.h"

/// The triangle of the plain file. It faces up.
#define PLAIN_TRIANGLE 0, 0, 0, 0, 0, 2, 1, 0, 0
#define PLAIN_ACCESSOR "{'bufferView': 0, 'componentType': 5126, 'type': 'VEC3', 'count': 3}"
#define PLAIN_VIEW "{'buffer': 0, 'byteLength': 36}"

/// Saves a file with one scene, node, mesh, accessor and view, whose top-level keys are replaced by `changes`, or
/// removed where those are null. Its buffer is the 36 bytes of the plain triangle, then `data`. Returns its name.
const char *save_glb(const char *changes, const void *data, size_t size);

/// The same as JSON text, without a buffer unless `changes` has one.
const char *save_gltf(const char *name, const char *changes);

#endif
