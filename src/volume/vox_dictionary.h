// The dictionaries of a .vox, whose keys and values are all text.
#ifndef VXSI_VOX_DICTIONARY_H
#define VXSI_VOX_DICTIONARY_H

#include "world/bytes.h"

/// Splits off a dictionary's pairs.
vxsi_source vxsi_dictionary_take(vxsi_source *source);

/// The value has failed if there is no such key.
vxsi_source vxsi_dictionary_find(vxsi_source dictionary, const char *key);

bool vxsi_dictionary_says(vxsi_source dictionary, const char *key, const char *value);

/// Leaves `numbers` alone if there is no such key. False if its value is not `count` whole numbers of 32 bits.
bool vxsi_dictionary_get_integers(vxsi_source dictionary, const char *key, int64_t *numbers, int count);

/// A decimal number, held to the range from 0 to 1. `otherwise` if there is none.
float vxsi_dictionary_get_share(vxsi_source dictionary, const char *key, float otherwise);

/// A dictionary is its count of pairs, in four bytes, and then these.
__attribute__((format(printf, 3, 4))) void vxsi_dictionary_put_pair(vxsi_sink *sink, const char *key,
                                                                    const char *format, ...);

#endif
