// The latest bakes, which pages fetch and ask about by their hashes.
#include "studio/state.h"

#include <stdlib.h>
#include <string.h>

result *result_hold(result *shared) {
    shared->holds++;
    return shared;
}

void result_release(result *shared) {
    if (!shared || --shared->holds)
        return;
    blob_release(shared->world);
    blob_release(shared->catalog);
    blob_release(shared->triangles);
    vxs_scene_file_destroy(shared->scene);
    free(shared);
}

static bool is_known_as(const result *kept, const char *hash) {
    return kept && *hash && (strcmp(kept->world_hash.text, hash) == 0 || strcmp(kept->catalog_hash.text, hash) == 0);
}

void results_keep(studio *self, result *made) {
    const char *hash = made->catalog ? made->catalog_hash.text : made->world_hash.text;
    size_t leaving = 0;
    while (leaving + 1 < STUDIO_RESULTS_KEPT && !is_known_as(self->recent[leaving], hash))
        leaving++;
    result_release(self->recent[leaving]);
    memmove(self->recent + 1, self->recent, leaving * sizeof(result *));
    self->recent[0] = result_hold(made);
}

result *results_find(const studio *self, const char *hash) {
    for (size_t index = 0; index < STUDIO_RESULTS_KEPT; index++)
        if (is_known_as(self->recent[index], hash))
            return self->recent[index];
    for (size_t index = 0; index < self->page_count; index++)
        if (is_known_as(self->pages[index]->latest, hash))
            return self->pages[index]->latest;
    return NULL;
}
