#include "harness/options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support.h"

bench_options options = {.with_peer = true};

static const char usage[] =
    "Usage: voxspan-bench [NAME...] [OPTION...]\n"
    "Measures voxspan and its peers on the same work. A NAME selects the rows that start with it.\n"
    "VOXSPAN_DATA names the folder of public data; without it, only generated scenes run.\n"
    "\n"
    "  --scene NAME      Only this scene; may be repeated\n"
    "  --ours            Time only voxspan, on the same inputs, for profiling\n"
    "  --peer KEY=VALUE  Try another setting of a peer; see docs/performance.md\n"
    "  --json            One line of JSON a row\n"
    "  --markdown        The tables of docs/performance.md\n"
    "\n"
    "Example: voxspan-bench ray path.long --scene valley\n";

static const char *const setting_keys[] = {"tile",   "partition", "edge",    "detail", "tree",    "nodes",
                                           "extent", "quality",   "compact", "range",  "samples", "flags"};

__attribute__((noreturn)) static void refuse(const char *cause, const char *argument) {
    note("voxspan-bench: %s: %s", cause, argument);
    exit(2);
}

static void append(name_list *list, const char *name) {
    if (list->count == MOST_NAMES)
        refuse("too many names", name);
    list->names[list->count++] = name;
}

bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool read_setting(const char *setting, const char *key, double *value) {
    if (!starts_with(setting, key) || setting[strlen(key)] != '=')
        return false;
    const char *number = setting + strlen(key) + 1;
    char *end;
    *value = strtod(number, &end);
    if (end == number || *end || !(*value >= 0 && *value <= UINT16_MAX))
        refuse("a setting takes a number from 0 to 65535", setting);
    return true;
}

static void append_setting(const char *setting) {
    double value;
    for (size_t i = 0; i < COUNT_OF(setting_keys); i++)
        if (read_setting(setting, setting_keys[i], &value)) {
            append(&options.settings, setting);
            return;
        }
    refuse("no peer has this setting", setting);
}

double peer_setting(const char *key, double best) {
    for (int i = 0; i < options.settings.count; i++)
        read_setting(options.settings.names[i], key, &best);
    return best;
}

void options_parse(int count, char **arguments) {
    static const struct option known[] = {
        {"scene", required_argument, NULL, 's'},
        {"peer", required_argument, NULL, 'p'},
        {"ours", no_argument, NULL, 'o'},
        {"json", no_argument, NULL, 'j'},
        {"markdown", no_argument, NULL, 'm'},
        {"help", no_argument, NULL, 'h'},
        {NULL, 0, NULL, 0},
    };
    for (int option; (option = getopt_long(count, arguments, "h", known, NULL)) != -1;)
        switch (option) {
        case 's':
            append(&options.scenes, optarg);
            break;
        case 'p':
            append_setting(optarg);
            break;
        case 'o':
            options.with_peer = false;
            break;
        case 'j':
            options.format = FORMAT_JSON;
            break;
        case 'm':
            options.format = FORMAT_MARKDOWN;
            break;
        case 'h':
            fputs(usage, stdout);
            exit(0);
        default:
            fputs(usage, stderr);
            exit(2);
        }
    for (int i = optind; i < count; i++)
        append(&options.rows, arguments[i]);
}
