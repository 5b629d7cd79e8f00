// What the manual's fragments of C leave to the game. Where pages use one name for different things, PAGE_NAME chooses.
#ifndef DOCS_CONTEXT_H
#define DOCS_CONTEXT_H

#include <math.h>
#include <stdio.h>
#include <voxspan/host.h>

extern vxs_error error;
extern vxs_status status;
extern uint32_t count, next;
extern vxs_point from, to, goal, spawn, target, chaser, eye, reach, feet, here, there, spot, wish;
extern vxs_point camera, facing, velocity;
extern void *game, *renderer;

// Worlds and instances.
extern const vxs_geometry *geometry;
extern vxs_world *world;
extern vxs_query *query;
extern vxs_stream *stream;
extern vxs_instance *instance;
extern vxs_object id;
enum { RED_TEAM = 2, GREEN, RED };
void debug_draw_box(void *to_renderer, vxs_point min, vxs_point max, int colour);

// Characters and paths.
extern vxs_agent agent;
extern vxs_abilities abilities;
extern vxs_profile *profile;
extern vxs_character character;
extern vxs_input input;
extern vxs_tick tick;
extern vxs_graph *graph;
extern vxs_search *search;
extern vxs_path path;
extern vxs_flow *flow;
extern vxs_flier *flier;
extern vxs_flight flight;
extern vxs_crowd *crowd;
extern vxs_actor actor;
extern const vxs_crowd_event *events;
void follow(const vxs_point *points, uint32_t point_count);
void play_link(const char *name, vxs_point end);
void wait_for_the_next_tick(void);

// Building.
extern vxs_catalog *catalog;
extern vxs_builder *builder;
extern vxs_outcome outcome;
extern double yaw;
void draw_ghost(vxs_point at, double ghost_yaw, bool fits, const char *refusal);

// Volumes.
extern vxs_volume *volume, *before, *scene;
extern vxs_brush brush;
extern vxs_vox_info info;
extern vxs_mesher *mesher;
extern vxs_coord region;
extern uint32_t side, level;
extern int32_t step;
extern uint8_t slab_materials[];
extern int8_t slab_densities[];
extern vxs_border borders[VXS_BORDERS];
vxs_time_left frame_has_time;
void add_mesh(void *to_game, const vxs_chunk *chunk);
void remove_mesh(void *from_game, vxs_coord origin, uint32_t of_level);

// Planets.
typedef struct queue {
    vxs_scenery_task *first;
} queue;
extern vxs_system system;
extern vxs_planet_def def;
extern vxs_planet *planet;
extern vxs_generator *generator;
extern vxs_scenery *scenery;
extern vxs_scenery_task *task;
extern vxs_land *land;
extern vxs_fauna *fauna;
extern const vxs_tract *tract;
extern queue waiting, done;
extern uint32_t buttons;
extern double now, seconds;
bool has_room(const queue *tasks);
void push(queue *tasks, vxs_scenery_task *last);
vxs_scenery_task *pop(queue *tasks);
void apply(const vxs_tract_change *change);
void upload(uint32_t model, const vxs_model_vertex *vertices, uint32_t vertex_count);
void draw(const vxs_prop *prop, vxs_prop_look look);
double distance_to(const vxs_prop *prop);
void show_that_it_waits(void);

#if defined(PAGE_building)
extern uint64_t player;
#elif defined(PAGE_land)
extern vxs_traveller player;
#else
extern vxs_point player;
#endif

#if defined(PAGE_flight)
extern vxs_flight_options options;
#elif defined(PAGE_streaming)
extern vxs_stream_options options;
#else
extern vxs_path_options options;
#endif

#endif
