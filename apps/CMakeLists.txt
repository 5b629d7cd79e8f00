file(GLOB requests CONFIGURE_DEPENDS requests/*.c)
add_library(voxspan-requests STATIC ${requests})
target_include_directories(voxspan-requests PUBLIC .)
target_include_directories(voxspan-requests SYSTEM PUBLIC ${JANSSON_INCLUDE})
target_link_libraries(voxspan-requests PUBLIC voxspan ${JANSSON_LIBRARY})

file(GLOB service CONFIGURE_DEPENDS service/*.c)
add_library(voxspan-service STATIC ${service})
target_include_directories(voxspan-service SYSTEM PUBLIC ${WEBSOCKETS_INCLUDE})
target_link_libraries(voxspan-service PUBLIC voxspan-requests ${WEBSOCKETS_LIBRARY} OpenSSL::SSL Threads::Threads)

file(GLOB server CONFIGURE_DEPENDS server/*.c)
add_library(voxspan-server STATIC ${server})
target_link_libraries(voxspan-server PUBLIC voxspan-service SQLite::SQLite3)
# Tests hold the database's lock to stall the writer, and under a sanitizer their edits can outlast the usual wait.
if(VOXSPAN_SANITIZE)
  set_source_files_properties(server/store.c PROPERTIES COMPILE_DEFINITIONS BUSY_SECONDS=600)
endif()

file(GLOB studio CONFIGURE_DEPENDS studio/*.c)
add_library(voxspan-studio STATIC ${studio})
target_link_libraries(voxspan-studio PUBLIC voxspan-server voxspan-host)

foreach(target voxspan-service voxspan-server voxspan-studio)
  target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
endforeach()

# The program is these and a page.
file(GLOB cli CONFIGURE_DEPENDS cli/*.c cli/vista/*.c)
add_library(voxspan-commands OBJECT ${cli})
target_compile_definitions(voxspan-commands PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(voxspan-commands PUBLIC voxspan-studio)

add_executable(voxspan-cli)
set_target_properties(voxspan-cli PROPERTIES OUTPUT_NAME voxspan)
target_link_libraries(voxspan-cli PRIVATE voxspan-commands)
voxspan_embed_page(voxspan-cli "${VOXSPAN_PAGE}")

# The load run, whose client the server's tests share.
add_library(voxspan-client STATIC EXCLUDE_FROM_ALL load/websocket.c load/replica.c)
target_include_directories(voxspan-client PUBLIC .)
target_compile_definitions(voxspan-client PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(voxspan-client PUBLIC voxspan OpenSSL::Crypto)

add_executable(voxspan-load EXCLUDE_FROM_ALL load/bots.c load/main.c load/town.c)
target_compile_definitions(voxspan-load PRIVATE _XOPEN_SOURCE=700 PROGRAM_FOLDER="${PROJECT_BINARY_DIR}"
                                                SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(voxspan-load PRIVATE voxspan-client voxspan-requests voxspan-host m)
add_dependencies(voxspan-load voxspan-cli example-catalog)
