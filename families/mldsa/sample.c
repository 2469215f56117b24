#include "families/mldsa/sample.h"

enum {
    BLOCK_GROUPS = PQM4_SHAKE128_RATE / 8 / MLDSA_GROUP_LANES,
    SHAKE256_LANES = PQM4_SHAKE256_RATE / 8
};

void pqm4_mldsa_expand_seed(uint8_t *rho, uint8_t *secrets_seed, uint8_t *k,
                            const pqm4_mldsa_set *set, const uint8_t *seed, pqm4_sponge *sponge) {
    const uint8_t shape[2] = {set->rows, set->columns};
    mldsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, seed, PQM4_MLDSA_KEYPAIR_SEED_BYTES);
    pqm4_sponge_absorb(sponge, shape, sizeof shape);
    pqm4_sponge_squeeze(rho, MLDSA_RHO_BYTES, sponge);
    pqm4_sponge_squeeze(secrets_seed, MLDSA_HASH_BYTES, sponge);
    pqm4_sponge_squeeze(k, MLDSA_K_BYTES, sponge);
    PQM4_DECLASSIFY(rho, MLDSA_RHO_BYTES, "rho is part of the public key");
}

/* Absorbs a seed of whole lanes into SHAKE, and up to four bytes that end with the suffix. */
static void absorb(uint64_t *state, const uint8_t *seed, size_t lanes, uint32_t tail, size_t rate) {
    pqm4_keccak_clear(state);
    state[lanes] = pqm4_keccak_lane(tail);
    state[rate / 8 - 1] = PQM4_KECCAK_LAST_BIT;
    pqm4_keccak_set_lanes(state, seed, lanes);
}

static inline void start(uint64_t *state, const uint8_t *seed, size_t lanes, unsigned index,
                         size_t rate) {
    absorb(state, seed, lanes, index | (uint32_t)PQM4_SHAKE_SUFFIX << 16, rate);
}

PQM4_NOINLINE void pqm4_mldsa_start_entry(uint64_t *state, const uint8_t *rho, unsigned entry) {
    start(state, rho, MLDSA_RHO_BYTES / 8, entry, PQM4_SHAKE128_RATE);
}

/* Parses a block, but no more groups than it takes to find `wanted` > 0 values. */
static PQM4_NOINLINE size_t parse_block(int32_t *out, const uint64_t *state, size_t wanted) {
    size_t groups = (wanted + MLDSA_GROUP_CANDIDATES - 1) / MLDSA_GROUP_CANDIDATES;
    groups = groups < BLOCK_GROUPS ? groups : BLOCK_GROUPS;
    size_t found = pqm4_mldsa_uniform(out, state, groups);
    for (; groups < BLOCK_GROUPS && found < wanted; groups++) {
        found += pqm4_mldsa_uniform(out + found, state + groups * MLDSA_GROUP_LANES, 1);
    }
    return found;
}

/* The same once `done` values are found, but quicker for the blocks that are wanted whole. */
static PQM4_INLINE size_t parse_next(int32_t *out, const uint64_t *state, size_t done) {
    return !PQM4_SMALL && done <= MLDSA_N - BLOCK_GROUPS * MLDSA_GROUP_CANDIDATES
               ? pqm4_mldsa_uniform(out, state, BLOCK_GROUPS)
               : parse_block(out, state, MLDSA_N - done);
}

void pqm4_mldsa_sample_entry(int32_t *out, const uint8_t *rho, unsigned entry, uint64_t *state) {
    pqm4_mldsa_start_entry(state, rho, entry);
    pqm4_progress();
    for (size_t done = 0; done < MLDSA_N;) {
        pqm4_keccak_permute(state);
        done += parse_next(out + done, state, done);
    }
}

enum { PADDED_BLOCK = BLOCK_GROUPS * MLDSA_GROUP_CANDIDATES + 4 };

/*
 * A sum moves four coefficients at a time, so zeros pad the block's values at both ends. Returns
 * their number with the zeros, and adds that without them to *done.
 */
static PQM4_INLINE size_t parse_padded(int32_t values[PADDED_BLOCK], const uint64_t *state,
                                       size_t *done) {
    const size_t first = *done / 4 * 4;
    values[0] = values[1] = values[2] = 0;
    *done += parse_next(values + *done % 4, state, *done);
    *done = *done < MLDSA_N ? *done : MLDSA_N;
    size_t count = *done - first;
    for (; count % 4 != 0; count++) {
        values[count] = 0;
    }
    return count;
}

/* These two call no permutation, so their buffers take the stack that the permutation has left. */
PQM4_NOINLINE size_t pqm4_mldsa_accumulate_block(uint8_t *sum, const int32_t *vector,
                                                 const uint64_t *state, size_t done) {
    int32_t values[PADDED_BLOCK];
    const size_t first = done / 4 * 4, count = parse_padded(values, state, &done);
    if (count > 0) {
        pqm4_mldsa_accumulate_narrow(sum + 3 * first, values, vector + first, count);
    }
    return done;
}

PQM4_NOINLINE size_t pqm4_mldsa_accumulate_pair(const mldsa_pair *pair, const uint64_t *state,
                                                size_t done) {
    int32_t values[PADDED_BLOCK];
    const size_t first = done / 4 * 4, count = parse_padded(values, state, &done);
    if (count > 0) {
        pqm4_mldsa_accumulate_mixed(pair->sum + 3 * first, values, pair->vector + 3 * first, count);
        if (pair->next_sum) {
            pqm4_mldsa_accumulate_narrow(pair->next_sum + 3 * first, values,
                                         pair->next_vector + first, count);
        }
    }
    return done;
}

void pqm4_mldsa_sample_secret(int32_t *out, uint8_t *packed, const pqm4_mldsa_set *set,
                              const uint8_t *seed, unsigned index, uint64_t *state) {
    start(state, seed, MLDSA_HASH_BYTES / 8, index, PQM4_SHAKE256_RATE);
    pqm4_progress();
    for (size_t done = 0; done < MLDSA_N;) {
        pqm4_keccak_permute(state);
        done += pqm4_mldsa_bounded(out + done, state, MLDSA_N - done, set->secret_bits);
    }
    pqm4_mldsa_pack(packed, out, set->secret_bits, MLDSA_N);
}

void pqm4_mldsa_sample_mask(uint8_t *out, const pqm4_mldsa_set *set, const uint8_t *seed,
                            unsigned index, uint64_t *state) {
    size_t lanes = mldsa_packed_bytes(set->mask_bits) / 8;
    start(state, seed, MLDSA_HASH_BYTES / 8, index, PQM4_SHAKE256_RATE);
    pqm4_progress();
    for (; lanes > SHAKE256_LANES; lanes -= SHAKE256_LANES, out += PQM4_SHAKE256_RATE) {
        pqm4_keccak_permute(state);
        pqm4_keccak_get_lanes(out, state, SHAKE256_LANES);
    }
    if (!PQM4_SMALL && lanes <= PQM4_KECCAK_HEAD_LANES) {
        pqm4_keccak_permute_head(state);
    } else {
        pqm4_keccak_permute(state);
    }
    pqm4_keccak_get_lanes(out, state, lanes);
}

/* Like accumulate_block, this reuses the permutation's stack. */
PQM4_NOINLINE size_t pqm4_mldsa_shuffle(int32_t out[MLDSA_N], const uint64_t *state, size_t next,
                                        int32_t unit) {
    uint8_t room[PQM4_SHAKE256_RATE];
    const uint8_t *block = pqm4_keccak_bytes(room, state, SHAKE256_LANES), *in = block;
    if (unit != 0) {
        for (size_t i = 0; i < MLDSA_N - next; i++) {
            out[next + i] = block[i / 8] >> i % 8 & 1 ? -unit : unit;
        }
        in += 8;
    }
    for (; in < block + sizeof room && next < MLDSA_N; in++) {
        if (*in <= next) {
            const int32_t sign = out[next];
            out[next++] = out[*in];
            out[*in] = sign;
        }
    }
    return next;
}

size_t pqm4_mldsa_start_challenge(int32_t out[MLDSA_N], const pqm4_mldsa_set *set,
                                  const uint8_t *commitment, uint64_t *state) {
    pqm4_wipe(out, MLDSA_POLY_BYTES);
    absorb(state, commitment, set->commitment_bytes / 8, PQM4_SHAKE_SUFFIX, PQM4_SHAKE256_RATE);
    return MLDSA_N - set->tau;
}
