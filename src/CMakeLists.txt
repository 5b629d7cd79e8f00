# Wide vectors pass only between inlined functions, which have no calling convention to warn of.
add_compile_options(-Wno-psabi)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
voxspan_add_library(voxspan voxspan ${sources})
target_include_directories(voxspan PRIVATE .)
if(NOT MSVC)
  voxspan_link_system(voxspan m)
endif()

if(VOXSPAN_ZSTD)
  target_include_directories(voxspan SYSTEM PRIVATE ${VOXSPAN_ZSTD_INCLUDE})
  voxspan_link_system(voxspan ${VOXSPAN_ZSTD_LIBRARY})
  target_compile_definitions(voxspan PRIVATE VXSI_HAVE_ZSTD)
endif()

if(WIN32)
  include(${PROJECT_SOURCE_DIR}/cmake/windows.cmake)
endif()

# Its loops work on small arrays that belong in registers. Checks of their scope would double the time of planet tests.
if(VOXSPAN_SANITIZE MATCHES address)
  set_source_files_properties(terrain/wave.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize-address-use-after-scope")
endif()
