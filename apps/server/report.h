// What the latest change of the world or the catalog has done to the pieces that were built before it.
#ifndef SERVER_REPORT_H
#define SERVER_REPORT_H

#include "server/site.h"

/// Inspects every piece if either has changed since the database was last served, and else loads the report of then.
bool report_load(site *self, vxs_error *error);
json_t *report_get_page(const site *self, uint64_t after, uint64_t count);

#endif
