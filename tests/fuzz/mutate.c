// Besides libFuzzer's own changes, which seldom leave a number a number: swaps one for another at the edge of a range.
#include "fuzz/fuzz.h"

#include <ctype.h>
#include <math.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

static const char *const edges[] = {
    "0",    "1",      "2",        "3",          "4",          "5",          "7",          "12",
    "45",   "90",     "255",      "256",        "360",        "1024",       "65535",      "65536",
    "0.5",  "0.01",   "0.0001",   "1e-9",       "1e-300",     "5e-324",     "671088.63",  "1048576",
    "1e9",  "1e15",   "16777216", "33554431.9", "67108863.9", "2147483647", "2147483648", "4294967295",
    "1e19", "3.4e38", "1e39",     "1e155",      "1.7e308",    "4294967296", "inf",        "9007199254740993",
    "nan"};

static bool is_in_number(uint8_t byte) {
    return isdigit(byte) || byte == '.' || byte == '-' || byte == 'e';
}

/// Of the first from `at` on. Returns the new size, or 0 if there is none.
static size_t swap_text(uint8_t *bytes, size_t size, size_t room, size_t at, const char *edge) {
    while (at < size &&
           !(at && (isdigit(bytes[at]) || bytes[at] == '-') && bytes[at - 1] && strchr(" [,:/", bytes[at - 1])))
        at++;
    size_t end = at;
    while (end < size && is_in_number(bytes[end]))
        end++;
    const size_t length = strlen(edge), new_size = size - (end - at) + length;
    if (at == size || new_size > room)
        return 0;
    memmove(bytes + at + length, bytes + end, size - end);
    memcpy(bytes + at, edge, length); // NOLINT(bugprone-not-null-terminated-result)
    return new_size;
}

/// Likewise of eight bytes that look like a round double.
static size_t swap_double(uint8_t *bytes, size_t size, size_t at, double edge) {
    for (; at + sizeof edge <= size; at++) {
        double number;
        memcpy(&number, bytes + at, sizeof number);
        if (fabs(number) > 0.001 && fabs(number) < 1e6 && number == (float)number) {
            memcpy(bytes + at, &edge, sizeof edge);
            return size;
        }
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    const unsigned way = seed % 4, is_negative = seed / 4 % 4 == 0, rest = seed / 16;
    char edge[32];
    snprintf(edge, sizeof edge, "%s%s", is_negative ? "-" : "", edges[rest % COUNT(edges)]);
    const size_t at = size ? rest / COUNT(edges) % size : 0;
    size_t new_size = way == 0 ? swap_double(bytes, size, at, strtod(edge, NULL)) : 0;
    if (!new_size && way < 2)
        new_size = swap_text(bytes, size, room, at, edge);
    return new_size ? new_size : LLVMFuzzerMutate(bytes, size, room);
}
