add_executable(example-path path.c)
target_link_libraries(example-path PRIVATE voxspan-host)

add_executable(example-triangles triangles.c)
target_link_libraries(example-triangles PRIVATE voxspan)

add_executable(example-planet planet.c)
target_link_libraries(example-planet PRIVATE voxspan m)

add_executable(example-town town/land.c town/obj.c town/town.c)
target_link_libraries(example-town PRIVATE m)

add_executable(example-server server.c)
target_compile_definitions(example-server PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(example-server PRIVATE voxspan-host)

add_executable(example-kit kit/furniture.c kit/glb.c kit/kit.c kit/model.c kit/storeys.c kit/walls.c)
target_link_libraries(example-kit PRIVATE m)

# The kit as a game would ship it: a catalog among its meshes.
if(NOT CMAKE_CROSSCOMPILING)
  set(kit ${PROJECT_BINARY_DIR}/kit)
  add_custom_command(
    OUTPUT ${kit}/catalog.json
    COMMAND ${CMAKE_COMMAND} -E make_directory ${kit}
    COMMAND example-kit ${kit}
    COMMAND voxspan-cli fracture ${kit}/wall.glb -o ${kit}/wall_shards.glb --strength 0.5 --inner plaster
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/kit/catalog.json ${kit}
    DEPENDS example-kit voxspan-cli kit/catalog.json
    VERBATIM)
  add_custom_target(example-catalog ALL DEPENDS ${kit}/catalog.json)

  # For packages. The demo makes its own copy, which its user changes.
  set(town ${CMAKE_CURRENT_BINARY_DIR}/town.obj)
  add_custom_command(OUTPUT ${town} COMMAND example-town > ${town}.part
                     COMMAND ${CMAKE_COMMAND} -E rename ${town}.part ${town} DEPENDS example-town VERBATIM)
  add_custom_target(example-town-mesh ALL DEPENDS ${town})
endif()
