#include "families/mlkem/pke.h"

enum { SHAKE256_LANES = PQM4_SHAKE256_RATE / 8 };

static size_t compressed_bytes(unsigned bits) {
    return MLKEM_N / 8 * (size_t)bits;
}

/* Leaves the first block of PRF(noise seed, nonce) in the state. */
static PQM4_NOINLINE void start_prf(mlkem_work *work, unsigned nonce) {
    uint64_t *state = work->state;
    for (size_t i = 0; i < MLKEM_SEED_LANES; i++) {
        state[i] = work->noise_seed[i];
    }
    state[MLKEM_SEED_LANES] = pqm4_keccak_lane(nonce | PQM4_SHAKE_SUFFIX << 8);
    pqm4_keccak_permute_short(state, PQM4_SHAKE256_RATE);
    pqm4_progress();
}

/* Where the 24 lanes of noise of width 3 are put together. */
static uint64_t *wide_lanes(mlkem_poly *p) {
    return p->lanes + MLKEM_N / 4 - MLKEM_NOISE3_LANES;
}

static PQM4_NOINLINE void second_block(mlkem_poly *p, uint64_t *state) {
    memcpy(wide_lanes(p), state, 8 * SHAKE256_LANES);
    pqm4_keccak_permute(state);
}

static PQM4_NOINLINE void shape_noise(mlkem_poly *p, mlkem_work *work, int scale) {
    if (work->set->eta1 == 2) {
        pqm4_mlkem_noise2(p, work->state);
    } else {
        memcpy(wide_lanes(p) + SHAKE256_LANES, work->state,
               8 * (MLKEM_NOISE3_LANES - SHAKE256_LANES));
        pqm4_mlkem_noise3(p);
    }
    pqm4_mlkem_ntt_noise(p, work->set->eta1, scale);
}

/* p = scale * NTT(noise of width eta1). Inlined, it has no frame above the permutation's. */
static inline void transformed_noise(mlkem_poly *p, mlkem_work *work, unsigned nonce, int scale) {
    start_prf(work, nonce);
    if (work->set->eta1 == 3) {
        second_block(p, work->state);
    }
    shape_noise(p, work, scale);
}

/* Adds a b to a part of the sum, or starts that part as multiply_row says. */
static void multiply(mlkem_poly *sum, const int16_t *a, const mlkem_poly *b, size_t from, size_t to,
                     int add) {
    if (add) {
        pqm4_mlkem_multiply_add(sum, a, b, from, to);
    } else if (PQM4_SMALL) {
        pqm4_mlkem_multiply(sum, a, b, from, to);
    } else {
        pqm4_mlkem_multiply_two(sum, a, b - 1, from, to);
    }
}

/* Samples the block in the state into the sum, and mends what that overruns of the vector. */
static PQM4_NOINLINE size_t hold_last_block(mlkem_work *work, size_t count) {
    uint8_t *sum = (uint8_t *)work + offsetof(mlkem_work, u);
    uint64_t kept[MLKEM_GROUP_CANDIDATES / 4];
    memcpy(kept, sum + sizeof(mlkem_poly), sizeof kept);
    count += pqm4_mlkem_uniform((int16_t *)(void *)sum + count, work->state, MLKEM_N - count);
    memcpy(sum + sizeof(mlkem_poly), kept, sizeof kept);
    return count;
}

static PQM4_NOINLINE size_t hold_block(mlkem_work *work, size_t count) {
    return count + MLKEM_BLOCK_CANDIDATES > MLKEM_N
               ? hold_last_block(work, count)
               : count + pqm4_mlkem_uniform(work->u.sum.c + count, work->state, MLKEM_N);
}

/*
 * Samples the block in the state and multiplies what it gives, given that `count` coefficients
 * came before. Returns the new count. Not inlined: its buffer takes turns with the permutation's.
 */
static PQM4_NOINLINE size_t multiply_block(mlkem_work *work, const mlkem_poly *b, size_t count,
                                           int add) {
    union {
        int16_t c[MLKEM_STEP + MLKEM_BLOCK_CANDIDATES];
        uint32_t align;
    } a;
    size_t from = count - count % MLKEM_STEP;
    memcpy(a.c, work->waiting, sizeof work->waiting);
    count += pqm4_mlkem_uniform(a.c + count % MLKEM_STEP, work->state, MLKEM_N - count);
    size_t to = count < MLKEM_N ? count - count % MLKEM_STEP : MLKEM_N;
    memcpy(work->waiting, a.c + (to - from), sizeof work->waiting);
    if (from < to) {
        multiply(&work->u.sum, a.c, b, from, to, add);
    }
    return count;
}

/* From rho in the state to the first block of XOF(rho, the two bytes of index), for SampleNTT. */
static inline void start_xof(uint64_t *state, unsigned index) {
    state[MLKEM_SEED_LANES] = pqm4_keccak_lane(index | (uint32_t)PQM4_SHAKE_SUFFIX << 16);
    pqm4_keccak_permute_short(state, PQM4_SHAKE128_RATE);
    pqm4_progress();
}

static PQM4_OWN_FRAME void start_entry(uint64_t *state, const uint8_t *rho, unsigned index) {
    pqm4_keccak_set_lanes(state, rho, MLKEM_SEED_LANES);
    start_xof(state, index);
}

static PQM4_NOINLINE void start_known_entry(uint64_t *state, const uint64_t *rho, unsigned index) {
    for (size_t i = 0; i < MLKEM_SEED_LANES; i++) {
        state[i] = rho[i];
    }
    start_xof(state, index);
}

static PQM4_INLINE void finish_entry(int16_t *entry, uint64_t *state) {
    size_t count = pqm4_mlkem_uniform(entry, state, MLKEM_N);
    while (count < MLKEM_N) {
        pqm4_keccak_permute(state);
        count += pqm4_mlkem_uniform(entry + count, state, MLKEM_N - count);
    }
}

/*
 * Multiplies the vector by the matrix entries whose indices start at `index` and go up by
 * `stride`. The result is added to the sum, or replaces it. In that case, unless size comes first,
 * the first entry waits there for the second, so that their products share one reduction.
 */
static inline void multiply_row(mlkem_work *work, const uint8_t *rho, unsigned index,
                                unsigned stride, int add) {
    for (const mlkem_poly *b = work->vector; b < work->vector + work->set->rank; b++) {
        start_entry(work->state, rho, index);
        index += stride;
        if (!PQM4_SMALL && !add && b == work->vector) {
            for (size_t count = 0; (count = hold_block(work, count)) < MLKEM_N;) {
                pqm4_keccak_permute(work->state);
            }
            continue;
        }
        for (size_t count = 0; (count = multiply_block(work, b, count, add)) < MLKEM_N;) {
            pqm4_keccak_permute(work->state);
        }
        add = 1;
    }
}

/*
 * The sum becomes the inner product of our vector with another: that row of the prepared keys if
 * there are any, and else the encoded one, of which half a polynomial is decoded at a time.
 */
static PQM4_NOINLINE void multiply_by_halves(mlkem_work *work, size_t row, const uint8_t *encoded) {
    enum { HALF = MLKEM_N / 2 };
    union {
        int16_t c[HALF];
        uint32_t align;
    } decoded;
    for (size_t half = 0; half < 2u * work->set->rank; half++) {
        const int16_t *a = decoded.c;
        size_t from = half % 2 * HALF;
        if (work->prepared) {
            a = work->prepared[row * work->set->rank + half / 2].c + from;
        } else {
            pqm4_mlkem_decode(decoded.c, encoded + half * (MLKEM_POLY_BYTES / 2), HALF);
        }
        multiply(&work->u.sum, a, &work->vector[half / 2], from, from + HALF, half >= 2);
    }
}

/* That when size comes first, and else the same in one pass. */
static PQM4_OWN_FRAME void multiply_stored(mlkem_work *work, size_t row, const uint8_t *encoded) {
    const unsigned rank = work->set->rank;
    if (PQM4_SMALL) {
        multiply_by_halves(work, row, encoded);
    } else if (work->prepared) {
        const int16_t *decoded = (const int16_t *)(work->prepared + row * rank);
        pqm4_zero(&work->u.sum, sizeof work->u.sum);
        pqm4_mlkem_add_dot(&work->u.sum, decoded, work->vector, rank);
    } else {
        pqm4_mlkem_dot(&work->u.sum, encoded, work->vector, rank);
    }
}

void pqm4_mlkem_pke_secret_key(uint8_t *secret_key, mlkem_work *work) {
    pqm4_retype(work);
    for (unsigned i = 0; i < work->set->rank; i++) {
        transformed_noise(&work->vector[i], work, i, MLKEM_OVER_F);
        pqm4_mlkem_encode_scaled(secret_key + i * MLKEM_POLY_BYTES, &work->vector[i]);
    }
}

void pqm4_mlkem_pke_public_key(uint8_t *public_key, mlkem_work *work) {
    const unsigned rank = work->set->rank;
    for (unsigned i = 0; i < rank; i++) {
        transformed_noise(&work->u.sum, work, rank + i, MLKEM_OVER_F);
        pqm4_mlkem_to_fractions(&work->u.sum);
        multiply_row(work, public_key + rank * MLKEM_POLY_BYTES, i << 8, 1, 1);
        pqm4_mlkem_encode_fractions(public_key + i * MLKEM_POLY_BYTES, &work->u.sum);
    }
    pqm4_retype(work);
}

/*
 * What the secret key's buffer holds until s is encoded, all of it public. With its alignment and
 * the sampler's overrun it takes 512 rank + 69 bytes, of the 768 rank + 32 before the key's hash.
 */
typedef struct {
    uint64_t rho[MLKEM_SEED_LANES];
    int16_t row[];
} key_scratch;

static PQM4_OWN_FRAME void finish_key_row(uint8_t *public_key, const key_scratch *scratch,
                                          unsigned row, mlkem_work *work) {
    pqm4_mlkem_add_dot(&work->u.sum, scratch->row, work->vector, work->set->rank);
    pqm4_mlkem_encode_fractions(public_key + row * MLKEM_POLY_BYTES, &work->u.sum);
}

void pqm4_mlkem_pke_both_keys(uint8_t *public_key, uint8_t *secret_key, mlkem_work *work) {
    key_scratch *scratch = pqm4_workspace(secret_key);
    pqm4_retype(work);
    pqm4_keccak_set_lanes(scratch->rho, public_key + work->set->rank * MLKEM_POLY_BYTES,
                          MLKEM_SEED_LANES);
    for (unsigned i = 0; i < work->set->rank; i++) {
        transformed_noise(&work->vector[i], work, i, MLKEM_OVER_F);
    }
    for (unsigned i = 0; i < work->set->rank; i++) {
        for (unsigned j = 0; j < work->set->rank; j++) {
            start_known_entry(work->state, scratch->rho, i << 8 | j);
            finish_entry(scratch->row + j * MLKEM_N, work->state);
        }
        transformed_noise(&work->u.sum, work, work->set->rank + i, MLKEM_OVER_F);
        finish_key_row(public_key, scratch, i, work);
    }
    for (unsigned i = 0; i < work->set->rank; i++) {
        pqm4_mlkem_encode_scaled(secret_key + i * MLKEM_POLY_BYTES, &work->vector[i]);
    }
    pqm4_retype(work);
}

static PQM4_OWN_FRAME void leave_transform(mlkem_work *work, unsigned row) {
    pqm4_mlkem_inverse_ntt(&work->u.sum);
    if (row == work->set->rank) {
        pqm4_mlkem_add_message(&work->u.sum, (const uint8_t *)work->state);
    }
}

/* Adds the noise in the state, and writes or compares that row of the ciphertext. */
static PQM4_OWN_FRAME uint32_t finish_row(uint8_t *out, const uint8_t *expected, unsigned row,
                                          mlkem_work *work) {
    const unsigned bits = row == work->set->rank ? work->set->v_bits : work->set->u_bits;
    const size_t at = row * compressed_bytes(work->set->u_bits);
    pqm4_mlkem_add_noise2(&work->u.sum, work->state);
    pqm4_mlkem_compress(out ? out + at : work->u.sum.bytes, &work->u.sum, bits);
    return out ? 0 : pqm4_difference(work->u.sum.bytes, expected + at, compressed_bytes(bits));
}

/* v comes first, as row `rank`: until then the message can wait in the sum, and then the state. */
uint32_t pqm4_mlkem_pke_encrypt(uint8_t *out, const uint8_t *expected, const uint8_t *public_key,
                                mlkem_work *work) {
    uint32_t difference = 0;
    pqm4_retype(work);
    for (unsigned i = 0; i < work->set->rank; i++) {
        transformed_noise(&work->vector[i], work, i, MLKEM_OVER_128_F);
    }
    memcpy(work->state, work->u.message, MLKEM_MESSAGE_BYTES);
    for (unsigned row = work->set->rank + 1u; row-- > 0;) {
        if (row == work->set->rank || work->prepared) {
            multiply_stored(work, row, public_key);
        } else {
            multiply_row(work, public_key + work->set->rank * MLKEM_POLY_BYTES, row, 1 << 8, 0);
        }
        leave_transform(work, row);
        start_prf(work, work->set->rank + row);
        difference |= finish_row(out, expected, row, work);
    }
    pqm4_retype(work);
    return difference;
}

void pqm4_mlkem_pke_decrypt(const uint8_t *ciphertext, const uint8_t *secret_key,
                            mlkem_work *work) {
    const pqm4_mlkem_set *set = work->set;
    for (unsigned i = 0; i < set->rank; i++, ciphertext += compressed_bytes(set->u_bits)) {
        pqm4_mlkem_decompress(&work->vector[i], ciphertext, set->u_bits);
        pqm4_mlkem_ntt(&work->vector[i]);
    }
    multiply_stored(work, set->rank + 1u, secret_key);
    pqm4_mlkem_inverse_ntt(&work->u.sum);
    pqm4_mlkem_decompress(work->vector, ciphertext, set->v_bits);
    pqm4_mlkem_to_message(work->u.message, work->vector, &work->u.sum);
}

/*
 * Takes the fractions of F NTT(x), and returns 0 if no coefficient of x is beyond eta1 in size.
 * The transform leaves 128 F x, whose product with a 32-bit fraction is x / q modulo 1, to within
 * a hundredth of 1 / q.
 */
static PQM4_NOINLINE uint32_t beyond_noise(mlkem_poly *p, uint32_t eta) {
    const uint32_t ratio = (uint32_t)(((uint64_t)(MLKEM_Q + MLKEM_OVER_128_F) << 32) / MLKEM_Q);
    const uint32_t half_width = (2 * eta + 1) * (uint32_t)(((uint64_t)1 << 31) / MLKEM_Q);
    uint32_t borrows = 0;
    pqm4_mlkem_inverse_ntt(p);
    for (size_t i = 0; i < MLKEM_N; i++) {
        const uint32_t raised = (uint32_t)p->c[i] * ratio + half_width;
        borrows = pqm4_opaque(borrows | (half_width - (raised >> 1)));
    }
    return borrows >> 31;
}

uint32_t pqm4_mlkem_pke_mismatch(const uint8_t *public_key, const uint8_t *secret_key,
                                 mlkem_work *work) {
    const unsigned rank = work->set->rank;
    mlkem_poly *sum = &work->u.sum;
    uint32_t large = 0;
    pqm4_retype(work);
    for (unsigned i = 0; i < rank; i++) {
        pqm4_mlkem_decode(work->vector[i].c, secret_key + i * MLKEM_POLY_BYTES, MLKEM_N);
        memcpy(sum, &work->vector[i], sizeof *sum);
        pqm4_mlkem_to_fractions(sum);
        large |= beyond_noise(sum, work->set->eta1);
    }
    for (unsigned i = 0; i < rank; i++) {
        pqm4_mlkem_decode(sum->c, public_key + i * MLKEM_POLY_BYTES, MLKEM_N);
        for (size_t j = 0; j < MLKEM_N; j++) {
            sum->c[j] = (int16_t)-sum->c[j];
        }
        pqm4_mlkem_to_fractions(sum);
        multiply_row(work, public_key + rank * MLKEM_POLY_BYTES, i << 8, 1, 1);
        large |= beyond_noise(sum, work->set->eta1);
    }
    return large;
}

void pqm4_mlkem_sample_entry(int16_t *entry, uint64_t *state, const uint8_t *rho, unsigned index) {
    start_entry(state, rho, index);
    finish_entry(entry, state);
}

/* A last block may run over into the next polynomial, which is filled afterwards: t comes last. */
void pqm4_mlkem_pke_expand(mlkem_poly *out, const uint8_t *public_key, mlkem_work *work) {
    const unsigned rank = work->set->rank;
    int16_t *entry = (int16_t *)out;
    for (unsigned i = 0; i < rank; i++) {
        for (unsigned j = 0; j < rank; j++, entry += MLKEM_N) {
            pqm4_mlkem_sample_entry(entry, work->state, public_key + rank * MLKEM_POLY_BYTES,
                                    i | j << 8);
        }
    }
    pqm4_mlkem_decode(entry, public_key, rank * MLKEM_N);
}
