/*
 * The second half of an attempt to sign: FIPS 204, algorithm 7, lines 16 to 33. The test on
 * w - c s2 fails most often, so it comes first, and the first polynomial that fails ends the work.
 *
 * It is compiled once for each kind of key, whose file defines the two functions below. Calls
 * through pointers would make every signer wipe as deep as the deepest.
 */
#ifndef PQM4_MLDSA_RESPOND_H
#define PQM4_MLDSA_RESPOND_H

#include "families/mldsa/hints.h"
#include "families/mldsa/signer.h"

/* The transformed bundle with that number, which starts with secret `first`. */
static const void *bundle_of(const mldsa_signer *s, size_t bundle, size_t first);

/* A transformed row of t0. Either may be made in the workspace's first polynomial. */
static const void *t0_of(const mldsa_signer *s, size_t row);

#define WHICH_TEST_FAILED "the chance that a test fails is the same for every key"

/* Coefficients in a word of hints, and in a step through a narrow row. */
enum { STEP = 32, STEPS = MLDSA_N / STEP };

static inline void transform_challenge(int32_t *c, const mldsa_signer *s) {
    mldsa_sample_challenge(c, s->set, s->signature, 1, s->work->sponge.state);
    pqm4_mldsa_ntt(c);
}

/* Where NTT(c) is made. A signer that looks ahead then moves it to its narrow factor. */
static PQM4_OWN_FRAME int32_t *challenge_room(const mldsa_signer *s) {
    return mldsa_is_roomy(s)      ? mldsa_poly(s, s->set->rows)
           : mldsa_looks_ahead(s) ? s->work->first.poly
                                  : mldsa_borrowed(s);
}

/* c times a polynomial, in the workspace's first. The factor may be that polynomial. */
static PQM4_NOINLINE void multiply_challenge(const mldsa_signer *s, const void *factor) {
    int32_t *product = s->work->first.poly, part[2 * STEP];
    pqm4_progress();
    if (mldsa_looks_ahead(s)) {
        for (size_t at = 0; at < MLDSA_N; at += 2 * STEP) {
            pqm4_mldsa_widen(part, mldsa_narrow_factor(s) + 3 * at, 2 * STEP);
            pqm4_mldsa_multiply(product + at, (const uint8_t *)factor + 4 * at, part, 2 * STEP);
        }
    } else {
        pqm4_mldsa_multiply(product, factor, challenge_room(s), MLDSA_N);
    }
    pqm4_mldsa_inverse_ntt(product);
}

/* How many polynomials of y wait in the signature. The others are late: they are sampled again. */
static PQM4_OWN_FRAME size_t early_masks(const mldsa_signer *s) {
    return mldsa_looks_ahead(s) ? 0
                                : s->set->columns - (mldsa_is_roomy(s) ? 0u : MLDSA_BORROWED_MASKS);
}

/* The late ones follow the hints in the room of w. Each needs a row of it to be spent. */
static PQM4_NOINLINE uint8_t *mask_room(const mldsa_signer *s, size_t column) {
    const pqm4_mldsa_set *set = s->set;
    const size_t early = early_masks(s);
    return column < early ? s->signature + mldsa_z_at(set, column)
                          : mldsa_rows(s) + (size_t)set->rows * MLDSA_HINT_ROW_BYTES +
                                (column - early) * mldsa_packed_bytes(set->mask_bits);
}

/* Row i of w becomes w - c s2. Returns nonzero if its low bits are too large. */
static PQM4_NOINLINE uint32_t test_row(const mldsa_signer *s, size_t row) {
    int32_t *product = s->work->first.poly, part[STEP];
    if (mldsa_is_roomy(s)) {
        return pqm4_mldsa_subtract_digit(mldsa_poly(s, row), product, &s->set->low_window, MLDSA_N);
    }
    uint8_t *narrow = mldsa_rows(s) + row * MLDSA_NARROW_BYTES;
    uint32_t outside = 0;
    for (size_t at = 0; at < MLDSA_N; at += STEP) {
        pqm4_mldsa_widen(part, narrow + 3 * at, STEP);
        outside |= pqm4_mldsa_subtract_digit(part, product + at, &s->set->low_window, STEP);
        pqm4_mldsa_narrow(narrow + 3 * at, part, STEP);
    }
    return outside;
}

static int fails(uint32_t outside) {
    return PQM4_DECLASSIFIED(pqm4_nonzero_mask(outside), WHICH_TEST_FAILED) != 0;
}

/* A polynomial of y becomes z = y + c s1, unless that is too large. */
static PQM4_NOINLINE int column_passes(const mldsa_signer *s, size_t column) {
    const pqm4_mldsa_set *set = s->set;
    uint8_t *packed = mask_room(s, column);
    int32_t part[STEP], *z = mldsa_is_roomy(s) ? mldsa_poly(s, set->rows + 1u) : part;
    const size_t step = mldsa_is_roomy(s) ? MLDSA_N : STEP;
    uint32_t outside = 0;
    for (size_t at = 0; at < MLDSA_N; at += step, packed += step / 8 * set->mask_bits) {
        pqm4_mldsa_unpack(z, packed, set->mask_bits, step);
        outside |= pqm4_mldsa_subtract_digit(z, s->work->first.poly + at, &set->z_window, step);
        if (at + step == MLDSA_N && fails(outside)) {
            return 0;
        }
        pqm4_mldsa_pack(packed, z, set->mask_bits, step);
    }
    return 1;
}

/* Applies and tests secrets first to end - 1. */
static int secrets_pass(const mldsa_signer *s, size_t first, size_t end) {
    const pqm4_mldsa_set *set = s->set;
    for (size_t bundle = 0, index = first; index < end; bundle++) {
        multiply_challenge(s, bundle_of(s, bundle, index));
        for (size_t digit = 0; digit < set->digits && index < end; digit++, index++) {
            if (index < set->rows ? fails(test_row(s, index))
                                  : !column_passes(s, index - set->rows)) {
                return 0;
            }
        }
    }
    return 1;
}

/* Nonzero if a coefficient of c t0 has size gamma2 or more. Only ML-DSA-44's can. */
static uint32_t shift_is_large(const pqm4_mldsa_set *set, const int32_t shift[MLDSA_N]) {
    const int32_t most = set->gamma2 - 1;
    uint32_t signs = 0;
    if ((int32_t)set->tau << (MLDSA_T0_BITS - 1) > most) {
        for (size_t i = 0; i < MLDSA_N; i++) {
            signs |= (uint32_t)(most - shift[i]) | (uint32_t)(most + shift[i]);
        }
    }
    return signs >> 31;
}

/* Hints wait as bits at the start of w, whose first row is spent when they are written. */
static PQM4_NOINLINE void mark_row(const mldsa_signer *s, size_t row) {
    int32_t part[STEP];
    for (size_t step = 0; step < STEPS; step++) {
        const int32_t *r = part;
        if (mldsa_is_roomy(s)) {
            r = mldsa_poly(s, row) + step * STEP;
        } else {
            pqm4_mldsa_widen(part, mldsa_rows(s) + 3 * (row * MLDSA_N + step * STEP), STEP);
        }
        pqm4_store32(mldsa_rows(s) + row * MLDSA_HINT_ROW_BYTES + 4 * step,
                     pqm4_mldsa_hints(r, s->work->first.poly + step * STEP, s->set->buckets));
    }
}

/* Constant time, since z may be still untested. Returns nonzero if c t0 is too large. */
static uint32_t mark_hints(const mldsa_signer *s, size_t row) {
    multiply_challenge(s, t0_of(s, row));
    mark_row(s, row);
    return shift_is_large(s->set, s->work->first.poly);
}

/* Returns 0 if there are more than omega. */
static int encode_hints(const mldsa_signer *s) {
    const pqm4_mldsa_set *set = s->set;
    const uint8_t *marks = mldsa_rows(s);
    PQM4_DECLASSIFY(marks, (size_t)set->rows * MLDSA_HINT_ROW_BYTES,
                    "z and w - c s2 have passed their tests, so hints depend only on values that "
                    "are independent of s1 and s2, and on t0, which the proof takes as public");
    return mldsa_encode_hints(s->signature + mldsa_hints_at(set), marks, set->rows, set->omega);
}

/* Samples and tests late masks first to end - 1. */
static inline int late_masks_pass(const mldsa_signer *s, size_t first, size_t end) {
    for (size_t column = first; column < end; column++) {
        pqm4_mldsa_sample_mask(mask_room(s, column), s->set, s->work->seed,
                               s->nonce + (unsigned)column, s->work->sponge.state);
    }
    return secrets_pass(s, s->set->rows + first, s->set->rows + end);
}

/* The late end of z is tested a bundle at a time, as soon as making the hints has freed its room.
 */
static inline int respond(const mldsa_signer *s) {
    transform_challenge(challenge_room(s), s);
    if (mldsa_looks_ahead(s)) {
        pqm4_mldsa_reduce_narrow(mldsa_narrow_factor(s), challenge_room(s), MLDSA_N);
    }
    size_t tested = early_masks(s);
    if (!secrets_pass(s, 0, s->set->rows + tested)) {
        return 0;
    }
    uint32_t large = 0;
    for (size_t row = 0; row < s->set->rows; row++) {
        large |= mark_hints(s, row);
        const size_t end = early_masks(s) + row + 1;
        if (end == s->set->columns || (end < s->set->columns && end == tested + s->set->digits)) {
            if (!late_masks_pass(s, tested, end)) {
                return 0;
            }
            tested = end;
        }
    }
    if (PQM4_DECLASSIFIED(large, "it depends on c and t0, which the proof takes as public") ||
        !encode_hints(s)) {
        return 0;
    }
    const size_t early = early_masks(s);
    memcpy(s->signature + mldsa_z_at(s->set, early), mask_room(s, early),
           (s->set->columns - early) * mldsa_packed_bytes(s->set->mask_bits));
    return 1;
}

#endif
