cmake_minimum_required(VERSION 3.20)
project(voxspan VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17) # For the benchmarks' peers alone.
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

option(VOXSPAN_HOST "Build libvoxspan-host, the voxspan program and the examples" ON)
option(VOXSPAN_SHARED "Build shared libraries beside the static ones" OFF)
option(VOXSPAN_ZSTD "Compress world files with zstd" ON)
option(VOXSPAN_TESTS "Build the tests" OFF)
option(VOXSPAN_BENCH "Build the benchmarks, which need Recast and Embree" OFF)
option(VOXSPAN_WERROR "Treat warnings as errors" OFF)
set(VOXSPAN_PAGE "" CACHE STRING "The folder of the studio's page, to embed in the program: build-web/studio")
set(VOXSPAN_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

# Fused multiply-adds would give other results on other processors.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                    $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes> $<$<BOOL:${VOXSPAN_WERROR}>:-Werror>)
if(VOXSPAN_SANITIZE)
  add_compile_options(-fsanitize=${VOXSPAN_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # The sanitizers' own code makes gcc raise this warning falsely. Builds without them keep it.
  add_compile_options($<$<C_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  add_link_options(-fsanitize=${VOXSPAN_SANITIZE})
endif()

# The core compiles xxHash inline. A copy of its header lets a cross build reach it without the rest of its folder.
find_file(XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include /opt/homebrew/include
          NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${XXHASH_HEADER} external/xxhash.h COPYONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/external)

include(cmake/shared.cmake)
add_subdirectory(src)
if(VOXSPAN_HOST)
  include(cmake/page.cmake)
  add_subdirectory(host)
  add_subdirectory(apps)
  add_subdirectory(examples)
endif()
if(VOXSPAN_BENCH)
  add_subdirectory(bench)
endif()
if(VOXSPAN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
