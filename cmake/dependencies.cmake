# Finds all that the options call for, and names all that is missing in one message.
set(missing "")
set(missing_packages "")

macro(voxspan_require found what package)
  if(NOT ${found})
    list(APPEND missing "${what}")
    list(APPEND missing_packages ${package})
  endif()
endmacro()

# Sets PREFIX_INCLUDE and PREFIX_LIBRARY.
macro(voxspan_find prefix header library package)
  find_path(${prefix}_INCLUDE ${header})
  find_library(${prefix}_LIBRARY ${library})
  voxspan_require(${prefix}_INCLUDE "${header} (${prefix}_INCLUDE)" ${package})
  voxspan_require(${prefix}_LIBRARY "the library ${library} (${prefix}_LIBRARY)" ${package})
endmacro()

set(ways_round "")

# It is compiled inline, so a cross build may use the build machine's.
find_file(VOXSPAN_XXHASH_HEADER xxhash.h PATHS /usr/include /usr/local/include /opt/homebrew/include
          CMAKE_FIND_ROOT_PATH_BOTH)
voxspan_require(VOXSPAN_XXHASH_HEADER "xxhash.h (VOXSPAN_XXHASH_HEADER)" libxxhash-dev)

if(VOXSPAN_ZSTD)
  voxspan_find(VOXSPAN_ZSTD zstd.h zstd libzstd-dev)
  if(libzstd-dev IN_LIST missing_packages)
    string(APPEND ways_round " -DVOXSPAN_ZSTD=OFF does without zstd, and then opens only uncompressed files.")
  endif()
endif()
set(missing_for_core "${missing}")

if(VOXSPAN_HOST)
  find_package(Threads REQUIRED)
  voxspan_find(ASSIMP assimp/cimport.h assimp libassimp-dev)
  voxspan_find(JANSSON jansson.h jansson libjansson-dev)
  voxspan_find(MESHOPTIMIZER meshoptimizer.h meshoptimizer libmeshoptimizer-dev)
  find_path(STB_INCLUDE stb_image_write.h PATH_SUFFIXES stb)
  voxspan_require(STB_INCLUDE "stb_image_write.h (STB_INCLUDE)" libstb-dev)
  find_package(PkgConfig QUIET)
  voxspan_require(PKG_CONFIG_FOUND pkg-config pkg-config)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(TEXT QUIET IMPORTED_TARGET fontconfig freetype2 fribidi harfbuzz raqm)
  endif()
  voxspan_require(TEXT_FOUND "one of fontconfig, freetype2, fribidi, harfbuzz and raqm, by pkg-config"
                  "libfontconfig-dev;libfreetype-dev;libfribidi-dev;libharfbuzz-dev;libraqm-dev")
endif()

if(VOXSPAN_HOST AND VOXSPAN_PROGRAM)
  voxspan_find(WEBSOCKETS libwebsockets.h websockets libwebsockets-dev)
  find_package(OpenSSL QUIET)
  voxspan_require(OPENSSL_FOUND "OpenSSL (OPENSSL_ROOT_DIR)" libssl-dev)
  find_package(SQLite3 QUIET)
  voxspan_require(SQLite3_FOUND "SQLite (SQLite3_ROOT)" libsqlite3-dev)
endif()

if(missing)
  if(NOT missing STREQUAL missing_for_core)
    string(APPEND ways_round " -DVOXSPAN_HOST=OFF builds the core alone, which needs only xxhash and zstd.")
  endif()
  list(JOIN missing "\n  " missing)
  list(REMOVE_DUPLICATES missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "voxspan cannot find:\n  ${missing}\nOn Debian and Ubuntu:\n  apt-get install ${missing_packages}\n"
                      "Elsewhere, add their folders to CMAKE_PREFIX_PATH or set the variables in brackets.${ways_round}")
endif()

# A copy lets a cross build reach the header without the rest of its folder.
configure_file(${VOXSPAN_XXHASH_HEADER} external/xxhash.h COPYONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/external)
