#include "harness/report.h"

#include <math.h>
#include <stdio.h>

#include "harness/options.h"
#include "harness/support.h"

typedef struct record {
    const bench_row *row;
    const char *scene;
    figures result;
} record;

static record *records;
static size_t record_count;
static bool failed;

bool row_wanted(const bench_row *row) {
    for (int i = 0; i < options.rows.count; i++)
        if (starts_with(row->name, options.rows.names[i]))
            return true;
    return options.rows.count == 0;
}

void row_record(const bench_row *row, const char *scene, figures result) {
    if (!row_wanted(row))
        return;
    records = resize(records, record_count + 1, sizeof *records);
    records[record_count++] = (record){row, scene, result};
}

/// Returns the number of scenes.
static int mean_over_scenes(const bench_row *row, figures *mean) {
    figures logs = {0, 0};
    int scenes = 0;
    for (size_t i = 0; i < record_count; i++)
        if (records[i].row == row) {
            logs.ours += log(records[i].result.ours);
            logs.peer += log(records[i].result.peer);
            scenes++;
        }
    if (scenes)
        *mean = (figures){exp(logs.ours / scenes), exp(logs.peer / scenes)};
    return scenes;
}

typedef struct cell {
    char text[32];
} cell;

/// Three significant digits or more, and never an exponent.
static cell number(double value) {
    cell out = {""};
    int decimals = (value < 100) + (value < 10) + (value < 1);
    if (!isnan(value))
        snprintf(out.text, sizeof out.text, "%.*f", decimals, value);
    else if (options.format == FORMAT_JSON)
        out = (cell){"null"};
    return out;
}

static cell target(double ratio) {
    cell out = {""};
    if (ratio > 0)
        snprintf(out.text, sizeof out.text, "%g", ratio);
    return out;
}

static const char *verdict(const bench_row *row, double ratio) {
    if (row->bar == 0 || isnan(ratio))
        return "";
    if (ratio < row->bar)
        return "below the bar";
    return ratio < row->goal ? "passes" : "at the goal";
}

static void print_summary(const bench_row *row, figures mean) {
    double ratio = mean.peer / mean.ours;
    cell ours = number(mean.ours), peer = number(mean.peer), times = number(ratio);
    cell bar = target(row->bar), goal = target(row->goal);
    if (options.format == FORMAT_JSON)
        printf("{\"name\": \"%s\", \"ours\": %s, \"peer\": %s, \"unit\": \"%s\", \"ratio\": %s}\n", row->name,
               ours.text, peer.text, row->unit, times.text);
    else
        printf(options.format == FORMAT_MARKDOWN ? "| `%s` | %s | %s | %s | %s | %s | %s | %s |\n"
                                                 : "%-20s %9s %9s %-4s %7s %5s %5s  %s\n",
               row->name, ours.text, peer.text, row->unit, times.text, bar.text, goal.text, verdict(row, ratio));
}

static void print_scenes(const bench_row *row) {
    for (size_t i = 0; i < record_count; i++) {
        if (records[i].row != row)
            continue;
        figures result = records[i].result;
        cell ours = number(result.ours), peer = number(result.peer), times = number(result.peer / result.ours);
        if (options.format == FORMAT_MARKDOWN)
            printf("| `%s` ", row->name);
        printf(options.format == FORMAT_MARKDOWN ? "| %s | %s | %s | %s | %s |\n" : "  %-18s %9s %9s %-4s %7s\n",
               records[i].scene, ours.text, peer.text, row->unit, times.text);
    }
}

void report_print(const bench_row *const *rows, size_t count) {
    if (options.format == FORMAT_TABLE)
        printf("%-20s %9s %9s %-4s %7s %5s %5s\n", "row", "ours", "peer", "unit", "ratio", "bar", "goal");
    if (options.format == FORMAT_MARKDOWN)
        puts("| Row | Ours | Peer | Unit | Ratio | Bar | Goal | Verdict |\n|---|--:|--:|---|--:|--:|--:|---|");
    figures mean;
    for (size_t i = 0; i < count; i++) {
        if (!mean_over_scenes(rows[i], &mean))
            continue;
        print_summary(rows[i], mean);
        if (options.format == FORMAT_TABLE)
            print_scenes(rows[i]);
    }
    if (options.format != FORMAT_MARKDOWN)
        return;
    puts("\n| Row | Scene | Ours | Peer | Unit | Ratio |\n|---|---|--:|--:|---|--:|");
    for (size_t i = 0; i < count; i++)
        if (mean_over_scenes(rows[i], &mean) > 1)
            print_scenes(rows[i]);
}

void dispute_add(bench_dispute *dispute, vxs_segment input) {
    if (dispute->count < COUNT_OF(dispute->examples))
        dispute->examples[dispute->count] = input;
    dispute->count++;
}

void dispute_judge(const bench_dispute *dispute, const char *scene, size_t inputs) {
    if (percent(dispute->count, inputs) <= dispute->percent_allowed)
        return;
    failed = true;
    note("%s: WRONG: %s: %zu of %zu, where %g%% is allowed", scene, dispute->what, dispute->count, inputs,
         dispute->percent_allowed);
    for (size_t i = 0; i < dispute->count && i < COUNT_OF(dispute->examples); i++) {
        vxs_point from = dispute->examples[i].from, to = dispute->examples[i].to;
        note("  from [%.6f, %.6f, %.6f] to [%.6f, %.6f, %.6f]", from.x, from.y, from.z, to.x, to.y, to.z);
    }
}

bool report_failed(void) {
    return failed;
}
