/*
 * The sponge, as schemes call it: <pqm4/sha3.h> without the argument checks and without wiping.
 * The caller wipes the sponge and the stack.
 * Whole lanes at offsets that are multiples of 8 take the fast path.
 */
#ifndef PQM4_SPONGE_H
#define PQM4_SPONGE_H

#include <pqm4/sha3.h>

#include "common/base/message_frame.h"
#include "common/symmetric/keccak/keccak.h"

/*
 * offset counts the bytes of the current block that have been absorbed (less than rate) or
 * squeezed (at most rate). The permutation for an output block runs when its first byte is wanted.
 */
typedef pqm4_sha3_context pqm4_sponge;

/* rate and suffix are a PQM4_*_RATE and a PQM4_*_SUFFIX of keccak.h. */
void pqm4_sponge_init(pqm4_sponge *sponge, size_t rate, uint8_t suffix);

/* Starts cSHAKE at SHAKE's rate. Costs a permutation, unless both strings are empty. */
void pqm4_sponge_init_cshake(pqm4_sponge *sponge, size_t rate, const uint8_t *name, size_t name_len,
                             const uint8_t *custom, size_t custom_len);

void pqm4_sponge_absorb(pqm4_sponge *sponge, const uint8_t *in, size_t len);

/*
 * The same for a verifier's message, into SHAKE256. Returns len, unless a skipped instruction has
 * changed what was absorbed (common/base/README.md), or by a chance of 2^-128 for each block.
 */
size_t pqm4_sponge_absorb_checked(pqm4_sponge *sponge, const uint8_t *in, size_t len);

/* The same for all parts of a frame. Returns the length of its context and its body together. */
size_t pqm4_sponge_absorb_frame(pqm4_sponge *sponge, const pqm4_frame *frame);

/* pqm4_sha3_absorb with that check, for a stream that a verifier may use. */
int pqm4_sha3_absorb_checked(pqm4_sha3_context *context, const uint8_t *in, size_t in_len);

/*
 * Ends the input; squeeze and finish do so themselves. A caller that parses lanes then calls
 * pqm4_keccak_permute(sponge->state) before each block.
 */
void pqm4_sponge_pad(pqm4_sponge *sponge);

/* The same for a verifier's message. Returns 0, unless a skip has spoilt SHAKE's suffix. */
uint32_t pqm4_sponge_pad_checked(pqm4_sponge *sponge);

/* 0 if the next byte goes to that offset. A verifier adds this to its count before the message. */
static inline size_t pqm4_sponge_slip(const pqm4_sponge *sponge, size_t offset) {
    return *(const volatile uint8_t *)&sponge->offset - offset;
}

void pqm4_sponge_squeeze(uint8_t *out, size_t len, pqm4_sponge *sponge);

/* A last squeeze, quicker if it needs at most 40 bytes of its last block. Spends the sponge. */
void pqm4_sponge_finish(uint8_t *out, size_t len, pqm4_sponge *sponge);

/* Init, absorb and finish on a sponge of its own, which stays in the dead stack. */
void pqm4_sponge_hash(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len, size_t rate,
                      uint8_t suffix);

/* The same for the cSHAKE that pqm4_keccak_start_cshake16 starts. */
void pqm4_sponge_cshake16(uint8_t *out, size_t out_len, const uint8_t *in, size_t in_len,
                          size_t rate, uint16_t custom);

#endif
