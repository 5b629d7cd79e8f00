# A user's project that links route.c with each installed library that PARTS names.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(voxspan 0.1 REQUIRED)
find_package(voxspan REQUIRED COMPONENTS ${PARTS})

foreach(part IN LISTS PARTS)
  add_executable(${part} ../route.c)
  # With the whole of a static library, a need of any of its files shows.
  target_link_libraries(${part} PRIVATE -Wl,--whole-archive voxspan::${part} -Wl,--no-whole-archive)
  if(part MATCHES host)
    target_compile_definitions(${part} PRIVATE WITH_HOST)
  endif()
endforeach()
