/// Handles, and the two kinds of call.
///
/// Any allocation in Lua may run a finaliser, which may close or use any handle. So a hot call allocates nothing
/// between taking a handle and its last use of it. Any other call is guarded: it pins its handles, and finalisers are
/// refused them until it ends.
#ifndef VXL_BINDING_H
#define VXL_BINDING_H

#include "values.h"

typedef struct vxl_call {
    const char *name;
    lua_CFunction function;
    bool is_hot;
} vxl_call;

typedef struct vxl_kind {
    const char *name;
    size_t size;             ///< Of its handle, which starts with a `vxl_handle`.
    void (*destroy)(void *); ///< May be NULL.
    const vxl_call *methods; ///< Both lists go up to a call without a name.
    const vxl_call *makers;
    bool is_constant; ///< It never changes, so Lua states may share it.
} vxl_kind;

#define VXL_DESTROYER(name)                                                                                            \
    static void destroy_##name(void *pointer) {                                                                        \
        vxs_##name##_destroy(pointer);                                                                                 \
    }

extern const vxl_kind vxl_world, vxl_query, vxl_prefab, vxl_instance, vxl_profile, vxl_character, vxl_tracker,
    vxl_neighbours, vxl_crowd, vxl_graph, vxl_search, vxl_planner, vxl_flier, vxl_catalog, vxl_builder, vxl_volume,
    vxl_planet, vxl_path, vxl_flow, vxl_blueprint, vxl_stream, vxl_land, vxl_traveller, vxl_fauna, vxl_sink;

typedef struct vxl_buffer {
    char *bytes;
    size_t size, capacity;
} vxl_buffer;

/// A guarded call in progress.
typedef struct vxl_guard {
    uint64_t serial;
    struct vxl_guard *outer;
    bool has_delta; ///< Its last two results are a listener and what that is to hear.
} vxl_guard;

/// One for each Lua state.
typedef struct vxl_guards {
    vxl_guard *inner;
    uint64_t serial;
} vxl_guards;

/// A handle's user values: what it needs, and one more.
enum { VXL_NEEDS = 3, VXL_KEPT };

typedef struct vxl_handle {
    void *pointer; ///< NULL once it is closed.
    const vxl_kind *kind;
    vxl_guards *guards;
    uint64_t pin; ///< The serial of the latest guarded call that took it.
    struct vxl_handle *needs[VXL_NEEDS];
    struct vxl_share *share; ///< Not NULL: this frees `pointer`.
    vxl_buffer buffer;
    uint32_t frame;
} vxl_handle;

// guard.c

vxl_guards *vxl_get_guards(lua_State *L);

/// Adds calls to the table on top.
void vxl_add_calls(lua_State *L, const vxl_call *calls);

/// Keeps the value at `index` until the guarded call ends.
void vxl_anchor(lua_State *L, int index);

/// Zeroed memory that lasts as long.
void *vxl_scratch(lua_State *L, size_t count, size_t size);

/// Pushes what keeps those alive, for a handle to keep them longer.
void vxl_push_anchors(lua_State *L);

/// Raises for a mistake or a lack of memory. Else pushes nil, the message and the status's name, and returns 3.
int vxl_fail(lua_State *L, vxs_status status, const char *message);

/// For a call that has only success to tell.
int vxl_finish(lua_State *L, vxs_status status, const vxs_error *error);

// handle.c

void vxl_register(lua_State *L, const vxl_kind *kind);

/// Pushes a closed handle.
void *vxl_new(lua_State *L, const vxl_kind *kind, uint32_t frame);

/// Points a new handle at zeroed memory of C's, which its kind's `destroy` frees.
void *vxl_allocate(lua_State *L, vxl_handle *handle, size_t size);

/// Opens the handle on top, and returns as a call that makes it does.
int vxl_open(lua_State *L, void *pointer, vxs_status status, const vxs_error *error);

/// NULL unless it is of that kind. It may be closed.
void *vxl_test(lua_State *L, int index, const vxl_kind *kind);

/// The handle, for a hot call. It and all that it needs are open.
void *vxl_use(lua_State *L, int index, const vxl_kind *kind);

/// The same for a guarded call.
void *vxl_pin(lua_State *L, int index, const vxl_kind *kind);

/// Pushes that key of the table at `index`, and pins it. Returns its C object, or NULL if the table lacks it.
void *vxl_get_handle(lua_State *L, int index, const char *key, const vxl_kind *kind);

/// As `vxl_use`, for a call that replaces what the handle needs.
void *vxl_use_alone(lua_State *L, int index, const vxl_kind *kind);

/// The handle at `index` needs that at `need` from now on. 0: none.
void vxl_need(lua_State *L, int index, int slot, int need);

bool vxl_reserve(vxl_buffer *buffer, size_t size);
vxs_writer vxl_append; ///< To a `vxl_buffer`.

// For texts that are kept in a buffer. Either takes NULL.

size_t vxl_measure_text(const char *text);

/// Moves `room` past the copy.
const char *vxl_copy_text(const char *text, char **room);

/// Pushes a handle that frees its buffer.
vxl_buffer *vxl_new_sink(lua_State *L);

/// Returns as a call that saves does.
int vxl_push_sink(lua_State *L, vxl_buffer *sink, vxs_status status, const vxs_error *error);

// share.c

extern const vxl_call vxl_share_calls[];

/// Keeps an open handle's object alive until a release, even if the handle is closed. NULL if there is no memory.
struct vxl_share *vxl_share_hold(vxl_handle *handle);

/// NULL is ignored.
void vxl_share_release(struct vxl_share *share);

/// Pushes another handle to a pinned one's object, which stays open if that one is closed.
void vxl_push_twin(lua_State *L, vxl_handle *handle);

// world.c

/// Ends a guarded call with a handle that holds a world of one that it has pinned.
int vxl_push_world(lua_State *L, const vxs_world *world);

// instance.c

/// The kind of the world or instance at `index`.
const vxl_kind *vxl_source_kind(lua_State *L, int index);

/// A source's world.
const vxs_world *vxl_get_world(const vxl_handle *source);

/// Ends a guarded call that may have edited the instance at `index`, and has so many results on top.
int vxl_announce(lua_State *L, int index, int results);

// search.c

/// The second point of a hot call that searches, which cannot read options after it.
vxs_point vxl_check_goal(lua_State *L);

/// Returns as a call that finds a path does.
int vxl_push_answer(lua_State *L, vxs_status status, const vxs_path *path);

/// Its kind, and a link's name. Returns how many that is.
int vxl_push_leg(lua_State *L, vxs_leg leg);

/// Before a call that searches with it: it forgets its last answer. Returns its options.
const vxs_path_options *vxl_ready_search(vxl_handle *searcher);

/// After one that finds a path: the search has that as its answer. Returns as `vxl_push_answer` does.
int vxl_push_found(lua_State *L, vxl_handle *searcher, vxs_status status, const vxs_path *path);

/// Gives an instance the search's graph, or raises.
void vxl_add_graph(lua_State *L, const vxl_handle *searcher, vxs_instance *instance);

/// After a builder has used the search: it reads what it did before, and has no answer.
void vxl_restore_search(vxl_handle *searcher);

// path.c

typedef struct vxl_kept_path {
    vxl_handle handle; ///< It points at `path`, whose points, legs and names are in its buffer.
    vxs_path path;
    uint32_t next; ///< As in `vxs_character_steer`.
} vxl_kept_path;

/// Ends a guarded call with a copy of a path, or nil if it has no points. If `names` is not NULL, it has those of the
/// links in a row, and the legs' own are not read.
int vxl_push_copy(lua_State *L, uint32_t frame, const vxs_path *path, const char *names);

/// For a hot call that reads the path at `index` in that frame.
vxl_kept_path *vxl_use_path(lua_State *L, int index, uint32_t frame);

// planet.c

/// What a planet's handle points at.
typedef struct vxl_globe {
    vxs_planet *planet;
    vxs_generator *generator;
} vxl_globe;

// land.c

vxs_land *vxl_get_land(const vxl_handle *handle);

// query.c

/// For a call of the query's that did not return VXS_OK.
int vxl_query_fail(lua_State *L, const vxl_handle *asker, vxs_status status);

/// Returns as a call that casts a ray does.
int vxl_push_hit(lua_State *L, const vxs_hit *hit);

/// A move or a step. It may be made again, and must then start from the same state.
typedef vxs_status vxl_walk(void *work);

/// Makes it, and logs its crossings if the query does so.
vxs_status vxl_make_walk(vxl_handle *asker, vxl_walk *walk, void *work);

vxs_agent vxl_read_agent(lua_State *L, int index, uint32_t frame);

#endif
