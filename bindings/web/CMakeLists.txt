# The core as a WebAssembly reactor. build.js runs this, once it has written src/generated.
cmake_minimum_required(VERSION 3.20)
project(voxspan-web LANGUAGES C)

add_subdirectory(../.. core)
target_compile_definitions(voxspan PRIVATE VXSI_IMPORT_ZSTD)

set(exports ${PROJECT_SOURCE_DIR}/src/generated/exports.txt)
add_executable(voxspan-web glue.c src/generated/layouts.c)
target_compile_options(voxspan-web PRIVATE -Wall -Wextra -Werror)
target_link_libraries(voxspan-web PRIVATE voxspan)
target_link_options(voxspan-web PRIVATE -mexec-model=reactor -Wl,--strip-all -Wl,@${exports})
set_target_properties(voxspan-web PROPERTIES C_STANDARD 17 OUTPUT_NAME voxspan SUFFIX .wasm LINK_DEPENDS ${exports})
