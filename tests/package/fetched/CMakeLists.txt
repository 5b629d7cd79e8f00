# A user's project that fetches voxspan from URL, and fails if that changes anything of its own.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
find_package(Git REQUIRED)
FetchContent_Declare(voxspan GIT_REPOSITORY ${URL} GIT_TAG main GIT_SHALLOW ON)

function(list_settings result)
  get_cmake_property(names VARIABLES)
  list(FILTER names EXCLUDE REGEX "^(VOXSPAN_|voxspan_|FETCHCONTENT_|__cmake_|before$)")
  set(settings "")
  foreach(name IN LISTS names)
    string(SHA1 value "${${name}}")
    list(APPEND settings ${name}=${value})
  endforeach()
  set(${result} ${settings} PARENT_SCOPE)
endfunction()

list_settings(before)
FetchContent_MakeAvailable(voxspan)
list_settings(changed)
list(REMOVE_ITEM changed ${before})
list(FILTER changed EXCLUDE REGEX "^(ARGV|result=)")
if(changed AND NOT VOXSPAN_INSTALL) # To install takes GNUInstallDirs.
  message(FATAL_ERROR "voxspan has set ${changed}")
endif()

add_executable(route ../route.c)
target_link_libraries(route PRIVATE voxspan::voxspan)

if(BUILD_SHARED_LIBS)
  add_executable(route-shared ../route.c)
  target_link_libraries(route-shared PRIVATE voxspan::voxspan-shared)
  add_library(plugin ../route.c)
  target_link_libraries(plugin PRIVATE voxspan::voxspan)
endif()

if(TOUR)
  add_executable(tour ${TOUR})
  target_compile_options(tour PRIVATE -fno-fast-math)
  target_link_libraries(tour PRIVATE voxspan::voxspan)
endif()
