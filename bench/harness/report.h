// Rows of results, and the checks that come before them.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "harness/timing.h"
#include "voxspan/base.h"

/// Less is better in every unit.
typedef struct bench_row {
    const char *name, *unit;
    double bar, goal; ///< For the peer's figure over ours. 0: the row only informs.
} bench_row;

/// Whether the command line selects it.
bool row_wanted(const bench_row *row);

/// `scene` must last until the report is printed.
void row_record(const bench_row *row, const char *scene, figures result);

/// Prints the recorded scenes of each row, and their geometric mean.
void report_print(const bench_row *const *rows, size_t count);

/// Counts the inputs on which the sides differ in one way.
typedef struct bench_dispute {
    const char *what;
    double percent_allowed; ///< As much as voxelising explains.
    size_t count;
    vxs_segment examples[4];
} bench_dispute;

void dispute_add(bench_dispute *dispute, vxs_segment input);

/// If there are too many among `inputs`, prints examples and marks the whole run as failed.
void dispute_judge(const bench_dispute *dispute, const char *scene, size_t inputs);

bool report_failed(void);

#endif
