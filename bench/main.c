// Measures voxspan beside its peers; see docs/performance.md.
#include <stdlib.h>
#include <string.h>

#include "rows/groups.h"

static const bench_group *const groups[] = {ALL_GROUPS, NULL};

static bool group_wanted(const bench_group *group, const scene_source *source) {
    for (size_t i = 0; i < group->row_count; i++)
        if (row_wanted(&group->rows[i]))
            return (group->scene_kinds & source->kind) != 0;
    return false;
}

static bool scene_wanted(const scene_source *source) {
    bool named = options.scenes.count == 0, used = false;
    for (int i = 0; i < options.scenes.count; i++)
        named |= strcmp(options.scenes.names[i], source->name) == 0;
    for (size_t i = 0; groups[i]; i++)
        used |= group_wanted(groups[i], source);
    return named && used;
}

/// Rows with a bar come first.
static const bench_row **list_rows(size_t *count) {
    const bench_row **rows = NULL;
    *count = 0;
    for (int informing = 0; informing < 2; informing++)
        for (size_t i = 0; groups[i]; i++)
            for (size_t k = 0; k < groups[i]->row_count; k++)
                if ((groups[i]->rows[k].bar == 0) == informing) {
                    rows = resize(rows, *count + 1, sizeof(const bench_row *));
                    rows[(*count)++] = &groups[i]->rows[k];
                }
    return rows;
}

static bool names_are_known(const bench_row *const *rows, size_t row_count) {
    for (int i = 0; i < options.rows.count; i++) {
        size_t k = 0;
        while (k < row_count && !starts_with(rows[k]->name, options.rows.names[i]))
            k++;
        if (k == row_count) {
            note("voxspan-bench: no row starts with \"%s\". The rows are:", options.rows.names[i]);
            for (k = 0; k < row_count; k++)
                note("  %s", rows[k]->name);
            return false;
        }
    }
    for (int i = 0; i < options.scenes.count; i++) {
        size_t k = 0;
        while (k < scene_source_count && strcmp(scene_sources[k].name, options.scenes.names[i]) != 0)
            k++;
        if (k == scene_source_count) {
            note("voxspan-bench: no scene is called \"%s\". The scenes are:", options.scenes.names[i]);
            for (k = 0; k < scene_source_count; k++)
                note("  %s", scene_sources[k].name);
            return false;
        }
    }
    return true;
}

static void measure_scene(const scene_source *source) {
    const char *data = getenv("VOXSPAN_DATA");
    if (source->file && !(data && *data)) {
        note("%s: left out, as VOXSPAN_DATA is not set", source->name);
        return;
    }
    bench_scene opened = scene_open(source, data);
    for (size_t i = 0; groups[i]; i++)
        if (group_wanted(groups[i], source))
            groups[i]->measure(&opened);
    scene_close(&opened);
}

int main(int count, char **arguments) {
    options_parse(count, arguments);
    size_t row_count;
    const bench_row **rows = list_rows(&row_count);
    if (!names_are_known(rows, row_count)) {
        free(rows);
        return 2;
    }
    for (size_t i = 0; i < scene_source_count; i++)
        if (scene_wanted(&scene_sources[i]))
            measure_scene(&scene_sources[i]);
    report_print(rows, row_count);
    free(rows);
    if (report_failed())
        die("some answers failed their checks; see WRONG above");
    return 0;
}
