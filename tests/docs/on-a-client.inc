// The game and the server round docs/on-a-client.md. The client must follow the server's edits, and predict its ruling.
#include <assert.h>
#include <string.h>
#include <voxspan/host.h>

enum { KEPT = 64 };

typedef struct message {
    char bytes[1 << 20];
    size_t size;
} message;

static message file, save, delta;
static vxs_world *served_world;
static vxs_instance *served;
static vxs_query *served_query;
static vxs_profile *served_profile;
static vxs_character player, ruled, stepped;
static vxs_input inputs[KEPT];
static uint32_t tick, ruled_tick;
static const vxs_point wish = {0, 0, -5};

static void must(vxs_status status) {
    assert(status == VXS_OK);
}

static bool append(void *user, const void *bytes, size_t size) {
    message *to = user;
    assert(size <= sizeof to->bytes - to->size);
    memcpy(to->bytes + to->size, bytes, size);
    to->size += size;
    return true;
}

static void keep_delta(void *user, const void *bytes, size_t size) {
    append(user, bytes, size);
}

/// A platform is in the save, and a crate on it in the delta.
static void start_server(void) {
    const vxs_object_def platform = {.size = sizeof platform, .min = {-16, 0, 28}, .max = {-12, 1, 32}};
    const vxs_object_def crate = {.size = sizeof crate, .min = {-15, 1, 29}, .max = {-13, 2, 31}};
    must(vxs_world_open("build/town.vxs", NULL, &served_world, NULL));
    must(vxs_world_save(served_world, NULL, NULL, append, &file, NULL));
    must(vxs_instance_create(served_world, &served, NULL));
    must(vxs_object_add(served, &platform, NULL, NULL));
    must(vxs_instance_save(served, NULL, append, &save, NULL));
    vxs_instance_listen(served, keep_delta, &delta);
    must(vxs_object_add(served, &crate, NULL, NULL));
    must(vxs_query_create(served_world, &served_query, NULL));
    must(vxs_profile_create(served_world, NULL, NULL, &served_profile, NULL));
    vxs_query_use_instance(served_query, served);
    must(vxs_character_place(served_query, served_profile, (vxs_point){-14, 2, 30}, &stepped));
    player = ruled = stepped;
}

static void send_hello(uint64_t hash) {
    assert(hash == vxs_world_get_info(served_world).hash);
}

static void ask_for_a_save(void) {
    assert(!"the delta follows the save");
}

static void send_input(uint32_t number, vxs_input input) {
    assert(number == 1);
    must(vxs_character_step(served_query, served_profile, &stepped, input, NULL, 0, NULL));
}

static void draw_player(vxs_point at) {
    assert(at.y > 2 && at.z < 30);
}

static void play_footstep(const char *material) {
    assert(strcmp(material, "default") == 0);
}

int main(void) {
    start_server();
#include "blocks.inc"
    assert(vxs_instance_get_info(match).hash == vxs_instance_get_info(served).hash);
    assert(memcmp(&player, &stepped, sizeof player) == 0);
}
