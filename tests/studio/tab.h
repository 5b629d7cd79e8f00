// A browser's tab on the studio under test. It is a guest whose hello is the first file event.
#ifndef TEST_TAB_H
#define TEST_TAB_H

#include "server/guest.h"
#include "studio/studio.h"

#define FLOOR "`meshes`: [{`file`: `floor.obj`}]"

/// Writes "floor.obj", 40 x 1 x 40 m from the origin, and "level.json" of it.
void save_level(void);

/// Starts `voxspan studio` with these arguments, and connects.
guest *open_studio(const char *arguments);

/// These send a draft, in which ` stands for a double quote.
void post_draft(guest *self, const char *op, const char *stamp, int tag, const char *text);
const json_t *try_bake(guest *self, const char *text);
const json_t *try_save(guest *self, const char *stamp, const char *text);

/// Asserts that it succeeds. A NULL `text` bakes the file.
const json_t *bake(guest *self, const char *text);

/// Waits for the next file event. It lasts until the next call.
const json_t *next_file(guest *self);

/// A small file, as it crosses the socket. It lasts until the next call.
const char *base64_of_file(const char *name);

/// The body of /world, /catalog or /mesh.
page fetch(const char *route, const char *hash);

/// Asserts that the reply's world is what `voxspan bake` makes of that file, byte for byte.
void assert_bakes_like(const json_t *reply, const char *path);
void assert_file_is(const char *path, const char *text);

#endif
