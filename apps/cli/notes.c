#include "cli/notes.h"

#include "cli/text.h"
#include "requests/reply.h"

#include <stdio.h>

enum { SHOWN_OF_A_KIND = 5 };

static const char *name_of(const vxs_scene *scene, const vxs_note *note) {
    if (note->kind == VXS_NOTE_STALE_EDIT)
        return scene->edits[note->index].name;
    return note->kind == VXS_NOTE_LOOSE_LINK ? scene->links[note->index].name : NULL;
}

static void print_warning(const vxs_scene *scene, const vxs_world_info *info, const vxs_note *note) {
    const phrase at = phrase_point(note->at, info), amount = phrase_length(note->amount, info);
    if (note->kind == VXS_NOTE_CLOSED_OPENING)
        fprintf(stderr, "cells of %s close an opening %s wide at %s; widen it, carve it open, or use a smaller cell\n",
                phrase_length(info->cell, info).text, amount.text, at.text);
    else if (note->kind == VXS_NOTE_STEEP_STAIRS)
        fprintf(stderr,
                "stairs at %s rise %s from one cell to the next, and the agent climbs %s; flatten them, or use a "
                "smaller cell\n",
                at.text, amount.text, phrase_length(scene->agent->climb, info).text);
    else if (note->kind == VXS_NOTE_STALE_EDIT)
        fprintf(stderr, "the edit at %s (%s) touches nothing; move it, or take it out\n", at.text,
                name_of(scene, note));
    else
        fprintf(stderr, "link %u, \"%s\", has no ground within 2 m of its end at %s; move that end\n", note->index,
                name_of(scene, note), at.text);
}

uint32_t notes_warn(const char *path, const vxs_scene *scene, const vxs_bake_report *report) {
    uint32_t counts[VXS_NOTE_FILLED] = {0}, index = 0, shown = 0;
    for (; index < report->note_count && report->notes[index].kind < VXS_NOTE_FILLED; index++) {
        if (counts[report->notes[index].kind]++ >= SHOWN_OF_A_KIND)
            continue;
        fprintf(stderr, "voxspan: warning: %s: ", path);
        print_warning(scene, &report->world, &report->notes[index]);
        shown++;
    }
    if (shown < index)
        fprintf(stderr, "voxspan: warning: %s: and %u more; --json lists them all\n", path, index - shown);
    return index;
}

void notes_print_filled(const vxs_bake_report *report) {
    const vxs_note *largest = NULL;
    uint32_t count = 0;
    double volume = 0;
    for (uint32_t index = report->note_count; index-- > 0 && report->notes[index].kind == VXS_NOTE_FILLED; count++) {
        largest = &report->notes[index];
        volume += largest->amount;
    }
    if (count == 1)
        printf("  Filled a hollow of %s at %s\n", phrase_volume(volume, &report->world).text,
               phrase_point(largest->at, &report->world).text);
    else if (largest)
        printf("  Filled %u hollows of %s in all; the largest is %s, at %s\n", count,
               phrase_volume(volume, &report->world).text, phrase_volume(largest->amount, &report->world).text,
               phrase_point(largest->at, &report->world).text);
}

json_t *notes_describe(const vxs_scene *scene, const vxs_bake_report *report) {
    static const char *const amounts[] = {"width", "rise", NULL, NULL, "volume"};
    json_t *list = json_array();
    for (uint32_t index = 0; index < report->note_count; index++) {
        const vxs_note *note = &report->notes[index];
        json_t *item =
            json_pack("{ss ss* so so so}", "kind", reply_note_name(note->kind), "name", name_of(scene, note), "at",
                      reply_point(note->at), "min", reply_point(note->min), "max", reply_point(note->max));
        if (amounts[note->kind])
            json_object_set_new(item, amounts[note->kind], json_real(note->amount));
        list = reply_append(list, item);
    }
    return list;
}
