/// All of libvoxspan, the core. Files, threads and importers are in voxspan/host.h.
#ifndef VOXSPAN_H
#define VOXSPAN_H

#include "voxspan/bake.h"
#include "voxspan/base.h"
#include "voxspan/boxes.h"
#include "voxspan/building.h"
#include "voxspan/catalog.h"
#include "voxspan/character.h"
#include "voxspan/claim.h"
#include "voxspan/crowd.h"
#include "voxspan/dig.h"
#include "voxspan/flight.h"
#include "voxspan/flow.h"
#include "voxspan/generate.h"
#include "voxspan/inspect.h"
#include "voxspan/instance.h"
#include "voxspan/mesh.h"
#include "voxspan/neighbours.h"
#include "voxspan/path.h"
#include "voxspan/planner.h"
#include "voxspan/query.h"
#include "voxspan/remesh.h"
#include "voxspan/scene.h"
#include "voxspan/shaping.h"
#include "voxspan/stream.h"
#include "voxspan/sweep.h"
#include "voxspan/sync.h"
#include "voxspan/volume.h"
#include "voxspan/vox.h"
#include "voxspan/world.h"

#endif
