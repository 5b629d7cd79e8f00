// XXH3, compiled into each file that includes this, so that the core links no library for it.
#ifndef VXSI_HASH_H
#define VXSI_HASH_H

#define XXH_INLINE_ALL
#include <xxhash.h>

#endif
