// The limits of building. docs/limits.md lists them.
#ifndef VXSI_BUILDING_LIMITS_H
#define VXSI_BUILDING_LIMITS_H

enum {
    VXSI_TYPE_LIMIT = 16384,
    VXSI_CATALOG_BYTES_LIMIT = 1 << 29,
    VXSI_PIECE_EDIT_LIMIT = 1024,
    VXSI_PIECE_TEXT_LIMIT = 4095,
    VXSI_SOCKET_LIMIT = 64,
    VXSI_SNAP_CELLS_LIMIT = 128, // How far a piece snaps, and a socket lies from its piece.
    VXSI_AIM_CELLS_LIMIT = 4096,
    VXSI_PART_LIMIT = 1024,
    VXSI_HISTORY_LIMIT = 4096,
    VXSI_KEEP_OPEN_LIMIT = 64,
};

#endif
