file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(voxspan STATIC ${sources})
add_library(voxspan::voxspan ALIAS voxspan)
target_include_directories(voxspan PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_link_libraries(voxspan PUBLIC m)
# Wide vectors pass only between inlined functions, which have no calling convention to warn of.
target_compile_options(voxspan PRIVATE -Wno-psabi)

if(VOXSPAN_ZSTD)
  find_library(ZSTD_LIBRARY zstd REQUIRED)
  target_link_libraries(voxspan PRIVATE ${ZSTD_LIBRARY})
  target_compile_definitions(voxspan PRIVATE VXSI_HAVE_ZSTD)
endif()

voxspan_add_shared(voxspan PRIVATE m ${ZSTD_LIBRARY})

# Its loops work on small arrays that belong in registers. Checks of their scope would double the time of planet tests.
if(VOXSPAN_SANITIZE MATCHES address)
  set_source_files_properties(terrain/wave.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize-address-use-after-scope")
endif()
