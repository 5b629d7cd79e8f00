// Picks the reader for a file, and turns away what is no mesh.
#include "import/readers.h"
#include "import/words.h"
#include "system/file.h"

#include <jansson.h>
#include <stdlib.h>

#define KNOWN_FORMATS "glTF (.glb, .gltf), OBJ, FBX, Collada (.dae), STL, PLY or 3DS"
#define HEIGHTMAP "this is not a mesh file; if it is a heightmap, name it among the \"heightmaps\" of a scene"
#define NO_TRIANGLES "this holds voxels, not triangles; 'voxspan mesh' writes them as OBJ or GLB"

typedef struct format {
    const char *extension;
    vxsi_reader *read;
    const char *refusal; ///< For those without a reader.
} format;

// assimp knows forty more, but ignores the units or the up axis of many.
static const format formats[] = {
    {"obj", vxsi_read_obj, NULL},
    {"gltf", vxsi_read_gltf, NULL},
    {"glb", vxsi_read_gltf, NULL},
    {"fbx", vxsi_read_fbx, NULL},
    {"dae", vxsi_read_collada, NULL},
    {"stl", vxsi_read_stl, NULL},
    {"ply", vxsi_read_ply, NULL},
    {"3ds", vxsi_read_3ds, NULL},
    {"vxs", NULL, "this is a baked world, not a mesh; name the mesh that it was baked from"},
    {"json", NULL,
     "this is not a mesh file; a scene cannot place another, and the name of a glTF file must end in .gltf"},
    {"vox", NULL, NO_TRIANGLES},
    {"vxv", NULL, NO_TRIANGLES},
    {"png", NULL, HEIGHTMAP},
    {"raw", NULL, HEIGHTMAP},
    {"r16", NULL, HEIGHTMAP},
    {"r8", NULL, HEIGHTMAP},
    {"mtl", NULL, "this holds only materials; name the .obj file beside it"},
    {"bin", NULL, "this is not a mesh file; if it is a glTF buffer, name the .gltf file beside it"},
    {"blend", NULL, "Blender's own files are not supported; use File > Export > glTF 2.0"},
    {"", NULL, "the name does not end as a mesh file's does; export the level as " KNOWN_FORMATS},
};

static const format *find_format(const char *path) {
    const format *found = formats;
    while (found->extension[0] && !vxsi_has_extension(path, found->extension))
        found++;
    return found;
}

bool vxs_file_is_mesh(const char *path) {
    return find_format(path)->read != NULL;
}

static bool read_contents(vxsi_import *import, const format *kind, vxsi_contents text) {
    if (vxsi_text_begin(import->path, &text, &import->error) || !kind->read(import, text.bytes, text.size))
        return false;
    vxs_mesh_file *model = import->model;
    if (!model->meshes.count)
        return vxsi_import_fail(import, VXS_INVALID,
                                "there are no triangles; export the level's faces, not only its points or lines");
    model->geometry = (vxs_geometry){.meshes = model->meshes.items,
                                     .materials = model->materials.items,
                                     .mesh_count = (uint32_t)model->meshes.count,
                                     .material_count = (uint32_t)model->materials.count};
    return true;
}

static bool read_file(vxsi_import *import) {
    const format *kind = find_format(import->path);
    // A missing file or a directory is worth a word before its extension is, but an unknown file is not worth reading.
    vxsi_contents contents;
    vxs_status status =
        vxsi_contents_read(import->path, kind->read ? VXSI_MODEL_MOST_BYTES : 0, &contents, &import->error);
    if (!kind->read)
        return status != VXS_IO && vxsi_import_fail(import, VXS_UNSUPPORTED, "%s", kind->refusal);
    bool done = !status && read_contents(import, kind, contents);
    free(contents.bytes);
    return done;
}

vxs_status vxsi_import_run(vxsi_import import, vxs_mesh_file **model, vxs_error *error) {
    import.model = calloc(1, sizeof(vxs_mesh_file));
    import.material_ids = json_object();
    bool done = import.model && import.material_ids && vxsi_trail_add(import.trail, import.path)
                    ? read_file(&import)
                    : vxsi_import_no_memory(&import);
    json_decref(import.material_ids);
    json_decref(import.texture_ids);
    free(import.dyes.items);
    free(import.renumbering.items);
    vxsi_blocks_free(&import.scratch);
    *model = done ? import.model : NULL;
    if (done)
        return VXS_OK;
    vxs_mesh_file_destroy(import.model);
    if (error)
        *error = import.error;
    return import.error.status;
}

vxs_status vxsi_model_read(const char *path, vxsi_trail *trail, vxs_mesh_file **model, vxs_error *error) {
    return vxsi_import_run((vxsi_import){.path = path, .trail = trail}, model, error);
}

vxs_status vxs_mesh_file_open(const char *path, vxs_mesh_file **model, vxs_error *error) {
    return vxsi_model_read(path, NULL, model, error);
}
