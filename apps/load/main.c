#include "load/load.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum { EXIT_USAGE = 2, EXIT_SLOW = 3 };

static load run = {.clients = 300, .edits = 200, .creatures = 500, .pieces = 50000, .seconds = 60, .replicas = 4};

static const char usage[] =
    "Usage: voxspan-load [--clients 300] [--edits 200] [--creatures 500] [--pieces 50000] [--seconds 60] [--replicas "
    "4]\n\n"
    "Starts 'voxspan serve' on loopback, and plays on it with that many clients and edits a second.\n"
    "Exit status 0: 99% of ticks took under 50 ms, the edits kept their rate, and every client ended on the server's\n"
    "hash. 3: it was too slow, but the hashes agree. 1: anything else.\n";

void give_up(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("voxspan-load: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    town_close(&run);
    _Exit(EXIT_FAILURE);
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double draw(load *self) {
    self->random = self->random * 6364136223846793005 + 1442695040888963407;
    return (double)(self->random >> 11) * 0x1p-53;
}

static void read_options(int argc, char **argv) {
    const struct option names[] = {
        {"clients", 1, NULL, 0}, {"edits", 1, NULL, 1},    {"creatures", 1, NULL, 2}, {"pieces", 1, NULL, 3},
        {"seconds", 1, NULL, 4}, {"replicas", 1, NULL, 5}, {"help", 0, NULL, 'h'},    {0}};
    uint32_t *const targets[] = {&run.clients, &run.edits, &run.creatures, &run.pieces, &run.seconds, &run.replicas};
    const long least[] = {1, 0, 0, 1, 1, 1}, most[] = {1000, 10000, 4096, 190000, 3600, 1000};
    for (int code; (code = getopt_long(argc, argv, "h", names, NULL)) != -1 || optind < argc;) {
        if (code < 0 || code >= (int)(sizeof least / sizeof *least)) {
            fputs(usage, code == 'h' ? stdout : stderr);
            exit(code == 'h' ? EXIT_SUCCESS : EXIT_USAGE);
        }
        char *end;
        const long value = strtol(optarg, &end, 10);
        if (*end || end == optarg || value < least[code] || value > most[code]) {
            fprintf(stderr, "voxspan-load: --%s wants a whole number from %ld to %ld\n", names[code].name, least[code],
                    most[code]);
            exit(EXIT_USAGE);
        }
        *targets[code] = (uint32_t)value;
    }
}

/// The caller frees it.
static char *scrape(void) {
    websocket link;
    if (!websocket_dial(&link, run.port) || websocket_get(&link, "/metrics", "") != 200)
        give_up("the server gives no metrics");
    while (websocket_read(&link)) {
    }
    char *page = strdup(link.received.items + link.parsed);
    websocket_close(&link);
    return page;
}

static double metric(const char *page, const char *name) {
    char start[96];
    snprintf(start, sizeof start, "\nvoxspan_%s ", name);
    const char *line = strstr(page, start);
    if (!line)
        give_up("the metrics lack %s", name);
    return strtod(line + strlen(start), NULL);
}

static double rise(char *const pages[2], const char *name) {
    return metric(pages[1], name) - metric(pages[0], name);
}

/// Milliseconds: the least bound of the server's histogram that holds that share of the ticks.
static double tick_bound(char *const pages[2], double share) {
    static const char bucket[] = "tick_seconds_bucket{le=\"";
    for (const char *line = pages[1]; (line = strstr(line, bucket)); line++) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(line, " "), line);
        if (rise(pages, name) >= share * rise(pages, "tick_seconds_count"))
            return 1000 * strtod(line + strlen(bucket), NULL);
    }
    return INFINITY;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_spread(const char *what, samples *list) {
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof *list->items, compare);
    printf("%-22s median %.1f ms, 99%% %.1f ms, longest %.1f ms\n", what, 1000 * list->items[list->count / 2],
           1000 * list->items[list->count * 99 / 100], 1000 * list->items[list->count - 1]);
}

/// Returns whether it was quick enough.
static bool print_figures(char *const pages[2], double seconds) {
    const double ticks = rise(pages, "tick_seconds_count"), quick = rise(pages, "tick_seconds_bucket{le=\"0.05\"}");
    const double edits = rise(pages, "edits_total") / seconds;
    printf("%-22s %.0f players, %.0f creatures, %.0f to %.0f pieces, %.1f s\n", "Load", metric(pages[1], "players"),
           metric(pages[1], "creatures"), metric(pages[0], "objects"), metric(pages[1], "objects"), seconds);
    printf("%-22s %.1f a second stored, and %.1f refused by the rules\n", "Edits", edits,
           (double)run.refused / seconds);
    printf("%-22s %.2f%% of %.0f under 50 ms; mean %.1f ms, half under %g ms, 99%% under %g ms, all under %g ms\n",
           "Ticks", 100 * quick / ticks, ticks, 1000 * rise(pages, "tick_seconds_sum") / ticks, tick_bound(pages, 0.5),
           tick_bound(pages, 0.99), tick_bound(pages, 1));
    print_spread("Edit to its reply", &run.confirmations);
    print_spread("State to the next", &run.gaps);
    printf("%-22s %.1f MB a second; %.0f bodies in a state\n", "Sent", rise(pages, "sent_bytes_total") / seconds / 1e6,
           (double)run.bodies_seen / fmax(1, (double)run.gaps.count));
    printf("%-22s %.0f%% of a core for the main thread, %.0f%% for all\n", "Server",
           100 * rise(pages, "main_cpu_seconds_total") / seconds, 100 * rise(pages, "cpu_seconds_total") / seconds);
    return quick >= 0.99 * ticks && edits >= 0.99 * run.edits;
}

int main(int argc, char **argv) {
    read_options(argc, argv);
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (!(run.bots = calloc(run.clients, sizeof *run.bots)))
        give_up("out of memory");
    fputs("Building the town\n", stderr);
    town_open(&run);
    fputs("Connecting the clients\n", stderr);
    bots_gather(&run);
    fprintf(stderr, "Playing for %u s\n", run.seconds);
    char *pages[2] = {scrape()};
    const double start = seconds_now();
    bots_play(&run);
    pages[1] = scrape();
    const bool is_quick = print_figures(pages, seconds_now() - start);
    json_t *hash = bots_settle(&run);
    for (uint32_t index = 0; index < run.clients; index++) {
        if (!run.bots[index].acknowledged)
            give_up("a client's inputs were never taken");
        websocket_close(&run.bots[index].link);
    }
    websocket_close(&run.owner);
    if (!town_close(&run))
        give_up("the server did not stop cleanly");
    struct rusage server;
    getrusage(RUSAGE_CHILDREN, &server);
    printf("%-22s %.0f MB\n", "Its peak memory", (double)server.ru_maxrss * 1024 / 1e6);
    uint32_t twins;
    const uint32_t level = bots_verify(&run, json_string_value(hash), &twins);
    printf("%-22s %u of %u clients: %u by their own replicas, and %u that were sent the same bytes as one of those\n",
           "On the server's hash", level + twins, run.clients, level, twins);
    json_decref(hash);
    free(pages[0]);
    free(pages[1]);
    return level + twins < run.clients ? EXIT_FAILURE : is_quick ? EXIT_SUCCESS : EXIT_SLOW;
}
