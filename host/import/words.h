// Text as words between white space, for STL and PLY.
#ifndef VXSI_IMPORT_WORDS_H
#define VXSI_IMPORT_WORDS_H

#include "import/model.h"

typedef struct vxsi_words {
    vxsi_import *import;
    const char *word; ///< The last that was read.
    size_t length;    ///< 0 at the end of the text.
    uint32_t line;
} vxsi_words;

/// `text` ends with a zero.
static inline vxsi_words vxsi_words_start(vxsi_import *import, const char *text) {
    return (vxsi_words){.import = import, .word = text, .line = 1};
}

/// False at the end of the text.
bool vxsi_words_next(vxsi_words *words);

/// Makes the rest of the line the word, without the blanks round it.
void vxsi_words_take_line(vxsi_words *words);

/// Whether `length` bytes of `text` spell `lower`, in any letter case.
bool vxsi_spells(const char *text, size_t length, const char *lower);

/// Whether a path ends in a dot and `lower`, in any letter case.
bool vxsi_has_extension(const char *path, const char *lower);

static inline bool vxsi_words_is(const vxsi_words *words, const char *lower) {
    return vxsi_spells(words->word, words->length, lower);
}

/// Reads the next word as a finite number, or reports why not.
bool vxsi_words_number(vxsi_words *words, double *value);

/// Reports that the word, or the end of the text, is not what was `wanted`.
void vxsi_words_report(const vxsi_words *words, const char *wanted);
#define vxsi_words_fail(words, wanted) (vxsi_words_report(words, wanted), false)

#endif
