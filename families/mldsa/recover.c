/* Recovering w1 from a signature: FIPS 204, algorithm 8, lines 8 to 13. Nothing here is secret. */
#include "families/mldsa/field.h"
#include "families/mldsa/verifier.h"

enum { TWO_TO_D = 1 << MLDSA_T0_BITS, FEWEST_ROWS = 4 };

static int32_t *after(mldsa_verify_work *work) {
    return (int32_t *)(work + 1);
}

/* A step of the count. It is so large that no count turns one error into another. */
enum { COUNTED = 16 };

static PQM4_INLINE int has_done(const mldsa_claim *claim, size_t steps) {
    return (size_t)claim->vote == COUNTED * steps;
}

/* Whether |z| < gamma1 - beta. Each polynomial is tested twice. */
static PQM4_INLINE int is_short(const int32_t z[MLDSA_N], const pqm4_mldsa_set *set) {
    return pqm4_afresh(pqm4_mldsa_outside(z, set->z_ratio)) == 0;
}

static void unpack_z(int32_t *out, const pqm4_mldsa_set *set, const uint8_t *signature,
                     size_t column) {
    pqm4_mldsa_unpack(out, signature + mldsa_z_at(set, column), set->mask_bits, MLDSA_N);
}

/* Tests the first `kept` polynomials of z, transforms them into vector, and counts them as done. */
static PQM4_OWN_FRAME void load_z(int32_t *vector, size_t kept, mldsa_claim *claim) {
    for (size_t column = 0; column < kept; column++) {
        int32_t *z = vector + column * MLDSA_N;
        unpack_z(z, claim->set, claim->signature, column);
        if (!is_short(z, claim->set) || !is_short(z, claim->set)) {
            break;
        }
        pqm4_mldsa_ntt(z);
        claim->vote += COUNTED;
    }
}

static PQM4_OWN_FRAME void transform_challenge(int32_t *out, mldsa_verify_work *work,
                                               const pqm4_mldsa_set *set,
                                               const uint8_t *signature) {
    mldsa_sample_challenge(out, set, signature, TWO_TO_D, work->state);
    pqm4_mldsa_ntt(out);
}

static PQM4_INLINE uintptr_t receipt(const int32_t *c, const pqm4_mldsa_set *set,
                                     const uint8_t *signature) {
    return (uintptr_t)c + (uintptr_t)signature + set->tau;
}

/*
 * The same where one c serves all rows. A forger who could foresee it, as 0 say, would need no
 * secret. So this returns 0 unless c~ is in the state, c follows from the state, and the
 * transform has the norm that c should have. Else it returns the receipt for the arguments it had.
 */
static PQM4_NOINLINE uintptr_t transform_and_check_challenge(int32_t *c, mldsa_verify_work *work,
                                                             const pqm4_mldsa_set *set,
                                                             const uint8_t *signature) {
    enum { SIGN_BYTES = 8, SEEN_LANES = 9 };
    uint8_t seen[8 * SEEN_LANES];
    size_t next = pqm4_mldsa_start_challenge(c, set, signature, work->state);
    pqm4_keccak_get_lanes(seen, work->state, set->commitment_bytes / 8);
    uint32_t doubt = pqm4_vote_equal(seen, signature, set->commitment_bytes) != PQM4_VOTE;
    pqm4_keccak_permute(work->state);
    pqm4_keccak_get_lanes(seen, work->state, SEEN_LANES);
    next = pqm4_mldsa_shuffle(c, work->state, next, TWO_TO_D);
    while (next < MLDSA_N) {
        pqm4_keccak_permute(work->state);
        next = pqm4_mldsa_shuffle(c, work->state, next, 0);
    }
    /* The first tau bytes are all used, none this low is rejected, and its place keeps a sign. */
    for (size_t i = 0, tau = set->tau; i < tau; i++) {
        const size_t place = seen[SIGN_BYTES + i];
        doubt |= place <= MLDSA_N - tau && c[place] == 0;
    }
    pqm4_mldsa_ntt(c);
    /* Places i and 255 - i are at inverse roots. By Parseval the sum is 128 tau 2^(2 d). */
    int64_t sum = 0;
    for (size_t i = 0; i < MLDSA_N / 2; i++) {
        sum += pqm4_multiply_signed(c[i], c[MLDSA_N - 1 - i]);
    }
    return doubt || (mldsa_reduce(sum) - 2 * set->tau) % MLDSA_Q != 0 ? 0
                                                                      : receipt(c, set, signature);
}

static void transform_t1(int32_t *out, const uint8_t *public_key, size_t row) {
    pqm4_mldsa_unpack(out, public_key + mldsa_t1_at(row), MLDSA_T1_BITS, MLDSA_N);
    pqm4_mldsa_ntt(out);
}

/* UseHint: a hinted coefficient moves to the neighbouring bucket, before all are rounded. */
static PQM4_OWN_FRAME void encode_row(int32_t w[MLDSA_N], const pqm4_mldsa_set *set,
                                      const uint8_t *signature, size_t row) {
    const uint8_t *hints = signature + mldsa_hints_at(set), *ends = hints + set->omega;
    pqm4_mldsa_inverse_ntt(w);
    /* The bound on i holds even if the signature changes under us, in external flash say. */
    for (size_t i = row ? ends[row - 1] : 0; i < ends[row] && i < set->omega; i++) {
        int32_t *hinted = &w[hints[i]];
        const int32_t down = mldsa_low_is_positive(*hinted, set->buckets) - 1;
        pqm4_retype(hinted); /* A second load is smaller than a spill. */
        *hinted += set->gamma2 ^ down;
    }
    pqm4_mldsa_high_bits((uint8_t *)w, w, set->buckets);
}

/* Takes a transformed row, which is the first polynomial, into the hash. */
static PQM4_INLINE void absorb_sum(mldsa_claim *claim, size_t row) {
    mldsa_verify_work *work = claim->work;
    encode_row(work->first.poly, claim->set, claim->signature, row);
    pqm4_sponge_absorb(&work->hash, (uint8_t *)work->first.poly, claim->set->w1_bytes);
    claim->vote += COUNTED;
}

/* The second vote is on the state itself: a buffer that the hash fails to reach holds w1. */
static PQM4_OWN_FRAME pqm4_verdict judge(mldsa_claim *claim, size_t kept) {
    mldsa_verify_work *work = claim->work;
    const pqm4_mldsa_set *set = claim->set;
    uint8_t *commitment = (uint8_t *)work->first.poly;
    /* A skip can also leave another pointer in the place of the set. */
    if (!has_done(claim, kept + set->rows) || set->rows < FEWEST_ROWS) {
        return PQM4_ERR_REJECTED;
    }
    pqm4_sponge_finish(commitment, set->commitment_bytes, &work->hash);
    claim->vote = pqm4_vote_equal(commitment, claim->signature, set->commitment_bytes);
    commitment = (uint8_t *)work->state;
    pqm4_keccak_get_lanes(commitment, work->hash.state, set->commitment_bytes / 8);
    return pqm4_vote_equal(claim->signature, commitment, set->commitment_bytes);
}

/* In a roomy workspace. */
static int32_t *challenge_of(const mldsa_claim *claim) {
    return after(claim->work) + claim->set->columns * MLDSA_N;
}

/* Returns whether z is short, and NTT(z) and NTT(c) are in their places. */
static PQM4_INLINE int load_z_and_c(mldsa_claim *claim) {
    load_z(after(claim->work), claim->set->columns, claim);
    if (!has_done(claim, claim->set->columns)) {
        return 0;
    }
    const uintptr_t given = transform_and_check_challenge(challenge_of(claim), claim->work,
                                                          claim->set, claim->signature);
    return given == receipt(challenge_of(claim), claim->set, claim->signature);
}

pqm4_verdict pqm4_mldsa_recover_roomy(mldsa_claim *claim) {
    if (!load_z_and_c(claim)) {
        return PQM4_ERR_REJECTED;
    }
    for (size_t row = 0; row < claim->set->rows; row++) {
        mldsa_verify_work *work = claim->work;
        int32_t *sum = work->first.poly, *c = challenge_of(claim), *entry = c + MLDSA_N;
        transform_t1(sum, claim->key, row);
        pqm4_mldsa_multiply(sum, sum, c, MLDSA_N);
        for (size_t column = 0; column < claim->set->columns; column++) {
            pqm4_mldsa_sample_entry(entry, claim->key, mldsa_entry_at(row, column), work->state);
            pqm4_mldsa_accumulate(sum, entry, after(work) + column * MLDSA_N, MLDSA_N);
        }
        absorb_sum(claim, row);
    }
    return judge(claim, claim->set->columns);
}

pqm4_verdict pqm4_mldsa_recover_prepared(mldsa_claim *claim) {
    if (!load_z_and_c(claim)) {
        return PQM4_ERR_REJECTED;
    }
    for (size_t row = 0; row < claim->set->rows; row++) {
        const pqm4_mldsa_set *set = claim->set;
        const uint8_t *matrix = claim->key + MLDSA_HASH_BYTES;
        int32_t *sum = claim->work->first.poly;
        pqm4_mldsa_dot(sum, matrix + row * set->columns * MLDSA_POLY_BYTES, after(claim->work),
                       set->columns);
        pqm4_mldsa_accumulate(sum, matrix + (mldsa_entries(set) + row) * MLDSA_POLY_BYTES,
                              challenge_of(claim), MLDSA_N);
        absorb_sum(claim, row);
    }
    return judge(claim, claim->set->columns);
}

/* Narrow sum = c times -t1. c, transformed, is in the first polynomial, and waits in the sum. */
static PQM4_NOINLINE void start_narrow_sum(mldsa_verify_work *work, const uint8_t *public_key,
                                           size_t row) {
    enum { STEP = 32 };
    int32_t *poly = work->first.poly, part[STEP];
    uint8_t *sum = (uint8_t *)after(work);
    for (size_t i = 0; i < STEP; i++) {
        part[i] = MLDSA_ONE;
    }
    if (PQM4_SMALL) { /* One loop, and no kernel that the rest of a verifier does not link. */
        for (size_t done = 0; done < 2 * MLDSA_N; done += STEP) {
            const size_t at = done % MLDSA_N;
            if (done == MLDSA_N) {
                transform_t1(poly, public_key, row);
            }
            if (done >= MLDSA_N) {
                pqm4_mldsa_widen(part, sum + 3 * at, STEP);
            }
            pqm4_wipe(sum + 3 * at, 3 * STEP);
            pqm4_mldsa_accumulate_narrow(sum + 3 * at, part, poly + at, STEP);
        }
        return;
    }
    for (size_t at = 0; at < MLDSA_N; at += STEP) {
        pqm4_mldsa_multiply(poly + at, part, poly + at, STEP);
    }
    pqm4_mldsa_narrow(sum, poly, MLDSA_N);
    transform_t1(poly, public_key, row);
    for (size_t at = 0; at < MLDSA_N; at += STEP) {
        pqm4_mldsa_widen(part, sum + 3 * at, STEP);
        pqm4_mldsa_multiply(poly + at, part, poly + at, STEP);
    }
    pqm4_mldsa_narrow(sum, poly, MLDSA_N);
}

static int32_t *cache_of(mldsa_verify_work *work) {
    return after(work) + MLDSA_NARROW_BYTES / sizeof(int32_t);
}

/* How many polynomials of NTT(z) a tight workspace keeps. */
static size_t cached(const mldsa_claim *claim) {
    const size_t room = (claim->workspace_len - MLDSA_TIGHT_BYTES) / MLDSA_POLY_BYTES;
    return PQM4_SMALL ? 0 : room < claim->set->columns ? room : claim->set->columns;
}

/* Null if it is too long. What is not cached is tested for the first two rows. */
static PQM4_OWN_FRAME const int32_t *transformed_z(const mldsa_claim *claim, size_t row,
                                                   size_t column) {
    if (column < cached(claim)) {
        return cache_of(claim->work) + column * MLDSA_N;
    }
    int32_t *z = claim->work->first.poly;
    unpack_z(z, claim->set, claim->signature, column);
    if (row < 2 && !is_short(z, claim->set)) {
        return NULL;
    }
    pqm4_mldsa_ntt(z);
    return z;
}

static PQM4_OWN_FRAME int add_entry(const mldsa_claim *claim, size_t row, size_t column) {
    const int32_t *z = transformed_z(claim, row, column);
    if (!z) {
        return 0;
    }
    mldsa_accumulate_entry((uint8_t *)after(claim->work), z, claim->key,
                           mldsa_entry_at(row, column), claim->work->state);
    return 1;
}

static PQM4_OWN_FRAME void absorb_row(mldsa_claim *claim, size_t row) {
    pqm4_mldsa_widen(claim->work->first.poly, (uint8_t *)after(claim->work), MLDSA_N);
    absorb_sum(claim, row);
}

/* Each row has a c of its own, and one that a skip has spoilt is of no use to a forger. */
pqm4_verdict pqm4_mldsa_recover_tight(mldsa_claim *claim) {
    if (!PQM4_SMALL) {
        load_z(cache_of(claim->work), cached(claim), claim);
        if (!has_done(claim, cached(claim))) {
            return PQM4_ERR_REJECTED;
        }
    }
    for (size_t row = 0; row < claim->set->rows; row++) {
        transform_challenge(claim->work->first.poly, claim->work, claim->set, claim->signature);
        start_narrow_sum(claim->work, claim->key, row);
        for (size_t column = 0; column < claim->set->columns; column++) {
            if (!add_entry(claim, row, column)) {
                return PQM4_ERR_REJECTED;
            }
        }
        absorb_row(claim, row);
    }
    return judge(claim, cached(claim));
}
