#ifndef VXL_MODULE_H
#define VXL_MODULE_H

#include "voxspan/base.h"

#include <lua.h>

/// What `require "voxspan"` calls, and the module's only export.
VXS_API int luaopen_voxspan(lua_State *L);

#endif
