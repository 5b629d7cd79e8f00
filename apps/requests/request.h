// Reads the keys of one request. Each call returns false once it has refused the request.
// A key that is absent or null keeps the caller's default, where there is one.
#ifndef REQUESTS_REQUEST_H
#define REQUESTS_REQUEST_H

#include "voxspan/query.h"

#include <jansson.h>

typedef struct request {
    json_t *json;
    json_t *fault;   ///< A string: the first cause of refusal.
    vxs_agent agent; ///< Set by `request_read_agent`.
} request;

__attribute__((format(printf, 2, 3))) bool request_refuse(request *asked, const char *format, ...);

/// `known` lists the allowed keys, joined by ", ". `owner` is what takes them, for the message.
bool request_check_keys(request *asked, const char *owner, const char *known);

bool request_read_agent(request *asked);
bool request_get_point(request *asked, const char *key, vxs_point *point);
bool request_get_number(request *asked, const char *key, double *number);
bool request_get_switch(request *asked, const char *key, bool *on);

/// A list of layers' names, as a sum of `vxs_layer`.
bool request_get_layers(request *asked, const char *key, uint32_t *layers);

#endif
