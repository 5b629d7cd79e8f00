// Finds values in the text of JSON, since Jansson forgets where they stood.
#include "solar_file/reader.h"

#include <stdlib.h>
#include <string.h>

static const char *skip_between(const char *at) {
    return at + strspn(at, " \t\r\n,:");
}

static const char *skip_string(const char *at) {
    for (at++; *at && *at != '"'; at++)
        at += *at == '\\' && at[1];
    return at + (*at != 0);
}

/// To the next key or value, or to the bracket that ends them.
static const char *skip_value(const char *at) {
    if (*at != '"' && *at != '{' && *at != '[')
        return skip_between(at + strcspn(at, ",:]}"));
    size_t depth = 0;
    do {
        depth += *at == '{' || *at == '[';
        depth -= *at == '}' || *at == ']';
        at = *at == '"' ? skip_string(at) : at + 1;
    } while (depth && *at);
    return skip_between(at);
}

static bool is_string(const char *at, const char *text, size_t length) {
    return *at == '"' && strncmp(at + 1, text, length) == 0 && at[length + 1] == '"';
}

static const char *find_member(const char *object, const char *key, size_t length) {
    if (*object != '{')
        return NULL;
    for (const char *at = skip_between(object + 1); *at && !strchr("]}", *at); at = skip_value(skip_value(at)))
        if (is_string(at, key, length))
            return skip_value(at);
    return NULL;
}

static const char *find_item(const char *array, unsigned long index) {
    if (*array != '[')
        return NULL;
    for (const char *at = skip_between(array + 1); *at && !strchr("]}", *at); at = skip_value(at))
        if (index-- == 0)
            return at;
    return NULL;
}

uint32_t vxsi_json_find_line(const char *text, const char *path) {
    const char *found = NULL;
    for (const char *at = skip_between(text); at && *path;) {
        const bool is_item = *path == '[';
        path += is_item || *path == '.';
        const size_t length = strcspn(path, ".[");
        at = is_item ? find_item(at, strtoul(path, NULL, 10)) : find_member(at, path, length);
        found = at ? at : found;
        path += length;
    }
    uint32_t line = found != NULL;
    for (const char *at = text; found && at < found; at++)
        line += *at == '\n';
    return line;
}

bool vxsi_json_says(const char *text, const char *key, const char *value) {
    const char *at = find_member(skip_between(text), key, strlen(key));
    return at && is_string(at, value, strlen(value));
}
