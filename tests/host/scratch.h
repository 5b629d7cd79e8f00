// A folder for a test's files, and assertions on the models read from them.
#ifndef TEST_SCRATCH_H
#define TEST_SCRATCH_H

#include "support/check.h"
#include "voxspan/host.h"

/// For cmocka_run_group_tests: they make a new folder the current one, and remove it.
int scratch_enter(void **state);
int scratch_leave(void **state);

/// These return `name`.
const char *save_bytes(const char *name, const void *bytes, size_t size);
const char *save_text(const char *name, const char *text);
__attribute__((format(printf, 2, 3))) const char *save_printed(const char *name, const char *format, ...);

/// With " for each '.
const char *save_json(const char *name, const char *text);

/// From malloc, with a zero after the last byte.
char *load_bytes(const char *name, size_t *size);

/// Opens a model, or fails the test with the reason.
vxs_mesh_file *open_model(const char *name);

typedef struct triangle {
    double corners[3][3];
} triangle;

/// The model's triangles as a bake sees them: placed, and wound back where a transform mirrors. From malloc.
triangle *list_triangles(const vxs_mesh_file *model, size_t *count);

/// Asserts that a file holds just these triangles of nine numbers each, in this order, each from any of its corners.
#define assert_triangles(name, ...)                                                                                    \
    check_triangles(name, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double) / 9,   \
                    __FILE__, __LINE__)
void check_triangles(const char *name, const double *want, size_t count, const char *file, int line);

/// Asserts that a file is refused with `status`, in a message that holds its name and `words`.
#define assert_refused(name, status, words) check_refused(name, status, words, __FILE__, __LINE__)
void check_refused(const char *name, vxs_status status, const char *words, const char *file, int line);

/// Asserts that a sound file, cut short at each multiple of `step`, is refused or gives the same triangles.
void assert_cuts_are_noticed(const char *name, size_t step);

/// Changes a few bytes of a sound file, again and again. Each result must be refused by name, or be safe to read.
void assert_damage_is_survived(const char *name, int rounds);

const char *material_name(const vxs_mesh_file *model, uint32_t mesh, uint32_t triangle_index);

/// The names of a mesh's node and its ancestors, as "town/house/door". It lasts until the next call.
const char *node_path(const vxs_mesh_file *model, uint32_t mesh);

#endif
