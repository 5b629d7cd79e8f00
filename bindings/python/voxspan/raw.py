# Generated from the headers by tools/generate.js.
"""The C API as ctypes has it. Nothing is checked here: the headers are the contract, and a mistake can crash."""
from ctypes import CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_float, c_int32, c_int64, c_int8, c_size_t, c_uint16, c_uint32, c_uint64, c_uint8, c_void_p

from ._library import CORE, HOST, bind, vxs_status

VXS_OK = 0
VXS_PARTIAL = 1
VXS_UNREACHABLE = 2
VXS_NO_FLOOR = 3
VXS_INVALID = 4
VXS_TOO_LARGE = 5
VXS_NO_MEMORY = 6
VXS_CANCELLED = 7
VXS_CORRUPT = 8
VXS_UNSUPPORTED = 9
VXS_IO = 10
VXS_NOT_LOADED = 11
VXS_OUT_OF_STEP = 12
VXS_IN_PROGRESS = 13
VXS_AT_LINK = 14
VXS_REFUSED = 15
VXS_FRAME_GLTF = 0
VXS_FRAME_UNITY = 1
VXS_FRAME_UNREAL = 2
VXS_LAYER_GROUND = 1
VXS_LAYER_AIR_WALL = 2
VXS_LAYER_WATER = 4
VXS_MODE_WALKING = 0
VXS_MODE_FALLING = 1
VXS_MODE_SLIPPING = 2
VXS_MODE_SWIMMING = 3
VXS_MODE_FLYING = 4
VXS_CONTACT_WALL = 1
VXS_CONTACT_BODY = 2
VXS_CONTACT_WATER = 4
VXS_BUTTON_JUMP = 1
VXS_BUTTON_FLY = 2
VXS_BUTTON_CAREFUL = 4
VXS_EVENT_JUMPED = 1
VXS_EVENT_FELL = 2
VXS_EVENT_LANDED = 4
VXS_EVENT_BUMPED_HEAD = 8
VXS_EVENT_ENTERED_WATER = 16
VXS_EVENT_LEFT_WATER = 32
VXS_EVENT_FREED = 64
VXS_LEG_WALK = 0
VXS_LEG_DROP = 1
VXS_LEG_JUMP = 2
VXS_LEG_LINK = 3
VXS_LEG_SWIM = 4
VXS_BRUSH_BOX = 0
VXS_BRUSH_BALL = 1
VXS_BRUSH_CYLINDER = 2
VXS_BRUSH_LINE = 3
VXS_BRUSH_ADD = 0
VXS_BRUSH_CARVE = 1
VXS_BRUSH_PAINT = 2
VXS_HAND_ADD = 0
VXS_HAND_CARVE = 1
VXS_HAND_RAISE = 2
VXS_HAND_REPAINT = 3
VXS_FILL_SEALED = 0
VXS_FILL_UNWALKED = 1
VXS_FILL_NOTHING = 2
VXS_NOTE_CLOSED_OPENING = 0
VXS_NOTE_STEEP_STAIRS = 1
VXS_NOTE_STALE_EDIT = 2
VXS_NOTE_LOOSE_LINK = 3
VXS_NOTE_FILLED = 4
VXS_ORIGIN_MESH = 0
VXS_ORIGIN_HEIGHTMAP = 1
VXS_ORIGIN_EDIT = 2
VXS_ORIGIN_VOLUME = 3
VXS_ROLE_SOLID = 0
VXS_ROLE_CARVE = 1
VXS_ROLE_RAISE = 2
VXS_ROLE_FLATTEN = 3
VXS_ROLE_GATE = 4
VXS_ROLE_ZONE = 5
VXS_ROLE_LINK = 6
VXS_ROLE_LINK_GATE = 7
VXS_SHAPE_BOX = 0
VXS_SHAPE_CYLINDER = 1
VXS_SHAPE_PREFAB = 2
VXS_SHAPE_PIECE = 3
VXS_EDIT_ADD = 0
VXS_EDIT_MOVE = 1
VXS_EDIT_SWITCH = 2
VXS_EDIT_REMOVE = 3
VXS_EDIT_GATE = 4
VXS_SMOOTHING_DUAL = 0
VXS_SMOOTHING_MARCHING = 1
VXS_MESH_CUBES = 0
VXS_MESH_BARE_CUBES = 1
VXS_MESH_QUADS = 2
VXS_MESH_DUAL = 3
VXS_MESH_MARCHING = 4
VXS_CHUNK_ADD = 0
VXS_CHUNK_REPLACE = 1
VXS_CHUNK_DROP = 2
VXS_LOSS_GRAPH = 1
VXS_LOSS_HIDDEN = 2
VXS_LOSS_FRAMES = 4
VXS_LOSS_SETTINGS = 8
VXS_LOSS_GLASS = 16
VXS_LOSS_DENSITY = 32
VXS_LOSS_NAMES = 64
VXS_STYLE_TEMPERATE = 0
VXS_STYLE_DESERT = 1
VXS_STYLE_FROZEN = 2
VXS_STYLE_VOLCANIC = 3
VXS_STYLE_FUNGAL = 4
VXS_STYLE_CRYSTAL = 5
VXS_GRAIN_SOIL = 0
VXS_GRAIN_GRASS = 1
VXS_GRAIN_SAND = 2
VXS_GRAIN_ROCK = 3
VXS_GRAIN_SNOW = 4
VXS_GRAIN_CRYSTAL = 5
VXS_GROWTH_CONIFER = 0
VXS_GROWTH_BROADLEAF = 1
VXS_GROWTH_PALM = 2
VXS_GROWTH_CACTUS = 3
VXS_GROWTH_MUSHROOM = 4
VXS_GROWTH_SNAG = 5
VXS_GROWTH_TENDRIL = 6
VXS_GROWTH_BUSH = 7
VXS_GROWTH_FERN = 8
VXS_GROWTH_GRASS = 9
VXS_GROWTH_FLOWER = 10
VXS_GROWTH_BOULDER = 11
VXS_GROWTH_CRYSTAL = 12
VXS_GROWTH_COLUMN = 13
VXS_SPECIES_GRAZER = 0
VXS_SPECIES_HOPPER = 1
VXS_SPECIES_STRIDER = 2
VXS_SPECIES_CRAWLER = 3
VXS_PLANET_FILE_NONE = 0
VXS_PLANET_FILE_SYSTEM = 1
VXS_PLANET_FILE_DESCRIPTION = 2
VXS_PLANET_FILE_SAVED = 3
VXS_SOCKET_EITHER = 0
VXS_SOCKET_PLUG = 1
VXS_SOCKET_SEAT = 2
VXS_PIECE_HOLLOW = 1
VXS_PIECE_PASSABLE = 2
VXS_LIST_ZONES = 0
VXS_LIST_EDITS = 1
VXS_LIST_LINKS = 2
VXS_TREE_OAK = 0
VXS_TREE_PINE = 1
VXS_TREE_BIRCH = 2
VXS_TREE_PALM = 3
VXS_TEXT_START = 0
VXS_TEXT_CENTRE = 1
VXS_TEXT_END = 2
VXS_CAUSE_NONE = 0
VXS_CAUSE_NO_GROUND = 1
VXS_CAUSE_IN_SOLID = 2
VXS_CAUSE_AIR_WALL = 3
VXS_CAUSE_TOO_STEEP = 4
VXS_CAUSE_AVOIDED = 5
VXS_CAUSE_LOW_CEILING = 6
VXS_CAUSE_TOO_HIGH = 7
VXS_CAUSE_TOO_DEEP = 8
VXS_CAUSE_NEAR_WALL = 9
VXS_CAUSE_GATE = 10
VXS_CAUSE_CORNER = 11
VXS_FAULT_NO_FLOOR = 0
VXS_FAULT_UNREACHABLE = 1
VXS_FAULT_LEAK = 2
VXS_SUBJECT_SPANS = 0
VXS_SUBJECT_MATERIAL = 1
VXS_SUBJECT_ZONE = 2
VXS_SUBJECT_LINK = 3
VXS_SUBJECT_LANDMARK = 4
VXS_PATH_PARTIAL = 1
VXS_PATH_EXACT = 2
VXS_PATH_SIGHT = 4
VXS_COST_MATERIAL = 0
VXS_COST_ZONE = 1
VXS_COST_LINK = 2
VXS_COST_JUMP = 3
VXS_COST_SWIM = 4
VXS_BOX_MATERIAL = 1
VXS_BOX_SLOPE = 2
VXS_BOX_ZONES = 4
VXS_BOX_CAUSE = 8
VXS_BOX_AREA = 16
VXS_BOX_CUT_TOP = 1
VXS_BOX_CUT_BOTTOM = 2
VXS_BOX_GATE = 4
VXS_PROBE_SPHERE = 0
VXS_PROBE_CYLINDER = 1
VXS_PROBE_BOX = 2
VXS_RULE_SUPPORT = 1
VXS_RULE_OWNERS = 2
VXS_RULE_OWN_PLOT = 4
VXS_REFUSAL_NONE = 0
VXS_REFUSAL_OVERLAP = 1
VXS_REFUSAL_BODY = 2
VXS_REFUSAL_UNSUPPORTED = 3
VXS_REFUSAL_PLOT = 4
VXS_REFUSAL_OWNER = 5
VXS_REFUSAL_SEALS = 6
VXS_REFUSAL_NO_SURFACE = 7
VXS_REFUSAL_STALE = 8
VXS_REFUSAL_NO_HISTORY = 9
VXS_CHANGE_PLACED = 0
VXS_CHANGE_MOVED = 1
VXS_CHANGE_REMOVED = 2
VXS_CHANGE_BROKE = 3
VXS_CHANGE_FELL = 4
VXS_BUILD_DRY_RUN = 1
VXS_BUILD_FORCE = 2
VXS_PIECE_FAULT_MISSING = 1
VXS_PIECE_FAULT_BURIED = 2
VXS_PIECE_FAULT_FLOATS = 4
VXS_PIECE_FAULT_OVERLAPS = 8
VXS_VERDICT_ACCEPTED = 0
VXS_VERDICT_TOO_FAST = 1
VXS_VERDICT_TOO_HIGH = 2
VXS_VERDICT_BLOCKED = 3
VXS_ACTOR_PUPPET = 1
VXS_ACTOR_GHOST = 2
VXS_ACTOR_BLUNT = 4
VXS_ACTOR_IDLE = 0
VXS_ACTOR_DRIVEN = 1
VXS_ACTOR_PLANNING = 2
VXS_ACTOR_FOLLOWING = 3
VXS_ACTOR_AT_LINK = 4
VXS_ACTOR_ARRIVED = 5
VXS_ACTOR_NO_ROUTE = 6
VXS_NEWS_ARRIVED = 1
VXS_NEWS_NO_ROUTE = 2
VXS_NEWS_AT_LINK = 4
VXS_NEWS_PLANNED = 8
VXS_NEWS_STUCK = 16
VXS_MEDIUM_AIR = 0
VXS_MEDIUM_WATER = 1
VXS_MEDIUM_BOTH = 2
VXS_MODEL_NEAR = 0
VXS_MODEL_FAR = 1
VXS_MODEL_SOLID = 2
VXS_NOISE_GRADIENT = 0
VXS_NOISE_SIMPLEX = 1
VXS_NOISE_CELLULAR = 2
VXS_TRACT_WATER = 1
VXS_TRACT_PROPS = 2
VXS_PASTE_ADD = 0
VXS_PASTE_NEAREST = 1
VXS_PASTE_NUMBERS = 2
VXS_ANCHOR_LARGEST = 0
VXS_ANCHOR_GROUND = 1
VXS_ANCHOR_NONE = 2
VXS_VOLUME_REACH = 16777216
VXS_VOLUME_REGION = 32
VXS_DENSITY_VOXEL = 64
VXS_DENSITY_MAX = 127
VXS_FILE_START_BYTES = 16
VXS_FRACTURE_SHARDS_MAX = 2000
VXS_FRACTURE_TRIANGLES_MAX = 100000
VXS_FRACTURE_SECONDS_MAX = 30
VXS_CUBES_SIDE = 34
VXS_SMOOTH_SIDE = 36
VXS_BORDERS = 27
VXS_DETAIL_MIN = 64
VXS_CHUNKS_MAX = 1048576
VXS_GENERATOR = 1
VXS_ORBITS_MAX = 8
VXS_GROUNDS_MAX = 16
VXS_GROWTHS_MAX = 12
VXS_SPECIES_MAX = 4
VXS_PLANET_EDITS_MAX = 1048576
VXS_PATCH_SIDE = 128
VXS_MODEL_VARIANTS = 4
VXS_MODEL_BUILDINGS = 48
VXS_MODEL_SPECIES = 56
VXS_MODELS = 60
VXS_MODEL_VERTICES_MAX = 6144
VXS_PLANET_METRE = 1024

class vxs_volume(c_void_p): ...
class vxs_prefab(c_void_p): ...
class vxs_search(c_void_p): ...
class vxs_neighbours(c_void_p): ...
class vxs_profile(c_void_p): ...
class vxs_graph(c_void_p): ...
class vxs_instance(c_void_p): ...
class vxs_world(c_void_p): ...
class vxs_query(c_void_p): ...
class vxs_snapshot(c_void_p): ...
class vxs_baker(c_void_p): ...
class vxs_stream(c_void_p): ...
class vxs_mesh_file(c_void_p): ...
class vxs_mesher(c_void_p): ...
class vxs_remesher(c_void_p): ...
class vxs_remesh_task(c_void_p): ...
class vxs_planet(c_void_p): ...
class vxs_generator(c_void_p): ...
class vxs_pool(c_void_p): ...
class vxs_catalog(c_void_p): ...
class vxs_scene_file(c_void_p): ...
class vxs_desk(c_void_p): ...
class vxs_diff(c_void_p): ...
class vxs_builder(c_void_p): ...
class vxs_blueprint(c_void_p): ...
class vxs_crowd(c_void_p): ...
class vxs_land(c_void_p): ...
class vxs_fauna(c_void_p): ...
class vxs_flier(c_void_p): ...
class vxs_flow(c_void_p): ...
class vxs_planner(c_void_p): ...
class vxs_scenery(c_void_p): ...
class vxs_scenery_task(c_void_p): ...

class vxs_error(Structure): ...
class vxs_point(Structure): ...
class vxs_segment(Structure): ...
class vxs_allocator(Structure): ...
class vxs_jobs(Structure): ...
class vxs_progress(Structure): ...
class vxs_runtime(Structure): ...
class vxs_material(Structure): ...
class vxs_zone(Structure): ...
class vxs_region(Structure): ...
class vxs_world_info(Structure): ...
class vxs_zone_info(Structure): ...
class vxs_link(Structure): ...
class vxs_landmark(Structure): ...
class vxs_loan(Structure): ...
class vxs_borrow_options(Structure): ...
class vxs_save_options(Structure): ...
class vxs_mesh(Structure): ...
class vxs_geometry(Structure): ...
class vxs_bake_options(Structure): ...
class vxs_agent(Structure): ...
class vxs_span(Structure): ...
class vxs_floor(Structure): ...
class vxs_crossing(Structure): ...
class vxs_crossing_log(Structure): ...
class vxs_hit(Structure): ...
class vxs_move(Structure): ...
class vxs_abilities(Structure): ...
class vxs_character(Structure): ...
class vxs_input(Structure): ...
class vxs_body(Structure): ...
class vxs_tick(Structure): ...
class vxs_impulse(Structure): ...
class vxs_footing(Structure): ...
class vxs_leg(Structure): ...
class vxs_coord(Structure): ...
class vxs_extent(Structure): ...
class vxs_voxel(Structure): ...
class vxs_swatch(Structure): ...
class vxs_palette(Structure): ...
class vxs_pager(Structure): ...
class vxs_volume_options(Structure): ...
class vxs_volume_info(Structure): ...
class vxs_block(Structure): ...
class vxs_brush(Structure): ...
class vxs_voxel_hit(Structure): ...
class vxs_usage(Structure): ...
class vxs_heightmap(Structure): ...
class vxs_swatch_use(Structure): ...
class vxs_placed_volume(Structure): ...
class vxs_zone_def(Structure): ...
class vxs_hand_edit(Structure): ...
class vxs_scene(Structure): ...
class vxs_note(Structure): ...
class vxs_bake_report(Structure): ...
class vxs_origin(Structure): ...
class vxs_stream_source(Structure): ...
class vxs_stream_options(Structure): ...
class vxs_focus(Structure): ...
class vxs_stream_request(Structure): ...
class vxs_stream_info(Structure): ...
class vxs_instance_info(Structure): ...
class vxs_prefab_options(Structure): ...
class vxs_object(Structure): ...
class vxs_object_def(Structure): ...
class vxs_edit(Structure): ...
class vxs_prefab_list(Structure): ...
class vxs_mesh_rule(Structure): ...
class vxs_heightmap_options(Structure): ...
class vxs_fracture_options(Structure): ...
class vxs_fracture_info(Structure): ...
class vxs_quad(Structure): ...
class vxs_cube_options(Structure): ...
class vxs_quads(Structure): ...
class vxs_vertex(Structure): ...
class vxs_surface(Structure): ...
class vxs_surface_edge(Structure): ...
class vxs_border(Structure): ...
class vxs_smooth_options(Structure): ...
class vxs_remesh_options(Structure): ...
class vxs_chunk(Structure): ...
class vxs_chunk_change(Structure): ...
class vxs_chunk_changes(Structure): ...
class vxs_vox_options(Structure): ...
class vxs_vox_info(Structure): ...
class vxs_volume_export_options(Structure): ...
class vxs_export_info(Structure): ...
class vxs_sky(Structure): ...
class vxs_orbit(Structure): ...
class vxs_system(Structure): ...
class vxs_landforms(Structure): ...
class vxs_features(Structure): ...
class vxs_climate(Structure): ...
class vxs_roles(Structure): ...
class vxs_ground(Structure): ...
class vxs_growth(Structure): ...
class vxs_species(Structure): ...
class vxs_sites(Structure): ...
class vxs_planet_def(Structure): ...
class vxs_planet_info(Structure): ...
class vxs_cube_place(Structure): ...
class vxs_tangents(Structure): ...
class vxs_planet_voxel(Structure): ...
class vxs_planet_edit(Structure): ...
class vxs_planet_export_options(Structure): ...
class vxs_socket(Structure): ...
class vxs_piece_def(Structure): ...
class vxs_catalog_info(Structure): ...
class vxs_piece_type(Structure): ...
class vxs_draft(Structure): ...
class vxs_stamped_file(Structure): ...
class vxs_item_source(Structure): ...
class vxs_voxelize_options(Structure): ...
class vxs_tree_options(Structure): ...
class vxs_lost_colours(Structure): ...
class vxs_text_options(Structure): ...
class vxs_explanation(Structure): ...
class vxs_check_options(Structure): ...
class vxs_fault(Structure): ...
class vxs_difference(Structure): ...
class vxs_graph_info(Structure): ...
class vxs_cost(Structure): ...
class vxs_path_options(Structure): ...
class vxs_path(Structure): ...
class vxs_rectangle(Structure): ...
class vxs_edge(Structure): ...
class vxs_box_options(Structure): ...
class vxs_box(Structure): ...
class vxs_probe(Structure): ...
class vxs_sweep(Structure): ...
class vxs_neighbours_info(Structure): ...
class vxs_body_id(Structure): ...
class vxs_body_def(Structure): ...
class vxs_range(Structure): ...
class vxs_neighbour(Structure): ...
class vxs_watch_event(Structure): ...
class vxs_piece(Structure): ...
class vxs_builder_options(Structure): ...
class vxs_change(Structure): ...
class vxs_outcome(Structure): ...
class vxs_placing(Structure): ...
class vxs_aim(Structure): ...
class vxs_pick(Structure): ...
class vxs_part(Structure): ...
class vxs_tracker(Structure): ...
class vxs_ruling(Structure): ...
class vxs_actor_kind(Structure): ...
class vxs_crowd_def(Structure): ...
class vxs_crowd_info(Structure): ...
class vxs_actor(Structure): ...
class vxs_actor_def(Structure): ...
class vxs_actor_info(Structure): ...
class vxs_crowd_event(Structure): ...
class vxs_mover(Structure): ...
class vxs_placement(Structure): ...
class vxs_sampling_options(Structure): ...
class vxs_chart(Structure): ...
class vxs_land_options(Structure): ...
class vxs_need(Structure): ...
class vxs_patch(Structure): ...
class vxs_land_info(Structure): ...
class vxs_land_piece(Structure): ...
class vxs_traveller(Structure): ...
class vxs_fauna_options(Structure): ...
class vxs_creature(Structure): ...
class vxs_flight_options(Structure): ...
class vxs_flight(Structure): ...
class vxs_prop(Structure): ...
class vxs_prop_look(Structure): ...
class vxs_model_vertex(Structure): ...
class vxs_model_info(Structure): ...
class vxs_noise(Structure): ...
class vxs_plan(Structure): ...
class vxs_plan_def(Structure): ...
class vxs_tract_key(Structure): ...
class vxs_ground_vertex(Structure): ...
class vxs_water_vertex(Structure): ...
class vxs_tract(Structure): ...
class vxs_planet_mesh_options(Structure): ...
class vxs_scenery_options(Structure): ...
class vxs_viewer(Structure): ...
class vxs_tract_change(Structure): ...
class vxs_tract_changes(Structure): ...
class vxs_scenery_info(Structure): ...
class vxs_paste_options(Structure): ...
class vxs_loose_part(Structure): ...
class vxs_loose_options(Structure): ...

vxs_job = CFUNCTYPE(None, c_void_p, c_uint32, c_uint32)
vxs_writer = CFUNCTYPE(c_bool, c_void_p, c_void_p, c_size_t)
vxs_block_visitor = CFUNCTYPE(c_bool, c_void_p, POINTER(vxs_block))
vxs_delta_listener = CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)
vxs_surface_field = CFUNCTYPE(None, c_void_p, POINTER(vxs_surface_edge), c_uint32)
vxs_chunk_visitor = CFUNCTYPE(c_bool, c_void_p, POINTER(vxs_chunk))
vxs_time_left = CFUNCTYPE(c_bool, c_void_p)
vxs_colourer = CFUNCTYPE(c_uint32, c_void_p, c_uint32, c_uint32, c_double, c_double)
vxs_box_receiver = CFUNCTYPE(c_bool, c_void_p, POINTER(vxs_box), c_uint32)
vxs_tract_visitor = CFUNCTYPE(c_bool, c_void_p, POINTER(vxs_tract))

vxs_error._fields_ = [("status", c_uint32), ("message", c_char * 1020)]
vxs_point._fields_ = [("x", c_double), ("y", c_double), ("z", c_double)]
vxs_segment._fields_ = [("from_", vxs_point), ("to", vxs_point)]
vxs_allocator._fields_ = [("allocate", CFUNCTYPE(c_void_p, c_void_p, c_size_t)), ("release", CFUNCTYPE(None, c_void_p, c_void_p)), ("user", c_void_p)]
vxs_jobs._fields_ = [("run", CFUNCTYPE(None, c_void_p, vxs_job, c_void_p, c_uint32)), ("user", c_void_p), ("workers", c_uint32)]
vxs_progress._fields_ = [("report", CFUNCTYPE(c_bool, c_void_p, c_double)), ("user", c_void_p)]
vxs_runtime._fields_ = [("size", c_uint32), ("allocator", vxs_allocator), ("jobs", vxs_jobs), ("progress", vxs_progress)]
vxs_material._fields_ = [("name", c_char_p), ("flags", c_uint16)]
vxs_zone._fields_ = [("name", c_char_p), ("data", c_uint64), ("text", c_char_p)]
vxs_region._fields_ = [("x", c_int32), ("z", c_int32)]
vxs_world_info._fields_ = [("cell", c_double), ("height_step", c_double), ("min", vxs_point), ("max", vxs_point), ("columns", c_uint64), ("spans", c_uint64), ("memory_bytes", c_uint64), ("shared_bytes", c_uint64), ("hash", c_uint64), ("region", c_uint32), ("regions", c_uint32), ("loaded_regions", c_uint32), ("materials", c_uint32), ("zones", c_uint32), ("links", c_uint32), ("landmarks", c_uint32), ("frame", c_uint32)]
vxs_zone_info._fields_ = [("zone", vxs_zone), ("min", vxs_point), ("max", vxs_point), ("cells", c_uint64), ("hash", c_uint64)]
vxs_link._fields_ = [("name", c_char_p), ("from_", vxs_point), ("to", vxs_point), ("both_ways", c_bool)]
vxs_landmark._fields_ = [("name", c_char_p), ("at", vxs_point), ("is_spawn", c_bool)]
vxs_loan._fields_ = [("bytes", c_void_p), ("size", c_size_t), ("end", CFUNCTYPE(None, c_void_p, c_void_p, c_size_t)), ("user", c_void_p)]
vxs_borrow_options._fields_ = [("size", c_uint32), ("trusted", c_uint32)]
vxs_save_options._fields_ = [("size", c_uint32), ("uncompressed", c_uint32), ("mappable", c_uint32)]
vxs_mesh._fields_ = [("positions", POINTER(c_float)), ("positions64", POINTER(c_double)), ("indices", POINTER(c_uint32)), ("materials", POINTER(c_uint16)), ("transform", POINTER(c_double)), ("name", c_char_p), ("vertex_count", c_uint32), ("triangle_count", c_uint32), ("material", c_uint32), ("reversed", c_uint32)]
vxs_geometry._fields_ = [("meshes", POINTER(vxs_mesh)), ("materials", POINTER(vxs_material)), ("mesh_count", c_uint32), ("material_count", c_uint32)]
vxs_bake_options._fields_ = [("size", c_uint32), ("region", c_uint32), ("cell", c_double), ("height_step", c_double), ("scale", c_double), ("frame", c_uint32)]
vxs_agent._fields_ = [("size", c_uint32), ("avoid", c_uint32), ("radius", c_double), ("height", c_double), ("climb", c_double), ("slope", c_double), ("drop", c_double)]
vxs_span._fields_ = [("bottom", c_double), ("top", c_double), ("material", c_uint32), ("layer", c_uint8), ("top_slope", c_uint8), ("flattest_slope", c_uint8)]
vxs_floor._fields_ = [("point", vxs_point), ("material", c_uint32), ("status", c_uint32)]
vxs_crossing._fields_ = [("zone", vxs_zone), ("point", vxs_point), ("entered", c_bool)]
vxs_crossing_log._fields_ = [("crossings", POINTER(vxs_crossing)), ("capacity", c_uint32), ("count", c_uint32)]
vxs_hit._fields_ = [("point", vxs_point), ("normal", vxs_point), ("distance", c_double), ("material", c_uint32), ("status", c_uint32), ("layer", c_uint8), ("hit", c_bool), ("inside", c_bool)]
vxs_move._fields_ = [("point", vxs_point), ("material", c_uint32), ("status", c_uint32), ("arrived", c_bool)]
vxs_abilities._fields_ = [("size", c_uint32), ("tick_rate", c_uint32), ("speed", c_double), ("acceleration", c_double), ("air_acceleration", c_double), ("jump_height", c_double), ("gravity", c_double), ("fall_speed", c_double), ("friction", c_double), ("wade_speed", c_double), ("swim_speed", c_double), ("swim_depth", c_double), ("fly_speed", c_double)]
vxs_character._fields_ = [("x", c_int64), ("y", c_int64), ("z", c_int64), ("velocity", c_int32 * 3), ("push", c_int32 * 2), ("dash_ticks", c_uint16), ("mode", c_uint8), ("contacts", c_uint8)]
vxs_input._fields_ = [("wish", c_int32 * 3), ("buttons", c_uint32)]
vxs_body._fields_ = [("at", vxs_point), ("radius", c_double), ("height", c_double)]
vxs_tick._fields_ = [("point", vxs_point), ("impact", c_double), ("events", c_uint32)]
vxs_impulse._fields_ = [("velocity", c_int32 * 3), ("ticks", c_uint32)]
vxs_footing._fields_ = [("drawn", vxs_point), ("floor", vxs_point), ("depth", c_double), ("layer", c_uint32), ("material", c_uint32), ("zone_count", c_uint32)]
vxs_leg._fields_ = [("link", c_char_p), ("kind", c_uint32)]
vxs_coord._fields_ = [("x", c_int32), ("y", c_int32), ("z", c_int32)]
vxs_extent._fields_ = [("min", vxs_coord), ("max", vxs_coord)]
vxs_voxel._fields_ = [("material", c_uint8), ("density", c_int8)]
vxs_swatch._fields_ = [("name", c_char * 64), ("rgba", c_uint8 * 4), ("roughness", c_float), ("metalness", c_float), ("emission", c_float)]
vxs_palette._fields_ = [("swatches", vxs_swatch * 256)]
vxs_pager._fields_ = [("write", CFUNCTYPE(c_bool, c_void_p, c_uint64, c_void_p, c_size_t)), ("read", CFUNCTYPE(c_bool, c_void_p, c_uint64, c_void_p, c_size_t)), ("close", CFUNCTYPE(None, c_void_p)), ("user", c_void_p)]
vxs_volume_options._fields_ = [("size", c_uint32), ("budget_bytes", c_uint64), ("pager", vxs_pager), ("allocator", vxs_allocator)]
vxs_volume_info._fields_ = [("bounds", vxs_extent), ("voxels", c_uint64), ("hash", c_uint64), ("memory_bytes", c_uint64), ("paged_bytes", c_uint64), ("has_density", c_bool)]
vxs_block._fields_ = [("extent", vxs_extent), ("is_uniform", c_bool), ("voxel", vxs_voxel)]
vxs_brush._fields_ = [("size", c_uint32), ("shape", c_uint32), ("op", c_uint32), ("material", c_uint32), ("from_", vxs_point), ("to", vxs_point), ("radius", c_double), ("yaw", c_double), ("smooth", c_uint32)]
vxs_voxel_hit._fields_ = [("point", vxs_point), ("distance", c_double), ("at", vxs_coord), ("normal", vxs_coord), ("material", c_uint8)]
vxs_usage._fields_ = [("layer", c_uint32), ("solid_below", c_uint32)]
vxs_heightmap._fields_ = [("samples", POINTER(c_uint16)), ("name", c_char_p), ("columns", c_uint32), ("rows", c_uint32), ("origin", c_double * 2), ("spacing", c_double * 2), ("heights", c_double * 2), ("material", c_uint32), ("hole", c_uint16), ("has_holes", c_bool)]
vxs_swatch_use._fields_ = [("usage", vxs_usage), ("material", c_uint32), ("skip", c_uint32)]
vxs_placed_volume._fields_ = [("volume", vxs_volume), ("uses", POINTER(vxs_swatch_use)), ("transform", POINTER(c_double)), ("name", c_char_p)]
vxs_zone_def._fields_ = [("zone", vxs_zone), ("polygon", POINTER(c_double)), ("patches", POINTER(c_double)), ("heights", POINTER(c_double)), ("corner_count", c_uint32), ("patch_count", c_uint32)]
vxs_hand_edit._fields_ = [("op", c_uint32), ("layer", c_uint32), ("min", vxs_point), ("max", vxs_point), ("amount", c_double), ("material", c_uint32), ("name", c_char_p)]
vxs_scene._fields_ = [("size", c_uint32), ("fill", c_uint32), ("options", POINTER(vxs_bake_options)), ("geometry", vxs_geometry), ("usages", POINTER(vxs_usage)), ("heightmaps", POINTER(vxs_heightmap)), ("zones", POINTER(vxs_zone_def)), ("edits", POINTER(vxs_hand_edit)), ("links", POINTER(vxs_link)), ("landmarks", POINTER(vxs_landmark)), ("heightmap_count", c_uint32), ("zone_count", c_uint32), ("edit_count", c_uint32), ("link_count", c_uint32), ("landmark_count", c_uint32), ("uninspected", c_uint32), ("base", POINTER(c_double)), ("agent", POINTER(vxs_agent)), ("abilities", POINTER(vxs_abilities)), ("volumes", POINTER(vxs_placed_volume)), ("volume_count", c_uint32)]
vxs_note._fields_ = [("kind", c_uint32), ("index", c_uint32), ("at", vxs_point), ("min", vxs_point), ("max", vxs_point), ("amount", c_double)]
vxs_bake_report._fields_ = [("world", vxs_world_info), ("notes", POINTER(vxs_note)), ("triangles", c_uint64), ("note_count", c_uint32), ("regions", c_uint32), ("rasterised", c_uint32)]
vxs_origin._fields_ = [("kind", c_uint32), ("index", c_uint32), ("bottom", c_double), ("top", c_double)]
vxs_stream_source._fields_ = [("size", c_uint32), ("read", CFUNCTYPE(c_bool, c_void_p, c_uint64, c_void_p, c_size_t)), ("close", CFUNCTYPE(None, c_void_p)), ("user", c_void_p), ("head", c_void_p), ("head_size", c_size_t), ("file_size", c_uint64), ("name", c_char_p)]
vxs_stream_options._fields_ = [("size", c_uint32), ("batch", c_uint32), ("budget_bytes", c_uint64), ("margin", c_double)]
vxs_focus._fields_ = [("at", vxs_point), ("radius", c_double)]
vxs_stream_request._fields_ = [("region", vxs_region), ("offset", c_uint64), ("size", c_uint64)]
vxs_stream_info._fields_ = [("budget_bytes", c_uint64), ("used_bytes", c_uint64), ("held_bytes", c_uint64), ("needed_bytes", c_uint64), ("worlds", c_uint64), ("wanted", c_uint32), ("missing", c_uint32)]
vxs_instance_info._fields_ = [("hash", c_uint64), ("objects_hash", c_uint64), ("revision", c_uint64), ("memory_bytes", c_uint64), ("objects", c_uint32), ("tiles", c_uint32)]
vxs_prefab_options._fields_ = [("size", c_uint32), ("hollow", c_uint32)]
vxs_object._fields_ = [("slot", c_uint32), ("generation", c_uint32)]
vxs_object_def._fields_ = [("size", c_uint32), ("role", c_uint32), ("shape", c_uint32), ("layer", c_uint32), ("min", vxs_point), ("max", vxs_point), ("yaw", c_double), ("amount", c_double), ("material", vxs_material), ("zone", vxs_zone), ("prefab", vxs_prefab), ("at", vxs_point), ("edge", c_double), ("open_to", c_uint32), ("off", c_uint32), ("link", vxs_link), ("piece", c_char_p), ("owner", c_uint64)]
vxs_edit._fields_ = [("kind", c_uint32), ("value", c_uint32), ("object", vxs_object), ("def_", POINTER(vxs_object_def)), ("at", vxs_point), ("yaw", c_double)]
vxs_prefab_list._fields_ = [("prefabs", POINTER(vxs_prefab)), ("count", c_uint32)]
vxs_mesh_rule._fields_ = [("match", c_char_p), ("smaller_than", c_double), ("material", c_char_p), ("layer", c_uint32), ("skip", c_int8), ("solid_below", c_int8)]
vxs_heightmap_options._fields_ = [("size", c_uint32), ("columns", c_uint32), ("rows", c_uint32), ("big_endian", c_uint32), ("flip", c_uint32)]
vxs_fracture_options._fields_ = [("size", c_uint32), ("shards", c_uint32), ("seed", c_uint32), ("close_holes", c_uint32), ("seconds", c_double), ("scale", c_double), ("impact", POINTER(vxs_point)), ("direction", vxs_point), ("strength", c_double), ("inner_material", c_char_p), ("skip", POINTER(c_char_p)), ("skip_count", c_uint32)]
vxs_fracture_info._fields_ = [("shards", c_uint32), ("triangles", c_uint32), ("keyframes", c_uint32), ("holes", c_uint32), ("animation_bytes", c_uint64), ("volume", c_double), ("height", c_double)]
vxs_quad._fields_ = [("x", c_uint8), ("y", c_uint8), ("z", c_uint8), ("face", c_uint8), ("width", c_uint8), ("height", c_uint8), ("material", c_uint8), ("shade", c_uint8)]
vxs_cube_options._fields_ = [("size", c_uint32), ("shaded", c_uint32), ("palette", POINTER(vxs_palette))]
vxs_quads._fields_ = [("quads", POINTER(vxs_quad)), ("count", c_uint32), ("opaque_count", c_uint32)]
vxs_vertex._fields_ = [("position", c_float * 3), ("normal", c_int8 * 3), ("light", c_uint8), ("materials", c_uint8 * 2), ("blend", c_uint8), ("unused", c_uint8)]
vxs_surface._fields_ = [("vertices", POINTER(vxs_vertex)), ("indices", POINTER(c_uint32)), ("vertex_count", c_uint32), ("index_count", c_uint32), ("opaque_index_count", c_uint32)]
vxs_surface_edge._fields_ = [("from_", vxs_coord), ("axis", c_uint32), ("share", c_float), ("normal", c_float * 3)]
vxs_border._fields_ = [("step", c_int32), ("materials", POINTER(c_uint8)), ("densities", POINTER(c_int8))]
vxs_smooth_options._fields_ = [("size", c_uint32), ("method", c_uint32), ("faceted", c_uint32), ("field", vxs_surface_field), ("user", c_void_p), ("borders", POINTER(vxs_border))]
vxs_remesh_options._fields_ = [("size", c_uint32), ("style", c_uint32), ("shaded", c_uint32), ("faceted", c_uint32), ("detail", c_uint32), ("allocator", vxs_allocator)]
vxs_chunk._fields_ = [("origin", vxs_coord), ("level", c_uint32), ("surface", vxs_surface), ("quads", vxs_quads)]
vxs_chunk_change._fields_ = [("chunk", vxs_chunk), ("action", c_uint32)]
vxs_chunk_changes._fields_ = [("changes", POINTER(vxs_chunk_change)), ("count", c_uint32), ("is_current", c_bool)]
vxs_vox_options._fields_ = [("size", c_uint32), ("frame", c_uint32), ("transparent", c_uint32), ("storage", POINTER(vxs_volume_options))]
vxs_vox_info._fields_ = [("frames", c_uint32), ("models", c_uint32), ("losses", c_uint32)]
vxs_volume_export_options._fields_ = [("size", c_uint32), ("style", c_uint32), ("faceted", c_uint32), ("shaded", c_uint32), ("level", c_uint32), ("vertex_colours", c_uint32), ("scale", c_double), ("origin", vxs_point), ("progress", vxs_progress)]
vxs_export_info._fields_ = [("vertices", c_uint64), ("triangles", c_uint64)]
vxs_sky._fields_ = [("height", c_double), ("density", c_double), ("clouds", c_double), ("zenith", c_uint8 * 3), ("horizon", c_uint8 * 3)]
vxs_orbit._fields_ = [("seed", c_uint64), ("distance", c_double), ("inclination", c_double), ("phase", c_double), ("period", c_double), ("radius", c_double), ("sky", vxs_sky), ("style", c_uint32)]
vxs_system._fields_ = [("size", c_uint32), ("generator", c_uint32), ("star_radius", c_double), ("star_colour", c_uint8 * 3), ("orbit_count", c_uint32), ("orbits", vxs_orbit * 8)]
vxs_landforms._fields_ = [("mountain", c_double), ("plain", c_double), ("river", c_double), ("rock", c_double)]
vxs_features._fields_ = [("land", c_double), ("continents", c_double), ("range_size", c_double), ("erosion", c_double), ("volcanoes", c_double), ("craters", c_double), ("hill_height", c_double), ("hill_size", c_double), ("dune_height", c_double), ("dune_size", c_double), ("river_width", c_double), ("mesa_height", c_double), ("mesa_size", c_double), ("overhangs", c_double), ("roughness", c_double), ("spires", c_double), ("spire_height", c_double), ("spire_caps", c_double), ("arches", c_double), ("caves", c_double), ("cave_width", c_double), ("floating", c_double), ("blocks", c_double), ("block_height", c_double)]
vxs_climate._fields_ = [("moisture", c_double), ("snow_line", c_double), ("ice_caps", c_double), ("shore_height", c_double), ("strata", c_double)]
vxs_roles._fields_ = [("seabed", c_uint32), ("shore", c_uint32), ("riverbed", c_uint32), ("dry", c_uint32), ("plain", c_uint32), ("lush", c_uint32), ("highland", c_uint32), ("snow", c_uint32), ("cliff", c_uint32), ("strata", c_uint32), ("cave", c_uint32), ("blocks", c_uint32)]
vxs_ground._fields_ = [("name", c_char * 32), ("colour", c_uint8 * 3), ("accent", c_uint8 * 3), ("grain", c_uint32), ("emission", c_double)]
vxs_growth._fields_ = [("form", c_uint32), ("grounds", c_uint32), ("height", c_double), ("spacing", c_double), ("range", c_double), ("patch", c_double), ("least", c_double), ("most", c_double), ("density", c_double), ("slope", c_double), ("emission", c_double), ("colour", c_uint8 * 3), ("accent", c_uint8 * 3), ("stem", c_uint8 * 3)]
vxs_species._fields_ = [("form", c_uint32), ("herd", c_uint32), ("density", c_double), ("colour", c_uint8 * 3), ("accent", c_uint8 * 3), ("height", c_double), ("speed", c_double)]
vxs_sites._fields_ = [("spacing", c_double), ("colour", c_uint8 * 3), ("accent", c_uint8 * 3), ("light", c_uint8 * 3)]
vxs_planet_def._fields_ = [("size", c_uint32), ("generator", c_uint32), ("seed", c_uint64), ("style", c_uint32), ("has_sea", c_uint32), ("radius", c_double), ("gravity", c_double), ("relief", c_double), ("sea_level", c_double), ("sea_glow", c_double), ("sea_colour", c_uint8 * 3), ("sky", vxs_sky), ("landforms", vxs_landforms), ("features", vxs_features), ("climate", vxs_climate), ("roles", vxs_roles), ("ground_count", c_uint32), ("growth_count", c_uint32), ("grounds", vxs_ground * 16), ("growths", vxs_growth * 12), ("sites", vxs_sites), ("species_count", c_uint32), ("species", vxs_species * 4)]
vxs_planet_info._fields_ = [("hash", c_uint64), ("revision", c_uint64), ("memory_bytes", c_uint64), ("voxel", c_double), ("side", c_uint32), ("levels", c_uint32)]
vxs_cube_place._fields_ = [("u", c_double), ("v", c_double), ("layer", c_double), ("face", c_uint32)]
vxs_tangents._fields_ = [("right", vxs_point), ("up", vxs_point), ("back", vxs_point)]
vxs_planet_voxel._fields_ = [("density", c_int8), ("materials", c_uint8 * 2), ("blend", c_uint8), ("is_block", c_bool)]
vxs_planet_edit._fields_ = [("size", c_uint32), ("material", c_uint32), ("from_", vxs_point), ("to", vxs_point), ("radius", c_double), ("blocky", c_uint32)]
vxs_planet_export_options._fields_ = [("size", c_uint32), ("vertex_colours", c_uint32), ("detail", c_double)]
vxs_socket._fields_ = [("type", c_char_p), ("at", vxs_point), ("facing", c_double), ("turn_step", c_double), ("slack", c_double), ("side", c_uint32)]
vxs_piece_def._fields_ = [("size", c_uint32), ("flags", c_uint32), ("name", c_char_p), ("geometry", vxs_geometry), ("edits", POINTER(vxs_hand_edit)), ("sockets", POINTER(vxs_socket)), ("edit_count", c_uint32), ("socket_count", c_uint32), ("broken", c_char_p), ("animation", c_char_p), ("model", c_char_p), ("sink", c_double)]
vxs_catalog_info._fields_ = [("hash", c_uint64), ("memory_bytes", c_uint64), ("types", c_uint32)]
vxs_piece_type._fields_ = [("def_", POINTER(vxs_piece_def)), ("min", vxs_point), ("max", vxs_point), ("hash", c_uint64)]
vxs_draft._fields_ = [("path", c_char_p), ("text", c_char_p), ("size", c_size_t)]
vxs_stamped_file._fields_ = [("path", c_char_p), ("stamp", c_uint64)]
vxs_item_source._fields_ = [("entry", c_uint32), ("line", c_uint32), ("file", c_char_p), ("text", c_char_p)]
vxs_voxelize_options._fields_ = [("size", c_uint32), ("resolution", c_uint32), ("voxel", c_double), ("hollow", c_uint32), ("smooth", c_uint32), ("colour", vxs_colourer), ("user", c_void_p)]
vxs_tree_options._fields_ = [("size", c_uint32), ("kind", c_uint32), ("height", c_uint32), ("seed", c_uint32)]
vxs_lost_colours._fields_ = [("count", c_uint32), ("first", vxs_error)]
vxs_text_options._fields_ = [("size", c_uint32), ("height", c_uint32), ("depth", c_uint32), ("material", c_uint32), ("align", c_uint32), ("font_count", c_uint32), ("fonts", POINTER(c_char_p))]
vxs_explanation._fields_ = [("cause", c_uint32), ("reason", c_char_p), ("point", vxs_point), ("column", vxs_point), ("span", vxs_span), ("measured", c_double), ("allowed", c_double)]
vxs_check_options._fields_ = [("size", c_uint32), ("open_edges", c_uint32), ("agent", POINTER(vxs_agent)), ("abilities", POINTER(vxs_abilities))]
vxs_fault._fields_ = [("kind", c_uint32), ("landmark", c_uint32), ("other", c_uint32), ("at", vxs_point)]
vxs_difference._fields_ = [("subject", c_uint32), ("was", c_bool), ("is_", c_bool), ("name", c_char_p), ("min", vxs_point), ("max", vxs_point), ("columns", c_uint64), ("repainted", c_uint64), ("added", c_double), ("removed", c_double)]
vxs_graph_info._fields_ = [("memory_bytes", c_uint64), ("rectangles", c_uint32), ("portals", c_uint32), ("jumps", c_uint32)]
vxs_cost._fields_ = [("name", c_char_p), ("factor", c_double), ("kind", c_uint32)]
vxs_path_options._fields_ = [("size", c_uint32), ("flags", c_uint32), ("factions", c_uint32), ("cost_count", c_uint32), ("costs", POINTER(vxs_cost)), ("range", c_double), ("eye_height", c_double)]
vxs_path._fields_ = [("points", POINTER(vxs_point)), ("legs", POINTER(vxs_leg)), ("reason", c_char_p), ("length", c_double), ("stamp", c_uint64), ("missing", vxs_region), ("count", c_uint32), ("visited", c_uint32), ("goal", c_uint32)]
vxs_rectangle._fields_ = [("min", vxs_point), ("max", vxs_point), ("material", c_uint32)]
vxs_edge._fields_ = [("point", vxs_point), ("normal", vxs_point), ("distance", c_double), ("is_found", c_bool)]
vxs_box_options._fields_ = [("size", c_uint32), ("keys", c_uint32), ("min", vxs_point), ("max", vxs_point), ("layers", c_uint32), ("stride", c_uint32), ("agent", POINTER(vxs_agent)), ("search", vxs_search)]
vxs_box._fields_ = [("min", vxs_point), ("max", vxs_point), ("bare", c_double * 8), ("material", c_uint32), ("zones", c_uint32), ("area", c_uint32), ("layer", c_uint8), ("slope", c_uint8), ("cause", c_uint8), ("flags", c_uint8)]
vxs_probe._fields_ = [("size", c_uint32), ("kind", c_uint32), ("radius", c_double), ("height", c_double), ("width", c_double), ("depth", c_double), ("yaw", c_double)]
vxs_sweep._fields_ = [("point", vxs_point), ("normal", vxs_point), ("distance", c_double), ("material", c_uint32), ("layer", c_uint8), ("hit", c_bool), ("inside", c_bool)]
vxs_neighbours_info._fields_ = [("memory_bytes", c_uint64), ("bodies", c_uint32), ("watchers", c_uint32)]
vxs_body_id._fields_ = [("slot", c_uint32), ("generation", c_uint32)]
vxs_body_def._fields_ = [("size", c_uint32), ("groups", c_uint32), ("at", vxs_point), ("radius", c_double), ("height", c_double), ("data", c_uint64)]
vxs_range._fields_ = [("size", c_uint32), ("groups", c_uint32), ("radius", c_double), ("rise", c_double), ("margin", c_double)]
vxs_neighbour._fields_ = [("body", vxs_body_id), ("data", c_uint64), ("at", vxs_point), ("distance", c_double)]
vxs_watch_event._fields_ = [("watcher", vxs_body_id), ("body", vxs_body_id), ("watcher_data", c_uint64), ("data", c_uint64), ("entered", c_bool)]
vxs_piece._fields_ = [("id", vxs_object), ("type", c_char_p), ("at", vxs_point), ("smooth", vxs_point), ("yaw", c_double), ("owner", c_uint64)]
vxs_builder_options._fields_ = [("size", c_uint32), ("rules", c_uint32), ("owner", c_uint64), ("bodies", vxs_neighbours), ("groups", c_uint32), ("history", c_uint32), ("keep_open", POINTER(vxs_segment)), ("keep_open_count", c_uint32), ("search", vxs_search), ("support_limit", c_uint64)]
vxs_change._fields_ = [("piece", vxs_piece), ("animation", c_char_p), ("kind", c_uint32)]
vxs_outcome._fields_ = [("piece", vxs_piece), ("joined", vxs_object), ("with_", POINTER(vxs_object)), ("changes", POINTER(vxs_change)), ("with_count", c_uint32), ("change_count", c_uint32), ("refusal", c_uint32)]
vxs_placing._fields_ = [("size", c_uint32), ("flags", c_uint32), ("at", vxs_point), ("yaw", c_double), ("snap", c_double)]
vxs_aim._fields_ = [("size", c_uint32), ("flags", c_uint32), ("type", c_char_p), ("moving", vxs_object), ("from_", vxs_point), ("to", vxs_point), ("yaw", c_double), ("snap", c_double)]
vxs_pick._fields_ = [("piece", vxs_piece), ("point", vxs_point), ("distance", c_double)]
vxs_part._fields_ = [("type", c_char_p), ("at", vxs_point), ("yaw", c_double)]
vxs_tracker._fields_ = [("x", c_int64), ("y", c_int64), ("z", c_int64), ("highest", c_int64), ("summit", c_int64), ("debt", c_int64), ("push_plan", c_int64), ("push_rise", c_int64), ("push_ticks", c_uint32), ("rise_speed", c_int32)]
vxs_ruling._fields_ = [("point", vxs_point), ("reason", c_char_p), ("verdict", c_uint32)]
vxs_actor_kind._fields_ = [("profile", vxs_profile), ("graph", vxs_graph)]
vxs_crowd_def._fields_ = [("size", c_uint32), ("kind_count", c_uint32), ("kinds", POINTER(vxs_actor_kind)), ("instance", vxs_instance), ("world", vxs_world), ("neighbours", vxs_neighbours), ("budget", c_uint32)]
vxs_crowd_info._fields_ = [("memory_bytes", c_uint64), ("actors", c_uint32), ("planning", c_uint32), ("searched", c_uint32)]
vxs_actor._fields_ = [("slot", c_uint32), ("generation", c_uint32)]
vxs_actor_def._fields_ = [("size", c_uint32), ("kind", c_uint32), ("flags", c_uint32), ("priority", c_uint32), ("speed", c_double), ("spacing", c_double), ("link_speed", c_double), ("options", POINTER(vxs_path_options)), ("body", vxs_body_id), ("data", c_uint64)]
vxs_actor_info._fields_ = [("size", c_uint32), ("state", c_uint32), ("at", vxs_point), ("velocity", vxs_point), ("target", vxs_point), ("character", vxs_character), ("data", c_uint64), ("path", vxs_path), ("status", c_uint32)]
vxs_crowd_event._fields_ = [("actor", vxs_actor), ("data", c_uint64), ("news", c_uint32), ("events", c_uint32)]
vxs_mover._fields_ = [("body", vxs_body), ("velocity", vxs_point), ("avoids", c_uint32)]
vxs_placement._fields_ = [("size", c_uint32), ("voxel", c_double), ("origin", vxs_point)]
vxs_sampling_options._fields_ = [("size", c_uint32), ("min", POINTER(vxs_point)), ("max", POINTER(vxs_point)), ("storage", POINTER(vxs_volume_options))]
vxs_chart._fields_ = [("tangents", vxs_tangents), ("radius", c_double), ("plane", c_double)]
vxs_land_options._fields_ = [("size", c_uint32), ("cell", c_double), ("height_step", c_double), ("agent", POINTER(vxs_agent)), ("abilities", POINTER(vxs_abilities)), ("budget_bytes", c_uint64), ("allocator", vxs_allocator)]
vxs_need._fields_ = [("at", vxs_point), ("velocity", vxs_point), ("radius", c_double), ("paths", c_uint32)]
vxs_patch._fields_ = [("chart", vxs_chart), ("world", vxs_world), ("instance", vxs_instance), ("graph", vxs_graph), ("query", vxs_query), ("search", vxs_search), ("anchor", c_uint32), ("edition", c_uint32), ("is_stale", c_bool)]
vxs_land_info._fields_ = [("memory_bytes", c_uint64), ("made", c_uint64), ("cancelled", c_uint64), ("revision", c_uint64), ("patches", c_uint32), ("pieces", c_uint32)]
vxs_land_piece._fields_ = [("id", c_uint64), ("type", c_char_p), ("at", vxs_point), ("yaw", c_double), ("owner", c_uint64)]
vxs_traveller._fields_ = [("at", vxs_point), ("drawn", vxs_point), ("velocity", vxs_point), ("character", vxs_character), ("lift", c_double), ("patience", c_double), ("depth", c_double), ("material", c_uint32), ("anchor", c_uint32), ("asked", c_uint32)]
vxs_fauna_options._fields_ = [("size", c_uint32), ("tick_rate", c_uint32), ("appear", c_double), ("leave", c_double), ("most", c_uint32), ("budget", c_uint32)]
vxs_creature._fields_ = [("id", c_uint64), ("at", vxs_point), ("facing", vxs_point), ("speed", c_double), ("walked", c_double), ("age", c_double), ("species", c_uint32), ("anchor", c_uint32)]
vxs_flight_options._fields_ = [("size", c_uint32), ("medium", c_uint32), ("agent", POINTER(vxs_agent)), ("bottom", c_double), ("top", c_double), ("factions", c_uint32)]
vxs_flight._fields_ = [("points", POINTER(vxs_point)), ("reason", c_char_p), ("length", c_double), ("stamp", c_uint64), ("missing", vxs_region), ("count", c_uint32), ("visited", c_uint32)]
vxs_prop._fields_ = [("id", c_uint64), ("position", c_int32 * 3), ("yaw", c_float), ("scale", c_float), ("range", c_float), ("lift", c_float), ("fade", c_float), ("model", c_uint16), ("is_leaving", c_uint8), ("reserved", c_uint8 * 5)]
vxs_prop_look._fields_ = [("lift", c_float), ("fade", c_float)]
vxs_model_vertex._fields_ = [("position", c_float * 3), ("normal", c_int8 * 3), ("sway", c_int8), ("colour", c_uint8 * 3), ("emission", c_uint8)]
vxs_model_info._fields_ = [("vertex_count", c_uint32), ("height", c_float), ("radius", c_float), ("beacon", c_float)]
vxs_noise._fields_ = [("size", c_uint32), ("kind", c_uint32), ("seed", c_uint64), ("cell", c_double), ("gain", c_double), ("turbulence", c_double), ("octaves", c_uint32)]
vxs_plan._fields_ = [("slot", c_uint32), ("generation", c_uint32)]
vxs_plan_def._fields_ = [("size", c_uint32), ("goal_count", c_uint32), ("from_", vxs_point), ("goals", POINTER(vxs_point)), ("options", POINTER(vxs_path_options)), ("instance", vxs_instance), ("snapshot", vxs_snapshot)]
vxs_tract_key._fields_ = [("face", c_uint32), ("level", c_uint32), ("u", c_uint32), ("v", c_uint32)]
vxs_ground_vertex._fields_ = [("position", c_int32 * 3), ("normal", c_int8 * 3), ("light", c_uint8), ("materials", c_uint8 * 2), ("blend", c_uint8), ("tint", c_uint8)]
vxs_water_vertex._fields_ = [("position", c_int32 * 3), ("depth", c_float)]
vxs_tract._fields_ = [("key", vxs_tract_key), ("centre", vxs_point), ("radius", c_double), ("seconds", c_double), ("vertices", POINTER(vxs_ground_vertex)), ("indices", POINTER(c_uint32)), ("water_vertices", POINTER(vxs_water_vertex)), ("water_indices", POINTER(c_uint32)), ("props", POINTER(vxs_prop)), ("vertex_count", c_uint32), ("index_count", c_uint32), ("water_vertex_count", c_uint32), ("water_index_count", c_uint32), ("prop_count", c_uint32), ("regions", c_uint32)]
vxs_planet_mesh_options._fields_ = [("size", c_uint32), ("parts", c_uint32), ("detail", c_double), ("tracts_max", c_uint64)]
vxs_scenery_options._fields_ = [("size", c_uint32), ("parts", c_uint32), ("detail", c_double), ("budget_bytes", c_uint64), ("unseen", c_uint32), ("allocator", vxs_allocator)]
vxs_viewer._fields_ = [("at", vxs_point), ("facing", vxs_point), ("velocity", vxs_point), ("seconds", c_double)]
vxs_tract_change._fields_ = [("tract", vxs_tract), ("action", c_uint32)]
vxs_tract_changes._fields_ = [("changes", POINTER(vxs_tract_change)), ("count", c_uint32), ("is_current", c_bool)]
vxs_scenery_info._fields_ = [("memory_bytes", c_uint64), ("made", c_uint64), ("cancelled", c_uint64), ("detail", c_double), ("tracts", c_uint32), ("level", c_uint32)]
vxs_paste_options._fields_ = [("size", c_uint32), ("from_", vxs_extent), ("to", vxs_coord), ("axes", vxs_coord), ("with_air", c_uint32), ("palette", c_uint32)]
vxs_loose_part._fields_ = [("seed", vxs_coord), ("bounds", vxs_extent), ("voxels", c_uint64)]
vxs_loose_options._fields_ = [("size", c_uint32), ("anchor", c_uint32), ("ground", c_int32), ("edited", vxs_extent)]

vxs_version_get = bind(CORE, "vxs_version_get", c_char_p)
vxs_status_name = bind(CORE, "vxs_status_name", c_char_p, ("status", c_uint32))
vxs_point_convert = bind(CORE, "vxs_point_convert", vxs_point, ("point", vxs_point), ("from_", c_uint32), ("to", c_uint32))
vxs_frame_get_metre = bind(CORE, "vxs_frame_get_metre", c_double, ("frame", c_uint32))
vxs_world_get_info = bind(CORE, "vxs_world_get_info", vxs_world_info, ("world", vxs_world))
vxs_world_get_material = bind(CORE, "vxs_world_get_material", vxs_material, ("world", vxs_world), ("index", c_uint32))
vxs_world_get_zone = bind(CORE, "vxs_world_get_zone", vxs_zone_info, ("world", vxs_world), ("index", c_uint32))
vxs_world_get_link = bind(CORE, "vxs_world_get_link", vxs_link, ("world", vxs_world), ("index", c_uint32))
vxs_world_get_landmark = bind(CORE, "vxs_world_get_landmark", vxs_landmark, ("world", vxs_world), ("index", c_uint32))
vxs_world_is_loaded = bind(CORE, "vxs_world_is_loaded", c_bool, ("world", vxs_world), ("region", vxs_region))
vxs_world_load = bind(CORE, "vxs_world_load", vxs_status, ("bytes", c_void_p), ("size", c_size_t), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_world_borrow = bind(CORE, "vxs_world_borrow", vxs_status, ("loan", vxs_loan), ("options", POINTER(vxs_borrow_options)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_world_save = bind(CORE, "vxs_world_save", vxs_status, ("world", vxs_world), ("options", POINTER(vxs_save_options)), ("runtime", POINTER(vxs_runtime)), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_world_hold = bind(CORE, "vxs_world_hold", None, ("world", vxs_world))
vxs_world_release = bind(CORE, "vxs_world_release", None, ("world", vxs_world))
vxs_world_destroy = bind(CORE, "vxs_world_destroy", None, ("world", vxs_world))
vxs_world_bake = bind(CORE, "vxs_world_bake", vxs_status, ("geometry", POINTER(vxs_geometry)), ("options", POINTER(vxs_bake_options)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_query_create = bind(CORE, "vxs_query_create", vxs_status, ("world", vxs_world), ("query", POINTER(vxs_query)), ("error", POINTER(vxs_error)))
vxs_query_destroy = bind(CORE, "vxs_query_destroy", None, ("query", vxs_query))
vxs_query_use_world = bind(CORE, "vxs_query_use_world", None, ("query", vxs_query), ("world", vxs_world))
vxs_query_set_factions = bind(CORE, "vxs_query_set_factions", None, ("query", vxs_query), ("factions", c_uint32))
vxs_query_get_material = bind(CORE, "vxs_query_get_material", vxs_material, ("query", vxs_query), ("index", c_uint32))
vxs_query_get_cause = bind(CORE, "vxs_query_get_cause", c_char_p, ("query", vxs_query))
vxs_query_get_missing_region = bind(CORE, "vxs_query_get_missing_region", vxs_region, ("query", vxs_query))
vxs_agent_get_default = bind(CORE, "vxs_agent_get_default", vxs_status, ("frame", c_uint32), ("agent", POINTER(vxs_agent)))
vxs_column_get = bind(CORE, "vxs_column_get", vxs_status, ("query", vxs_query), ("at", vxs_point), ("spans", POINTER(vxs_span)), ("capacity", c_uint32), ("count", POINTER(c_uint32)))
vxs_floor_find_below = bind(CORE, "vxs_floor_find_below", vxs_status, ("query", vxs_query), ("at", vxs_point), ("floor", POINTER(vxs_floor)))
vxs_floor_find_nearest = bind(CORE, "vxs_floor_find_nearest", vxs_status, ("query", vxs_query), ("agent", POINTER(vxs_agent)), ("at", vxs_point), ("within", c_double), ("floor", POINTER(vxs_floor)))
vxs_zones_find = bind(CORE, "vxs_zones_find", vxs_status, ("query", vxs_query), ("at", vxs_point), ("zones", POINTER(vxs_zone)), ("capacity", c_uint32), ("count", POINTER(c_uint32)))
vxs_query_log_crossings = bind(CORE, "vxs_query_log_crossings", None, ("query", vxs_query), ("log", POINTER(vxs_crossing_log)))
vxs_ray_cast = bind(CORE, "vxs_ray_cast", vxs_status, ("query", vxs_query), ("from_", vxs_point), ("to", vxs_point), ("blocked_by", c_uint32), ("hit", POINTER(vxs_hit)))
vxs_sight_check = bind(CORE, "vxs_sight_check", vxs_status, ("query", vxs_query), ("from_", vxs_point), ("to", vxs_point), ("blocked_by", c_uint32), ("clear", POINTER(c_bool)))
vxs_move_check = bind(CORE, "vxs_move_check", vxs_status, ("query", vxs_query), ("agent", POINTER(vxs_agent)), ("from_", vxs_point), ("to", vxs_point), ("move", POINTER(vxs_move)))
vxs_floor_find_below_batch = bind(CORE, "vxs_floor_find_below_batch", vxs_status, ("query", vxs_query), ("points", POINTER(vxs_point)), ("count", c_uint32), ("floors", POINTER(vxs_floor)))
vxs_ray_cast_batch = bind(CORE, "vxs_ray_cast_batch", vxs_status, ("query", vxs_query), ("rays", POINTER(vxs_segment)), ("count", c_uint32), ("blocked_by", c_uint32), ("hits", POINTER(vxs_hit)))
vxs_sight_check_batch = bind(CORE, "vxs_sight_check_batch", vxs_status, ("query", vxs_query), ("rays", POINTER(vxs_segment)), ("count", c_uint32), ("blocked_by", c_uint32), ("clear", POINTER(c_bool)))
vxs_move_check_batch = bind(CORE, "vxs_move_check_batch", vxs_status, ("query", vxs_query), ("agent", POINTER(vxs_agent)), ("steps", POINTER(vxs_segment)), ("count", c_uint32), ("moves", POINTER(vxs_move)))
vxs_abilities_get_default = bind(CORE, "vxs_abilities_get_default", vxs_status, ("frame", c_uint32), ("abilities", POINTER(vxs_abilities)))
vxs_profile_create = bind(CORE, "vxs_profile_create", vxs_status, ("world", vxs_world), ("agent", POINTER(vxs_agent)), ("abilities", POINTER(vxs_abilities)), ("profile", POINTER(vxs_profile)), ("error", POINTER(vxs_error)))
vxs_profile_destroy = bind(CORE, "vxs_profile_destroy", None, ("profile", vxs_profile))
vxs_input_make = bind(CORE, "vxs_input_make", vxs_input, ("profile", vxs_profile), ("wish", vxs_point), ("buttons", c_uint32))
vxs_character_place = bind(CORE, "vxs_character_place", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("at", vxs_point), ("character", POINTER(vxs_character)))
vxs_character_step = bind(CORE, "vxs_character_step", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("character", POINTER(vxs_character)), ("input", vxs_input), ("others", POINTER(vxs_body)), ("other_count", c_uint32), ("tick", POINTER(vxs_tick)))
vxs_impulse_make = bind(CORE, "vxs_impulse_make", vxs_impulse, ("profile", vxs_profile), ("velocity", vxs_point), ("ticks", c_uint32))
vxs_character_push = bind(CORE, "vxs_character_push", None, ("character", POINTER(vxs_character)), ("impulse", vxs_impulse))
vxs_character_get_point = bind(CORE, "vxs_character_get_point", vxs_point, ("profile", vxs_profile), ("character", POINTER(vxs_character)))
vxs_character_get_footing = bind(CORE, "vxs_character_get_footing", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("character", POINTER(vxs_character)), ("footing", POINTER(vxs_footing)), ("zones", POINTER(vxs_zone)), ("capacity", c_uint32))
vxs_character_steer = bind(CORE, "vxs_character_steer", vxs_status, ("profile", vxs_profile), ("character", POINTER(vxs_character)), ("points", POINTER(vxs_point)), ("legs", POINTER(vxs_leg)), ("count", c_uint32), ("next", POINTER(c_uint32)), ("input", POINTER(vxs_input)))
vxs_volume_create = bind(CORE, "vxs_volume_create", vxs_status, ("options", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_volume_destroy = bind(CORE, "vxs_volume_destroy", None, ("volume", vxs_volume))
vxs_volume_copy = bind(CORE, "vxs_volume_copy", vxs_status, ("volume", vxs_volume), ("copy", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_volume_restore = bind(CORE, "vxs_volume_restore", vxs_status, ("volume", vxs_volume), ("snapshot", vxs_volume), ("error", POINTER(vxs_error)))
vxs_volume_clear = bind(CORE, "vxs_volume_clear", None, ("volume", vxs_volume))
vxs_volume_get_info = bind(CORE, "vxs_volume_get_info", vxs_volume_info, ("volume", vxs_volume))
vxs_volume_get_palette = bind(CORE, "vxs_volume_get_palette", POINTER(vxs_palette), ("volume", vxs_volume))
vxs_volume_set_palette = bind(CORE, "vxs_volume_set_palette", vxs_status, ("volume", vxs_volume), ("palette", POINTER(vxs_palette)), ("error", POINTER(vxs_error)))
vxs_voxel_get = bind(CORE, "vxs_voxel_get", vxs_status, ("volume", vxs_volume), ("at", vxs_coord), ("voxel", POINTER(vxs_voxel)))
vxs_voxels_read = bind(CORE, "vxs_voxels_read", vxs_status, ("volume", vxs_volume), ("extent", vxs_extent), ("materials", POINTER(c_uint8)), ("densities", POINTER(c_int8)), ("error", POINTER(vxs_error)))
vxs_voxels_write = bind(CORE, "vxs_voxels_write", vxs_status, ("volume", vxs_volume), ("extent", vxs_extent), ("materials", POINTER(c_uint8)), ("densities", POINTER(c_int8)), ("error", POINTER(vxs_error)))
vxs_voxels_read_level = bind(CORE, "vxs_voxels_read_level", vxs_status, ("volume", vxs_volume), ("level", c_uint32), ("extent", vxs_extent), ("materials", POINTER(c_uint8)), ("densities", POINTER(c_int8)), ("error", POINTER(vxs_error)))
vxs_volume_visit = bind(CORE, "vxs_volume_visit", vxs_status, ("volume", vxs_volume), ("within", POINTER(vxs_extent)), ("visit", vxs_block_visitor), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_volume_compare = bind(CORE, "vxs_volume_compare", vxs_status, ("volume", vxs_volume), ("before", vxs_volume), ("visit", vxs_block_visitor), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_volume_brush = bind(CORE, "vxs_volume_brush", vxs_status, ("volume", vxs_volume), ("brush", POINTER(vxs_brush)), ("error", POINTER(vxs_error)))
vxs_volume_cast_ray = bind(CORE, "vxs_volume_cast_ray", vxs_status, ("volume", vxs_volume), ("from_", vxs_point), ("to", vxs_point), ("hit", POINTER(vxs_voxel_hit)))
vxs_volume_save = bind(CORE, "vxs_volume_save", vxs_status, ("volume", vxs_volume), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_volume_load = bind(CORE, "vxs_volume_load", vxs_status, ("bytes", c_void_p), ("size", c_size_t), ("options", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_scene_bake = bind(CORE, "vxs_scene_bake", vxs_status, ("scene", POINTER(vxs_scene)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_baker_create = bind(CORE, "vxs_baker_create", vxs_status, ("saving", POINTER(vxs_save_options)), ("allocator", POINTER(vxs_allocator)), ("baker", POINTER(vxs_baker)), ("error", POINTER(vxs_error)))
vxs_baker_destroy = bind(CORE, "vxs_baker_destroy", None, ("baker", vxs_baker))
vxs_baker_run = bind(CORE, "vxs_baker_run", vxs_status, ("baker", vxs_baker), ("scene", POINTER(vxs_scene)), ("runtime", POINTER(vxs_runtime)), ("error", POINTER(vxs_error)))
vxs_baker_get_report = bind(CORE, "vxs_baker_get_report", vxs_bake_report, ("baker", vxs_baker))
vxs_baker_make_world = bind(CORE, "vxs_baker_make_world", vxs_status, ("baker", vxs_baker), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_baker_save_world = bind(CORE, "vxs_baker_save_world", vxs_status, ("baker", vxs_baker), ("runtime", POINTER(vxs_runtime)), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_baker_save_cache = bind(CORE, "vxs_baker_save_cache", vxs_status, ("baker", vxs_baker), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_baker_load_cache = bind(CORE, "vxs_baker_load_cache", vxs_status, ("baker", vxs_baker), ("cache", c_void_p), ("cache_size", c_size_t), ("world", c_void_p), ("world_size", c_size_t), ("error", POINTER(vxs_error)))
vxs_scene_find_origins = bind(CORE, "vxs_scene_find_origins", vxs_status, ("scene", POINTER(vxs_scene)), ("runtime", POINTER(vxs_runtime)), ("at", vxs_point), ("span", POINTER(vxs_span)), ("origins", POINTER(vxs_origin)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_file_get_head_size = bind(CORE, "vxs_file_get_head_size", vxs_status, ("start", c_void_p), ("size", c_size_t), ("head_size", POINTER(c_uint64)), ("error", POINTER(vxs_error)))
vxs_stream_create = bind(CORE, "vxs_stream_create", vxs_status, ("source", POINTER(vxs_stream_source)), ("options", POINTER(vxs_stream_options)), ("runtime", POINTER(vxs_runtime)), ("stream", POINTER(vxs_stream)), ("error", POINTER(vxs_error)))
vxs_stream_destroy = bind(CORE, "vxs_stream_destroy", None, ("stream", vxs_stream))
vxs_stream_update = bind(CORE, "vxs_stream_update", vxs_status, ("stream", vxs_stream), ("foci", POINTER(vxs_focus)), ("count", c_uint32), ("error", POINTER(vxs_error)))
vxs_stream_get_world = bind(CORE, "vxs_stream_get_world", vxs_world, ("stream", vxs_stream))
vxs_stream_get_requests = bind(CORE, "vxs_stream_get_requests", POINTER(vxs_stream_request), ("stream", vxs_stream), ("count", POINTER(c_uint32)))
vxs_stream_supply = bind(CORE, "vxs_stream_supply", vxs_status, ("stream", vxs_stream), ("region", vxs_region), ("bytes", c_void_p), ("size", c_size_t), ("error", POINTER(vxs_error)))
vxs_stream_get_info = bind(CORE, "vxs_stream_get_info", vxs_stream_info, ("stream", vxs_stream))
vxs_instance_create = bind(CORE, "vxs_instance_create", vxs_status, ("world", vxs_world), ("instance", POINTER(vxs_instance)), ("error", POINTER(vxs_error)))
vxs_instance_copy = bind(CORE, "vxs_instance_copy", vxs_status, ("instance", vxs_instance), ("world", vxs_world), ("copy", POINTER(vxs_instance)), ("error", POINTER(vxs_error)))
vxs_instance_destroy = bind(CORE, "vxs_instance_destroy", None, ("instance", vxs_instance))
vxs_instance_get_info = bind(CORE, "vxs_instance_get_info", vxs_instance_info, ("instance", vxs_instance))
vxs_instance_set_budget = bind(CORE, "vxs_instance_set_budget", None, ("instance", vxs_instance), ("bytes", c_uint64))
vxs_query_use_instance = bind(CORE, "vxs_query_use_instance", None, ("query", vxs_query), ("instance", vxs_instance))
vxs_instance_snapshot = bind(CORE, "vxs_instance_snapshot", vxs_status, ("instance", vxs_instance), ("snapshot", POINTER(vxs_snapshot)), ("error", POINTER(vxs_error)))
vxs_snapshot_hold = bind(CORE, "vxs_snapshot_hold", None, ("snapshot", vxs_snapshot))
vxs_snapshot_release = bind(CORE, "vxs_snapshot_release", None, ("snapshot", vxs_snapshot))
vxs_query_use_snapshot = bind(CORE, "vxs_query_use_snapshot", None, ("query", vxs_query), ("snapshot", vxs_snapshot))
vxs_prefab_create = bind(CORE, "vxs_prefab_create", vxs_status, ("geometry", POINTER(vxs_geometry)), ("options", POINTER(vxs_prefab_options)), ("runtime", POINTER(vxs_runtime)), ("prefab", POINTER(vxs_prefab)), ("error", POINTER(vxs_error)))
vxs_prefab_destroy = bind(CORE, "vxs_prefab_destroy", None, ("prefab", vxs_prefab))
vxs_object_add = bind(CORE, "vxs_object_add", vxs_status, ("instance", vxs_instance), ("def_", POINTER(vxs_object_def)), ("object", POINTER(vxs_object)), ("error", POINTER(vxs_error)))
vxs_object_move = bind(CORE, "vxs_object_move", vxs_status, ("instance", vxs_instance), ("object", vxs_object), ("at", vxs_point), ("yaw", c_double), ("error", POINTER(vxs_error)))
vxs_object_switch = bind(CORE, "vxs_object_switch", vxs_status, ("instance", vxs_instance), ("object", vxs_object), ("on", c_bool), ("error", POINTER(vxs_error)))
vxs_object_remove = bind(CORE, "vxs_object_remove", vxs_status, ("instance", vxs_instance), ("object", vxs_object), ("error", POINTER(vxs_error)))
vxs_gate_set = bind(CORE, "vxs_gate_set", vxs_status, ("instance", vxs_instance), ("gate", vxs_object), ("open_to", c_uint32), ("error", POINTER(vxs_error)))
vxs_link_set = bind(CORE, "vxs_link_set", vxs_status, ("instance", vxs_instance), ("name", c_char_p), ("open_to", c_uint32), ("error", POINTER(vxs_error)))
vxs_instance_edit = bind(CORE, "vxs_instance_edit", vxs_status, ("instance", vxs_instance), ("edits", POINTER(vxs_edit)), ("count", c_uint32), ("error", POINTER(vxs_error)))
vxs_object_get = bind(CORE, "vxs_object_get", c_bool, ("instance", vxs_instance), ("object", vxs_object), ("def_", POINTER(vxs_object_def)))
vxs_object_next = bind(CORE, "vxs_object_next", c_bool, ("instance", vxs_instance), ("object", POINTER(vxs_object)))
vxs_instance_listen = bind(CORE, "vxs_instance_listen", None, ("instance", vxs_instance), ("listener", vxs_delta_listener), ("user", c_void_p))
vxs_instance_apply = bind(CORE, "vxs_instance_apply", vxs_status, ("instance", vxs_instance), ("delta", c_void_p), ("size", c_size_t), ("known", POINTER(vxs_prefab_list)), ("error", POINTER(vxs_error)))
vxs_instance_save = bind(CORE, "vxs_instance_save", vxs_status, ("instance", vxs_instance), ("known", POINTER(vxs_prefab_list)), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_instance_load = bind(CORE, "vxs_instance_load", vxs_status, ("instance", vxs_instance), ("bytes", c_void_p), ("size", c_size_t), ("known", POINTER(vxs_prefab_list)), ("error", POINTER(vxs_error)))
vxs_world_open = bind(HOST, "vxs_world_open", vxs_status, ("path", c_char_p), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_world_map = bind(HOST, "vxs_world_map", vxs_status, ("path", c_char_p), ("options", POINTER(vxs_borrow_options)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_stream_open = bind(HOST, "vxs_stream_open", vxs_status, ("path", c_char_p), ("options", POINTER(vxs_stream_options)), ("runtime", POINTER(vxs_runtime)), ("stream", POINTER(vxs_stream)), ("error", POINTER(vxs_error)))
vxs_world_write = bind(HOST, "vxs_world_write", vxs_status, ("world", vxs_world), ("path", c_char_p), ("options", POINTER(vxs_save_options)), ("runtime", POINTER(vxs_runtime)), ("error", POINTER(vxs_error)))
vxs_instance_read = bind(HOST, "vxs_instance_read", vxs_status, ("instance", vxs_instance), ("path", c_char_p), ("known", POINTER(vxs_prefab_list)), ("error", POINTER(vxs_error)))
vxs_instance_write = bind(HOST, "vxs_instance_write", vxs_status, ("instance", vxs_instance), ("path", c_char_p), ("known", POINTER(vxs_prefab_list)), ("error", POINTER(vxs_error)))
vxs_baker_write_world = bind(HOST, "vxs_baker_write_world", vxs_status, ("baker", vxs_baker), ("path", c_char_p), ("runtime", POINTER(vxs_runtime)), ("error", POINTER(vxs_error)))
vxs_baker_write_cache = bind(HOST, "vxs_baker_write_cache", vxs_status, ("baker", vxs_baker), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_baker_read_cache = bind(HOST, "vxs_baker_read_cache", vxs_status, ("baker", vxs_baker), ("cache_path", c_char_p), ("world_path", c_char_p), ("error", POINTER(vxs_error)))
vxs_picture_write = bind(HOST, "vxs_picture_write", vxs_status, ("pixels", POINTER(c_uint8)), ("width", c_uint32), ("height", c_uint32), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_file_get_stamp = bind(HOST, "vxs_file_get_stamp", c_uint64, ("path", c_char_p))
vxs_file_write = bind(HOST, "vxs_file_write", vxs_status, ("path", c_char_p), ("bytes", c_void_p), ("size", c_size_t), ("error", POINTER(vxs_error)))
vxs_file_is_mesh = bind(HOST, "vxs_file_is_mesh", c_bool, ("path", c_char_p))
vxs_mesh_file_open = bind(HOST, "vxs_mesh_file_open", vxs_status, ("path", c_char_p), ("model", POINTER(vxs_mesh_file)), ("error", POINTER(vxs_error)))
vxs_mesh_file_destroy = bind(HOST, "vxs_mesh_file_destroy", None, ("model", vxs_mesh_file))
vxs_mesh_file_get_geometry = bind(HOST, "vxs_mesh_file_get_geometry", POINTER(vxs_geometry), ("model", vxs_mesh_file))
vxs_mesh_rules_apply = bind(HOST, "vxs_mesh_rules_apply", c_uint32, ("rules", POINTER(vxs_mesh_rule)), ("rule_count", c_uint32), ("names", POINTER(c_char_p)), ("name_count", c_uint32), ("size", c_double), ("outcome", POINTER(vxs_mesh_rule)))
vxs_heightmap_read = bind(HOST, "vxs_heightmap_read", vxs_status, ("path", c_char_p), ("options", POINTER(vxs_heightmap_options)), ("map", POINTER(vxs_heightmap)), ("error", POINTER(vxs_error)))
vxs_heightmap_release = bind(HOST, "vxs_heightmap_release", None, ("map", POINTER(vxs_heightmap)))
vxs_mesh_file_fracture = bind(HOST, "vxs_mesh_file_fracture", vxs_status, ("model", vxs_mesh_file), ("path", c_char_p), ("options", POINTER(vxs_fracture_options)), ("runtime", POINTER(vxs_runtime)), ("info", POINTER(vxs_fracture_info)), ("error", POINTER(vxs_error)))
vxs_mesher_create = bind(CORE, "vxs_mesher_create", vxs_status, ("allocator", POINTER(vxs_allocator)), ("mesher", POINTER(vxs_mesher)), ("error", POINTER(vxs_error)))
vxs_mesher_destroy = bind(CORE, "vxs_mesher_destroy", None, ("mesher", vxs_mesher))
vxs_quads_make = bind(CORE, "vxs_quads_make", vxs_status, ("mesher", vxs_mesher), ("materials", POINTER(c_uint8)), ("options", POINTER(vxs_cube_options)), ("quads", POINTER(vxs_quads)), ("error", POINTER(vxs_error)))
vxs_quads_triangulate = bind(CORE, "vxs_quads_triangulate", vxs_status, ("mesher", vxs_mesher), ("quads", POINTER(vxs_quads)), ("with_normals", c_bool), ("surface", POINTER(vxs_surface)), ("error", POINTER(vxs_error)))
vxs_border_get_extent = bind(CORE, "vxs_border_get_extent", vxs_extent, ("region", vxs_coord), ("side", c_uint32), ("step", c_int32))
vxs_surface_make = bind(CORE, "vxs_surface_make", vxs_status, ("mesher", vxs_mesher), ("materials", POINTER(c_uint8)), ("densities", POINTER(c_int8)), ("options", POINTER(vxs_smooth_options)), ("surface", POINTER(vxs_surface)), ("error", POINTER(vxs_error)))
vxs_volume_mesh = bind(CORE, "vxs_volume_mesh", vxs_status, ("volume", vxs_volume), ("options", POINTER(vxs_remesh_options)), ("visit", vxs_chunk_visitor), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_remesher_create = bind(CORE, "vxs_remesher_create", vxs_status, ("options", POINTER(vxs_remesh_options)), ("remesher", POINTER(vxs_remesher)), ("error", POINTER(vxs_error)))
vxs_remesher_destroy = bind(CORE, "vxs_remesher_destroy", None, ("remesher", vxs_remesher))
vxs_remesher_update = bind(CORE, "vxs_remesher_update", vxs_status, ("remesher", vxs_remesher), ("volume", vxs_volume), ("viewer", vxs_point), ("error", POINTER(vxs_error)))
vxs_remesher_work = bind(CORE, "vxs_remesher_work", vxs_status, ("remesher", vxs_remesher), ("most", c_uint32), ("has_time", vxs_time_left), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_remesher_take = bind(CORE, "vxs_remesher_take", vxs_status, ("remesher", vxs_remesher), ("task", POINTER(vxs_remesh_task)), ("error", POINTER(vxs_error)))
vxs_remesh_task_run = bind(CORE, "vxs_remesh_task_run", vxs_status, ("task", vxs_remesh_task), ("mesher", vxs_mesher), ("error", POINTER(vxs_error)))
vxs_remesher_finish = bind(CORE, "vxs_remesher_finish", None, ("remesher", vxs_remesher), ("task", vxs_remesh_task))
vxs_remesher_collect = bind(CORE, "vxs_remesher_collect", vxs_chunk_changes, ("remesher", vxs_remesher))
vxs_loss_describe = bind(CORE, "vxs_loss_describe", c_char_p, ("loss", c_uint32))
vxs_vox_load = bind(CORE, "vxs_vox_load", vxs_status, ("bytes", c_void_p), ("size", c_size_t), ("options", POINTER(vxs_vox_options)), ("volume", POINTER(vxs_volume)), ("info", POINTER(vxs_vox_info)), ("error", POINTER(vxs_error)))
vxs_vox_save = bind(CORE, "vxs_vox_save", vxs_status, ("frames", POINTER(vxs_volume)), ("frame_count", c_uint32), ("allocator", POINTER(vxs_allocator)), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_vox_get_losses = bind(CORE, "vxs_vox_get_losses", c_uint32, ("volume", vxs_volume))
vxs_file_is_volume = bind(HOST, "vxs_file_is_volume", c_bool, ("path", c_char_p))
vxs_volume_open = bind(HOST, "vxs_volume_open", vxs_status, ("path", c_char_p), ("options", POINTER(vxs_vox_options)), ("volume", POINTER(vxs_volume)), ("info", POINTER(vxs_vox_info)), ("error", POINTER(vxs_error)))
vxs_volume_write = bind(HOST, "vxs_volume_write", vxs_status, ("volume", vxs_volume), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_pager_open = bind(HOST, "vxs_pager_open", vxs_status, ("directory", c_char_p), ("pager", POINTER(vxs_pager)), ("error", POINTER(vxs_error)))
vxs_volume_export = bind(HOST, "vxs_volume_export", vxs_status, ("volume", vxs_volume), ("path", c_char_p), ("options", POINTER(vxs_volume_export_options)), ("info", POINTER(vxs_export_info)), ("error", POINTER(vxs_error)))
vxs_planet_style_name = bind(CORE, "vxs_planet_style_name", c_char_p, ("style", c_uint32))
vxs_system_generate = bind(CORE, "vxs_system_generate", vxs_status, ("seed", c_uint64), ("position", vxs_coord), ("system", POINTER(vxs_system)), ("error", POINTER(vxs_error)))
vxs_orbit_locate = bind(CORE, "vxs_orbit_locate", vxs_point, ("orbit", POINTER(vxs_orbit)), ("seconds", c_double))
vxs_growth_form_name = bind(CORE, "vxs_growth_form_name", c_char_p, ("form", c_uint32))
vxs_species_form_name = bind(CORE, "vxs_species_form_name", c_char_p, ("form", c_uint32))
vxs_planet_describe = bind(CORE, "vxs_planet_describe", vxs_status, ("system", POINTER(vxs_system)), ("index", c_uint32), ("def_", POINTER(vxs_planet_def)), ("error", POINTER(vxs_error)))
vxs_planet_create = bind(CORE, "vxs_planet_create", vxs_status, ("def_", POINTER(vxs_planet_def)), ("allocator", POINTER(vxs_allocator)), ("planet", POINTER(vxs_planet)), ("error", POINTER(vxs_error)))
vxs_planet_destroy = bind(CORE, "vxs_planet_destroy", None, ("planet", vxs_planet))
vxs_planet_get_def = bind(CORE, "vxs_planet_get_def", POINTER(vxs_planet_def), ("planet", vxs_planet))
vxs_planet_get_info = bind(CORE, "vxs_planet_get_info", vxs_planet_info, ("planet", vxs_planet))
vxs_planet_locate = bind(CORE, "vxs_planet_locate", vxs_point, ("planet", vxs_planet), ("latitude", c_double), ("longitude", c_double), ("height", c_double))
vxs_planet_to_cube = bind(CORE, "vxs_planet_to_cube", vxs_cube_place, ("planet", vxs_planet), ("point", vxs_point))
vxs_planet_from_cube = bind(CORE, "vxs_planet_from_cube", vxs_point, ("planet", vxs_planet), ("place", vxs_cube_place))
vxs_planet_find_tangents = bind(CORE, "vxs_planet_find_tangents", vxs_tangents, ("point", vxs_point), ("before", POINTER(vxs_tangents)))
vxs_planet_get_gravity = bind(CORE, "vxs_planet_get_gravity", vxs_point, ("planet", vxs_planet), ("point", vxs_point))
vxs_generator_create = bind(CORE, "vxs_generator_create", vxs_status, ("allocator", POINTER(vxs_allocator)), ("generator", POINTER(vxs_generator)), ("error", POINTER(vxs_error)))
vxs_generator_destroy = bind(CORE, "vxs_generator_destroy", None, ("generator", vxs_generator))
vxs_planet_get_voxel = bind(CORE, "vxs_planet_get_voxel", vxs_status, ("planet", vxs_planet), ("generator", vxs_generator), ("point", vxs_point), ("voxel", POINTER(vxs_planet_voxel)), ("error", POINTER(vxs_error)))
vxs_planet_find_ground = bind(CORE, "vxs_planet_find_ground", vxs_status, ("planet", vxs_planet), ("generator", vxs_generator), ("point", vxs_point), ("ground", POINTER(vxs_point)), ("error", POINTER(vxs_error)))
vxs_planet_edit_ground = bind(CORE, "vxs_planet_edit_ground", vxs_status, ("planet", vxs_planet), ("edit", POINTER(vxs_planet_edit)), ("error", POINTER(vxs_error)))
vxs_planet_save_edits = bind(CORE, "vxs_planet_save_edits", vxs_status, ("planet", vxs_planet), ("since", c_uint64), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_planet_apply = bind(CORE, "vxs_planet_apply", vxs_status, ("planet", vxs_planet), ("delta", c_void_p), ("size", c_size_t), ("error", POINTER(vxs_error)))
vxs_planet_save = bind(CORE, "vxs_planet_save", vxs_status, ("planet", vxs_planet), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_planet_load = bind(CORE, "vxs_planet_load", vxs_status, ("bytes", c_void_p), ("size", c_size_t), ("allocator", POINTER(vxs_allocator)), ("planet", POINTER(vxs_planet)), ("error", POINTER(vxs_error)))
vxs_planet_file_get_kind = bind(HOST, "vxs_planet_file_get_kind", c_uint32, ("path", c_char_p))
vxs_system_read = bind(HOST, "vxs_system_read", vxs_status, ("path", c_char_p), ("system", POINTER(vxs_system)), ("error", POINTER(vxs_error)))
vxs_planet_def_read = bind(HOST, "vxs_planet_def_read", vxs_status, ("path", c_char_p), ("def_", POINTER(vxs_planet_def)), ("error", POINTER(vxs_error)))
vxs_system_write = bind(HOST, "vxs_system_write", vxs_status, ("system", POINTER(vxs_system)), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_planet_def_write = bind(HOST, "vxs_planet_def_write", vxs_status, ("def_", POINTER(vxs_planet_def)), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_planet_open = bind(HOST, "vxs_planet_open", vxs_status, ("path", c_char_p), ("planet", POINTER(vxs_planet)), ("error", POINTER(vxs_error)))
vxs_planet_write = bind(HOST, "vxs_planet_write", vxs_status, ("planet", vxs_planet), ("path", c_char_p), ("error", POINTER(vxs_error)))
vxs_planet_export = bind(HOST, "vxs_planet_export", vxs_status, ("planet", vxs_planet), ("viewer", vxs_point), ("path", c_char_p), ("options", POINTER(vxs_planet_export_options)), ("runtime", POINTER(vxs_runtime)), ("info", POINTER(vxs_export_info)), ("error", POINTER(vxs_error)))
vxs_pool_create = bind(HOST, "vxs_pool_create", vxs_status, ("threads", c_uint32), ("pool", POINTER(vxs_pool)), ("error", POINTER(vxs_error)))
vxs_pool_destroy = bind(HOST, "vxs_pool_destroy", None, ("pool", vxs_pool))
vxs_pool_get_jobs = bind(HOST, "vxs_pool_get_jobs", vxs_jobs, ("pool", vxs_pool))
vxs_catalog_create = bind(CORE, "vxs_catalog_create", vxs_status, ("world", vxs_world), ("defs", POINTER(vxs_piece_def)), ("count", c_uint32), ("runtime", POINTER(vxs_runtime)), ("catalog", POINTER(vxs_catalog)), ("error", POINTER(vxs_error)))
vxs_catalog_destroy = bind(CORE, "vxs_catalog_destroy", None, ("catalog", vxs_catalog))
vxs_catalog_get_info = bind(CORE, "vxs_catalog_get_info", vxs_catalog_info, ("catalog", vxs_catalog))
vxs_catalog_get = bind(CORE, "vxs_catalog_get", vxs_piece_type, ("catalog", vxs_catalog), ("index", c_uint32))
vxs_catalog_find = bind(CORE, "vxs_catalog_find", vxs_piece_type, ("catalog", vxs_catalog), ("name", c_char_p))
vxs_catalog_preview = bind(CORE, "vxs_catalog_preview", vxs_status, ("catalog", vxs_catalog), ("name", c_char_p), ("yaw", c_double), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_catalog_save = bind(CORE, "vxs_catalog_save", vxs_status, ("catalog", vxs_catalog), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_catalog_load = bind(CORE, "vxs_catalog_load", vxs_status, ("world", vxs_world), ("bytes", c_void_p), ("size", c_size_t), ("runtime", POINTER(vxs_runtime)), ("catalog", POINTER(vxs_catalog)), ("error", POINTER(vxs_error)))
vxs_instance_set_catalog = bind(CORE, "vxs_instance_set_catalog", vxs_status, ("instance", vxs_instance), ("catalog", vxs_catalog), ("error", POINTER(vxs_error)))
vxs_scene_file_open = bind(HOST, "vxs_scene_file_open", vxs_status, ("path", c_char_p), ("overrides", POINTER(vxs_bake_options)), ("file", POINTER(vxs_scene_file)), ("error", POINTER(vxs_error)))
vxs_scene_file_destroy = bind(HOST, "vxs_scene_file_destroy", None, ("file", vxs_scene_file))
vxs_scene_file_get_scene = bind(HOST, "vxs_scene_file_get_scene", POINTER(vxs_scene), ("file", vxs_scene_file))
vxs_scene_get_schema = bind(HOST, "vxs_scene_get_schema", c_char_p)
vxs_catalog_open = bind(HOST, "vxs_catalog_open", vxs_status, ("path", c_char_p), ("world", vxs_world), ("runtime", POINTER(vxs_runtime)), ("catalog", POINTER(vxs_catalog)), ("error", POINTER(vxs_error)))
vxs_catalog_get_schema = bind(HOST, "vxs_catalog_get_schema", c_char_p)
vxs_desk_create = bind(HOST, "vxs_desk_create", vxs_status, ("desk", POINTER(vxs_desk)), ("error", POINTER(vxs_error)))
vxs_desk_destroy = bind(HOST, "vxs_desk_destroy", None, ("desk", vxs_desk))
vxs_desk_open_scene = bind(HOST, "vxs_desk_open_scene", vxs_status, ("desk", vxs_desk), ("draft", vxs_draft), ("file", POINTER(vxs_scene_file)), ("error", POINTER(vxs_error)))
vxs_desk_open_catalog = bind(HOST, "vxs_desk_open_catalog", vxs_status, ("desk", vxs_desk), ("draft", vxs_draft), ("world", vxs_world), ("runtime", POINTER(vxs_runtime)), ("catalog", POINTER(vxs_catalog)), ("error", POINTER(vxs_error)))
vxs_desk_get_file = bind(HOST, "vxs_desk_get_file", vxs_stamped_file, ("desk", vxs_desk), ("index", c_uint32))
vxs_scene_file_get_source = bind(HOST, "vxs_scene_file_get_source", vxs_item_source, ("file", vxs_scene_file), ("list", c_uint32), ("index", c_uint32))
vxs_volume_from_geometry = bind(CORE, "vxs_volume_from_geometry", vxs_status, ("geometry", POINTER(vxs_geometry)), ("options", POINTER(vxs_voxelize_options)), ("storage", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_volume_from_tree = bind(CORE, "vxs_volume_from_tree", vxs_status, ("options", POINTER(vxs_tree_options)), ("storage", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_volume_from_mesh_file = bind(HOST, "vxs_volume_from_mesh_file", vxs_status, ("path", c_char_p), ("options", POINTER(vxs_voxelize_options)), ("storage", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("lost", POINTER(vxs_lost_colours)), ("error", POINTER(vxs_error)))
vxs_volume_from_text = bind(HOST, "vxs_volume_from_text", vxs_status, ("text", c_char_p), ("options", POINTER(vxs_text_options)), ("storage", POINTER(vxs_volume_options)), ("volume", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
vxs_spot_explain = bind(CORE, "vxs_spot_explain", vxs_status, ("query", vxs_query), ("agent", POINTER(vxs_agent)), ("at", vxs_point), ("explanation", POINTER(vxs_explanation)))
vxs_move_explain = bind(CORE, "vxs_move_explain", vxs_status, ("query", vxs_query), ("agent", POINTER(vxs_agent)), ("from_", vxs_point), ("to", vxs_point), ("explanation", POINTER(vxs_explanation)))
vxs_world_check = bind(CORE, "vxs_world_check", vxs_status, ("world", vxs_world), ("options", POINTER(vxs_check_options)), ("runtime", POINTER(vxs_runtime)), ("faults", POINTER(vxs_fault)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_world_diff = bind(CORE, "vxs_world_diff", vxs_status, ("before", vxs_world), ("after", vxs_world), ("runtime", POINTER(vxs_runtime)), ("diff", POINTER(vxs_diff)), ("error", POINTER(vxs_error)))
vxs_diff_destroy = bind(CORE, "vxs_diff_destroy", None, ("diff", vxs_diff))
vxs_diff_get = bind(CORE, "vxs_diff_get", POINTER(vxs_difference), ("diff", vxs_diff), ("count", POINTER(c_uint32)))
vxs_world_coarsen = bind(CORE, "vxs_world_coarsen", vxs_status, ("fine", vxs_world), ("factor", c_uint32), ("height_factor", c_uint32), ("runtime", POINTER(vxs_runtime)), ("coarse", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_graph_build = bind(CORE, "vxs_graph_build", vxs_status, ("world", vxs_world), ("agent", POINTER(vxs_agent)), ("runtime", POINTER(vxs_runtime)), ("graph", POINTER(vxs_graph)), ("error", POINTER(vxs_error)))
vxs_graph_build_for_profile = bind(CORE, "vxs_graph_build_for_profile", vxs_status, ("world", vxs_world), ("profile", vxs_profile), ("runtime", POINTER(vxs_runtime)), ("graph", POINTER(vxs_graph)), ("error", POINTER(vxs_error)))
vxs_graph_destroy = bind(CORE, "vxs_graph_destroy", None, ("graph", vxs_graph))
vxs_graph_get_info = bind(CORE, "vxs_graph_get_info", vxs_graph_info, ("graph", vxs_graph))
vxs_instance_add_graph = bind(CORE, "vxs_instance_add_graph", vxs_status, ("instance", vxs_instance), ("graph", vxs_graph), ("error", POINTER(vxs_error)))
vxs_instance_remove_graph = bind(CORE, "vxs_instance_remove_graph", None, ("instance", vxs_instance), ("graph", vxs_graph))
vxs_search_create = bind(CORE, "vxs_search_create", vxs_status, ("graph", vxs_graph), ("search", POINTER(vxs_search)), ("error", POINTER(vxs_error)))
vxs_search_destroy = bind(CORE, "vxs_search_destroy", None, ("search", vxs_search))
vxs_search_use_instance = bind(CORE, "vxs_search_use_instance", None, ("search", vxs_search), ("instance", vxs_instance))
vxs_search_use_snapshot = bind(CORE, "vxs_search_use_snapshot", None, ("search", vxs_search), ("snapshot", vxs_snapshot))
vxs_search_use_world = bind(CORE, "vxs_search_use_world", None, ("search", vxs_search))
vxs_path_find = bind(CORE, "vxs_path_find", vxs_status, ("search", vxs_search), ("from_", vxs_point), ("to", vxs_point), ("options", POINTER(vxs_path_options)), ("path", POINTER(vxs_path)))
vxs_path_find_nearest = bind(CORE, "vxs_path_find_nearest", vxs_status, ("search", vxs_search), ("from_", vxs_point), ("goals", POINTER(vxs_point)), ("count", c_uint32), ("options", POINTER(vxs_path_options)), ("path", POINTER(vxs_path)))
vxs_path_begin = bind(CORE, "vxs_path_begin", vxs_status, ("search", vxs_search), ("from_", vxs_point), ("goals", POINTER(vxs_point)), ("count", c_uint32), ("options", POINTER(vxs_path_options)), ("error", POINTER(vxs_error)))
vxs_path_resume = bind(CORE, "vxs_path_resume", vxs_status, ("search", vxs_search), ("budget", c_uint32), ("path", POINTER(vxs_path)))
vxs_path_cancel = bind(CORE, "vxs_path_cancel", None, ("search", vxs_search))
vxs_path_check = bind(CORE, "vxs_path_check", vxs_status, ("search", vxs_search), ("options", POINTER(vxs_path_options)), ("path", POINTER(vxs_path)))
vxs_reach_check = bind(CORE, "vxs_reach_check", vxs_status, ("search", vxs_search), ("from_", vxs_point), ("to", vxs_point), ("options", POINTER(vxs_path_options)), ("path", POINTER(vxs_path)))
vxs_points_draw = bind(CORE, "vxs_points_draw", vxs_status, ("search", vxs_search), ("at", vxs_point), ("within", c_double), ("seed", c_uint64), ("options", POINTER(vxs_path_options)), ("points", POINTER(vxs_point)), ("count", c_uint32), ("error", POINTER(vxs_error)))
vxs_rectangles_find = bind(CORE, "vxs_rectangles_find", vxs_status, ("search", vxs_search), ("at", vxs_point), ("within", c_double), ("options", POINTER(vxs_path_options)), ("rectangles", POINTER(vxs_rectangle)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_edge_find = bind(CORE, "vxs_edge_find", vxs_status, ("search", vxs_search), ("at", vxs_point), ("within", c_double), ("options", POINTER(vxs_path_options)), ("edge", POINTER(vxs_edge)), ("error", POINTER(vxs_error)))
vxs_boxes_find = bind(CORE, "vxs_boxes_find", vxs_status, ("query", vxs_query), ("options", POINTER(vxs_box_options)), ("receive", vxs_box_receiver), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_material_get_colour = bind(CORE, "vxs_material_get_colour", c_uint32, ("name", c_char_p))
vxs_sweep_cast = bind(CORE, "vxs_sweep_cast", vxs_status, ("query", vxs_query), ("probe", POINTER(vxs_probe)), ("from_", vxs_point), ("to", vxs_point), ("blocked_by", c_uint32), ("sweep", POINTER(vxs_sweep)))
vxs_overlap_check = bind(CORE, "vxs_overlap_check", vxs_status, ("query", vxs_query), ("probe", POINTER(vxs_probe)), ("at", vxs_point), ("blocked_by", c_uint32), ("overlaps", POINTER(c_bool)))
vxs_neighbours_create = bind(CORE, "vxs_neighbours_create", vxs_status, ("world", vxs_world), ("neighbours", POINTER(vxs_neighbours)), ("error", POINTER(vxs_error)))
vxs_neighbours_destroy = bind(CORE, "vxs_neighbours_destroy", None, ("neighbours", vxs_neighbours))
vxs_neighbours_get_info = bind(CORE, "vxs_neighbours_get_info", vxs_neighbours_info, ("neighbours", vxs_neighbours))
vxs_body_add = bind(CORE, "vxs_body_add", vxs_status, ("neighbours", vxs_neighbours), ("def_", POINTER(vxs_body_def)), ("body", POINTER(vxs_body_id)), ("error", POINTER(vxs_error)))
vxs_body_move = bind(CORE, "vxs_body_move", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("at", vxs_point), ("error", POINTER(vxs_error)))
vxs_body_set = bind(CORE, "vxs_body_set", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("def_", POINTER(vxs_body_def)), ("error", POINTER(vxs_error)))
vxs_body_get = bind(CORE, "vxs_body_get", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("def_", POINTER(vxs_body_def)), ("error", POINTER(vxs_error)))
vxs_body_remove = bind(CORE, "vxs_body_remove", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("error", POINTER(vxs_error)))
vxs_body_step = bind(CORE, "vxs_body_step", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("groups", c_uint32), ("query", vxs_query), ("profile", vxs_profile), ("character", POINTER(vxs_character)), ("input", vxs_input), ("tick", POINTER(vxs_tick)))
vxs_neighbours_find = bind(CORE, "vxs_neighbours_find", vxs_status, ("neighbours", vxs_neighbours), ("at", vxs_point), ("range", POINTER(vxs_range)), ("found", POINTER(vxs_neighbour)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_neighbours_sweep = bind(CORE, "vxs_neighbours_sweep", vxs_status, ("neighbours", vxs_neighbours), ("probe", POINTER(vxs_probe)), ("from_", vxs_point), ("to", vxs_point), ("groups", c_uint32), ("found", POINTER(vxs_neighbour)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_body_watch = bind(CORE, "vxs_body_watch", vxs_status, ("neighbours", vxs_neighbours), ("body", vxs_body_id), ("range", POINTER(vxs_range)), ("error", POINTER(vxs_error)))
vxs_neighbours_update = bind(CORE, "vxs_neighbours_update", vxs_status, ("neighbours", vxs_neighbours), ("events", POINTER(POINTER(vxs_watch_event))), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_piece_get = bind(CORE, "vxs_piece_get", c_bool, ("instance", vxs_instance), ("id", vxs_object), ("piece", POINTER(vxs_piece)))
vxs_builder_create = bind(CORE, "vxs_builder_create", vxs_status, ("instance", vxs_instance), ("options", POINTER(vxs_builder_options)), ("builder", POINTER(vxs_builder)), ("error", POINTER(vxs_error)))
vxs_builder_set = bind(CORE, "vxs_builder_set", vxs_status, ("builder", vxs_builder), ("options", POINTER(vxs_builder_options)), ("error", POINTER(vxs_error)))
vxs_builder_destroy = bind(CORE, "vxs_builder_destroy", None, ("builder", vxs_builder))
vxs_refusal_name = bind(CORE, "vxs_refusal_name", c_char_p, ("refusal", c_uint32))
vxs_piece_place = bind(CORE, "vxs_piece_place", vxs_status, ("builder", vxs_builder), ("type", c_char_p), ("placing", POINTER(vxs_placing)), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_move = bind(CORE, "vxs_piece_move", vxs_status, ("builder", vxs_builder), ("id", vxs_object), ("placing", POINTER(vxs_placing)), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_remove = bind(CORE, "vxs_piece_remove", vxs_status, ("builder", vxs_builder), ("id", vxs_object), ("flags", c_uint32), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_break = bind(CORE, "vxs_piece_break", vxs_status, ("builder", vxs_builder), ("id", vxs_object), ("flags", c_uint32), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_builder_undo = bind(CORE, "vxs_builder_undo", vxs_status, ("builder", vxs_builder), ("flags", c_uint32), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_builder_redo = bind(CORE, "vxs_builder_redo", vxs_status, ("builder", vxs_builder), ("flags", c_uint32), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_aim = bind(CORE, "vxs_piece_aim", vxs_status, ("builder", vxs_builder), ("aim", POINTER(vxs_aim)), ("placing", POINTER(vxs_placing)), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_pick = bind(CORE, "vxs_piece_pick", vxs_status, ("builder", vxs_builder), ("from_", vxs_point), ("to", vxs_point), ("pick", POINTER(vxs_pick)), ("error", POINTER(vxs_error)))
vxs_blueprint_create = bind(CORE, "vxs_blueprint_create", vxs_status, ("parts", POINTER(vxs_part)), ("count", c_uint32), ("allocator", POINTER(vxs_allocator)), ("blueprint", POINTER(vxs_blueprint)), ("error", POINTER(vxs_error)))
vxs_blueprint_capture = bind(CORE, "vxs_blueprint_capture", vxs_status, ("instance", vxs_instance), ("ids", POINTER(vxs_object)), ("count", c_uint32), ("origin", vxs_point), ("blueprint", POINTER(vxs_blueprint)), ("error", POINTER(vxs_error)))
vxs_blueprint_destroy = bind(CORE, "vxs_blueprint_destroy", None, ("blueprint", vxs_blueprint))
vxs_blueprint_get_parts = bind(CORE, "vxs_blueprint_get_parts", POINTER(vxs_part), ("blueprint", vxs_blueprint), ("count", POINTER(c_uint32)))
vxs_blueprint_save = bind(CORE, "vxs_blueprint_save", vxs_status, ("blueprint", vxs_blueprint), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_blueprint_load = bind(CORE, "vxs_blueprint_load", vxs_status, ("bytes", c_void_p), ("size", c_size_t), ("allocator", POINTER(vxs_allocator)), ("blueprint", POINTER(vxs_blueprint)), ("error", POINTER(vxs_error)))
vxs_blueprint_place = bind(CORE, "vxs_blueprint_place", vxs_status, ("builder", vxs_builder), ("blueprint", vxs_blueprint), ("placing", POINTER(vxs_placing)), ("outcome", POINTER(vxs_outcome)), ("error", POINTER(vxs_error)))
vxs_piece_inspect = bind(CORE, "vxs_piece_inspect", vxs_status, ("builder", vxs_builder), ("id", vxs_object), ("faults", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_tracker_place = bind(CORE, "vxs_tracker_place", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("at", vxs_point), ("tracker", POINTER(vxs_tracker)))
vxs_tracker_push = bind(CORE, "vxs_tracker_push", None, ("profile", vxs_profile), ("tracker", POINTER(vxs_tracker)), ("impulse", vxs_impulse))
vxs_claim_check = bind(CORE, "vxs_claim_check", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("tracker", POINTER(vxs_tracker)), ("at", vxs_point), ("ticks", c_uint32), ("tolerance", c_double), ("ruling", POINTER(vxs_ruling)))
vxs_crowd_create = bind(CORE, "vxs_crowd_create", vxs_status, ("def_", POINTER(vxs_crowd_def)), ("crowd", POINTER(vxs_crowd)), ("error", POINTER(vxs_error)))
vxs_crowd_set = bind(CORE, "vxs_crowd_set", vxs_status, ("crowd", vxs_crowd), ("def_", POINTER(vxs_crowd_def)), ("error", POINTER(vxs_error)))
vxs_crowd_destroy = bind(CORE, "vxs_crowd_destroy", None, ("crowd", vxs_crowd))
vxs_crowd_get_info = bind(CORE, "vxs_crowd_get_info", vxs_crowd_info, ("crowd", vxs_crowd))
vxs_actor_add = bind(CORE, "vxs_actor_add", vxs_status, ("crowd", vxs_crowd), ("def_", POINTER(vxs_actor_def)), ("at", vxs_point), ("actor", POINTER(vxs_actor)), ("error", POINTER(vxs_error)))
vxs_actor_set = bind(CORE, "vxs_actor_set", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("def_", POINTER(vxs_actor_def)), ("error", POINTER(vxs_error)))
vxs_actor_remove = bind(CORE, "vxs_actor_remove", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("error", POINTER(vxs_error)))
vxs_actor_next = bind(CORE, "vxs_actor_next", c_bool, ("crowd", vxs_crowd), ("actor", POINTER(vxs_actor)))
vxs_actor_send = bind(CORE, "vxs_actor_send", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("target", vxs_point), ("error", POINTER(vxs_error)))
vxs_actor_drive = bind(CORE, "vxs_actor_drive", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("velocity", vxs_point), ("error", POINTER(vxs_error)))
vxs_actor_stop = bind(CORE, "vxs_actor_stop", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("error", POINTER(vxs_error)))
vxs_actor_place = bind(CORE, "vxs_actor_place", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("at", vxs_point), ("error", POINTER(vxs_error)))
vxs_actor_push = bind(CORE, "vxs_actor_push", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("impulse", vxs_impulse), ("error", POINTER(vxs_error)))
vxs_actor_cross = bind(CORE, "vxs_actor_cross", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("error", POINTER(vxs_error)))
vxs_actor_get = bind(CORE, "vxs_actor_get", vxs_status, ("crowd", vxs_crowd), ("actor", vxs_actor), ("info", POINTER(vxs_actor_info)), ("error", POINTER(vxs_error)))
vxs_crowd_tick = bind(CORE, "vxs_crowd_tick", vxs_status, ("crowd", vxs_crowd), ("events", POINTER(POINTER(vxs_crowd_event))), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_velocity_suggest = bind(CORE, "vxs_velocity_suggest", vxs_status, ("query", vxs_query), ("profile", vxs_profile), ("at", vxs_point), ("velocity", vxs_point), ("wish", vxs_point), ("others", POINTER(vxs_mover)), ("count", c_uint32), ("suggested", POINTER(vxs_point)))
vxs_swatch_get_name = bind(CORE, "vxs_swatch_get_name", None, ("swatch", POINTER(vxs_swatch)), ("name", c_char_p))
vxs_volume_bake = bind(CORE, "vxs_volume_bake", vxs_status, ("volume", vxs_volume), ("placement", POINTER(vxs_placement)), ("options", POINTER(vxs_bake_options)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_instance_dig = bind(CORE, "vxs_instance_dig", vxs_status, ("instance", vxs_instance), ("volume", vxs_volume), ("before", vxs_volume), ("placement", POINTER(vxs_placement)), ("error", POINTER(vxs_error)))
vxs_world_sample = bind(CORE, "vxs_world_sample", vxs_status, ("world", vxs_world), ("options", POINTER(vxs_sampling_options)), ("volume", POINTER(vxs_volume)), ("placement", POINTER(vxs_placement)), ("error", POINTER(vxs_error)))
vxs_planet_get_chart = bind(CORE, "vxs_planet_get_chart", vxs_chart, ("planet", vxs_planet), ("spot", vxs_point))
vxs_chart_from_planet = bind(CORE, "vxs_chart_from_planet", vxs_point, ("chart", POINTER(vxs_chart)), ("point", vxs_point))
vxs_chart_to_planet = bind(CORE, "vxs_chart_to_planet", vxs_point, ("chart", POINTER(vxs_chart)), ("point", vxs_point))
vxs_chart_turn_from_planet = bind(CORE, "vxs_chart_turn_from_planet", vxs_point, ("chart", POINTER(vxs_chart)), ("at", vxs_point), ("direction", vxs_point))
vxs_chart_turn_to_planet = bind(CORE, "vxs_chart_turn_to_planet", vxs_point, ("chart", POINTER(vxs_chart)), ("at", vxs_point), ("direction", vxs_point))
vxs_chart_get_twist = bind(CORE, "vxs_chart_get_twist", c_double, ("chart", POINTER(vxs_chart)), ("at", vxs_point))
vxs_planet_bake = bind(CORE, "vxs_planet_bake", vxs_status, ("planet", vxs_planet), ("spot", vxs_point), ("size", c_double), ("options", POINTER(vxs_bake_options)), ("runtime", POINTER(vxs_runtime)), ("world", POINTER(vxs_world)), ("error", POINTER(vxs_error)))
vxs_land_create = bind(CORE, "vxs_land_create", vxs_status, ("planet", vxs_planet), ("options", POINTER(vxs_land_options)), ("land", POINTER(vxs_land)), ("error", POINTER(vxs_error)))
vxs_land_destroy = bind(CORE, "vxs_land_destroy", None, ("land", vxs_land))
vxs_land_get_grid = bind(CORE, "vxs_land_get_grid", vxs_world, ("land", vxs_land))
vxs_land_want = bind(CORE, "vxs_land_want", vxs_status, ("land", vxs_land), ("need", POINTER(vxs_need)), ("error", POINTER(vxs_error)))
vxs_land_find = bind(CORE, "vxs_land_find", vxs_status, ("land", vxs_land), ("at", vxs_point), ("patch", POINTER(vxs_patch)))
vxs_land_get = bind(CORE, "vxs_land_get", vxs_status, ("land", vxs_land), ("anchor", c_uint32), ("patch", POINTER(vxs_patch)))
vxs_land_cast_ray = bind(CORE, "vxs_land_cast_ray", vxs_status, ("land", vxs_land), ("from_", vxs_point), ("to", vxs_point), ("blocked_by", c_uint32), ("hit", POINTER(vxs_hit)), ("error", POINTER(vxs_error)))
vxs_land_get_info = bind(CORE, "vxs_land_get_info", vxs_land_info, ("land", vxs_land))
vxs_land_set_catalog = bind(CORE, "vxs_land_set_catalog", vxs_status, ("land", vxs_land), ("catalog", vxs_catalog), ("error", POINTER(vxs_error)))
vxs_land_find_pieces = bind(CORE, "vxs_land_find_pieces", vxs_status, ("land", vxs_land), ("at", vxs_point), ("radius", c_double), ("pieces", POINTER(vxs_land_piece)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_land_save = bind(CORE, "vxs_land_save", vxs_status, ("land", vxs_land), ("write", vxs_writer), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_land_load = bind(CORE, "vxs_land_load", vxs_status, ("land", vxs_land), ("bytes", c_void_p), ("size", c_size_t), ("error", POINTER(vxs_error)))
vxs_traveller_place = bind(CORE, "vxs_traveller_place", vxs_status, ("land", vxs_land), ("profile", vxs_profile), ("at", vxs_point), ("traveller", POINTER(vxs_traveller)), ("error", POINTER(vxs_error)))
vxs_traveller_step = bind(CORE, "vxs_traveller_step", vxs_status, ("land", vxs_land), ("profile", vxs_profile), ("traveller", POINTER(vxs_traveller)), ("wish", vxs_point), ("buttons", c_uint32), ("tick", POINTER(vxs_tick)), ("error", POINTER(vxs_error)))
vxs_traveller_follow = bind(CORE, "vxs_traveller_follow", vxs_status, ("land", vxs_land), ("profile", vxs_profile), ("traveller", POINTER(vxs_traveller)), ("path", POINTER(vxs_path)), ("next", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_fauna_create = bind(CORE, "vxs_fauna_create", vxs_status, ("land", vxs_land), ("options", POINTER(vxs_fauna_options)), ("fauna", POINTER(vxs_fauna)), ("error", POINTER(vxs_error)))
vxs_fauna_destroy = bind(CORE, "vxs_fauna_destroy", None, ("fauna", vxs_fauna))
vxs_fauna_tick = bind(CORE, "vxs_fauna_tick", vxs_status, ("fauna", vxs_fauna), ("players", POINTER(vxs_point)), ("player_count", c_uint32), ("error", POINTER(vxs_error)))
vxs_fauna_get_creatures = bind(CORE, "vxs_fauna_get_creatures", POINTER(vxs_creature), ("fauna", vxs_fauna), ("count", POINTER(c_uint32)))
vxs_creature_send = bind(CORE, "vxs_creature_send", vxs_status, ("fauna", vxs_fauna), ("id", c_uint64), ("to", vxs_point), ("error", POINTER(vxs_error)))
vxs_creature_remove = bind(CORE, "vxs_creature_remove", vxs_status, ("fauna", vxs_fauna), ("id", c_uint64), ("error", POINTER(vxs_error)))
vxs_flier_create = bind(CORE, "vxs_flier_create", vxs_status, ("world", vxs_world), ("flier", POINTER(vxs_flier)), ("error", POINTER(vxs_error)))
vxs_flier_destroy = bind(CORE, "vxs_flier_destroy", None, ("flier", vxs_flier))
vxs_flier_use_instance = bind(CORE, "vxs_flier_use_instance", None, ("flier", vxs_flier), ("instance", vxs_instance))
vxs_flier_use_snapshot = bind(CORE, "vxs_flier_use_snapshot", None, ("flier", vxs_flier), ("snapshot", vxs_snapshot))
vxs_flier_use_world = bind(CORE, "vxs_flier_use_world", None, ("flier", vxs_flier), ("world", vxs_world))
vxs_flier_set_cache = bind(CORE, "vxs_flier_set_cache", None, ("flier", vxs_flier), ("bytes", c_uint64))
vxs_flier_get_cache = bind(CORE, "vxs_flier_get_cache", c_uint64, ("flier", vxs_flier))
vxs_flight_find = bind(CORE, "vxs_flight_find", vxs_status, ("flier", vxs_flier), ("from_", vxs_point), ("to", vxs_point), ("options", POINTER(vxs_flight_options)), ("flight", POINTER(vxs_flight)))
vxs_flight_begin = bind(CORE, "vxs_flight_begin", vxs_status, ("flier", vxs_flier), ("from_", vxs_point), ("to", vxs_point), ("options", POINTER(vxs_flight_options)), ("error", POINTER(vxs_error)))
vxs_flight_resume = bind(CORE, "vxs_flight_resume", vxs_status, ("flier", vxs_flier), ("budget", c_uint32), ("flight", POINTER(vxs_flight)))
vxs_flight_cancel = bind(CORE, "vxs_flight_cancel", None, ("flier", vxs_flier))
vxs_flight_check = bind(CORE, "vxs_flight_check", vxs_status, ("flier", vxs_flier), ("options", POINTER(vxs_flight_options)), ("flight", POINTER(vxs_flight)))
vxs_flow_create = bind(CORE, "vxs_flow_create", vxs_status, ("graph", vxs_graph), ("flow", POINTER(vxs_flow)), ("error", POINTER(vxs_error)))
vxs_flow_destroy = bind(CORE, "vxs_flow_destroy", None, ("flow", vxs_flow))
vxs_flow_spread = bind(CORE, "vxs_flow_spread", vxs_status, ("flow", vxs_flow), ("search", vxs_search), ("target", vxs_point), ("within", c_double), ("options", POINTER(vxs_path_options)), ("error", POINTER(vxs_error)))
vxs_flow_follow = bind(CORE, "vxs_flow_follow", vxs_status, ("flow", vxs_flow), ("search", vxs_search), ("at", vxs_point), ("ahead", c_double), ("path", POINTER(vxs_path)))
vxs_prop_get_look = bind(CORE, "vxs_prop_get_look", vxs_prop_look, ("prop", POINTER(vxs_prop)), ("age", c_double), ("distance", c_double))
vxs_planet_find_building = bind(CORE, "vxs_planet_find_building", c_bool, ("planet", vxs_planet), ("point", vxs_point), ("building", POINTER(vxs_prop)))
vxs_planet_make_model = bind(CORE, "vxs_planet_make_model", vxs_model_info, ("planet", vxs_planet), ("model", c_uint32), ("use", c_uint32), ("vertices", POINTER(vxs_model_vertex)))
vxs_noise_sample = bind(CORE, "vxs_noise_sample", vxs_status, ("noise", POINTER(vxs_noise)), ("x", POINTER(c_int32)), ("y", POINTER(c_int32)), ("z", POINTER(c_int32)), ("count", c_uint32), ("values", POINTER(c_float)), ("error", POINTER(vxs_error)))
vxs_planner_create = bind(CORE, "vxs_planner_create", vxs_status, ("graph", vxs_graph), ("lanes", c_uint32), ("planner", POINTER(vxs_planner)), ("error", POINTER(vxs_error)))
vxs_planner_destroy = bind(CORE, "vxs_planner_destroy", None, ("planner", vxs_planner))
vxs_plan_add = bind(CORE, "vxs_plan_add", vxs_status, ("planner", vxs_planner), ("def_", POINTER(vxs_plan_def)), ("plan", POINTER(vxs_plan)), ("error", POINTER(vxs_error)))
vxs_planner_update = bind(CORE, "vxs_planner_update", c_uint32, ("planner", vxs_planner), ("budget", c_uint32), ("jobs", POINTER(vxs_jobs)))
vxs_plan_get = bind(CORE, "vxs_plan_get", vxs_status, ("planner", vxs_planner), ("plan", vxs_plan), ("path", POINTER(vxs_path)))
vxs_plan_remove = bind(CORE, "vxs_plan_remove", None, ("planner", vxs_planner), ("plan", vxs_plan))
vxs_tract_make = bind(CORE, "vxs_tract_make", vxs_status, ("planet", vxs_planet), ("generator", vxs_generator), ("key", vxs_tract_key), ("parts", c_uint32), ("tract", POINTER(vxs_tract)), ("error", POINTER(vxs_error)))
vxs_planet_mesh = bind(CORE, "vxs_planet_mesh", vxs_status, ("planet", vxs_planet), ("viewer", vxs_point), ("options", POINTER(vxs_planet_mesh_options)), ("runtime", POINTER(vxs_runtime)), ("visit", vxs_tract_visitor), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_scenery_create = bind(CORE, "vxs_scenery_create", vxs_status, ("options", POINTER(vxs_scenery_options)), ("scenery", POINTER(vxs_scenery)), ("error", POINTER(vxs_error)))
vxs_scenery_destroy = bind(CORE, "vxs_scenery_destroy", None, ("scenery", vxs_scenery))
vxs_scenery_set_planet = bind(CORE, "vxs_scenery_set_planet", vxs_status, ("scenery", vxs_scenery), ("planet", vxs_planet), ("land", vxs_land), ("error", POINTER(vxs_error)))
vxs_scenery_update = bind(CORE, "vxs_scenery_update", vxs_status, ("scenery", vxs_scenery), ("viewer", POINTER(vxs_viewer)), ("error", POINTER(vxs_error)))
vxs_scenery_take = bind(CORE, "vxs_scenery_take", vxs_status, ("scenery", vxs_scenery), ("task", POINTER(vxs_scenery_task)), ("error", POINTER(vxs_error)))
vxs_scenery_task_run = bind(CORE, "vxs_scenery_task_run", vxs_status, ("task", vxs_scenery_task), ("generator", vxs_generator), ("error", POINTER(vxs_error)))
vxs_scenery_finish = bind(CORE, "vxs_scenery_finish", None, ("scenery", vxs_scenery), ("task", vxs_scenery_task))
vxs_scenery_work = bind(CORE, "vxs_scenery_work", vxs_status, ("scenery", vxs_scenery), ("generator", vxs_generator), ("has_time", vxs_time_left), ("user", c_void_p), ("error", POINTER(vxs_error)))
vxs_scenery_collect = bind(CORE, "vxs_scenery_collect", vxs_tract_changes, ("scenery", vxs_scenery))
vxs_scenery_get_info = bind(CORE, "vxs_scenery_get_info", vxs_scenery_info, ("scenery", vxs_scenery))
vxs_volume_paste = bind(CORE, "vxs_volume_paste", vxs_status, ("volume", vxs_volume), ("source", vxs_volume), ("options", POINTER(vxs_paste_options)), ("error", POINTER(vxs_error)))
vxs_volume_crop = bind(CORE, "vxs_volume_crop", vxs_status, ("volume", vxs_volume), ("kept", vxs_extent), ("error", POINTER(vxs_error)))
vxs_volume_resize = bind(CORE, "vxs_volume_resize", vxs_status, ("volume", vxs_volume), ("from_", vxs_extent), ("to", vxs_extent), ("error", POINTER(vxs_error)))
vxs_volume_find_loose = bind(CORE, "vxs_volume_find_loose", vxs_status, ("volume", vxs_volume), ("options", POINTER(vxs_loose_options)), ("parts", POINTER(vxs_loose_part)), ("capacity", c_uint32), ("count", POINTER(c_uint32)), ("error", POINTER(vxs_error)))
vxs_volume_lift = bind(CORE, "vxs_volume_lift", vxs_status, ("volume", vxs_volume), ("seed", vxs_coord), ("part", POINTER(vxs_volume)), ("error", POINTER(vxs_error)))
