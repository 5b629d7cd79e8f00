// Random edits, and what `voxspan query` makes of them.
#ifndef TEST_SCRIPT_H
#define TEST_SCRIPT_H

#include "requests/requests.h"
#include "server/guest.h"
#include "support/random.h"

typedef struct script {
    responder *oracle;
    rng random;
    json_t *ids; ///< Those that are live.
} script;

/// It builds as the server's first owner does.
script script_begin(uint64_t seed);
void script_end(script *self);

/// Takes `text`. The caller releases the oracle's reply.
json_t *script_ask(script *self, char *text);

/// Makes an edit that succeeds, and returns {request, reply, hash} for the caller to release.
json_t *script_edit(script *self);

/// Sends a step's request, under `key` unless that is NULL.
void script_post(guest *sender, const json_t *step, const char *key);

/// Asserts that the server's reply is the oracle's, but for what only a server adds.
void assert_same_reply(const json_t *got, const json_t *want);

#endif
