// Requests to `voxspan query`, and what it should reply. In their JSON, ` stands for a double quote.
#ifndef TEST_CONVERSE_H
#define TEST_CONVERSE_H

#include "cli/program.h"

/// From malloc.
char *quoted(const char *text);

/// The replies of a command that succeeds and warns of nothing. Good until the next run.
const char *tell(const char *command, const char *lines);

typedef struct exchange {
    const char *request, *expected;
} exchange;

/// Sends all to one process. Each reply must be the expected JSON; or, if that follows a ~, have at least its keys, at
/// any depth; or be an error that holds the expected words.
void converse(const char *command, const exchange *rows, size_t count);

#endif
