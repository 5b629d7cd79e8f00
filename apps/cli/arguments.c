#include "cli/arguments.h"

#include "cli/text.h"

#include <assert.h>
#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_ROW_CODE = 256 }; // getopt_long's code for row 0, past all letters.

bool parse_numbers(const char *text, double *numbers, size_t capacity, size_t *count) {
    const char *const between = " \t,[]()";
    for (text += strspn(text, between); *text; text += strspn(text, between)) {
        char *end;
        double number = strtod(text, &end);
        if (end == text || !isfinite(number) || !strchr(between, *end) || *count == capacity)
            return false;
        numbers[(*count)++] = number;
        text = end;
    }
    return true;
}

static bool parse_in_range(const option_row *row, const char *text, double *number) {
    size_t count = 0;
    return parse_numbers(text, number, 1, &count) && count && *number >= row->range.low && *number <= row->range.high;
}

const char *read_switch(const option_row *row, const char *text) {
    (void)text;
    *(bool *)row->target = true;
    return NULL;
}

const char *read_text(const option_row *row, const char *text) {
    *(const char **)row->target = text;
    return *text ? NULL : "a name";
}

const char *read_number(const option_row *row, const char *text) {
    return parse_in_range(row, text, row->target) ? NULL : "a number";
}

const char *read_count(const option_row *row, const char *text) {
    double number;
    if (!parse_in_range(row, text, &number) || number != floor(number))
        return "a whole number";
    *(uint32_t *)row->target = (uint32_t)number;
    return NULL;
}

void syntax_add(syntax *self, const option_row *rows, size_t count) {
    assert(self->row_count + count <= SYNTAX_OPTIONS_MAX);
    memcpy(self->rows + self->row_count, rows, count * sizeof *rows);
    self->row_count += count;
}

_Noreturn void syntax_refuse(const syntax *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("voxspan: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fprintf(stderr, "\nUsage: voxspan %s %s\nSee 'voxspan %s --help' for options and examples.\n", self->command,
            self->usage, self->command);
    exit(EXIT_USAGE);
}

void syntax_refuse_idle(const syntax *self, const char *names, const char *purpose) {
    for (size_t index = 0; index < self->row_count; index++)
        if (self->is_given[index] && is_listed(self->rows[index].name, names))
            syntax_refuse(self, "--%s is for %s", self->rows[index].name, purpose);
}

static _Noreturn void show_help(const syntax *self) {
    printf("Usage: voxspan %s %s\n\n%s\n%s", self->command, self->usage, self->about,
           self->row_count ? "\nOptions:\n" : "");
    for (const option_row *row = self->rows; row < self->rows + self->row_count; row++) {
        int width = row->letter ? printf("  -%c, ", row->letter) : printf("  ");
        width += printf("--%s %s", row->name, row->value ? row->value : "");
        printf("%*s %s\n", width < 26 ? 26 - width : 0, "", row->help);
    }
    printf("\nExamples:\n%s", self->examples);
    exit(EXIT_SUCCESS);
}

static const option_row *row_of_code(const syntax *self, int code) {
    for (size_t index = 0; code && index < self->row_count; index++)
        if (code == self->rows[index].letter || code == FIRST_ROW_CODE + (int)index)
            return &self->rows[index];
    return NULL;
}

/// getopt_long takes any unique start of a name, so --height would set --height-step, and a new option could break a
/// script.
static void refuse_abbreviation(const syntax *self, const struct option *names, const char *word) {
    if (word[1] != '-')
        return;
    const size_t length = strcspn(word + 2, "=");
    for (; names->name; names++)
        if (strlen(names->name) == length && strncmp(names->name, word + 2, length) == 0)
            return;
    syntax_refuse(self, "%s has no option %s", self->command, word);
}

static void take_option(syntax *self, int code, const char *word) {
    if (code == 'h')
        show_help(self);
    if (code == ':')
        syntax_refuse(self, "%s needs a value", word);
    const option_row *row = row_of_code(self, code);
    if (!row)
        syntax_refuse(self, "%s has no option %s", self->command, word);
    self->is_given[row - self->rows] = true;
    // getopt_long would have -o=FILE write "=FILE".
    const char *value = code == row->letter && word[2] == '=' ? word + 3 : optarg;
    const char *wanted = row->read(row, value);
    if (wanted && row->range.high > row->range.low)
        syntax_refuse(self, "--%s wants %s from %.15g to %.15g, not '%s'", row->name, wanted, row->range.low,
                      row->range.high, value);
    if (wanted)
        syntax_refuse(self, "--%s wants %s, not '%s'", row->name, wanted, value);
}

/// A negative coordinate is no option.
static bool is_option(const char *word) {
    return word[0] == '-' && word[1] && word[1] != '.' && !isdigit((unsigned char)word[1]);
}

void syntax_parse(syntax *self, int argc, char **argv) {
    struct option names[SYNTAX_OPTIONS_MAX + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * SYNTAX_OPTIONS_MAX + 4] = "+:h", *letter = strchr(letters, '\0');
    for (size_t index = 0; index < self->row_count; index++) {
        const option_row *row = &self->rows[index];
        names[index + 1] =
            (struct option){row->name, row->value ? required_argument : no_argument, NULL, FIRST_ROW_CODE + (int)index};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && row->value)
            *letter++ = ':';
    }
    self->operands = argv + 1;
    for (bool more_options = true; optind < argc;) {
        char *word = argv[optind];
        if (more_options && strcmp(word, "--") == 0) {
            more_options = false;
            optind++;
        } else if (more_options && is_option(word)) {
            refuse_abbreviation(self, names, word);
            take_option(self, getopt_long(argc, argv, letters, names, NULL), word);
        } else {
            self->operands[self->operand_count++] = word;
            optind++;
        }
    }
    if (self->operand_count < self->operands_min)
        syntax_refuse(self, "%s needs more arguments", self->command);
    if (self->operand_count > self->operands_max)
        syntax_refuse(self, "unexpected argument '%s'", self->operands[self->operands_max]);
}
