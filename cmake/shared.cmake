# Makes NAME-shared in the folder lib, from the objects of the static library NAME, which are so compiled once.
# It links with the other arguments.
function(voxspan_add_shared name)
  if(NOT VOXSPAN_SHARED)
    return()
  endif()
  set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Else one public call could not be inlined into another.
  target_compile_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}>)
  target_include_directories(${name}-shared PUBLIC ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(${name}-shared ${ARGN})
  set_target_properties(${name}-shared PROPERTIES OUTPUT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION 0
                                                  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()
