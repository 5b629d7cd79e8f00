#include "volume/vox_dictionary.h"

#include <stdarg.h>
#include <stdio.h>

static vxsi_source take_text(vxsi_source *source) {
    return vxsi_take_part(source, vxsi_take_field(source, 4));
}

static bool text_is(vxsi_source text, const char *word) {
    return !text.failed && text.left == strlen(word) && !memcmp(text.next, word, text.left);
}

vxsi_source vxsi_dictionary_take(vxsi_source *source) {
    const uint64_t pairs = vxsi_take_field(source, 4);
    const uint8_t *first = source->next;
    for (uint64_t text = 0; text < 2 * pairs && !source->failed; text++)
        (void)take_text(source);
    return (vxsi_source){first, source->failed ? 0 : (size_t)(source->next - first), false};
}

vxsi_source vxsi_dictionary_find(vxsi_source dictionary, const char *key) {
    while (dictionary.left) {
        const bool is_it = text_is(take_text(&dictionary), key);
        const vxsi_source value = take_text(&dictionary);
        if (is_it)
            return value;
    }
    return (vxsi_source){dictionary.next, 0, true};
}

bool vxsi_dictionary_says(vxsi_source dictionary, const char *key, const char *value) {
    return text_is(vxsi_dictionary_find(dictionary, key), value);
}

static bool skip(vxsi_source *text, uint8_t letter) {
    return text->left && *text->next == letter && vxsi_take_field(text, 1);
}

/// Appends the next digits to `number`, and returns how many there were.
static int take_digits(vxsi_source *text, double *number) {
    enum { MOST_DIGITS = 64 };
    int count = 0;
    for (; count < MOST_DIGITS && text->left && *text->next >= '0' && *text->next <= '9'; count++)
        *number = *number * 10 + (double)(vxsi_take_field(text, 1) - '0');
    return count;
}

/// strtod would follow the locale, and needs a zero at the end. Some writers follow theirs, hence the comma.
static bool take_number(vxsi_source *text, double *number) {
    while (skip(text, ' ')) {
    }
    const bool is_negative = skip(text, '-');
    *number = 0;
    const int whole_digits = take_digits(text, number);
    const int decimals = skip(text, '.') || skip(text, ',') ? take_digits(text, number) : 0;
    double exponent = 0, divisor = 1;
    if (skip(text, 'e') || skip(text, 'E')) {
        const bool shrinks = !skip(text, '+') && skip(text, '-');
        (void)take_digits(text, &exponent);
        exponent = (shrinks ? -1 : 1) * (exponent < 99 ? exponent : 99);
    }
    for (int power = (int)exponent; power < decimals; power++)
        divisor *= 10;
    for (int power = decimals; power < (int)exponent; power++)
        *number *= 10;
    *number /= is_negative ? -divisor : divisor;
    return whole_digits + decimals > 0;
}

bool vxsi_dictionary_get_integers(vxsi_source dictionary, const char *key, int64_t *numbers, int count) {
    vxsi_source text = vxsi_dictionary_find(dictionary, key);
    if (text.failed)
        return true;
    for (int index = 0; index < count; index++) {
        double number;
        if (!take_number(&text, &number) || number < INT32_MIN || number > INT32_MAX || number != (int32_t)number)
            return false;
        numbers[index] = (int32_t)number;
    }
    while (skip(&text, ' ')) {
    }
    return !text.left;
}

float vxsi_dictionary_get_share(vxsi_source dictionary, const char *key, float otherwise) {
    vxsi_source text = vxsi_dictionary_find(dictionary, key);
    double number;
    if (!take_number(&text, &number))
        return otherwise;
    return number <= 0 ? 0 : number >= 1 ? 1 : (float)number;
}

static void put_text(vxsi_sink *sink, const char *text) {
    vxsi_put_field(sink, strlen(text), 4);
    vxsi_put_bytes(sink, text, strlen(text));
}

void vxsi_dictionary_put_pair(vxsi_sink *sink, const char *key, const char *format, ...) {
    char value[64];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    put_text(sink, key);
    put_text(sink, value);
}
