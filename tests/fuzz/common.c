#include "base/hash.h"
#include "fuzz/fuzz.h"

#include <jansson.h>

enum { RATION_BYTES = 12 << 20, RATION_REPORTS = 64 };

vxs_error failure;
static size_t bytes_left, reports_left;

void fail(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: it is not so that %s. The latest error: %s\n", file, line, what, failure.message);
    abort();
}

bool succeeds(vxs_status status) {
    CHECK(status == VXS_OK || (failure.status == status && failure.message[0]));
    failure.status = VXS_OK;
    return status == VXS_OK;
}

vxsi_source next_part(vxsi_source *input) {
    const uint8_t *end = memmem(input->next, input->left, BREAK, strlen(BREAK));
    const vxsi_source part = vxsi_take_part(input, end ? (size_t)(end - input->next) : input->left);
    vxsi_take_part(input, end ? strlen(BREAK) : 0);
    return part;
}

bool is_text(const char *name) {
    json_t *text = json_string(name);
    const bool is_made = text != NULL;
    json_decref(text);
    return is_made;
}

bool starts_with(vxsi_source bytes, const char *start) {
    return bytes.left >= strlen(start) && memcmp(bytes.next, start, strlen(start)) == 0;
}

vxsi_source source_of(const vxsi_sink *sink) {
    return (vxsi_source){sink->bytes.items, sink->bytes.count, false};
}

vxsi_sink new_sink(void) {
    static const vxs_allocator heap;
    return (vxsi_sink){.allocator = &heap};
}

bool append(void *sink, const void *bytes, size_t size) {
    vxsi_put_bytes(sink, bytes, size);
    return true;
}

void put_text(vxsi_sink *sink, const char *text) {
    for (; *text; text++)
        vxsi_put_field(sink, *text == '\'' ? '"' : (uint8_t)*text, 1);
}

void drop(vxsi_sink *sink) {
    free(sink->bytes.items);
    *sink = new_sink();
}

const uint8_t *fit(vxsi_sink *sink) {
    sink->bytes.capacity = sink->bytes.count ? sink->bytes.count : 1;
    sink->bytes.items = realloc(sink->bytes.items, sink->bytes.capacity); // NOLINT(bugprone-suspicious-realloc-usage)
    return sink->bytes.items;
}

vxsi_sink seal(vxsi_source message) {
    vxsi_sink sealed = new_sink();
    vxsi_put_bytes(&sealed, message.next, message.left);
    vxsi_put_field(&sealed, XXH3_64bits(message.next, message.left), 8);
    fit(&sealed);
    return sealed;
}

void check_same(vxsi_sink *first, vxsi_sink *second) {
    CHECK(first->bytes.count == second->bytes.count);
    CHECK(memcmp(first->bytes.items, second->bytes.items, first->bytes.count) == 0);
    drop(first), drop(second);
}

static void *allocate(void *user, size_t bytes) {
    (void)user;
    if (bytes > bytes_left)
        return NULL;
    bytes_left -= bytes;
    return malloc(bytes);
}

static void release(void *user, void *block) {
    (void)user;
    free(block);
}

static bool report(void *user, double fraction) {
    (void)user;
    CHECK(fraction >= 0 && fraction <= 1);
    return reports_left && reports_left--;
}

const vxs_runtime rationed = {sizeof rationed, .allocator = {allocate, release, NULL}, .progress = {report, NULL}};

void renew_ration(void) {
    bytes_left = RATION_BYTES, reports_left = RATION_REPORTS;
}

void lift_ration(void) {
    bytes_left = reports_left = SIZE_MAX;
}
