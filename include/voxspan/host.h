/// All of libvoxspan-host, which touches the system, and the core. Paths are UTF-8, and every message names its file.
#ifndef VOXSPAN_HOST_H
#define VOXSPAN_HOST_H

#include "voxspan/host/files.h"
#include "voxspan/host/fracture.h"
#include "voxspan/host/import.h"
#include "voxspan/host/planet_file.h"
#include "voxspan/host/pool.h"
#include "voxspan/host/scene_file.h"
#include "voxspan/host/volume_file.h"
#include "voxspan/host/voxelize.h"
#include "voxspan/voxspan.h"

#endif
