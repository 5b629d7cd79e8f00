// A command's options, as a table that both reads the command line and prints the help.
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

enum { EXIT_USAGE = 2, SYNTAX_OPTIONS_MAX = 32 };

typedef struct option_row option_row;

/// Stores what `text` says in `row->target`. Returns NULL, or what the option wants instead, such as "a number".
typedef const char *option_reader(const option_row *row, const char *text);

struct option_row {
    const char *name;
    const char *value; ///< What the help calls its value. NULL if it takes none.
    const char *help;
    option_reader *read;
    void *target;
    struct {
        double low, high;
    } range; ///< For numbers; all zero for others.
    char letter;
};

option_reader read_switch; ///< Sets a bool.
option_reader read_text;   ///< A const char *.
option_reader read_number; ///< A double within the row's range.
option_reader read_count;  ///< A uint32_t within the row's range, in decimal or after 0x.

/// Appends the finite numbers in `text` to `numbers`; spaces, commas and brackets part them. False if there is
/// anything else, or if `count` would pass `capacity`.
bool parse_numbers(const char *text, double *numbers, size_t capacity, size_t *count);

typedef struct syntax {
    const char *command;
    const char *usage; ///< What follows the command's name.
    const char *about;
    const char *examples;
    size_t operands_min, operands_max;
    option_row rows[SYNTAX_OPTIONS_MAX];
    size_t row_count;
    char **operands; ///< Set by `syntax_parse`, like all below.
    size_t operand_count;
    bool is_given[SYNTAX_OPTIONS_MAX]; ///< By row.
} syntax;

void syntax_add(syntax *self, const option_row *rows, size_t count);

/// `argv[0]` is the command's name. Reorders `argv`. Exits the program after --help or wrong usage.
void syntax_parse(syntax *self, int argc, char **argv);

/// Says what is wrong with the command line, and exits with EXIT_USAGE.
__attribute__((format(printf, 2, 3))) _Noreturn void syntax_refuse(const syntax *self, const char *format, ...);

/// For options that would do nothing: wrong usage, as "--NAME is for `purpose`", if one of `names` was given. Spaces
/// part them.
void syntax_refuse_idle(const syntax *self, const char *names, const char *purpose);

#endif
