add_executable(example-path path.c)
target_link_libraries(example-path PRIVATE voxspan-host)

add_executable(example-triangles triangles.c)
target_link_libraries(example-triangles PRIVATE voxspan)

add_executable(example-town town/land.c town/obj.c town/town.c)
target_link_libraries(example-town PRIVATE m)

add_executable(example-server server.c)
target_compile_definitions(example-server PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(example-server PRIVATE voxspan-host)
