find_library(CMOCKA_LIBRARY cmocka REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test-support STATIC ${support})
target_include_directories(test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-support PUBLIC voxspan ${CMOCKA_LIBRARY})

# Each FOLDER/NAME_test.c is one program.
function(voxspan_add_tests folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*_test.c)
  foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${name} PRIVATE test-support ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

voxspan_add_tests(core)
