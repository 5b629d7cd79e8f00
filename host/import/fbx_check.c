// What assimp would get wrong in an FBX file without a word, and leaves no trace of in its scene.
#include "import/fbx_records.h"
#include "import/readers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { INHERIT_RRSS = 0, LONGEST_NAME = 200 };

typedef enum object_kind { OTHER, MODEL, GEOMETRY, MATERIAL } object_kind;

typedef struct object {
    int64_t id;
    object_kind kind;
    const char *name;
    int name_length;
    // The rest is a model's.
    const struct object *parent;
    double scale[3];
    unsigned turns; ///< A bit for each axis that it turns about, other than by half turns.
    int64_t inheritance;
    bool has_geometry;
    uint64_t materials;             ///< A hash of their names, in order.
    const struct object *first_use; ///< Of a geometry.
} object;

typedef struct connection {
    int64_t child, parent;
} connection;

typedef struct outline {
    vxsi_import *import;
    vxsi_list objects, connections;
    vxsi_fbx_value section;
    int64_t usual_inheritance;
} outline;

static bool is(vxsi_fbx_value value, const char *text) {
    return value.length == strlen(text) && !memcmp(value.text, text, value.length);
}

/// Text has "Class::name", and binary has the name, a zero, a one and the class.
static void name_object(object *named, vxsi_fbx_value given) {
    const char *start = given.text ? given.text : "", *end = memchr(start, 0, given.length);
    const char *colons = end ? NULL : memchr(start, ':', given.length);
    end = end ? end : start + given.length;
    named->name = colons && end - colons >= 2 ? colons + 2 : start;
    named->name_length = (int)(end - named->name);
}

static int shown(const object *named) {
    return named->name_length < LONGEST_NAME ? named->name_length : LONGEST_NAME;
}

static bool add_object(outline *file, const vxsi_fbx_record *record) {
    if (is(record->values[2], "NurbsSurface") || is(record->values[2], "TrimNurbsSurface"))
        return vxsi_import_fail(file->import, VXS_UNSUPPORTED,
                                "NURBS surfaces are not supported; convert them to polygons");
    object *added = vxsi_import_extend(file->import, &file->objects, 1, sizeof *added);
    if (!added)
        return false;
    *added = (object){.id = record->values[0].whole, .scale = {1, 1, 1}, .inheritance = file->usual_inheritance};
    added->kind = is(record->name, "Model")      ? MODEL
                  : is(record->name, "Geometry") ? GEOMETRY
                  : is(record->name, "Material") ? MATERIAL
                                                 : OTHER;
    name_object(added, record->values[1]);
    return true;
}

static bool read_property(const outline *file, object *owner, vxsi_fbx_value key, const vxsi_fbx_value *values) {
    if (is(key, "DeformPercent") && values[0].real != 0)
        return vxsi_import_fail(file->import, VXS_UNSUPPORTED,
                                "blend shape %.*s has a weight of %g%%; apply it to the mesh, or export glTF",
                                shown(owner), owner->name, values[0].real);
    if (is(key, "InheritType"))
        owner->inheritance = values[0].whole;
    const bool is_turn = is(key, "Lcl Rotation") || is(key, "PreRotation") || is(key, "PostRotation");
    for (int axis = 0; axis < 3; axis++) {
        if (is_turn && fabs(remainder(values[axis].real, 180)) > 1e-3)
            owner->turns |= 1U << axis;
        if (is(key, "Lcl Scaling"))
            owner->scale[axis] = values[axis].real;
    }
    return true;
}

static bool read_record(void *user, const vxsi_fbx_record *record) {
    enum { FIRST_OF_PROPERTY = 4 }; // After its name, two types and flags.
    outline *file = user;
    const vxsi_fbx_value *values = record->values;
    if (record->depth == 0) {
        file->section = record->name;
    } else if (is(file->section, "Definitions") && is(values[0], "InheritType")) {
        file->usual_inheritance = values[FIRST_OF_PROPERTY].whole;
    } else if (is(file->section, "Connections") && is(values[0], "OO")) {
        connection *added = vxsi_import_extend(file->import, &file->connections, 1, sizeof *added);
        if (!added)
            return false;
        *added = (connection){values[1].whole, values[2].whole};
    } else if (is(file->section, "Objects")) {
        if (record->depth == 1 || !file->objects.count)
            return add_object(file, record);
        object *latest = (object *)file->objects.items + file->objects.count - 1;
        return is(record->name, "P") ? read_property(file, latest, values[0], values + FIRST_OF_PROPERTY)
                                     : read_property(file, latest, record->name, values);
    }
    return true;
}

static int compare_ids(const void *first, const void *second) {
    const object *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static object *find_object(const outline *file, int64_t id) {
    return bsearch(&(object){.id = id}, file->objects.items, file->objects.count, sizeof(object), compare_ids);
}

static uint64_t hash_name(uint64_t hash, const object *named) {
    for (int index = 0; index <= named->name_length; index++)
        hash = (hash + (index ? (uint8_t)named->name[index - 1] : 256)) * 0x9E3779B97F4A7C15 ^ hash >> 32;
    return hash;
}

static bool dress_model(const outline *file, object *model, object *child) {
    (void)file;
    if (child->kind == MODEL)
        child->parent = model;
    if (child->kind == MATERIAL)
        model->materials = hash_name(model->materials, child);
    model->has_geometry |= child->kind == GEOMETRY;
    return true;
}

/// assimp gives all instances the materials of one.
static bool check_instance(const outline *file, object *model, object *child) {
    if (child->kind != GEOMETRY)
        return true;
    const object *first = child->first_use = child->first_use ? child->first_use : model;
    return first->materials == model->materials ||
           vxsi_import_fail(file->import, VXS_UNSUPPORTED,
                            "nodes %.*s and %.*s share a mesh but not its materials; give each its own mesh, "
                            "or export glTF",
                            shown(first), first->name, shown(model), model->name);
}

static bool visit_connections(const outline *file, bool (*visit)(const outline *, object *model, object *child)) {
    const connection *connections = file->connections.items;
    for (size_t index = 0; index < file->connections.count; index++) {
        object *child = find_object(file, connections[index].child);
        object *parent = find_object(file, connections[index].parent);
        if (child && parent && parent->kind == MODEL && !visit(file, parent, child))
            return false;
    }
    return true;
}

/// Whether it matters which comes first, a model's scale or turns about those axes.
static bool skews(const object *model, unsigned turns) {
    for (int axis = 0; axis < 3; axis++) {
        const double u = model->scale[(axis + 1) % 3], v = model->scale[(axis + 2) % 3];
        if (turns >> axis & 1 && fabs(u - v) > 1e-4 * fabs(u))
            return true;
    }
    return false;
}

/// RrSs puts the scale of a node's ancestors before the node's own turn, and assimp puts it after.
static bool check_inheritance(const outline *file, const object *model) {
    const object *turned = NULL;
    unsigned turns = 0;
    for (int depth = 0; model && depth < VXSI_MODEL_DEEPEST; depth++, model = model->parent) {
        if (turned && skews(model, turns))
            return vxsi_import_fail(file->import, VXS_UNSUPPORTED,
                                    "node %.*s turns under the uneven scale of %.*s with InheritType RrSs; "
                                    "apply that scale, or export glTF",
                                    shown(turned), turned->name, shown(model), model->name);
        if (!turned && model->turns && model->inheritance == INHERIT_RRSS)
            turned = model;
        turns |= turned ? model->turns : 0;
    }
    return true;
}

static bool check_objects(const outline *file) {
    const object *objects = file->objects.items;
    qsort(file->objects.items, file->objects.count, sizeof *objects, compare_ids);
    bool sound = visit_connections(file, dress_model) && visit_connections(file, check_instance);
    for (size_t index = 0; sound && index < file->objects.count; index++)
        sound = !objects[index].has_geometry || check_inheritance(file, &objects[index]);
    return sound;
}

bool vxsi_check_fbx(vxsi_import *import, const char *bytes, size_t size) {
    outline file = {.import = import, .usual_inheritance = INHERIT_RRSS};
    const bool sound = vxsi_fbx_visit(bytes, size, read_record, &file) && (!file.objects.count || check_objects(&file));
    free(file.objects.items);
    free(file.connections.items);
    return sound;
}
