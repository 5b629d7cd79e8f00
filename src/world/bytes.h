// Writing and reading little-endian fields and variable-length numbers. Failures are remembered, and checked once.
#ifndef VXSI_BYTES_H
#define VXSI_BYTES_H

#include "base/memory.h"

#include <string.h>

typedef VXSI_ARRAY(uint8_t) vxsi_bytes;

typedef struct vxsi_sink {
    const vxs_allocator *allocator;
    vxsi_bytes bytes;
    bool failed; // There was no memory.
} vxsi_sink;

typedef struct vxsi_source {
    const uint8_t *next;
    size_t left;
    bool failed; // A read went past the end, or met a number of over 32 bits.
} vxsi_source;

static inline void vxsi_put_bytes(vxsi_sink *sink, const void *bytes, size_t size) {
    if (!vxsi_array_reserve(sink->allocator, &sink->bytes, sink->bytes.count + size)) {
        sink->failed = true;
    } else if (size) {
        memcpy(sink->bytes.items + sink->bytes.count, bytes, size);
        sink->bytes.count += size;
    }
}

/// The low `size` bytes of `value`.
static inline void vxsi_put_field(vxsi_sink *sink, uint64_t value, size_t size) {
    vxsi_put_bytes(sink, &value, size);
}

/// Seven bits a byte, lowest first. The top bit says that more follow.
static inline void vxsi_put_count(vxsi_sink *sink, uint32_t value) {
    for (; value > 127; value >>= 7)
        vxsi_put_field(sink, value | 128, 1);
    vxsi_put_field(sink, value, 1);
}

/// A difference modulo 2^32, as the count 0, 1, 2, 3 for 0, -1, 1, -2.
static inline void vxsi_put_change(vxsi_sink *sink, uint32_t change) {
    vxsi_put_count(sink, change << 1 ^ (0 - (change >> 31)));
}

/// Splits off the next `size` bytes. If there are fewer, both sources have failed.
static inline vxsi_source vxsi_take_part(vxsi_source *source, uint64_t size) {
    if (size > source->left) {
        source->failed = true;
        return (vxsi_source){source->next, 0, true};
    }
    vxsi_source part = {source->next, (size_t)size, false};
    source->next += size;
    source->left -= (size_t)size;
    return part;
}

/// 0 past the end.
static inline uint64_t vxsi_take_field(vxsi_source *source, size_t size) {
    uint64_t value = 0;
    vxsi_source part = vxsi_take_part(source, size);
    if (!part.failed)
        memcpy(&value, part.next, size);
    return value;
}

static inline uint32_t vxsi_take_count(vxsi_source *source) {
    uint64_t value = 0, byte = 128;
    for (uint32_t shift = 0; shift < 32 && byte > 127; shift += 7) {
        byte = vxsi_take_field(source, 1);
        value |= (byte & 127) << shift;
    }
    source->failed |= byte > 127 || value > UINT32_MAX;
    return (uint32_t)value;
}

static inline uint32_t vxsi_take_change(vxsi_source *source) {
    uint32_t count = vxsi_take_count(source);
    return count >> 1 ^ (0 - (count & 1));
}

static inline void vxsi_put_real(vxsi_sink *sink, double value) {
    vxsi_put_bytes(sink, &value, sizeof value);
}

static inline double vxsi_take_real(vxsi_source *source) {
    const uint64_t bits = vxsi_take_field(source, sizeof bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline void vxsi_put_point(vxsi_sink *sink, vxs_point point) {
    vxsi_put_real(sink, point.x);
    vxsi_put_real(sink, point.y);
    vxsi_put_real(sink, point.z);
}

static inline vxs_point vxsi_take_point(vxsi_source *source) {
    const double x = vxsi_take_real(source), y = vxsi_take_real(source);
    return (vxs_point){x, y, vxsi_take_real(source)};
}

/// A name may be NULL. One that is taken lies in the source.
static inline void vxsi_put_name(vxsi_sink *sink, const char *name) {
    const size_t size = name ? strlen(name) + 1 : 0;
    vxsi_put_count(sink, (uint32_t)size);
    vxsi_put_bytes(sink, name, size);
}

static inline const char *vxsi_take_name(vxsi_source *source) {
    const vxsi_source name = vxsi_take_part(source, vxsi_take_count(source));
    if (name.left && memchr(name.next, 0, name.left) == name.next + name.left - 1)
        return (const char *)name.next;
    source->failed |= name.left > 0;
    return NULL;
}

/// Whether all of it was read, and no more.
static inline bool vxsi_source_is_spent(const vxsi_source *source) {
    return !source->failed && source->left == 0;
}

#endif
