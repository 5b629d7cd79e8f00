// The formats that assimp parses. None of its post-processing is used: scaling there loses shear, and works in floats.
#include "import/dye.h"
#include "import/polygon.h"
#include "import/readers.h"
#include "system/threads.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct scene_walk {
    vxsi_import *import;
    const struct aiScene *scene;
    vxs_mesh *shapes; ///< One for each of the scene's meshes, kept at its first use.
} scene_walk;

/// Reports assimp's last error, without the name that it gives to a file in memory.
static void report_failure(vxsi_import *import, const char *format) {
    const char *cause = aiGetErrorString(), *made_up = strstr(cause, "$$$___magic___$$$");
    if (made_up)
        cause = "its content is not in that format";
    if (strstr(cause, "Draco mesh compression not supported"))
        vxsi_report(&import->error, VXS_UNSUPPORTED, import->path, "assimp was built without Draco; export without it");
    else
        vxsi_report(&import->error, VXS_CORRUPT, import->path,
                    "cannot read this as %s; export it again. assimp says: %s", format, cause);
}

static const struct aiScene *parse(vxsi_import *import, const char *bytes, size_t size, const char *extension,
                                   const char *format) {
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    // Otherwise a file without meshes is given one that pictures its nodes.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, 0);
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_READ_TEXTURES, import->wants_dyes);
    vxsi_process_lock(); // The last error is a global.
    const struct aiScene *scene = aiImportFileFromMemoryWithProperties(bytes, (unsigned)size, 0, extension, settings);
    if (!scene)
        report_failure(import, format);
    vxsi_process_unlock();
    aiReleasePropertyStore(settings);
    return scene;
}

static bool keep_mesh(vxsi_import *import, const struct aiMesh *mesh, vxs_mesh *shape) {
    if (!mesh->mVertices || !mesh->mNumVertices)
        return true;
    double *positions = calloc(mesh->mNumVertices, 3 * sizeof *positions);
    if (!positions)
        return vxsi_import_no_memory(import);
    for (size_t vertex = 0; vertex < mesh->mNumVertices; vertex++) {
        positions[3 * vertex] = mesh->mVertices[vertex].x;
        positions[3 * vertex + 1] = mesh->mVertices[vertex].y;
        positions[3 * vertex + 2] = mesh->mVertices[vertex].z;
    }
    vxsi_list indices = {0};
    shape->positions64 = positions;
    shape->vertex_count = mesh->mNumVertices;
    bool done = true;
    for (unsigned face = 0; done && mesh->mFaces && face < mesh->mNumFaces; face++)
        done = vxsi_polygon_cut(import, shape, mesh->mFaces[face].mIndices, mesh->mFaces[face].mNumIndices, &indices);
    shape->indices = indices.items;
    shape->triangle_count = (uint32_t)(indices.count / 3);
    done = done && vxsi_import_keep(import, shape);
    free(indices.items);
    free(positions);
    return done;
}

static bool find_material(const scene_walk *walk, unsigned index, uint32_t *material) {
    struct aiString name = {0};
    struct aiColor4D colour = {1, 1, 1, 1};
    if (index < walk->scene->mNumMaterials) {
        (void)aiGetMaterialString(walk->scene->mMaterials[index], AI_MATKEY_NAME, &name);
        (void)aiGetMaterialColor(walk->scene->mMaterials[index], AI_MATKEY_COLOR_DIFFUSE, &colour);
    }
    bool made_up = !strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) || !strcmp(name.data, "%%%DEFAULT");
    if (!vxsi_import_material(walk->import, name.data, made_up ? 0 : name.length, material))
        return false;
    vxsi_import_tint(walk->import, *material, (const double[]){colour.r, colour.g, colour.b});
    return true;
}

static bool find_texture(const scene_walk *walk, const char *name, uint16_t *texture) {
    for (unsigned index = 0; index < walk->scene->mNumTextures; index++) {
        const struct aiTexture *own = walk->scene->mTextures[index];
        if (*name == '*' ? strtoul(name + 1, NULL, 10) == index : !strcmp(name, own->mFilename.data))
            return vxsi_texture_recall(walk->import, name, texture) || // Without a height, it is a file's bytes.
                   vxsi_texture_decode(walk->import, name, own->pcData, own->mHeight ? 0 : own->mWidth, texture);
    }
    return vxsi_texture_read(walk->import, walk->import->path, name, texture);
}

static bool dye_mesh(const scene_walk *walk, const struct aiMesh *mesh) {
    struct aiColor4D tint = {1, 1, 1, 1};
    vxsi_dye first = {0};
    if (mesh->mMaterialIndex < walk->scene->mNumMaterials) {
        const struct aiMaterial *material = walk->scene->mMaterials[mesh->mMaterialIndex];
        struct aiString name = {0};
        if (mesh->mTextureCoords[0] && !aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) &&
            !find_texture(walk, name.data, &first.texture))
            return false;
        if (!first.texture && !mesh->mColors[0])
            (void)aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &tint);
    }
    vxsi_dye *dyes = vxsi_dyes_begin(walk->import, mesh->mNumVertices, first);
    for (size_t vertex = 0; dyes && vertex < mesh->mNumVertices; vertex++) {
        const struct aiColor4D own = mesh->mColors[0] && !first.texture ? mesh->mColors[0][vertex] : tint;
        const struct aiVector3D uv = first.texture ? mesh->mTextureCoords[0][vertex] : (struct aiVector3D){0};
        dyes[vertex] = (vxsi_dye){.colour = {own.r, own.g, own.b}, .uv = {uv.x, 1 - uv.y}, .texture = first.texture};
    }
    return dyes != NULL;
}

static bool place_mesh(const scene_walk *walk, unsigned index, const vxsi_affine *transform, uint32_t node) {
    if (index >= walk->scene->mNumMeshes)
        return vxsi_import_fail(walk->import, VXS_CORRUPT, "a node uses a mesh that is missing; export the file again");
    const struct aiMesh *mesh = walk->scene->mMeshes[index];
    vxs_mesh *shape = &walk->shapes[index];
    if (!shape->vertex_count) {
        shape->name = vxsi_model_node_name(walk->import->model, node);
        if (mesh->mNumBones)
            return vxsi_import_fail(walk->import, VXS_UNSUPPORTED,
                                    "mesh %.200s has a skin; apply or remove it, or export glTF",
                                    shape->name ? shape->name : mesh->mName.data);
        if ((walk->import->wants_dyes && !dye_mesh(walk, mesh)) || !keep_mesh(walk->import, mesh, shape) ||
            (shape->triangle_count && !find_material(walk, mesh->mMaterialIndex, &shape->material)))
            return false;
    }
    return vxsi_import_place(walk->import, shape, transform, node);
}

static vxsi_affine transform_of(const struct aiNode *node) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (vxsi_affine){{{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static double read_setting(const struct aiMetadata *settings, const char *key, double fallback) {
    for (unsigned index = 0; settings && index < settings->mNumProperties; index++) {
        const struct aiMetadataEntry *entry = &settings->mValues[index];
        if (strcmp(settings->mKeys[index].data, key) != 0)
            continue;
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

static bool has_scale(const vxsi_affine *transform) {
    for (int axis = 0; axis < 3; axis++) {
        double x = transform->rows[0][axis], y = transform->rows[1][axis], z = transform->rows[2][axis];
        if (fabs(x * x + y * y + z * z - 1) > 1e-3)
            return true;
    }
    return false;
}

/// What a node hands down to its children.
typedef struct lineage {
    vxsi_affine transform;
    uint32_t node;
    bool parent_scales;    ///< The nearest of the file's own nodes.
    bool pivots_scale;     ///< The nodes that assimp has put in since.
    const char *misplaced; ///< A node that should not inherit its parent's scale. assimp ignores that wish.
} lineage;

/// `line` is the parent's, but with this node's transform. vxsi_import_node limits the depth.
static bool place_node(const scene_walk *walk, const struct aiNode *node, lineage line) {
    enum { FBX_INHERIT_WITHOUT_SCALE = 2 };
    const char *name = node->mName.data;
    bool root = line.node == VXSI_NO_NODE, pivot = strstr(name, "$Assimp") != NULL;
    bool made_up = pivot || strstr(name, "$ColladaAutoName$") || (root && (*name == '<' || !strcmp(name, "RootNode")));
    if (!vxsi_import_node(walk->import, name, made_up ? 0 : node->mName.length, line.node, &line.node))
        return false;
    vxsi_affine own = transform_of(node);
    line.pivots_scale |= !root && has_scale(&own);
    if (!pivot) {
        if (line.parent_scales && read_setting(node->mMetaData, "InheritType", 0) == FBX_INHERIT_WITHOUT_SCALE)
            line.misplaced = name;
        line.parent_scales = line.pivots_scale;
        line.pivots_scale = false;
    }
    if (line.misplaced && node->mNumMeshes)
        return vxsi_import_fail(walk->import, VXS_UNSUPPORTED,
                                "node %.200s cancels its parent's scale; turn off segment scale compensation",
                                line.misplaced);
    for (unsigned index = 0; index < node->mNumMeshes; index++)
        if (!place_mesh(walk, node->mMeshes[index], &line.transform, line.node))
            return false;
    for (unsigned index = 0; index < node->mNumChildren; index++) {
        vxsi_affine local = transform_of(node->mChildren[index]);
        lineage child = line;
        child.transform = vxsi_affine_multiply(&line.transform, &local);
        if (!place_node(walk, node->mChildren[index], child))
            return false;
    }
    return true;
}

/// An FBX root has no transform of its own. Newer versions of assimp put the axes there and older ones do not, so
/// it is always made anew from the file's settings.
static bool find_fbx_frame(vxsi_import *import, const struct aiMetadata *settings, vxsi_affine *frame) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double centimetres = read_setting(settings, "UnitScaleFactor", 1);
    *frame = (vxsi_affine){0};
    unsigned seen = 0;
    for (int row = 0; row < 3; row++) {
        double axis = read_setting(settings, keys[row][0], row);
        if (axis != 0 && axis != 1 && axis != 2)
            break;
        seen |= 1U << (int)axis;
        frame->rows[row][(int)axis] = (read_setting(settings, keys[row][1], 1) < 0 ? -centimetres : centimetres) / 100;
    }
    if (seen != 7)
        return vxsi_import_fail(import, VXS_CORRUPT,
                                "CoordAxis, UpAxis and FrontAxis are not three different axes; export the file again");
    return centimetres > 0 ||
           vxsi_import_fail(import, VXS_CORRUPT, "UnitScaleFactor is not positive; set the scene's unit and export it");
}

static bool read_scene(vxsi_import *import, const char *bytes, size_t size, const char *extension, const char *format) {
    const struct aiScene *scene = parse(import, bytes, size, extension, format);
    if (!scene)
        return false;
    scene_walk walk = {import, scene, vxsi_import_borrow(import, scene->mNumMeshes, sizeof(vxs_mesh))};
    bool done = walk.shapes != NULL;
    if (done && scene->mRootNode) {
        vxsi_affine frame = transform_of(scene->mRootNode);
        done = (strcmp(extension, "fbx") != 0 || find_fbx_frame(import, scene->mMetaData, &frame)) &&
               place_node(&walk, scene->mRootNode, (lineage){.transform = frame, .node = VXSI_NO_NODE});
    }
    aiReleaseImport(scene);
    return done;
}

bool vxsi_read_fbx(vxsi_import *import, char *bytes, size_t size) {
    return vxsi_check_fbx(import, bytes, size) && read_scene(import, bytes, size, "fbx", "FBX");
}

bool vxsi_read_collada(vxsi_import *import, char *bytes, size_t size) {
    if (strstr(bytes, "<morph")) // assimp can leave such a mesh out without a word.
        return vxsi_import_fail(import, VXS_UNSUPPORTED,
                                "a mesh has morph targets; apply or remove them, or export glTF");
    return read_scene(import, bytes, size, "dae", "Collada");
}

bool vxsi_read_3ds(vxsi_import *import, char *bytes, size_t size) {
    return read_scene(import, bytes, size, "3ds", "3DS");
}

bool vxsi_read_draco(vxsi_import *import, const char *glb, size_t size, vxs_mesh *shape) {
    const struct aiScene *scene = parse(import, glb, size, "glb", "Draco-compressed glTF");
    if (!scene)
        return false;
    bool done = !scene->mNumMeshes || keep_mesh(import, scene->mMeshes[0], shape);
    aiReleaseImport(scene);
    return done;
}
