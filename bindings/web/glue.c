#include "glue.h"

#include <stdlib.h>

__attribute__((import_module("voxspan"), import_name("call"))) bool call_script(void *user, const void *items,
                                                                                size_t count, double offset);

static uint32_t blocks;

void *vxs_web_allocate(size_t size) {
    void *block = malloc(size);
    blocks += block != NULL;
    return block;
}

void vxs_web_release(void *block) {
    blocks -= block != NULL;
    free(block);
}

uint32_t vxs_web_count_blocks(void) {
    return blocks;
}

static void *allocate(void *user, size_t size) {
    (void)user;
    return vxs_web_allocate(size);
}

static void release(void *user, void *block) {
    (void)user;
    vxs_web_release(block);
}

const vxs_runtime *vxs_web_get_runtime(void) {
    static const vxs_runtime runtime = {.size = sizeof runtime, .allocator = {allocate, release, NULL}};
    return &runtime;
}

static bool write_bytes(void *user, const void *bytes, size_t size) {
    return call_script(user, bytes, size, 0);
}

vxs_writer *vxs_web_get_writer(void) {
    return write_bytes;
}

static bool receive_boxes(void *user, const vxs_box *boxes, uint32_t count) {
    return call_script(user, boxes, count, 0);
}

vxs_box_receiver *vxs_web_get_box_receiver(void) {
    return receive_boxes;
}

static bool visit_chunk(void *user, const vxs_chunk *chunk) {
    return call_script(user, chunk, 1, 0);
}

vxs_chunk_visitor *vxs_web_get_chunk_visitor(void) {
    return visit_chunk;
}

static void hear_delta(void *user, const void *delta, size_t size) {
    call_script(user, delta, size, 0);
}

vxs_delta_listener *vxs_web_get_delta_listener(void) {
    return hear_delta;
}

static bool read_bytes(void *user, uint64_t offset, void *bytes, size_t size) {
    return call_script(user, bytes, size, (double)offset);
}

vxs_stream_source vxs_web_make_source(void *user, uint64_t file_size) {
    return (vxs_stream_source){
        .size = sizeof(vxs_stream_source), .read = read_bytes, .user = user, .file_size = file_size};
}
