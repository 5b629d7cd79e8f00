#include "import/words.h"

#include "import/decimal.h"

#include <string.h>

bool vxsi_words_next(vxsi_words *words) {
    const char *at = words->word + words->length;
    for (; *at == ' ' || (*at >= '\t' && *at <= '\r'); at++)
        words->line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    words->word = at;
    words->length = strcspn(at, " \t\n\v\f\r");
    return words->length != 0;
}

void vxsi_words_take_line(vxsi_words *words) {
    words->word += words->length;
    words->word += strspn(words->word, " \t");
    words->length = strcspn(words->word, "\r\n");
    while (words->length && strchr(" \t", words->word[words->length - 1]))
        words->length--;
}

bool vxsi_spells(const char *text, size_t length, const char *lower) {
    for (size_t at = 0; at < length; at++)
        if ((text[at] >= 'A' && text[at] <= 'Z' ? text[at] - 'A' + 'a' : text[at]) != lower[at])
            return false;
    return !lower[length];
}

bool vxsi_words_number(vxsi_words *words, double *value) {
    if (vxsi_words_next(words) && vxsi_decimal_read(words->word, value) == words->word + words->length)
        return true;
    return vxsi_words_fail(words, memchr(words->word, ',', words->length) ? "a number with a decimal point, not a comma"
                                                                          : "a finite number");
}

void vxsi_words_report(const vxsi_words *words, const char *wanted) {
    vxsi_import *import = words->import;
    if (words->length)
        vxsi_report(&import->error, VXS_CORRUPT, import->path, "line %u: \"%.*s\" should be %s", words->line,
                    words->length < 40 ? (int)words->length : 40, words->word, wanted);
    else
        vxsi_report(&import->error, VXS_CORRUPT, import->path,
                    "line %u: the file is cut short before %s; copy or export it again", words->line, wanted);
}

bool vxsi_has_extension(const char *path, const char *lower) {
    const char *dot = strrchr(path, '.');
    return dot && vxsi_spells(dot + 1, strlen(dot + 1), lower);
}
