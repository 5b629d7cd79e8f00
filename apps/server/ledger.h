// The main thread's side of the writer: what is posted to it, and what follows when that is stored or lost.
#ifndef SERVER_LEDGER_H
#define SERVER_LEDGER_H

#include "server/site.h"

/// Posts the room's latest delta, with `kept` if it has a reply, which this takes.
void ledger_post_edit(site *self, room *place, receipt kept);

/// It takes effect once it is stored. Returns its serial.
uint64_t ledger_post_account(site *self, const account *changed);

/// Posts a save that replaces the room's log, if it has one.
void ledger_post_checkpoint(site *self, room *place);

/// Whether edits must wait for the writer to catch up.
bool ledger_is_behind(const site *self);

/// Takes what the writer has done, and tries a disk that has failed from time to time.
void ledger_collect(site *self, int64_t now);

/// Waits for the writer to end.
void ledger_stop(site *self);

/// The reply to a request that the disk's failure has stopped.
json_t *ledger_describe_failure(const site *self);

#endif
