#include "harness/support.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

void die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("voxspan-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void require_ok(vxs_status status, const vxs_error *error) {
    if (status != VXS_OK)
        die("%s", error->message);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (!block)
        die("out of memory");
    return block;
}

void *resize(void *block, size_t count, size_t size) {
    void *moved = realloc(block, count * size);
    if (!moved)
        die("out of memory");
    return moved;
}

static uint64_t random_bits(rng *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93;
    return bits ^ bits >> 32;
}

double random_real(rng *random, double low, double high) {
    return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

size_t random_index(rng *random, size_t count) {
    return random_bits(random) % count;
}

double random_angle(rng *random) {
    return random_real(random, 0, 2 * M_PI);
}

double plan_distance(vxs_point a, vxs_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.z - b.z) * (a.z - b.z));
}

double percent(size_t part, size_t whole) {
    return whole ? 100.0 * (double)part / (double)whole : 0;
}
