# Makes the static library NAME from the other arguments. With VOXSPAN_SHARED, NAME-shared is made of the same objects,
# in the folder lib. Users know the two as voxspan::ALIAS and voxspan::ALIAS-shared.
function(voxspan_add_library name alias)
  set(headers $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  add_library(${name} STATIC ${ARGN})
  add_library(voxspan::${alias} ALIAS ${name})
  set_target_properties(${name} PROPERTIES EXPORT_NAME ${alias})
  target_include_directories(${name} PUBLIC ${headers})
  if(VOXSPAN_SHARED OR BUILD_SHARED_LIBS)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Else one public call could not be inlined into another.
    target_compile_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
  endif()
  if(NOT VOXSPAN_SHARED)
    return()
  endif()

  add_library(${name}-shared SHARED $<TARGET_OBJECTS:${name}>)
  add_library(voxspan::${alias}-shared ALIAS ${name}-shared)
  target_include_directories(${name}-shared PUBLIC ${headers})
  # SOVERSION changes only if a program that was linked earlier would no longer work.
  set_target_properties(${name}-shared PROPERTIES EXPORT_NAME ${alias}-shared OUTPUT_NAME ${name}
                                                  VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(NOT CMAKE_LIBRARY_OUTPUT_DIRECTORY)
    set_target_properties(${name}-shared PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  endif()
  if(MSVC) # There a static library and a DLL's import library have one suffix.
    set_target_properties(${name}-shared PROPERTIES ARCHIVE_OUTPUT_NAME ${name}-shared)
  endif()
endfunction()

# Links both forms of NAME with libraries of the system. Their paths are this machine's, so what is installed has only
# their names, from the property VOXSPAN_NEEDS.
function(voxspan_link_system name)
  foreach(library IN LISTS ARGN)
    target_link_libraries(${name} PRIVATE $<BUILD_INTERFACE:${library}>)
    if(VOXSPAN_SHARED)
      target_link_libraries(${name}-shared PRIVATE ${library})
    endif()
    get_filename_component(stem ${library} NAME_WE)
    string(REGEX REPLACE "^lib" "" stem ${stem})
    set_property(TARGET ${name} APPEND PROPERTY VOXSPAN_NEEDS ${stem})
  endforeach()
endfunction()
