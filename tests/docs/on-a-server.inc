// The game round docs/on-a-server.md. The page's wall must reach the clients, hide the player, and be walked round.
#include <assert.h>
#include <voxspan/host.h>

static int clients[1]; // The deltas that they were sent.
static bool went_round;

static void must(vxs_status status) {
    assert(status == VXS_OK);
}

static void send_to_clients(void *user, const void *delta, size_t size) {
    *(int *)user += delta && size;
}

static vxs_input receive_input(const int *from) {
    (void)from;
    return (vxs_input){0};
}

static void follow(const vxs_point *points, uint32_t count) {
    for (uint32_t index = 0; index < count; index++)
        went_round |= points[index].x < -18 || points[index].x > -10;
    assert(points[count - 1].z == 30);
}

int main(void) {
#include "blocks.inc"
    assert(clients[0] == 1 && !seen && went_round);
}
