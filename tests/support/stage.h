// Small scenes, put together piece by piece, and the columns of the worlds baked from them.
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "support/shapes.h"
#include "voxspan/voxspan.h"

enum { STAGE_ITEMS = 24, STAGE_SPANS = 32 };
enum { EARTH, LAVA, STONE };
typedef enum stage_part { PART_GROUND, PART_AIR_WALL, PART_WATER, PART_BEDROCK, STAGE_PARTS } stage_part;

/// The counts are those of `scene`. The bedrock is ground that is solid below.
typedef struct stage {
    vxs_scene scene;
    vxs_bake_options options;
    shapes parts[STAGE_PARTS];
    vxs_material materials[SHAPES_MATERIALS];
    vxs_mesh meshes[STAGE_PARTS];
    vxs_heightmap heightmaps[2];
    vxs_zone_def zones[STAGE_ITEMS];
    vxs_hand_edit edits[STAGE_ITEMS];
    vxs_link links[STAGE_ITEMS];
    vxs_landmark landmarks[STAGE_ITEMS];
} stage;

/// Empty, with cells of 0.5 m in regions of 32.
stage stage_create(void);
void stage_release(stage *self);

void stage_spawn(stage *self, double x, double y, double z);
void stage_point(stage *self, const char *name, double x, double y, double z);
vxs_hand_edit *stage_edit(stage *self, vxs_hand_op op, vxs_point min, vxs_point max);

/// It points into the stage.
const vxs_scene *stage_scene(stage *self);

/// These fail the test with the reason.
vxs_world *stage_bake(stage *self);
vxs_bake_report stage_run(stage *self, vxs_baker *baker);

/// How many notes are of a kind. `first`, which may be NULL, gets the first.
uint32_t count_notes(const vxs_bake_report *report, vxs_note_kind kind, vxs_note *first);

typedef struct column {
    vxs_span spans[STAGE_SPANS];
    uint32_t count;
} column;

column column_at(vxs_query *query, double x, double z);

/// The layer at a point; 0 for air.
uint32_t layer_in(const column *spans, double y);

/// Spans are written as "-1..0 earth, 0..2 water earth, 2..5 air_wall stone".
#define assert_column(world, x, z, want) check_column(world, x, z, want, __FILE__, __LINE__)
void check_column(const vxs_world *world, double x, double z, const char *want, const char *file, int line);

#endif
