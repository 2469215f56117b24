/*
 * Key generation (FIPS 204, algorithm 6), column by column, so that one polynomial of s1 is live.
 * Most of each row of A s1 is summed where that row's t0, t1 and s2 will go.
 */
#include "families/mldsa/message.h"

/* The coefficients at which the pieces of a row's sum start. The last piece is on the stack. */
enum { PIECES = 4, LAST_PIECE = 48, MOST_ROWS = 8, LAST_PIECES_AT = MLDSA_N + MLDSA_SAMPLED_N };
static const uint16_t piece_start[PIECES + 1] = {0, 104, 184, MLDSA_N - LAST_PIECE, MLDSA_N};

typedef struct {
    uint8_t *public_key, *secret_key;
    const pqm4_mldsa_set *set;
    pqm4_sponge sponge;
    /*
     * Two polynomials, then the last pieces. s1 runs over into the second polynomial, which is free
     * then, and s2 into the last piece of row 0, which has been read.
     */
    int32_t polys[LAST_PIECES_AT + MOST_ROWS * LAST_PIECE];
} generator;

/* The seed of s1 and s2 waits in the place of tr, which is written last. */
static uint8_t *seed_of(const generator *g) {
    return g->secret_key + MLDSA_TR_AT;
}

static void *piece(generator *g, size_t row, size_t which) {
    return which == 0   ? g->secret_key + mldsa_t0_at(g->set, row)
           : which == 1 ? g->public_key + mldsa_t1_at(row)
           : which == 2 ? g->secret_key + mldsa_s2_at(g->set, row)
                        : (uint8_t *)(g->polys + LAST_PIECES_AT + row * LAST_PIECE);
}

static size_t piece_count(size_t which) {
    return (size_t)piece_start[which + 1] - piece_start[which];
}

static void add_column(generator *g, unsigned column) {
    const pqm4_mldsa_set *set = g->set;
    int32_t *s1 = g->polys, *entry = s1 + MLDSA_N;
    pqm4_mldsa_sample_secret(s1, g->secret_key + mldsa_s1_at(set, column), set, seed_of(g), column,
                             g->sponge.state);
    pqm4_mldsa_ntt(s1);
    for (size_t row = 0; row < set->rows; row++) {
        pqm4_mldsa_sample_entry(entry, g->public_key, mldsa_entry_at(row, column), g->sponge.state);
        for (size_t i = 0; i < PIECES; i++) {
            (column ? pqm4_mldsa_accumulate : pqm4_mldsa_multiply)(
                piece(g, row, i), entry + piece_start[i], s1 + piece_start[i], piece_count(i));
        }
    }
}

static void finish_row(generator *g, unsigned row) {
    const pqm4_mldsa_set *set = g->set;
    int32_t *t = g->polys, *s2 = t + MLDSA_N;
    for (size_t i = 0; i < PIECES; i++) {
        memcpy(t + piece_start[i], piece(g, row, i), sizeof(int32_t) * piece_count(i));
    }
    pqm4_mldsa_inverse_ntt(t);
    pqm4_mldsa_sample_secret(s2, g->secret_key + mldsa_s2_at(set, row), set, seed_of(g),
                             set->columns + row, g->sponge.state);
    pqm4_mldsa_round_key(t, s2);
    pqm4_mldsa_pack(g->secret_key + mldsa_t0_at(set, row), t, MLDSA_T0_BITS, MLDSA_N);
    pqm4_mldsa_pack(g->public_key + mldsa_t1_at(row), s2, MLDSA_T1_BITS, MLDSA_N);
}

static PQM4_NOINLINE int generate(uint8_t *public_key, uint8_t *secret_key,
                                  const pqm4_mldsa_set *set, pqm4_random_fn random,
                                  void *random_context) {
    generator g;
    g.public_key = public_key;
    g.secret_key = secret_key;
    g.set = set;
    uint8_t *seed = seed_of(&g);
    if (random(random_context, seed, PQM4_MLDSA_KEYPAIR_SEED_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    pqm4_mldsa_expand_seed(public_key, seed, secret_key + MLDSA_K_AT, set, seed, &g.sponge);
    memcpy(secret_key, public_key, MLDSA_RHO_BYTES);

    for (unsigned column = 0; column < set->columns; column++) {
        add_column(&g, column);
    }
    for (unsigned row = 0; row < set->rows; row++) {
        finish_row(&g, row);
    }
    PQM4_DECLASSIFY(public_key, set->public_key_bytes, "the public key");
    mldsa_hash_key(secret_key + MLDSA_TR_AT, set, public_key, &g.sponge);
    return PQM4_OK;
}

static PQM4_NOINLINE int admit(uint8_t *public_key, uint8_t *secret_key, const pqm4_mldsa_set *set,
                               int status) {
    pqm4_buffer buffers[] = {{public_key, PQM4_MLDSA44_PUBLIC_KEY_BYTES},
                             {secret_key, PQM4_MLDSA44_SECRET_KEY_BYTES}};
    if (!public_key || !secret_key || !set) {
        status = PQM4_ERR_ARGUMENT;
    } else if (status == PQM4_OK) {
        buffers[0].len = set->public_key_bytes;
        buffers[1].len = set->secret_key_bytes;
    }
    return pqm4_admit(status, "oo", buffers);
}

int pqm4_mldsa_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_mldsa_set *set,
                       pqm4_random_fn random, void *random_context) {
    int status = admit(public_key, secret_key, set, random ? PQM4_OK : PQM4_ERR_ARGUMENT);
    if (status != PQM4_OK) {
        return status;
    }
    status = generate(public_key, secret_key, set, random, random_context);
    pqm4_wipe_stack(PQM4_DEPTH(mldsa_keypair, sizeof(generator)));
    if (status != PQM4_OK) {
        pqm4_wipe(public_key, set->public_key_bytes);
        pqm4_wipe(secret_key, set->secret_key_bytes);
    }
    return status;
}

/* Counts the seed as an input, so that an output which holds it is not zeroed. */
static PQM4_NOINLINE int refuse_seeded(uint8_t *public_key, uint8_t *secret_key,
                                       const pqm4_mldsa_set *set, const uint8_t *seed,
                                       size_t seed_len) {
    const pqm4_buffer buffers[] = {{public_key, PQM4_MLDSA44_PUBLIC_KEY_BYTES},
                                   {secret_key, PQM4_MLDSA44_SECRET_KEY_BYTES},
                                   {seed, seed_len}};
    return pqm4_admit(set ? PQM4_ERR_MALFORMED : PQM4_ERR_ARGUMENT, "ooi", buffers);
}

int pqm4_mldsa_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                 const pqm4_mldsa_set *set, const uint8_t *seed, size_t seed_len) {
    if (!public_key || !secret_key || !set || !seed || seed_len != PQM4_MLDSA_KEYPAIR_SEED_BYTES) {
        return refuse_seeded(public_key, secret_key, set, seed, seed_len);
    }
    return pqm4_mldsa_keypair(public_key, secret_key, set, pqm4_copy_seed, &seed);
}
