file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fuzz-targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(fuzz-targets PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fuzz-targets PRIVATE _GNU_SOURCE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz-targets PUBLIC voxspan-host voxspan-requests)
if(NOT VOXSPAN_SANITIZE MATCHES fuzzer-no-link)
  return() # The linters still learn how these are compiled.
endif()

# Kernels that are inlined by force, and twice, take most of a sanitized build's time. The depth of the stack would
# make runs differ.
foreach(target voxspan voxspan-host voxspan-requests)
  target_compile_definitions(${target} PRIVATE VXSI_NO_AVX2 always_inline=unused)
  target_compile_options(${target} PRIVATE -fno-sanitize-coverage=stack-depth)
endforeach()
target_compile_options(fuzz-targets PRIVATE -fno-sanitize=fuzzer-no-link)

# Tracing comparisons helps to guess what a reader expects, and only slows the rest.
file(GLOB kernels ${PROJECT_SOURCE_DIR}/src/*/*.c)
list(FILTER kernels EXCLUDE REGEX "(file|load|save|annex|vox_|wire|delta|record|blueprint|cache|check)[a-z_]*\\.c$")
set_property(SOURCE ${kernels} TARGET_DIRECTORY voxspan PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

# What the targets hardly run is not worth optimising.
file(GLOB idle ${PROJECT_SOURCE_DIR}/src/*/*.c ${PROJECT_SOURCE_DIR}/host/*.c ${PROJECT_SOURCE_DIR}/host/*/*.c)
list(FILTER idle INCLUDE REGEX
     "/(actor|fauna|inspect|life|mesh|scenery|tract|export|fracture|generate)/[a-z_]*\\.c$|/picture\\.c$")
set_property(SOURCE ${idle} TARGET_DIRECTORY voxspan voxspan-host PROPERTY COMPILE_OPTIONS -O0
             -fno-sanitize=fuzzer-no-link)
set_property(SOURCE ${PROJECT_SOURCE_DIR}/host/import/dye.c ${PROJECT_SOURCE_DIR}/host/scene_file/heightmap.c
             TARGET_DIRECTORY voxspan-host PROPERTY COMPILE_OPTIONS -O0) # Most of these is stb's.

add_executable(voxspan-fuzz EXCLUDE_FROM_ALL)
target_link_libraries(voxspan-fuzz PRIVATE fuzz-targets)
target_link_options(voxspan-fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=open64,--wrap=stat64,--wrap=vxsi_batch_end
                    LINKER:--wrap=aiImportFileFromMemoryWithProperties)

foreach(name world volume vox gltf deltas scene catalog requests others)
  add_test(NAME ${VOXSPAN_TEST_PREFIX}${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:voxspan-fuzz> ${name} short)
endforeach()
