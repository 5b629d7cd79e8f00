// One reader for each format.
#ifndef VXSI_IMPORT_READERS_H
#define VXSI_IMPORT_READERS_H

#include "import/model.h"

/// `bytes` are a whole file without its byte order mark, followed by a zero. The reader may change them.
typedef bool vxsi_reader(vxsi_import *import, char *bytes, size_t size);

vxsi_reader vxsi_read_obj, vxsi_read_gltf, vxsi_read_fbx, vxsi_read_collada, vxsi_read_stl, vxsi_read_ply,
    vxsi_read_3ds;

/// Refuses an FBX file that assimp would misread. One that is damaged may pass.
bool vxsi_check_fbx(vxsi_import *import, const char *bytes, size_t size);

/// Keeps the one mesh of a GLB file in `shape`, whose name and material stay.
bool vxsi_read_draco(vxsi_import *import, const char *glb, size_t size, vxs_mesh *shape);

#endif
