// Searches, and the graphs that they need, on a thread of their own. It keeps its own copy of each instance that is
// searched, from the same saves and deltas that clients get.
#ifndef SERVER_SEARCHER_H
#define SERVER_SEARCHER_H

#include "server/site.h"

bool searcher_start(site *self, void (*wake)(void *wake_user), void *wake_user, vxs_error *error);

/// Drops what it has not begun. It may be called twice.
void searcher_stop(site *self);

/// Takes the request, and leaves it empty. The client's other requests wait for the reply. `place` may be NULL.
void searcher_ask(site *self, client *asker, room *place, request *asked);

/// Drops the search of a client that has gone, unless it has begun.
void searcher_forget(site *self, const client *gone);

/// The searches and updates of copies that are waiting or running.
size_t searcher_count_errands(const site *self);

/// Passes on an edit, if it has a copy of that room.
void searcher_forward(site *self, room *place, blob *delta);

/// Spoils the answers to come that may depend on records which are not settled.
void searcher_retract(site *self);

/// Posts the replies that are ready.
void searcher_collect(site *self);

#endif
