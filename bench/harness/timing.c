#include "harness/timing.h"

#include <math.h>
#include <stdlib.h>

#include "harness/support.h"

enum { FEWEST_PASSES = 3, MOST_PASSES = 9 };
static const double shortest_pass = 0.04; // Seconds.
static const double time_allowed = 3;     // Seconds, after which no more than the fewest passes are made.

double seconds_on(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool wants_pass(int done, double began) {
    return done < FEWEST_PASSES || (done < MOST_PASSES && seconds_on(CLOCK_THREAD_CPUTIME_ID) - began < time_allowed);
}

static double time_pass(contender side, void *data, clockid_t clock) {
    if (!side.run)
        return NAN;
    double spent = 0;
    int runs = 0;
    do {
        double start = seconds_on(clock);
        side.run(data);
        spent += seconds_on(clock) - start;
        runs++;
        if (side.tidy)
            side.tidy(data);
    } while (spent < shortest_pass);
    return spent / runs;
}

figures time_runs(contender ours, contender peer, void *data, clockid_t clock) {
    figures best = {NAN, NAN};
    double began = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (int pass = 0; wants_pass(pass, began); pass++) {
        best.ours = fmin(best.ours, time_pass(ours, data, clock));
        best.peer = fmin(best.peer, time_pass(peer, data, clock));
    }
    return best;
}

// Reading the thread's CPU time takes as long as a short path, so items are timed by the wall clock.
// An item that another process interrupts gets its true time in another pass.
static void time_each(item_call *call, void *data, size_t count, double *best) {
    for (size_t item = 0; call && item < count; item++) {
        double start = seconds_on(CLOCK_MONOTONIC);
        call(data, item);
        best[item] = fmin(best[item], seconds_on(CLOCK_MONOTONIC) - start);
    }
}

static void do_nothing(void *data, size_t item) {
    (void)data;
    (void)item;
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

spread time_items(item_call *ours, item_call *peer, void *data, size_t count) {
    enum { OURS, PEER, CLOCK_ALONE, SIDES };
    item_call *calls[SIDES] = {ours, peer, do_nothing};
    double *best = allocate(SIDES * count, sizeof *best);
    for (size_t i = 0; i < SIDES * count; i++)
        best[i] = NAN;
    double began = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (int pass = 0; wants_pass(pass, began); pass++)
        for (size_t side = 0; side < SIDES; side++)
            time_each(calls[side], data, count, best + side * count);

    double median[SIDES], tail[SIDES];
    for (size_t side = 0; side < SIDES; side++) {
        double *times = best + side * count;
        qsort(times, count, sizeof *times, compare_doubles);
        median[side] = times[count / 2];
        tail[side] = times[count * 99 / 100];
    }
    free(best);
    double overhead = median[CLOCK_ALONE];
    return (spread){{median[OURS] - overhead, median[PEER] - overhead}, {tail[OURS] - overhead, tail[PEER] - overhead}};
}
