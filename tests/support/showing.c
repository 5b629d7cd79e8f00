#include "support/showing.h"

#include "support/check.h"

#include <string.h>

const vxs_tract *showing_find(const showing *shown, vxs_tract_key key) {
    for (uint32_t index = 0; index < shown->count; index++)
        if (memcmp(&shown->tracts[index].key, &key, sizeof key) == 0)
            return &shown->tracts[index];
    return NULL;
}

bool showing_collect(showing *shown, vxs_scenery *scenery) {
    const vxs_tract_changes news = vxs_scenery_collect(scenery);
    for (uint32_t index = 0; index < news.count; index++) {
        const vxs_tract_change *change = &news.changes[index];
        const vxs_tract *old = showing_find(shown, change->tract.key);
        assert_int_equal(!old, change->action == VXS_CHUNK_ADD);
        if (old) {
            crust_add(&shown->whole, old, -1);
            shown->tracts[old - shown->tracts] = shown->tracts[--shown->count];
        }
        if (change->action != VXS_CHUNK_DROP) {
            assert_true(shown->count < SHOWING_MOST);
            crust_add(&shown->whole, &change->tract, 1);
            shown->tracts[shown->count++] = change->tract;
        }
    }
    assert_int_equal(shown->whole.open_edges, 0);
    assert_int_equal(shown->count, vxs_scenery_get_info(scenery).tracts);
    return news.is_current;
}

void showing_settle(showing *shown, vxs_scenery *scenery, vxs_generator *generator, vxs_point viewer) {
    assert_ok(vxs_scenery_update(scenery, &(vxs_viewer){.at = viewer}, NULL));
    for (int round = 0; !showing_collect(shown, scenery); round++) {
        assert_true(round < 1000);
        assert_ok(vxs_scenery_work(scenery, generator, NULL, NULL, NULL));
    }
}
