// Reads the keys of one request. Each call returns false once it has refused the request.
// A key that is absent or null keeps the caller's default, where there is one.
#ifndef REQUESTS_REQUEST_H
#define REQUESTS_REQUEST_H

#include "voxspan/character.h"
#include "voxspan/instance.h"

#include <jansson.h>

enum { REQUEST_BYTES_MAX = 65536 };

/// All zero is empty.
typedef struct request {
    json_t *json;
    json_t *fault;   ///< A string: the first cause of refusal.
    vxs_agent agent; ///< Set by `request_read_agent`.
} request;

/// `text` is not read if `size` is over REQUEST_BYTES_MAX.
bool request_parse(request *asked, const char *text, size_t size);

/// Takes `reply`, and makes a line of JSON of it and the request's tag; of the fault, if it is NULL. The caller passes
/// the line to free(). NULL only when memory has run out.
char *request_conclude(request *asked, json_t *reply);
void request_release(request *asked);

__attribute__((format(printf, 2, 3))) bool request_refuse(request *asked, const char *format, ...);

/// `known` lists the allowed keys, joined by ", ". `owner` is what takes them, for the message.
bool request_check_keys(request *asked, const char *owner, const char *known);

#define REQUEST_WHOLE_MAX (((uint64_t)1 << 53) - 1)

bool request_has(const request *asked, const char *key);
bool request_require(request *asked, const char *key);

/// Its defaults are those of a `vxs_frame`.
bool request_read_agent(request *asked, uint32_t frame);

/// Those that are left out are the frame's defaults, but it neither jumps nor swims unless it says so.
bool request_get_abilities(request *asked, uint32_t frame, vxs_abilities *can);
bool request_get_point(request *asked, const char *key, vxs_point *point);
bool request_get_number(request *asked, const char *key, double *number);
bool request_get_switch(request *asked, const char *key, bool *on);
bool request_get_whole(request *asked, const char *key, uint64_t most, uint64_t *whole);

/// The reverse of `reply_id`. False if no object can have that id.
bool request_split_id(uint64_t id, vxs_object *object);

/// The text lasts as long as the request.
bool request_get_text(request *asked, const char *key, const char **text);

/// One layer's name, as a `vxs_layer`.
bool request_get_layer(request *asked, const char *key, uint32_t *layer);

/// A list of layers' names, as a sum of `vxs_layer`.
bool request_get_layers(request *asked, const char *key, uint32_t *layers);

/// "after" and "count", as each op that lists takes them. Where it leaves some out, it replies the "next" to send.
bool request_get_page(request *asked, uint64_t *after, uint64_t *count);

#endif
