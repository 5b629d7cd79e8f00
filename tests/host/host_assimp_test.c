// FBX, Collada and 3DS.
#include "scratch.h"

#include <stdio.h>
#include <string.h>

// assimp leaks its tokens when it refuses a file. LeakSanitizer looks for a function of this name.
__attribute__((visibility("default"))) const char *leak_suppressions(void) __asm__("__lsan_default_suppressions");
const char *leak_suppressions(void) {
    return "leak:libassimp";
}

#define SETTING(name, value) "P: \"" #name "\", \"int\", \"Integer\", \"\"," #value "\n"
#define UNIT(centimetres) "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\"," #centimetres "\n"
#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," values "\n"
#define Z_UP SETTING(UpAxis, 2) SETTING(FrontAxis, 1) SETTING(FrontAxisSign, -1) SETTING(CoordAxis, 0)
#define GATE "Model: 5, \"Model::gate\", \"Mesh\" {\nVersion: 232\n}\n"

/// A triangle from the origin to 100 along x and 200 along y, in the node "door", in the node "house".
static const char *save_fbx(const char *settings, const char *house, const char *door, const char *more_objects,
                            const char *more_connections) {
    return save_printed(
        "level.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension:  {\nFBXVersion: 7400\n}\n"
        "GlobalSettings:  {\nVersion: 1000\nProperties70:  {\n%s}\n}\n"
        "Objects:  {\n"
        "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,0\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n"
        "Materials: *1 {\na: 0\n}\n}\n"
        "Layer: 0 {\nLayerElement:  {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
        "Model: 2, \"Model::house\", \"Null\" {\nVersion: 232\nProperties70:  {\n%s}\n}\n"
        "Model: 3, \"Model::door\", \"Mesh\" {\nVersion: 232\nProperties70:  {\n%s}\n}\n"
        "Material: 4, \"Material::old oak\", \"\" {\nVersion: 102\nShadingModel: \"phong\"\n}\n%s}\n"
        "Connections:  {\nC: \"OO\",2,0\nC: \"OO\",3,2\nC: \"OO\",1,3\nC: \"OO\",4,3\n%s}\n",
        settings, house, door, more_objects, more_connections);
}

static const char *fbx(const char *settings, const char *house, const char *door) {
    return save_fbx(settings, house, door, "", "");
}

TEST(fbx_units_become_metres) {
    assert_triangles(fbx("", "", ""), 0, 0, 0, 1, 0, 0, 0, 2, 0);
    assert_triangles(fbx(UNIT(100), "", ""), 0, 0, 0, 100, 0, 0, 0, 200, 0);
    assert_triangles(fbx(UNIT(2.54), VECTOR("Lcl Translation", "0,0,10"), ""), 0, 0, 0.254, 2.54, 0, 0.254, 0, 5.08,
                     0.254);
    assert_refused(fbx(UNIT(-1), "", ""), VXS_CORRUPT, "UnitScaleFactor");
}

TEST(fbx_axes_become_y_up) {
    assert_triangles(fbx(Z_UP, VECTOR("Lcl Translation", "0,0,300"), ""), 0, 3, 0, 1, 3, 0, 0, 3, -2);
    assert_triangles(fbx(Z_UP UNIT(10), "", ""), 0, 0, 0, 10, 0, 0, 0, 0, -20);
    // A left-handed frame mirrors, and the floor still faces up.
    assert_triangles(fbx(SETTING(UpAxis, 2) SETTING(FrontAxis, 1), "", ""), 0, 0, 0, 0, 0, 2, 1, 0, 0);
    assert_refused(fbx(SETTING(UpAxis, 2), "", ""), VXS_CORRUPT, "three different axes");
}

TEST(fbx_nodes_pivots_and_mirrors_apply) {
    assert_triangles(fbx("", VECTOR("Lcl Scaling", "-1,1,1"), VECTOR("Lcl Translation", "100,0,0")), -1, 0, 0, -1, 2, 0,
                     -2, 0, 0);
    assert_triangles(fbx("", "", VECTOR("Lcl Rotation", "0,0,90") VECTOR("RotationPivot", "100,0,0")), 1, -1, 0, 1, 0,
                     0, -1, -1, 0);
    // A geometric transform moves a node's own mesh, but not its children.
    const char *name = fbx("", VECTOR("GeometricTranslation", "900,0,0"), VECTOR("GeometricTranslation", "0,0,500"));
    assert_triangles(name, 0, 0, 5, 1, 0, 5, 0, 2, 5);
    vxs_mesh_file *model = open_model(name);
    assert_string_equal(node_path(model, 0), "house/door");
    assert_string_equal(vxs_mesh_file_get_geometry(model)->meshes[0].name, "door");
    assert_string_equal(material_name(model, 0, 0), "old oak");
    vxs_mesh_file_destroy(model);
}

TEST(fbx_instances_share_arrays) {
    vxs_mesh_file *model = open_model(save_fbx("", "", "", GATE, "C: \"OO\",5,0\nC: \"OO\",1,5\nC: \"OO\",4,5\n"));
    const vxs_geometry *geometry = vxs_mesh_file_get_geometry(model);
    assert_int_equal(geometry->mesh_count, 2);
    assert_ptr_equal(geometry->meshes[0].positions64, geometry->meshes[1].positions64);
    assert_string_equal(geometry->meshes[1].name, "gate");
    vxs_mesh_file_destroy(model);
}

TEST(fbx_that_cannot_be_read_whole_is_refused) {
    assert_triangles(
        fbx("", "", SETTING(InheritType, 2) VECTOR("Lcl Scaling", "2,2,2") VECTOR("ScalingPivot", "0,0,100")), 0, 0, -1,
        2, 0, -1, 0, 4, -1);
    assert_refused(fbx("", VECTOR("Lcl Scaling", "2,2,2"), SETTING(InheritType, 2)), VXS_UNSUPPORTED,
                   "node door cancels");
    assert_cuts_are_noticed(fbx(Z_UP, "", ""), 3);
    assert_refused(save_fbx("", "", "", "Geometry: 5, \"Geometry::\", \"NurbsSurface\" {\n}\n", ""), VXS_UNSUPPORTED,
                   "NURBS");
    assert_refused(save_text("page.fbx", "<html>Not found</html>\n"), VXS_CORRUPT, "as FBX");
}

TEST(fbx_instances_with_other_materials_are_refused) {
#define GATE_OF(material) GATE "Material: 6, \"Material::" material "\", \"\" {\nVersion: 102\n}\n"
    const char *links = "C: \"OO\",5,0\n;C: \"OO\",4,5\nC: \"OO\",1,5\nC: \"OO\",6,5\n";
    assert_refused(save_fbx("", "", "", GATE_OF("iron"), links), VXS_UNSUPPORTED, "door and gate share a mesh");
    assert_refused(save_fbx("", "", "", GATE, links), VXS_UNSUPPORTED, "door and gate share a mesh");
    vxs_mesh_file_destroy(open_model(save_fbx("", "", "", GATE_OF("old oak"), links)));
}

TEST(fbx_turns_under_an_uneven_scale_are_sheared_only_if_the_file_says_so) {
#define TURN VECTOR("Lcl Rotation", "0,0,90")
    assert_triangles(fbx("", VECTOR("Lcl Scaling", "3,1,1"), TURN SETTING(InheritType, 1)), 0, 0, 0, 0, 1, 0, -6, 0, 0);
    assert_triangles(fbx("", VECTOR("Lcl Scaling", "3,3,1"), TURN), 0, 0, 0, 0, 3, 0, -6, 0, 0);
    assert_triangles(fbx("", VECTOR("Lcl Scaling", "3,1,1"), VECTOR("Lcl Rotation", "0,0,180")), 0, 0, 0, -3, 0, 0, 0,
                     -2, 0);
    assert_refused(fbx("", VECTOR("Lcl Scaling", "3,1,1"), TURN SETTING(InheritType, 0)), VXS_UNSUPPORTED,
                   "door turns under the uneven scale of house");
    assert_refused(fbx("", VECTOR("Lcl Scaling", "-1,1,1"), VECTOR("PreRotation", "0,30,0")), VXS_UNSUPPORTED, "RrSs");
}

static const char *fbx_with_blend_shape(const char *weight) {
    char objects[600];
    (void)snprintf(objects, sizeof objects,
                   "Deformer: 5, \"Deformer::\", \"BlendShape\" {\nVersion: 100\n}\n"
                   "Deformer: 6, \"SubDeformer::dent\", \"BlendShapeChannel\" {\n%s}\n"
                   "Geometry: 7, \"Geometry::dent\", \"Shape\" {\nIndexes: *1 {\na: 0\n}\n"
                   "Vertices: *3 {\na: 0,0,50\n}\nNormals: *3 {\na: 0,0,0\n}\n}\n",
                   weight);
    return save_fbx("", "", "", objects, "C: \"OO\",5,1\nC: \"OO\",6,5\nC: \"OO\",7,6\n");
}

#define UNMOVED "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n"

TEST(fbx_skins_and_weighted_blend_shapes_are_refused) {
    assert_triangles(fbx_with_blend_shape("DeformPercent: 0\n"), 0, 0, 0, 1, 0, 0, 0, 2, 0);
    assert_refused(fbx_with_blend_shape("DeformPercent: 0.5\n"), VXS_UNSUPPORTED, "dent has a weight of 0.5%");
    assert_refused(fbx_with_blend_shape("Properties70:  {\n" SETTING(DeformPercent, 40) "}\n"), VXS_UNSUPPORTED, "40%");
    assert_refused(save_fbx("", "", "",
                            "Deformer: 5, \"Deformer::\", \"Skin\" {\nVersion: 101\n}\n"
                            "Deformer: 6, \"SubDeformer::\", \"Cluster\" {\nIndexes: *1 {\na: 0\n}\n"
                            "Weights: *1 {\na: 1\n}\nTransform: " UNMOVED "TransformLink: " UNMOVED "}\n",
                            "C: \"OO\",5,1\nC: \"OO\",6,5\nC: \"OO\",2,6\n"),
                   VXS_UNSUPPORTED, "door has a skin");
}

static const char morph[] =
    "<library_controllers><controller id='c'><morph source='#g'><source id='t'>"
    "<IDREF_array id='ta' count='1'>g</IDREF_array><technique_common><accessor source='#ta' count='1'/>"
    "</technique_common></source><source id='u'><float_array id='ua' count='1'>0.5</float_array>"
    "<technique_common><accessor source='#ua' count='1'/></technique_common></source><targets>"
    "<input semantic='MORPH_TARGET' source='#t'/><input semantic='MORPH_WEIGHT' source='#u'/></targets></morph>"
    "</controller></library_controllers>\n";

static const char *save_collada(const char *asset, const char *door) {
    return save_printed(
        "level.dae",
        "<?xml version='1.0' encoding='utf-8'?>\n<COLLADA version='1.4.1'><asset>%s</asset>\n"
        "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><lambert/></technique></profile_COMMON>"
        "</effect></library_effects>\n<library_materials><material id='m' name='old oak'><instance_effect url='#e'/>"
        "</material></library_materials>\n<library_geometries><geometry id='g'><mesh><source id='s'>"
        "<float_array id='a' count='12'>100 0 0 25 25 0 0 200 0 0 0 0</float_array><technique_common>"
        "<accessor source='#a' count='4' stride='3'><param name='X' type='float'/><param name='Y' type='float'/>"
        "<param name='Z' type='float'/></accessor></technique_common></source><vertices id='v'>"
        "<input semantic='POSITION' source='#s'/></vertices><polylist count='1' material='slot'>"
        "<input semantic='VERTEX' source='#v' offset='0'/><vcount>4</vcount><p>0 1 2 3</p></polylist></mesh>"
        "</geometry></library_geometries>\n%s<library_visual_scenes><visual_scene id='w' name='town'>"
        "<node id='n' name='door'>%s</node></visual_scene></library_visual_scenes>\n"
        "<scene><instance_visual_scene url='#w'/></scene></COLLADA>\n",
        asset, strstr(door, "controller") ? morph : "", door);
}

#define DART                                                                                                           \
    "<translate>0 0 300</translate><instance_geometry url='#g'><bind_material><technique_common>"                      \
    "<instance_material symbol='slot' target='#m'/></technique_common></bind_material></instance_geometry>"

TEST(collada_units_axes_and_concave_faces_apply) {
    assert_triangles(save_collada("", DART), 0, 0, 300, 100, 0, 300, 25, 25, 300, 0, 200, 300, 0, 0, 300, 25, 25, 300);
    const char *name = save_collada("<unit meter='0.01'/><up_axis>Z_UP</up_axis>", DART);
    assert_triangles(name, 0, 3, 0, 1, 3, 0, 0.25, 3, -0.25, 0, 3, -2, 0, 3, 0, 0.25, 3, -0.25);
    vxs_mesh_file *model = open_model(name);
    assert_string_equal(node_path(model, 0), "town/door");
    assert_string_equal(material_name(model, 0, 0), "old oak");
    vxs_mesh_file_destroy(model);
    assert_cuts_are_noticed(name, 7);
    assert_refused(save_collada("", "<translate>0 0 300</translate>"), VXS_INVALID, "no triangles");
}

TEST(collada_morph_targets_are_refused) {
    assert_refused(save_collada("", "<instance_controller url='#c'/>"), VXS_UNSUPPORTED, "has morph targets");
}

typedef struct binary_fbx {
    char bytes[2048];
    uint32_t size;
    uint32_t word;           ///< The size of a record's three counts.
    uint32_t open[8], depth; ///< Where the records start that are not closed yet.
} binary_fbx;

static void put(binary_fbx *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

/// Opens a record. `types` has a letter for each value: S text (a bar stands for the mark between name and class),
/// I int, L id, D double, and d or i for an array, given as its length and its start.
static void open_record(binary_fbx *file, const char *name, const char *types, ...) {
    char *header = file->bytes + (file->open[file->depth++] = file->size);
    file->size += 3 * file->word;
    put(file, &(uint8_t){strlen(name)}, 1);
    put(file, name, strlen(name));
    uint32_t values_start = file->size;
    va_list values;
    va_start(values, types);
    for (const char *type = types; *type; type++) {
        put(file, type, 1);
        if (*type == 'S') {
            const char *text = va_arg(values, const char *);
            put(file, &(uint32_t){strlen(text) + (strchr(text, '|') != NULL)}, 4);
            for (; *text; text++)
                put(file, *text == '|' ? "\0\1" : text, *text == '|' ? 2 : 1);
        } else if (*type == 'D') {
            put(file, &(double){va_arg(values, double)}, 8);
        } else if (*type == 'I' || *type == 'L') {
            put(file, &(int64_t){va_arg(values, int)}, *type == 'I' ? 4 : 8);
        } else {
            uint32_t length = va_arg(values, int), size = length * (*type == 'd' ? 8 : 4);
            put(file, (uint32_t[]){length, 0, size}, 12);
            put(file, va_arg(values, void *), size);
        }
    }
    va_end(values);
    memcpy(header + file->word, &(uint32_t){strlen(types)}, 4);
    memcpy(header + (size_t)2 * file->word, &(uint32_t){file->size - values_start}, 4);
}

static void close_records(binary_fbx *file, int count) {
    for (int closed = 0; closed < count; closed++) {
        file->size += closed ? 3 * file->word + 1 : 0; // Zeros end a list of children.
        memcpy(file->bytes + file->open[--file->depth], &file->size, 4);
    }
}

#define LEAF(closes, ...) (open_record(&file, __VA_ARGS__), close_records(&file, closes))

static const char *save_binary_fbx(uint32_t version, const char *class, double weight) {
    binary_fbx file = {"Kaydara FBX Binary  \0\x1A\0", .size = 23, .word = version < 7500 ? 4 : 8};
    put(&file, &version, sizeof version);
    open_record(&file, "FBXHeaderExtension", "");
    LEAF(2, "FBXVersion", "I", 7400);
    open_record(&file, "GlobalSettings", "");
    open_record(&file, "Properties70", "");
    LEAF(1, "P", "SSSSI", "UpAxis", "int", "Integer", "", 2);
    LEAF(1, "P", "SSSSI", "FrontAxis", "int", "Integer", "", 1);
    LEAF(1, "P", "SSSSI", "FrontAxisSign", "int", "Integer", "", -1);
    LEAF(3, "P", "SSSSD", "UnitScaleFactor", "double", "Number", "", 10.0);
    open_record(&file, "Objects", "");
    open_record(&file, "Geometry", "LSS", 1, "|Geometry", class);
    LEAF(1, "Vertices", "d", 9, (double[]){0, 0, 30, 100, 0, 30, 0, 200, 30});
    LEAF(2, "PolygonVertexIndex", "i", 3, (int32_t[]){0, 1, -3});
    open_record(&file, "Deformer", "LSS", 3, "dent|SubDeformer", "BlendShapeChannel");
    LEAF(2, "DeformPercent", "D", weight);
    open_record(&file, "Model", "LSS", 2, "NurbsSurface|Model", "Mesh");
    LEAF(3, "Version", "I", 232);
    open_record(&file, "Connections", "");
    LEAF(1, "C", "SLL", "OO", 2, 0);
    LEAF(2, "C", "SLL", "OO", 1, 2);
    return save_bytes("binary.fbx", file.bytes, file.size + 3 * file.word + 1);
}

TEST(binary_fbx_reads_as_text_does) {
    for (uint32_t version = 7400; version <= 7500; version += 100) {
        assert_triangles(save_binary_fbx(version, "Mesh", 0), 0, 3, 0, 10, 3, 0, 0, 3, -20);
        assert_cuts_are_noticed("binary.fbx", 1);
        assert_refused(save_binary_fbx(version, "NurbsSurface", 0), VXS_UNSUPPORTED, "NURBS");
        assert_refused(save_binary_fbx(version, "Mesh", 25), VXS_UNSUPPORTED, "shape dent has a weight of 25%");
    }
}

TEST(a_3ds_file_has_z_up) {
    static const char file[] = "\x4D\x4D\x56\0\0\0\x3D\x3D\x50\0\0\0"    // The file, and its objects.
                               "\x00\x40\x4A\0\0\0a\0\x00\x41\x42\0\0\0" // The mesh "a".
                               "\x10\x41\x2C\0\0\0\3\0"                  // Three vertices:
                               "\0\0\0\0\0\0\0\0\0\0\x40\x40"            // (0, 0, 3)
                               "\0\0\x80\x3F\0\0\0\0\0\0\x40\x40"        // (1, 0, 3)
                               "\0\0\0\0\0\0\0\x40\0\0\x40\x40"          // (0, 2, 3)
                               "\x20\x41\x10\0\0\0\1\0\0\0\1\0\2\0\0\0"; // One face.
    assert_triangles(save_bytes("level.3ds", file, sizeof file - 1), 0, 3, 0, 1, 3, 0, 0, 3, -2);
    assert_cuts_are_noticed("level.3ds", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_units_become_metres),
        cmocka_unit_test(fbx_axes_become_y_up),
        cmocka_unit_test(fbx_nodes_pivots_and_mirrors_apply),
        cmocka_unit_test(fbx_instances_share_arrays),
        cmocka_unit_test(fbx_that_cannot_be_read_whole_is_refused),
        cmocka_unit_test(fbx_instances_with_other_materials_are_refused),
        cmocka_unit_test(fbx_turns_under_an_uneven_scale_are_sheared_only_if_the_file_says_so),
        cmocka_unit_test(fbx_skins_and_weighted_blend_shapes_are_refused),
        cmocka_unit_test(collada_morph_targets_are_refused),
        cmocka_unit_test(collada_units_axes_and_concave_faces_apply),
        cmocka_unit_test(binary_fbx_reads_as_text_does),
        cmocka_unit_test(a_3ds_file_has_z_up),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
