#include "cli/converse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *quoted(const char *text) {
    char *copy = strdup(text);
    assert_that(copy, "out of memory");
    for (char *at = copy; (at = strchr(at, '`'));)
        *at = '"';
    return copy;
}

const char *tell(const char *command, const char *lines) {
    char *input = quoted(lines);
    outcome got = run_with_input(0, command, input);
    free(input);
    assert_string_equal(got.err, "");
    return got.out;
}

/// To three digits, as a point at the edge of a floor lies a hair inside it.
static bool is_alike(const json_t *got, const json_t *want) {
    char *a = json_dumps(got, JSON_SORT_KEYS | JSON_REAL_PRECISION(3));
    char *b = json_dumps(want, JSON_SORT_KEYS | JSON_REAL_PRECISION(3));
    bool alike = strcmp(a, b) == 0;
    free(a);
    free(b);
    return alike;
}

/// A null stands for a key that must be absent.
static bool includes(json_t *got, json_t *want) {
    bool is_included = json_is_object(want) ? json_is_object(got)
                                            : json_is_array(got) && json_array_size(got) == json_array_size(want);
    for (size_t index = 0; index < json_array_size(want); index++)
        is_included = is_included && includes(json_array_get(got, index), json_array_get(want, index));
    for (void *at = json_object_iter(want); at; at = json_object_iter_next(want, at))
        is_included =
            is_included && includes(json_object_get(got, json_object_iter_key(at)), json_object_iter_value(at));
    if (json_is_number(want))
        return json_is_number(got) && fabs(json_number_value(got) - json_number_value(want)) < 1e-3;
    return json_is_object(want) || json_is_array(want) ? is_included
           : json_is_null(want)                        ? !got
                                                       : json_equal(got, want);
}

void converse(const char *command, const exchange *rows, size_t count) {
    char lines[8192] = "";
    for (size_t index = 0, used = 0; index < count; index++)
        used += (size_t)snprintf(lines + used, sizeof lines - used, "%s\n", rows[index].request);
    char *replies = strdup(tell(command, lines)), *line = strtok(replies, "\n");
    for (const exchange *row = rows; row < rows + count; row++, line = strtok(NULL, "\n")) {
        assert_that(line, "no reply to %s", row->request);
        char *expected = quoted(row->expected);
        const bool is_part = expected[0] == '~';
        json_t *got = json_of(line), *want = expected[is_part] == '{' ? json_of(expected + is_part) : NULL;
        const char *error = json_string_value(json_object_get(got, "error"));
        assert_that(is_part ? includes(got, want)
                    : want  ? is_alike(got, want)
                            : error && strstr(error, expected),
                    "%s gave %s, not %s", row->request, line, expected);
        json_decref(got);
        json_decref(want);
        free(expected);
    }
    assert_null(line);
    free(replies);
}
