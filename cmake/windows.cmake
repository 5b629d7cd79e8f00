# What the core needs on Windows. It comes after the library's targets.

if(MINGW)
  # Messages use C99's formats, which mingw's own printf has. gcc would check them against Microsoft's.
  target_compile_definitions(voxspan PRIVATE __USE_MINGW_ANSI_STDIO=1)
  target_compile_options(voxspan PRIVATE -Wno-format)
  # gcc cannot align the stack to 32 bytes here, yet spills AVX2's vectors as if it had. This needs binutils 2.38.
  target_compile_options(voxspan PRIVATE $<$<C_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
endif()

# A list names the DLL's exports. With VXS_BUILDING_DLL its objects would, and so a game that links the same objects from
# the static library would export them too.
if(TARGET voxspan-shared)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/voxspan/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(exports "EXPORTS\n")
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nVXS_API [^(]+" declarations "${text}")
    foreach(declaration IN LISTS declarations)
      string(REGEX MATCH "[a-z0-9_]+$" name "${declaration}")
      string(APPEND exports "  ${name}\n")
    endforeach()
  endforeach()
  file(CONFIGURE OUTPUT voxspan.def CONTENT "${exports}")
  target_sources(voxspan-shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/voxspan.def)
  # Without "lib", the name is the one that P/Invoke looks for.
  set_target_properties(voxspan-shared PROPERTIES PREFIX "")
  target_link_options(voxspan-shared PRIVATE $<$<BOOL:${MINGW}>:-static-libgcc>)
endif()
