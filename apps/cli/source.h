// What `bake` and `explain` share: the options that say how a scene or a mesh is read, and reading it.
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "cli/session.h"

enum { FLAG_RULES_MAX = 1024 };

typedef struct flag_rule {
    const char *name; ///< Its first `length` bytes.
    size_t length;
    uint32_t flags;
} flag_rule;

/// All zero changes nothing.
typedef struct source_options {
    vxs_bake_options bake;
    bool has_frame;
    flag_rule rules[FLAG_RULES_MAX];
    size_t rule_count;
} source_options;

typedef struct source {
    vxs_scene scene;
    vxs_scene_file *file;
    vxs_material *materials;
} source;

void source_add_options(source_options *self, syntax *options);

/// It reports its own failure. Close the source even then.
bool source_open(session *run, const source_options *options, const char *path, source *opened);
void source_close(source *self);

/// Reports a bake's failure, and returns false.
bool source_fail(session *run, const char *path, const vxs_error *error);

#endif
