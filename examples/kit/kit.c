// Writes the meshes of the example kit into a folder, one GLB file a piece. catalog.json makes pieces of them.
#include "pieces.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name;
    piece_maker *make;
} pieces[] = {
    {"foundation", make_foundation},
    {"steps", make_steps},
    {"floor", make_floor},
    {"stairwell", make_stairwell},
    {"wall", make_wall},
    {"doorway", make_doorway},
    {"window", make_window},
    {"stairs", make_stairs},
    {"roof", make_roof},
    {"roof_corner", make_roof_corner},
    {"fence", make_fence},
    {"table", make_table},
    {"chair", make_chair},
    {"bed", make_bed},
    {"barrel", make_barrel},
    {"rubble", make_rubble},
    {"splinters", make_splinters},
};

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fputs("Usage: example-kit FOLDER\n", stderr);
        return 2;
    }
    for (size_t index = 0; index < sizeof pieces / sizeof *pieces; index++) {
        static model made;
        char path[FILENAME_MAX];
        memset(&made, 0, sizeof made);
        begin_node(&made, "body", (point){0});
        pieces[index].make(&made);
        if (snprintf(path, sizeof path, "%s/%s.glb", argv[1], pieces[index].name) >= (int)sizeof path ||
            !model_write(&made, path)) {
            perror(path);
            return 1;
        }
    }
    return 0;
}
