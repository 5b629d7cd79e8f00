// The secrets by which clients are let in. Only their digests need be kept.
#ifndef SERVICE_TOKEN_H
#define SERVICE_TOKEN_H

#include <stdbool.h>
#include <stdint.h>

enum { TOKEN_LENGTH = 48, DIGEST_BYTES = 32 };

/// False if the system has no random numbers.
bool token_draw(char token[TOKEN_LENGTH + 1]);
void token_digest(const char *token, uint8_t digest[DIGEST_BYTES]);

/// It takes as long wherever they differ.
bool digests_match(const uint8_t a[DIGEST_BYTES], const uint8_t b[DIGEST_BYTES]);

#endif
