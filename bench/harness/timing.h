// Times the two sides in turns, so that both meet the same noise.
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stddef.h>
#include <time.h>

double seconds_on(clockid_t clock);

/// A figure for each side. The peer's is NaN if it was left out.
typedef struct figures {
    double ours, peer;
} figures;

static inline figures scaled(figures both, double factor) {
    return (figures){both.ours * factor, both.peer * factor};
}

typedef struct contender {
    void (*run)(void *data);  ///< NULL: this side is left out.
    void (*tidy)(void *data); ///< Called after each run, and not timed. May be NULL.
} contender;

/// Seconds for one run, in each side's best pass.
figures time_runs(contender ours, contender peer, void *data, clockid_t clock);

typedef void item_call(void *data, size_t item);

/// Seconds for the median item, and for the 99th percentile.
typedef struct spread {
    figures median, tail;
} spread;

/// Times each of `count` items alone, and keeps its best time over several passes. `peer` may be NULL.
spread time_items(item_call *ours, item_call *peer, void *data, size_t count);

#endif
