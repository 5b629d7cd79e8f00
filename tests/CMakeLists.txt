set(VOXSPAN_TEST_FILTER "." CACHE STRING "Build only the tests whose names match this regular expression")
set(VOXSPAN_TEST_PREFIX "" CACHE STRING "Put before each test's name, to tell builds apart")

# Makes the program `name` a test, if the filter takes it.
function(voxspan_add_test name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(name MATCHES "${VOXSPAN_TEST_FILTER}")
    add_test(NAME ${VOXSPAN_TEST_PREFIX}${name} COMMAND ${name})
  else()
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

add_library(test-workload STATIC digest/workload.c digest/replay.c digest/muster.c digest/errands.c
            digest/raising.c digest/carving.c digest/growing.c digest/planets.c digest/roaming.c)
target_include_directories(test-workload PUBLIC .)
target_link_libraries(test-workload PUBLIC voxspan)
voxspan_add_test(digest_test digest/digest_test.c)
target_link_libraries(digest_test PRIVATE test-workload)
voxspan_add_test(digest_tour_test digest/tour_test.c)
target_link_libraries(digest_tour_test PRIVATE voxspan)
if(WIN32 AND TARGET voxspan-shared)
  voxspan_add_test(digest_dll_test digest/tour_test.c)
  target_link_libraries(digest_dll_test PRIVATE voxspan-shared)
  # Windows looks for a DLL beside the program.
  set_target_properties(digest_dll_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME ${VOXSPAN_TEST_PREFIX}dll_exports COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/promises/check_dll.sh
           ${CMAKE_OBJDUMP} $<TARGET_FILE:voxspan-shared> $<TARGET_FILE:voxspan>)
endif()
if(CMAKE_CROSSCOMPILING)
  return() # The others need cmocka.
endif()

find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC EXCLUDE_FROM_ALL ${support})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC voxspan ${CMOCKA_LIBRARY})

# Each FOLDER/NAME_test.c is one program.
function(voxspan_add_tests folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.c)
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    voxspan_add_test(${name} ${file})
    target_link_libraries(${name} PRIVATE test-support ${ARGN})
  endforeach()
endfunction()

voxspan_add_tests(core)

file(GLOB limits CONFIGURE_DEPENDS limits/*.c)
voxspan_add_test(limits_test ${limits})
target_link_libraries(limits_test PRIVATE test-support)

if(VOXSPAN_HOST)
  add_subdirectory(host)
  add_subdirectory(fuzz)

  find_package(Threads REQUIRED)
  voxspan_add_tests(threads test-workload voxspan-host Threads::Threads)

  add_library(test-program STATIC EXCLUDE_FROM_ALL cli/program.c cli/converse.c)
  target_compile_definitions(test-program PUBLIC PROGRAM_FOLDER="${PROJECT_BINARY_DIR}")
  target_link_libraries(test-program PUBLIC host-test-support voxspan-requests)
  voxspan_add_tests(cli test-program)
  target_compile_definitions(test-program PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  file(GLOB renderer CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/render*.c)
  target_sources(render_test PRIVATE ${renderer})
  file(GLOB vista CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/apps/cli/vista/*.c)
  target_sources(vista_test PRIVATE ${vista})

  find_package(OpenSSL REQUIRED)
  find_package(SQLite3 REQUIRED)
  add_library(test-guest STATIC EXCLUDE_FROM_ALL server/guest.c server/script.c server/served.c)
  target_link_libraries(test-guest PUBLIC test-program voxspan-client SQLite::SQLite3)
  add_dependencies(test-guest voxspan-cli)
  voxspan_add_tests(server test-guest OpenSSL::SSL)
  add_dependencies(server_load_test voxspan-load)

  voxspan_add_tests(promises test-guest test-workload)
  target_sources(kept_files_test PRIVATE promises/samples_write.c promises/samples_describe.c)

  add_library(test-tab STATIC EXCLUDE_FROM_ALL studio/tab.c)
  target_link_libraries(test-tab PUBLIC test-guest OpenSSL::Crypto)
  voxspan_add_tests(studio test-tab)

  # The program with a page that is known, and with none, whatever VOXSPAN_PAGE is.
  set(page_paged "${CMAKE_CURRENT_BINARY_DIR}/a page")
  file(WRITE "${page_paged}/index.html" "<p>front</p>")
  file(WRITE "${page_paged}/core.wasm" "module")
  foreach(kind paged bare)
    add_executable(voxspan-${kind} EXCLUDE_FROM_ALL)
    target_link_libraries(voxspan-${kind} PRIVATE voxspan-commands)
    voxspan_embed_page(voxspan-${kind} "${page_${kind}}")
    add_dependencies(studio_entry_test voxspan-${kind})
  endforeach()
endif()
