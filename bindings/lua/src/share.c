// The process's one list of named things, by which Lua states on any threads share what never changes.
#include "binding.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct vxl_share {
    atomic_size_t holds;
    const vxl_kind *kind;
    void *pointer;
    uint32_t frame;
} vxl_share;

typedef struct entry {
    struct entry *next;
    vxl_share *share;
    char name[];
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static entry *entries;

vxl_share *vxl_share_hold(vxl_handle *handle) {
    if (!handle->share) {
        handle->share = malloc(sizeof *handle->share);
        if (!handle->share)
            return NULL;
        *handle->share = (vxl_share){1, handle->kind, handle->pointer, handle->frame};
    }
    atomic_fetch_add(&handle->share->holds, 1);
    return handle->share;
}

void vxl_share_release(vxl_share *share) {
    if (!share || atomic_fetch_sub(&share->holds, 1) > 1)
        return;
    share->kind->destroy(share->pointer);
    free(share);
}

void vxl_push_twin(lua_State *L, vxl_handle *handle) {
    vxl_handle *twin = vxl_new(L, handle->kind, handle->frame);
    twin->share = vxl_share_hold(handle);
    if (!twin->share)
        vxl_fail(L, VXS_NO_MEMORY, NULL);
    twin->pointer = handle->pointer;
}

static entry **find(const char *name) {
    entry **link = &entries;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static vxl_handle *pin_constant(lua_State *L, int index) {
    const vxl_kind *const kinds[] = {&vxl_world, &vxl_graph, &vxl_profile, &vxl_prefab, &vxl_catalog, &vxl_blueprint};
    for (size_t kind = 0; kind < sizeof kinds / sizeof *kinds; kind++)
        if (vxl_test(L, index, kinds[kind]))
            return vxl_pin(L, index, kinds[kind]);
    luaL_typeerror(L, index, "world, graph, profile, prefab, catalog or blueprint");
    return NULL;
}

static entry *make_entry(const char *name, vxl_handle *handle) {
    const size_t size = strlen(name) + 1;
    entry *made = malloc(sizeof *made + size);
    if (!made || !(made->share = vxl_share_hold(handle))) {
        free(made);
        return NULL;
    }
    memcpy(made->name, name, size);
    return made;
}

static int publish(lua_State *L) {
    const char *name = vxl_check_text(L, 1);
    vxl_handle *handle = lua_isnil(L, 2) ? NULL : pin_constant(L, 2);
    entry *added = handle ? make_entry(name, handle) : NULL;
    if (handle && !added)
        return vxl_fail(L, VXS_NO_MEMORY, NULL);
    pthread_mutex_lock(&lock);
    entry **link = find(name), *old = *link;
    if (old)
        *link = old->next;
    if (added) {
        added->next = entries;
        entries = added;
    }
    pthread_mutex_unlock(&lock);
    if (old)
        vxl_share_release(old->share);
    free(old);
    return 0;
}

static int acquire(lua_State *L) {
    const char *name = vxl_check_text(L, 1);
    // Made first, as it could raise. It has the hold until the real handle is there.
    vxl_handle *holder = vxl_new(L, &vxl_sink, 0);
    pthread_mutex_lock(&lock);
    const entry *found = *find(name);
    if (found) {
        holder->share = found->share;
        atomic_fetch_add(&holder->share->holds, 1);
    }
    pthread_mutex_unlock(&lock);
    if (!found) {
        luaL_pushfail(L);
        lua_pushfstring(L, "nothing is published as '%s'", name);
        return 2;
    }
    vxl_handle *handle = vxl_new(L, holder->share->kind, holder->share->frame);
    handle->share = holder->share;
    handle->pointer = holder->share->pointer;
    holder->share = NULL;
    return 1;
}

const vxl_call vxl_share_calls[] = {{"publish", publish, false}, {"acquire", acquire, false}, {0}};
