// All the boxes of one call, in an array.
#ifndef TEST_BOXES_H
#define TEST_BOXES_H

#include "base/memory.h"
#include "voxspan/boxes.h"

typedef VXSI_ARRAY(vxs_box) box_list;

/// A `vxs_box_receiver` whose `user` is a `box_list`.
bool box_list_append(void *user, const vxs_box *boxes, uint32_t count);

/// Or fails the test with the reason. Free its items.
box_list boxes_of(vxs_query *query, vxs_box_options options);

/// For all heights of a square round the origin, with y up.
vxs_box_options boxes_within(double metres, uint32_t keys);

#endif
