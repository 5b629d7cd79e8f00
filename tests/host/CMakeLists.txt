add_library(host-test-support STATIC EXCLUDE_FROM_ALL scratch.c glb.c rubble.c)
target_include_directories(host-test-support PUBLIC ${PROJECT_SOURCE_DIR}/host)
target_include_directories(host-test-support SYSTEM PUBLIC ${JANSSON_INCLUDE} ${MESHOPTIMIZER_INCLUDE} ${STB_INCLUDE})
target_compile_definitions(host-test-support PUBLIC _GNU_SOURCE)
target_link_libraries(host-test-support PUBLIC voxspan-host test-support ${JANSSON_LIBRARY} ${MESHOPTIMIZER_LIBRARY})

voxspan_add_tests(${CMAKE_CURRENT_SOURCE_DIR} host-test-support)
target_compile_definitions(host_solar_test PRIVATE SOLAR_HEADER="${PROJECT_SOURCE_DIR}/include/voxspan/solar.h")
target_compile_definitions(host_sizes_test PRIVATE HEADER_FOLDER="${PROJECT_SOURCE_DIR}/include/voxspan")
target_link_libraries(host_generate_test PRIVATE PkgConfig::TEXT)

# Without the importers' libraries, this links only while opening a world needs none of the importers.
voxspan_add_test(host_link_check link_check.c)
add_dependencies(host_link_check voxspan-host)
target_link_libraries(host_link_check PRIVATE $<TARGET_FILE:voxspan-host> voxspan)
