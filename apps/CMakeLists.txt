find_library(JANSSON_LIBRARY jansson REQUIRED)
find_path(JANSSON_INCLUDE jansson.h REQUIRED)

file(GLOB requests CONFIGURE_DEPENDS requests/*.c)
add_library(voxspan-requests STATIC ${requests})
target_include_directories(voxspan-requests PUBLIC .)
target_include_directories(voxspan-requests SYSTEM PUBLIC ${JANSSON_INCLUDE})
target_link_libraries(voxspan-requests PUBLIC voxspan ${JANSSON_LIBRARY})

file(GLOB cli CONFIGURE_DEPENDS cli/*.c)
add_executable(voxspan-cli ${cli})
set_target_properties(voxspan-cli PROPERTIES OUTPUT_NAME voxspan)
target_compile_definitions(voxspan-cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(voxspan-cli PRIVATE voxspan-requests voxspan-host)
