// What the server counts, in Prometheus's text format.
#ifndef SERVER_METRICS_H
#define SERVER_METRICS_H

#include "service/basics.h"

enum { TICK_BUCKETS = 18 };

typedef struct metrics {
    uint64_t requests, edits, commits, storage_failures, slow_clients, refused_connections, sent_bytes;
    uint64_t ticks[TICK_BUCKETS + 1];
    int64_t tick_time;
} metrics;

/// `time` is in microseconds, from when the tick was due.
void metrics_count_tick(metrics *counted, int64_t time);

struct site;
blob *metrics_format(const struct site *self);

#endif
