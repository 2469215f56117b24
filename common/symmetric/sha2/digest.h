/*
 * SHA-2 and HMAC as schemes call them: <pqm4/sha2.h> without the argument checks and without
 * wiping. The caller wipes the context, and the stack to a depth that includes the bounds below.
 */
#ifndef PQM4_SHA2_DIGEST_H
#define PQM4_SHA2_DIGEST_H

#include <pqm4/sha2.h>

#include "common/base/base.h"
#include "common/symmetric/sha2/sha2_contracts.h"

typedef struct pqm4_sha2_variant {
    void (*compress)(uint32_t *state, const uint8_t *blocks, size_t count);
    const uint32_t *initial; /* block_bytes / 2 bytes */
    uint8_t block_bytes;
    uint8_t digest_bytes;
} pqm4_sha2_variant;

extern const pqm4_sha2_variant pqm4_sha224_variant, pqm4_sha256_variant, pqm4_sha384_variant,
    pqm4_sha512_variant, pqm4_sha512_224_variant, pqm4_sha512_256_variant;

extern const uint32_t pqm4_sha256_initial[8], pqm4_sha512_initial[16];

void pqm4_digest_init(pqm4_sha2_context *context, const pqm4_sha2_variant *variant);

/* Starts from the state that the first block of a message left. */
void pqm4_digest_resume(pqm4_sha2_context *context, const pqm4_sha2_variant *variant,
                        const uint32_t *state);

void pqm4_digest_absorb(pqm4_sha2_context *context, const uint8_t *in, size_t len);

/* Gives the first len bytes of the digest. Spends the context. out may be its block. */
void pqm4_digest_finish(uint8_t *out, size_t len, pqm4_sha2_context *context);

/* HMAC. Between these two, the message goes into context->inner. */
void pqm4_keyed_init(pqm4_hmac_context *context, const pqm4_sha2_variant *variant,
                     const uint8_t *key, size_t key_len);
void pqm4_keyed_finish(uint8_t *out, size_t len, pqm4_hmac_context *context);

#endif
