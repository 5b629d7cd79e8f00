// A planet's description, as its file and its hash have it. docs/format.md specifies it.
#ifndef VXSI_DEF_BYTES_H
#define VXSI_DEF_BYTES_H

#include "voxspan/solar.h"
#include "world/bytes.h"

/// It has been checked. Equal descriptions give equal bytes, whatever their padding and unused entries hold.
void vxsi_put_planet_def(vxsi_sink *sink, const vxs_planet_def *def);

/// The result is not checked yet. Counts that are out of range fail the source.
void vxsi_take_planet_def(vxsi_source *source, vxs_planet_def *def);

#endif
