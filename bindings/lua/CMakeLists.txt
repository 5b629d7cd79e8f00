find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua54 lua-5.4 lua REQUIRED DOC "The folder of Lua 5.4's lua.h")
find_package(Threads REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(voxspan-lua-objects OBJECT EXCLUDE_FROM_ALL ${sources})
set_target_properties(voxspan-lua-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(voxspan-lua-objects SYSTEM PUBLIC ${LUA_INCLUDE_DIR})
target_link_libraries(voxspan-lua-objects PUBLIC voxspan Threads::Threads)

# lua/voxspan.so has the core inside, and takes Lua from the program that loads it.
if(VOXSPAN_LUA)
  set_target_properties(voxspan PROPERTIES POSITION_INDEPENDENT_CODE ON)
  add_library(voxspan-lua MODULE)
  target_link_libraries(voxspan-lua PRIVATE voxspan-lua-objects)
  set_target_properties(voxspan-lua PROPERTIES PREFIX "" OUTPUT_NAME voxspan
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lua)
  # What is published must outlast the Lua state that loaded the module.
  target_link_options(voxspan-lua PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete,--exclude-libs,ALL>"
                      "$<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>")
endif()

if(VOXSPAN_TESTS)
  find_library(LUA_LIBRARY NAMES lua5.4 lua54 lua REQUIRED)
  foreach(script tour calls misuse threads paths characters digging building streams land)
    voxspan_add_test(lua_${script}_test tests/host.c)
    target_compile_definitions(lua_${script}_test PRIVATE FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/tests" SCRIPT="${script}")
    target_include_directories(lua_${script}_test PRIVATE src)
    target_link_libraries(lua_${script}_test PRIVATE voxspan-lua-objects ${LUA_LIBRARY})
  endforeach()
endif()
