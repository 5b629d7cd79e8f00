// The command line.
#ifndef BENCH_OPTIONS_H
#define BENCH_OPTIONS_H

#include <stdbool.h>

typedef enum report_format { FORMAT_TABLE, FORMAT_JSON, FORMAT_MARKDOWN } report_format;

enum { MOST_NAMES = 64 };

typedef struct name_list {
    const char *names[MOST_NAMES];
    int count;
} name_list;

typedef struct bench_options {
    name_list rows;     ///< Prefixes. None: all rows.
    name_list scenes;   ///< None: all scenes.
    name_list settings; ///< KEY=VALUE, each in place of the peer's best setting.
    report_format format;
    bool with_peer; ///< If false the peers are not measured, but still help to choose the inputs.
} bench_options;

extern bench_options options;

/// Ends the program after --help or wrong usage.
void options_parse(int count, char **arguments);

bool starts_with(const char *text, const char *prefix);

/// The value that --peer gives to `key`, or else `best`.
double peer_setting(const char *key, double best);

#endif
