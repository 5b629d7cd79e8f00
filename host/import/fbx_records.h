// The records of an FBX file, binary or text, one by one. Arrays are passed over.
#ifndef VXSI_IMPORT_FBX_RECORDS_H
#define VXSI_IMPORT_FBX_RECORDS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { VXSI_FBX_VALUES = 7, VXSI_FBX_DEEPEST = 4 };

/// A string, or else a number, which is both `whole` and `real`.
typedef struct vxsi_fbx_value {
    const char *text;
    size_t length;
    int64_t whole;
    double real;
} vxsi_fbx_value;

typedef struct vxsi_fbx_record {
    vxsi_fbx_value name;
    vxsi_fbx_value values[VXSI_FBX_VALUES]; ///< The first ones, and then zeros.
    size_t depth;                           ///< 0 at the top, and at most VXSI_FBX_DEEPEST.
} vxsi_fbx_record;

typedef bool vxsi_fbx_visitor(void *user, const vxsi_fbx_record *record);

/// Visits each record before its children, as far as the file makes sense. False as soon as `visit` is.
/// A zero must follow the bytes.
bool vxsi_fbx_visit(const char *bytes, size_t size, vxsi_fbx_visitor *visit, void *user);

#endif
