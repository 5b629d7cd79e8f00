#include "voxspan/host.h"

int main(void) {
    vxs_world *world;
    return vxs_world_open("", NULL, &world, NULL) != VXS_IO;
}
