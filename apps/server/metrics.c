#include "server/searcher.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>
#include <time.h>

static const int bucket_milliseconds[TICK_BUCKETS] = {1,  2,  3,  4,  6,  8,  10,  12,  15,
                                                      20, 25, 30, 40, 50, 75, 100, 250, 1000};

void metrics_count_tick(metrics *counted, int64_t time) {
    int bucket = 0;
    while (bucket < TICK_BUCKETS && time > bucket_milliseconds[bucket] * MILLISECOND)
        bucket++;
    counted->ticks[bucket]++;
    counted->tick_time += time;
}

__attribute__((format(printf, 2, 3))) static void print(blob **page, const char *format, ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    blob_append(page, line, strlen(line));
}

static void print_ticks(blob **page, const metrics *counted) {
    print(page, "# HELP voxspan_tick_seconds From when a tick was due until its states were ready to send.\n"
                "# TYPE voxspan_tick_seconds histogram\n");
    uint64_t count = 0;
    for (int bucket = 0; bucket < TICK_BUCKETS; bucket++)
        print(page, "voxspan_tick_seconds_bucket{le=\"%g\"} %" PRIu64 "\n", bucket_milliseconds[bucket] / 1000.0,
              count += counted->ticks[bucket]);
    count += counted->ticks[TICK_BUCKETS];
    print(page, "voxspan_tick_seconds_bucket{le=\"+Inf\"} %" PRIu64 "\n", count);
    print(page, "voxspan_tick_seconds_sum %.6f\nvoxspan_tick_seconds_count %" PRIu64 "\n",
          (double)counted->tick_time / SECOND, count);
}

static double seconds_of(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

blob *metrics_format(const site *self) {
    uint64_t players = 0, objects = 0, bytes = 0, queued = 0;
    for (size_t index = 0; index < self->client_count; index++) {
        players += self->clients[index]->player.room != NULL;
        queued += self->clients[index]->outbox_bytes;
    }
    for (size_t index = 0; index < self->room_count; index++) {
        const vxs_instance_info info = vxs_instance_get_info(self->rooms[index]->instance);
        objects += info.objects;
        bytes += info.memory_bytes;
    }
    const metrics *counted = &self->metrics;
    const struct {
        const char *name, *help;
        double value;
    } rows[] = {
        {"clients", "Open WebSockets", (double)self->client_count},
        {"players", "Clients that have joined", (double)players},
        {"creatures", "In all instances", self->creatures},
        {"instances", "Those that are open", (double)self->room_count},
        {"objects", "Pieces and other objects, in all instances", (double)objects},
        {"instance_bytes", "The memory of all instances", (double)bytes},
        {"queued_bytes", "Replies and events that wait to be sent", (double)queued},
        {"unstored_edits", "Those that wait for the disk", (double)(self->ledger.posted - self->ledger.settled)},
        {"search_queue", "Searches, and edits for their copies, that wait or run",
         (double)searcher_count_errands(self)},
        {"storage_ok", "0 while the database cannot be written", !self->ledger.is_stuck},
        {"requests_total", "Requests taken", (double)counted->requests},
        {"edits_total", "Edits stored", (double)counted->edits},
        {"commits_total", "Groups of records that came back from the writer", (double)counted->commits},
        {"storage_failures_total", "Times that the database ceased to be written", (double)counted->storage_failures},
        {"slow_clients_total", "Clients dropped for a full queue", (double)counted->slow_clients},
        {"refused_connections_total", "WebSockets not let in", (double)counted->refused_connections},
        {"sent_bytes_total", "In WebSocket messages", (double)counted->sent_bytes},
        {"main_cpu_seconds_total", "Processor time of the thread that ticks", seconds_of(CLOCK_THREAD_CPUTIME_ID)},
        {"cpu_seconds_total", "Processor time of all threads", seconds_of(CLOCK_PROCESS_CPUTIME_ID)},
    };
    blob *page = NULL;
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        const char *name = rows[index].name;
        print(&page, "# HELP voxspan_%s %s.\n# TYPE voxspan_%s %s\nvoxspan_%s %.15g\n", name, rows[index].help, name,
              strstr(name, "_total") ? "counter" : "gauge", name, rows[index].value);
    }
    print_ticks(&page, counted);
    return page;
}
