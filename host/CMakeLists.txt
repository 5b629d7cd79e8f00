find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
add_library(voxspan-host STATIC ${sources})
add_library(voxspan::host ALIAS voxspan-host)
target_include_directories(voxspan-host PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(voxspan-host PUBLIC voxspan PRIVATE Threads::Threads)

find_library(ASSIMP_LIBRARY assimp REQUIRED)
find_library(JANSSON_LIBRARY jansson REQUIRED)
find_library(MESHOPTIMIZER_LIBRARY meshoptimizer REQUIRED)
find_path(ASSIMP_INCLUDE assimp/cimport.h REQUIRED)
find_path(JANSSON_INCLUDE jansson.h REQUIRED)
find_path(MESHOPTIMIZER_INCLUDE meshoptimizer.h REQUIRED)
find_path(STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb REQUIRED)
find_path(XXHASH_INCLUDE xxhash.h REQUIRED)
target_include_directories(voxspan-host SYSTEM PRIVATE ${ASSIMP_INCLUDE} ${JANSSON_INCLUDE} ${MESHOPTIMIZER_INCLUDE}
                                                       ${STB_INCLUDE} ${XXHASH_INCLUDE})
target_link_libraries(voxspan-host PRIVATE ${ASSIMP_LIBRARY} ${JANSSON_LIBRARY} ${MESHOPTIMIZER_LIBRARY})

find_package(PkgConfig REQUIRED)
pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET GLOBAL fontconfig freetype2 fribidi harfbuzz raqm)
target_link_libraries(voxspan-host PRIVATE PkgConfig::TEXT)

voxspan_add_shared(voxspan-host PUBLIC voxspan-shared PRIVATE m Threads::Threads ${ASSIMP_LIBRARY} ${JANSSON_LIBRARY}
                   ${MESHOPTIMIZER_LIBRARY} PkgConfig::TEXT)

# The reader checks files against the very schemas that editors get. What one takes from the scene's is copied into it.
file(READ scene_file/scene.schema.json scene_schema)
foreach(kind scene catalog)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scene_file/${kind}.schema.json)
  file(READ scene_file/${kind}.schema.json schema)
  while(schema MATCHES [[{"\$ref": "scene\.schema\.json#/([a-z_/$]+)"}]])
    set(reference "${CMAKE_MATCH_0}")
    string(REPLACE "/" ";" keys ${CMAKE_MATCH_1})
    string(JSON taken GET "${scene_schema}" ${keys})
    string(REGEX REPLACE "[ \t]*\n[ \t]*" " " taken "${taken}")
    string(REPLACE "${reference}" "${taken}" schema "${schema}")
  endwhile()
  string(HEX "${schema}" schema)
  string(REGEX REPLACE "(..)" "0x\\1," schema ${schema})
  file(GENERATE OUTPUT ${kind}_schema.inc CONTENT "${schema}0\n")
endforeach()

# The system's calls beyond ISO C are used in system/ alone.
file(GLOB system_sources system/*.c)
set_source_files_properties(${system_sources} PROPERTIES COMPILE_DEFINITIONS "_GNU_SOURCE;_FILE_OFFSET_BITS=64")
