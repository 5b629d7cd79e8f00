#include "import/trail.h"

#include <jansson.h>
#include <stdlib.h>

static bool add_stamped(vxsi_trail *trail, vxs_stamped_file file) {
    if (json_object_get(trail->paths, file.path))
        return true;
    trail->paths = trail->paths ? trail->paths : json_object();
    json_t *path = json_string_nocheck(file.path);
    vxs_stamped_file *added = json_object_set_new_nocheck(trail->paths, file.path, path) == 0
                                  ? vxsi_list_extend(&trail->files, 1, sizeof *added)
                                  : NULL;
    if (added)
        *added = (vxs_stamped_file){json_string_value(path), file.stamp};
    return added;
}

bool vxsi_trail_add(vxsi_trail *trail, const char *path) {
    return !trail || add_stamped(trail, (vxs_stamped_file){path, vxs_file_get_stamp(path)});
}

bool vxsi_trail_join(vxsi_trail *trail, const vxsi_trail *more) {
    const vxs_stamped_file *files = more->files.items;
    for (size_t index = 0; index < more->files.count; index++)
        if (!add_stamped(trail, files[index]))
            return false;
    return true;
}

bool vxsi_trail_is_fresh(const vxsi_trail *trail) {
    const vxs_stamped_file *files = trail->files.items;
    for (size_t index = 0; index < trail->files.count; index++)
        if (vxs_file_get_stamp(files[index].path) != files[index].stamp)
            return false;
    return true;
}

void vxsi_trail_clear(vxsi_trail *trail) {
    json_decref(trail->paths);
    free(trail->files.items);
    *trail = (vxsi_trail){0};
}
