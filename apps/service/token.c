#include "service/token.h"

#include "service/basics.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <string.h>

bool token_draw(char token[TOKEN_LENGTH + 1]) {
    uint8_t bytes[TOKEN_LENGTH / 2];
    if (RAND_bytes(bytes, sizeof bytes) != 1)
        return false;
    for (size_t index = 0; index < sizeof bytes; index++)
        snprintf(token + 2 * index, 3, "%02x", bytes[index]);
    return true;
}

void token_digest(const char *token, uint8_t digest[DIGEST_BYTES]) {
    must(SHA256((const uint8_t *)token, strlen(token), digest));
}

bool digests_match(const uint8_t a[DIGEST_BYTES], const uint8_t b[DIGEST_BYTES]) {
    return CRYPTO_memcmp(a, b, DIGEST_BYTES) == 0;
}
