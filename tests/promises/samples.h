// One small file of every stored format, in the current folder.
#ifndef TEST_SAMPLES_H
#define TEST_SAMPLES_H

#include "server/guest.h"

#define SERVE_SAMPLES "voxspan serve plain.vxs --catalog catalog.json --db site.db --port 0"
#define KEYED_REQUEST "{`op`: `place`, `piece`: `crate`, `at`: [6, 0, 6], `key`: `first crate`}"

/// As assert_ok, with the message of the `error` that the call is given.
#define assert_done(call)                                                                                              \
    do {                                                                                                               \
        vxs_error error = {0};                                                                                         \
        assert_that((call) == VXS_OK, "%s: %s\n", #call, error.message);                                               \
    } while (0)

enum { SAMPLE_DELTAS = 4 };

void samples_write(void);

/// Opens each, and returns lines that say what is in them. From malloc. The server changes its database.
char *samples_describe(void);

/// The one that the deltas name.
vxs_prefab *sample_prefab(void);

#endif
