// The file that the studio is open on, as it was when it was read.
#ifndef STUDIO_DOCUMENT_H
#define STUDIO_DOCUMENT_H

#include "service/basics.h"

typedef enum document_kind { KIND_SCENE, KIND_MESH, KIND_WORLD, KIND_CATALOG, KIND_VOLUME, KIND_PLANET } document_kind;

/// A larger volume is known by its size and times, as the pages wait while it is read.
enum { DOCUMENT_HASHED_BYTES_MAX = 256 << 20 };

/// A hash in hexadecimal, or a word.
typedef struct stamp {
    char text[17];
} stamp;

stamp stamp_of_number(uint64_t number);
stamp stamp_of_bytes(const blob *bytes);

typedef struct document {
    document_kind kind;
    uint64_t file_stamp; ///< See `vxs_file_get_stamp`.
    stamp stamp;
    blob *text;      ///< NULL for a world, a volume or a planet, and if there is an error.
    vxs_error error; ///< Its status is VXS_OK if there is none.
    bool has_mark;   ///< A byte order mark came before the text.
    bool is_writable;
    bool seems_whole; ///< Else an editor may be in the middle of saving it.
} document;

/// By its name and its first bytes. What is none of the others is taken for a scene if it is JSON, else for a mesh.
document_kind document_guess_kind(const char *path);

/// A scene may turn out to be a catalog, or the reverse.
document document_read(const char *path, document_kind kind);

/// Without its folder.
const char *document_get_name(const char *path);

/// How many bytes of a byte order mark `text` starts with.
size_t measure_mark(const char *text);

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

#endif
