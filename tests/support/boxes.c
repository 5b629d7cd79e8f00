#include "support/boxes.h"

#include "support/check.h"

bool box_list_append(void *user, const vxs_box *boxes, uint32_t count) {
    box_list *list = user;
    assert_true(count > 0);
    if (list->count + count > list->capacity) {
        list->capacity = 2 * (list->count + count);
        vxs_box *grown = realloc(list->items, list->capacity * sizeof *boxes);
        assert_that(grown, "no memory\n");
        list->items = grown;
    }
    for (uint32_t index = 0; index < count; index++)
        list->items[list->count++] = boxes[index];
    return true;
}

box_list boxes_of(vxs_query *query, vxs_box_options options) {
    box_list list = {0};
    vxs_error error;
    assert_that(vxs_boxes_find(query, &options, box_list_append, &list, &error) == VXS_OK, "%s\n", error.message);
    return list;
}

vxs_box_options boxes_within(double metres, uint32_t keys) {
    return (vxs_box_options){sizeof(vxs_box_options), keys, .min = {-metres, -INFINITY, -metres},
                             .max = {metres, INFINITY, metres}};
}
