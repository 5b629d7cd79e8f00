// The native side of the studio: it reads, bakes, saves and watches one file for the pages that show it.
//
// It listens on loopback, and answers only to loopback's names. What follows is between it and its own page, which
// comes from the same program, so it has no version.
//
// GET / and the page's other files need no token, nor does /mode, which is "studio". These need ?token=T&hash=HASH:
//   /world    The world file of a recent bake.
//   /catalog  The catalog of one, as `vxs_catalog_save` writes it.
//   /mesh     Its source triangles; see triangles.h.
//
// The WebSocket /ws?token=T carries JSON. A reply echoes its request's "tag", and replies come in any order. A failure
// has "error", and may have a "code".
//
//   {"event": "file", "kind": "scene|mesh|world|catalog|volume|planet", "name", "text", "stamp", "writable",
//    "playable", "error"?}
//     Comes first, and again when the file changes on disk, or one that the page's latest bake named. "stamp" stands
//     for the file's own bytes. "text" has no byte order mark; it is a scene of that one mesh for a mesh, and null for
//     a world, a volume, a planet or with an "error". A page does not hear of its own save.
//   {"op": "bake", "text"?} -> {"world": HASH, "catalog"?: HASH, "size", "notes", "included", "regions", "rasterised",
//                               "milliseconds"}
//     Without "text" it bakes the file. A catalog's world is empty, in the catalog's frame. A bake that still
//     waits when the same page asks for another fails with the code "superseded".
//     A note is {"kind", "at", "min", "max", "amount", "index", "name"}. That of an edit or a link also has "entry",
//     its place in the text's own array, or else "source". "included" has the "zones", "edits" and "links" of the files
//     that the scene names, as they are written there, each with a "source" such as "fixes.jsonl, line 3".
//   {"op": "save", "text", "stamp"} -> {"stamp"}
//     The code is "changed" if the file has another stamp by now. Text that would not open is refused.
//   {"op": "origins", "world", "at", "bottom", "top", "layer"} -> {"origins": [{"kind", "name", "bottom", "top"}]}
//   {"op": "play", "world"} -> {"address"}
//     Of a server on that world that stores nothing. It replaces the last one, if the world or the catalog differs.
//
// A VOLUME is a .vxv in base 64, whichever kind the file is. One that is missing is empty. The stamp of one of over
// 256 MiB stands for its size and times instead.
//   {"op": "read"} -> {"volume": VOLUME, "stamp"}
//   {"op": "text", "text", "height"?, "depth"?, "material"?} -> {"volume": VOLUME}
//   {"op": "save", "volume": VOLUME, "stamp", "accepted"?} -> {"stamp"} or {"losses"}
//     Both are sums of `vxs_loss`. Nothing is written until all that would be lost is accepted.
//
// A PLANET is a .vxp in base 64, also where the file is a description, and a SYSTEM the bytes of a `vxs_system`. With
// no file, or a missing one, there is neither. "seed" is in decimal digits.
//   {"op": "read"} -> {"seed", "savable", "stamp", "planet"?: PLANET, "system"?: SYSTEM}
//   {"op": "save", "planet": PLANET, "stamp"} -> {"stamp"}
//
// A "world" that is no longer kept has the code "gone", and is 404 over HTTP.
#ifndef STUDIO_STUDIO_H
#define STUDIO_STUDIO_H

#include "voxspan/base.h"

enum {
    STUDIO_PAGES_MAX = 16,
    STUDIO_MESSAGE_BYTES_MAX = 64 << 20, ///< A longer one closes the socket.
    STUDIO_TEXT_BYTES_MAX = 24 << 20,    ///< Of a scene or a catalog.
    STUDIO_VOLUME_BYTES_MAX = 47 << 20,  ///< Of a .vxv or a .vxp, so that it fits a message.
    STUDIO_WORLD_BYTES_MAX = 1 << 30,    ///< Of a world's file.
    STUDIO_REQUESTS_MAX = 32,            ///< Of one page, that are not answered yet. More get the code "busy".
    STUDIO_RESULTS_KEPT = 8,             ///< Besides each page's latest.
};

/// The port that follows from the file's path, or if that is taken any that is free.
enum { STUDIO_PORT_OF_FILE = 65536 };

/// What it points at must outlive the studio.
typedef struct studio_options {
    const char *path;
    const char *catalog_path; ///< May be NULL.
    double cell, height_step; ///< Metres: the grid on which a catalog is shown. 0: the default.
    const char *host;         ///< One IPv4 address.
    uint32_t port;            ///< 0: any that is free. Or STUDIO_PORT_OF_FILE.
    bool is_planet;           ///< The file is taken for a planet's or a system's. `path` may then be "", for none.
    uint64_t seed;            ///< Of the solar system, unless the file is one.
    vxs_jobs jobs;
} studio_options;

typedef struct studio studio;

/// NULL if the file is of no known kind, or missing and no volume or planet, or the port cannot be had. A broken file
/// is for the page to show.
studio *studio_start(const studio_options *options, vxs_error *error);

/// With its token.
const char *studio_get_address(const studio *self);

/// Serves until `is_stopping` says so, which it asks several times a second.
void studio_run(studio *self, bool (*is_stopping)(void *asker), void *asker);

/// Cancels the bakes, and finishes the saves.
void studio_destroy(studio *self);

#endif
