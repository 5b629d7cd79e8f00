// Runs one test script with the module linked in, so that the sanitizers see all of it. It adds two globals.
#include "module.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct run {
    lua_Integer left; ///< Allocations that may succeed. Negative: all.
    int number;       ///< The script's argument.
    bool passed;
} run;

static void *run_script(void *argument);

static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    run *self = user;
    if (!size) {
        free(block);
        return NULL;
    }
    if (self->left >= 0 && (!block || size > old_size)) {
        if (!self->left)
            return NULL;
        self->left--;
    }
    return realloc(block, size);
}

/// limit_allocations(count, function, ...) is a pcall in which Lua runs out of memory after so many.
static int limit_allocations(lua_State *L) {
    void *user;
    lua_getallocf(L, &user);
    run *self = user;
    self->left = luaL_checkinteger(L, 1);
    const int status = lua_pcall(L, lua_gettop(L) - 2, 0, 0);
    self->left = -1;
    lua_pushboolean(L, status == LUA_OK);
    return 1;
}

/// Runs the script again on four threads at once, each with a state of its own, and says whether all passed.
static int run_threads(lua_State *L) {
    enum { COUNT = 4 };
    pthread_t threads[COUNT];
    run runs[COUNT];
    bool passed = true;
    for (int index = 0; index < COUNT; index++) {
        runs[index] = (run){-1, index + 1, false};
        if (pthread_create(&threads[index], NULL, run_script, &runs[index]))
            abort();
    }
    for (int index = 0; index < COUNT; index++) {
        pthread_join(threads[index], NULL);
        passed &= runs[index].passed;
    }
    lua_pushboolean(L, passed);
    return 1;
}

static void *run_script(void *argument) {
    run *self = argument;
    lua_State *L = lua_newstate(allocate, self);
    luaL_openlibs(L);
    luaL_requiref(L, "voxspan", luaopen_voxspan, false);
    lua_register(L, "run_threads", run_threads);
    lua_register(L, "limit_allocations", limit_allocations);
    lua_getglobal(L, "package");
    lua_pushstring(L, FOLDER "/?.lua");
    lua_setfield(L, -2, "path");
    self->passed = luaL_loadfile(L, FOLDER "/" SCRIPT ".lua") == LUA_OK;
    if (self->passed) {
        lua_pushinteger(L, self->number);
        self->passed = lua_pcall(L, 1, 0, 0) == LUA_OK;
    }
    if (!self->passed)
        puts(lua_tostring(L, -1));
    lua_close(L);
    return NULL;
}

int main(void) {
    run first = {-1, 0, false};
    run_script(&first);
    return !first.passed;
}
