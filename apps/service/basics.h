// Memory, the clock, messages for the operator, and bytes that threads and clients share.
#ifndef SERVICE_BASICS_H
#define SERVICE_BASICS_H

#include "voxspan/base.h"

#include <jansson.h>
#include <stdatomic.h>

/// Ends the program if `made` is NULL. An edit that is in memory and cannot be passed on must not be built upon, and
/// all that was confirmed is on disk.
__attribute__((returns_nonnull)) void *must(void *made);

/// Makes room for `count` items in an array that has `*capacity`. The new ones are all zero.
__attribute__((returns_nonnull)) void *grow(void *items, size_t *capacity, size_t count, size_t item_size);

enum { MILLISECOND = 1000, SECOND = 1000 * MILLISECOND };

/// Microseconds on a clock that never steps.
int64_t clock_now(void);

/// An allowance that is spent, and fills up again as time passes. All zero is full.
typedef struct share {
    double spent;
    int64_t counted_at;
} share;

/// Gives back `rate` for each second since it was last asked, and returns what is still spent.
double share_refill(share *self, double rate, int64_t now);

/// Writes a line to standard error.
__attribute__((format(printf, 1, 2))) void say(const char *format, ...);

/// Fills `error`, and returns false.
__attribute__((format(printf, 2, 3))) bool fail_with(vxs_error *error, const char *format, ...);

bool is_utf8(const char *text);

/// A descriptor to read a regular file by. Else -1, with the cause in errno.
int open_regular(const char *path, size_t *size);

/// It never changes once it is shared. A zero follows its bytes.
typedef struct blob {
    atomic_uint holds;
    size_t size, capacity;
    char bytes[];
} blob;

/// `bytes` may be NULL, for the caller to fill it.
blob *blob_make(const void *bytes, size_t size);

/// Of a regular file of at most `limit` bytes. Else NULL, with the cause in errno.
blob *blob_of_file(const char *path, size_t limit);

/// As one line. It takes `value`.
blob *blob_of_json(json_t *value);

/// A `vxs_writer` that appends to a `blob *`, which starts as NULL.
bool blob_append(void *target, const void *bytes, size_t size);
blob *blob_hold(blob *shared);

/// NULL is ignored.
void blob_release(blob *shared);

#endif
