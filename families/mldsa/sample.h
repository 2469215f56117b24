/* The samplers of FIPS 204, 7.3. Each works in a Keccak state that the caller lends it. */
#ifndef PQM4_MLDSA_SAMPLE_H
#define PQM4_MLDSA_SAMPLE_H

#include "common/symmetric/keccak/sponge.h"
#include "families/mldsa/sets.h"

/* Room for an entry of the matrix, whose sampler may write a few values past its end. */
enum { MLDSA_SAMPLED_N = MLDSA_N + 8, MLDSA_SLACK_BYTES = 4 * (MLDSA_SAMPLED_N - MLDSA_N) };

/* Names an entry of the matrix. */
static inline unsigned mldsa_entry_at(size_t row, size_t column) {
    return (unsigned)(row << 8 | column);
}

/* FIPS 204, algorithm 6, line 1. The outputs may overlap the seed. */
void pqm4_mldsa_expand_seed(uint8_t *rho, uint8_t *secrets_seed, uint8_t *k,
                            const pqm4_mldsa_set *set, const uint8_t *seed, pqm4_sponge *sponge);

/* An entry of the matrix, from 0 to q - 1. */
void pqm4_mldsa_sample_entry(int32_t *out, const uint8_t *rho, unsigned entry, uint64_t *state);

/* Starts an entry, for a caller that permutes and hands each block to the next function. */
void pqm4_mldsa_start_entry(uint64_t *state, const uint8_t *rho, unsigned entry);

/* Narrow sum += entry * vector, from coefficient `done` on. Returns how many are done then. */
size_t pqm4_mldsa_accumulate_block(uint8_t *sum, const int32_t *vector, const uint64_t *state,
                                   size_t done);

/* The same for two narrow sums, of which the second may be null. The first vector is narrow too. */
typedef struct {
    uint8_t *sum, *next_sum;
    const uint8_t *vector;
    const int32_t *next_vector;
} mldsa_pair;

size_t pqm4_mldsa_accumulate_pair(const mldsa_pair *pair, const uint64_t *state, size_t done);

/* Narrow sum += a whole entry * vector, with no room for the entry. */
static inline void mldsa_accumulate_entry(uint8_t *sum, const int32_t *vector, const uint8_t *rho,
                                          unsigned entry, uint64_t *state) {
    pqm4_mldsa_start_entry(state, rho, entry);
    pqm4_progress();
    for (size_t done = 0; done < MLDSA_N;) {
        pqm4_keccak_permute(state);
        done = pqm4_mldsa_accumulate_block(sum, vector, state, done);
    }
}

/* A polynomial of s1 or s2, from -eta to eta, and its packed form. out needs room for 15 more. */
void pqm4_mldsa_sample_secret(int32_t *out, uint8_t *packed, const pqm4_mldsa_set *set,
                              const uint8_t *seed, unsigned index, uint64_t *state);

/* A polynomial of y, packed like z. */
void pqm4_mldsa_sample_mask(uint8_t *out, const pqm4_mldsa_set *set, const uint8_t *seed,
                            unsigned index, uint64_t *state);

/*
 * SampleInBall as a shuffle of zeros: the first 8 bytes put signs into the last tau coefficients,
 * and each of those is then swapped with an earlier one. Takes one public block, with a unit of 0
 * unless it is the first, and returns the next coefficient to swap.
 */
size_t pqm4_mldsa_shuffle(int32_t out[MLDSA_N], const uint64_t *state, size_t next, int32_t unit);

/* Clears out, absorbs the commitment, and returns the first coefficient to swap. */
size_t pqm4_mldsa_start_challenge(int32_t out[MLDSA_N], const pqm4_mldsa_set *set,
                                  const uint8_t *commitment, uint64_t *state);

/* The challenge c of a public commitment c~, times `unit`. Inline, it needs no frame of its own. */
static inline void mldsa_sample_challenge(int32_t out[MLDSA_N], const pqm4_mldsa_set *set,
                                          const uint8_t *commitment, int32_t unit,
                                          uint64_t *state) {
    for (size_t next = pqm4_mldsa_start_challenge(out, set, commitment, state); next < MLDSA_N;
         unit = 0) {
        pqm4_keccak_permute(state);
        next = pqm4_mldsa_shuffle(out, state, next, unit);
    }
}

static inline void mldsa_start_hash(pqm4_sponge *sponge) {
    pqm4_sponge_init(sponge, PQM4_SHAKE256_RATE, PQM4_SHAKE_SUFFIX);
}

#endif
