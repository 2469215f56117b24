#include "families/fndsa/basis.h"

#include "families/fndsa/fixed.h"
#include "families/fndsa/modq.h"
#include "families/fndsa/tree.h"

void pqm4_fndsa_transform(int16_t *out, const int16_t *p, unsigned logn) {
    memcpy(pqm4_retype(out), p, sizeof *p << logn);
    fndsa_to_values(out, logn);
}

void pqm4_fndsa_transform_wide(int32_t *out, const int16_t *p, unsigned logn) {
    pqm4_retype(out);
    for (size_t i = 0, n = (size_t)1 << logn; i < n; i += 4) {
        out[i] = p[i], out[i + 1] = p[i + 1], out[i + 2] = p[i + 2], out[i + 3] = p[i + 3];
    }
    pqm4_fndsa_wide_ntt(out, logn);
}

void pqm4_fndsa_product(int16_t *a, const int16_t *b, unsigned logn, int negated) {
    pqm4_fndsa_multiply(a, b, logn);
    fndsa_from_values(a, logn);
    pqm4_fndsa_scale(a, logn, negated ? 0u - fndsa_unscale(logn) : fndsa_unscale(logn));
}

/* One inversion serves all n values: that of their product. The factors -1 / 2^32 cancel. */
uint32_t pqm4_fndsa_find_h(const fndsa_room *room, const uint8_t *secret_key) {
    const pqm4_fndsa_set *set = room->set;
    const size_t n = fndsa_n(set);
    int16_t *small = fndsa_at(room, FNDSA_A), *f = fndsa_at(room, FNDSA_SCRATCH);
    int16_t *h = fndsa_at(room, FNDSA_H);
    pqm4_fndsa_read_secret(small, set, secret_key, FNDSA_SMALL_F);
    pqm4_fndsa_read_secret(small + n, set, secret_key, FNDSA_SMALL_G);
    pqm4_fndsa_transform(f, small, set->logn);
    pqm4_fndsa_transform(h, small + n, set->logn);
    int32_t all = 1;
    for (size_t i = 0; i < n; i++) {
        h[i] = (int16_t)fndsa_times(h[i], all);
        all = fndsa_times(f[i], all);
    }
    int32_t inverse = all;
    for (unsigned bit = 13; bit-- > 0;) {
        inverse = fndsa_times(inverse, inverse);
        inverse = (FNDSA_Q - 2) >> bit & 1 ? fndsa_times(inverse, all) : inverse;
    }
    inverse = fndsa_times(inverse, 1);
    for (size_t i = n; i-- > 0;) {
        h[i] = (int16_t)fndsa_times(h[i], inverse);
        inverse = fndsa_times(f[i], inverse);
    }
    return pqm4_nonzero_mask((uint32_t)all);
}

void pqm4_fndsa_find_g(const fndsa_room *room) {
    int16_t *g = fndsa_at(room, FNDSA_B + 2);
    pqm4_fndsa_transform(g, fndsa_at(room, FNDSA_B), room->set->logn);
    pqm4_fndsa_product(g, fndsa_at(room, FNDSA_H), room->set->logn, 0);
    pqm4_progress();
}

/* 2 / n times the values of p, with at least 32 fraction bits. */
static void fft(uint64_t *x, const int32_t *p, unsigned logn, unsigned bits) {
    const size_t half = (size_t)1 << (logn - 1);
    pqm4_retype(x);
    for (size_t k = 0, j = 0; k < half; k++, j = fndsa_next_reversed(j, half)) {
        x[2 * k] = (uint64_t)((uint32_t)p[j] << (bits - 32)) << 32;
        x[2 * k + 1] = (uint64_t)((uint32_t)p[half + j] << (bits - 32)) << 32;
    }
    for (size_t pairs = 1, blocks = half / 2; blocks > 0; pairs *= 2, blocks /= 2) {
        pqm4_fndsa_merge(x, pairs, blocks);
        pqm4_progress();
    }
}

/* out = x f* + y g*, from transforms modulo p. That of f* is that of f backwards. */
static void correlate(int32_t *out, const int32_t *x, const int32_t *f, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    const int32_t *y = x + n, *g = f + 2 * n;
    pqm4_retype(out);
    f += n;
    for (size_t i = 0; i < n; i++) {
        out[i] = fndsa_reduce(pqm4_multiply_signed(x[i], *--f) + pqm4_multiply_signed(y[i], *--g));
    }
    pqm4_fndsa_wide_inverse_ntt(out, logn);
}

/* All ones if x is at least y, as signed numbers of less than 2^63. */
static uint32_t reaches(uint64_t x, uint64_t y) {
    return pqm4_opaque((uint32_t)((x - y) >> 63)) - 1;
}

/* Goes on from the transforms of f and g. */
static uint32_t evaluate_a(const fndsa_room *room, uint64_t least) {
    const unsigned logn = room->set->logn;
    const size_t half = fndsa_n(room->set) / 2;
    uint64_t *x = fndsa_at(room, FNDSA_SCRATCH), *a = fndsa_at(room, FNDSA_A);
    correlate((int32_t *)a, (int32_t *)x, (int32_t *)x, logn);
    fft(x, (int32_t *)a, logn, FNDSA_GRAM_BITS - 1 + logn);
    pqm4_retype(a);
    /* A value below 16 alone makes gamma too large, and would be outside the kernels' range. */
    const uint64_t floor = (uint64_t)16 << FNDSA_GRAM_BITS;
    uint32_t valid = 0xFFFFFFFF;
    for (size_t k = 0; k < half; k++) {
        const uint32_t enough = reaches(x[2 * k], floor);
        const uint32_t high = (uint32_t)(x[2 * k] >> 32) & enough;
        a[k] = (uint64_t)(high | ((uint32_t)(floor >> 32) & ~enough)) << 32 | (uint32_t)x[2 * k];
        x[k] = a[k];
        valid &= enough;
    }
    uint64_t *means = x;
    for (size_t pairs = half / 2; pairs > 0; means += pairs, pairs /= 2) {
        pqm4_fndsa_factor(means, pairs, x + half);
        pqm4_progress();
    }
    return valid & reaches(*means, least);
}

/* The first `count` of f, g, F and G. */
static int32_t *transform_basis(const fndsa_room *room, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pqm4_fndsa_transform_wide(fndsa_at(room, FNDSA_SCRATCH + 4 * i),
                                  fndsa_at(room, FNDSA_A + 2 * i), room->set->logn);
        pqm4_progress();
    }
    return fndsa_at(room, FNDSA_SCRATCH);
}

uint32_t pqm4_fndsa_find_a(const fndsa_room *room, uint64_t least) {
    transform_basis(room, 2);
    return evaluate_a(room, least);
}

uint32_t pqm4_fndsa_find_a_and_b(const fndsa_room *room, uint64_t least) {
    const size_t n = fndsa_n(room->set);
    const int32_t *f = transform_basis(room, 4), *g = f + n, *large_f = g + n, *large_g = g + 2 * n;
    uint32_t wrong = 0;
    for (size_t i = 0; i < n; i++) {
        const int64_t excess = pqm4_multiply_signed(f[i], large_g[i]) +
                               pqm4_multiply_signed(-g[i], large_f[i]) - FNDSA_Q;
        wrong |= (uint32_t)fndsa_reduce(fndsa_reduce(excess));
    }
    correlate(fndsa_at(room, FNDSA_B), large_f, f, room->set->logn);
    return ~pqm4_nonzero_mask(wrong) & evaluate_a(room, least);
}

void pqm4_fndsa_find_ratio(uint64_t *ratio, const fndsa_room *room, unsigned bits) {
    const unsigned logn = room->set->logn;
    const uint64_t *a = fndsa_at(room, FNDSA_A);
    fft(ratio, fndsa_at(room, FNDSA_B), logn, bits);
    for (size_t k = 0; k < fndsa_n(room->set) / 2; k++) {
        /* As an integer, a value of a is at least 2^43. The inverse is 2^(95 + logn) over it. */
        const uint32_t shift = fixed_leading_zeros((uint32_t)(a[k] >> 31));
        const uint64_t inverse = fixed_right(
            fixed_divide((uint64_t)1 << 61, fixed_left(a[k], shift)), 29 - logn - shift);
        ratio[2 * k] = fixed_multiply_exactly(ratio[2 * k], inverse, 52);
        ratio[2 * k + 1] = fixed_multiply_exactly(ratio[2 * k + 1], inverse, 52);
        pqm4_progress();
    }
}

/* All ones if the norm is at most the bound. */
static uint32_t within(uint32_t norm, uint32_t bound) {
    return pqm4_opaque((bound - norm) >> 31) - 1;
}

int pqm4_fndsa_open_key(const fndsa_room *room, const uint8_t *secret_key) {
    const pqm4_fndsa_set *set = room->set;
    const unsigned logn = set->logn;
    const uint32_t most = (1u << (set->small_bits - 1)) - 1;
    uint32_t valid = ~pqm4_nonzero_mask(secret_key[0] ^ (FNDSA_SECRET_KEY_TAG + logn));
    valid &= pqm4_fndsa_find_h(room, secret_key);
    pqm4_fndsa_read_secret(fndsa_at(room, FNDSA_B), set, secret_key, FNDSA_LARGE_F);
    pqm4_fndsa_find_g(room);
    valid &= within(pqm4_fndsa_norm(fndsa_at(room, FNDSA_A), logn, most) +
                        pqm4_fndsa_norm(fndsa_at(room, FNDSA_A + 2), logn, most),
                    FNDSA_MOST_KEY_NORM);
    valid &= within(pqm4_fndsa_norm(fndsa_at(room, FNDSA_B), logn, 127) +
                        pqm4_fndsa_norm(fndsa_at(room, FNDSA_B + 2), logn, 127),
                    (1u << 30) - 1);
    return PQM4_DECLASSIFIED(valid, "whether a key is valid") &&
           PQM4_DECLASSIFIED(pqm4_fndsa_find_a_and_b(room, FNDSA_LEAST_LEAF),
                             "whether a key is valid");
}

void pqm4_fndsa_publish(uint8_t *public_key, uint8_t *tr, const fndsa_room *room) {
    const pqm4_fndsa_set *set = room->set;
    int16_t *h = fndsa_at(room, FNDSA_H);
    if (set->falcon) {
        h = memcpy(pqm4_retype(fndsa_at(room, FNDSA_SCRATCH)), h, sizeof *h << set->logn);
        fndsa_from_values(h, set->logn);
        pqm4_fndsa_scale(h, set->logn, fndsa_over_n(set->logn));
    }
    pqm4_fndsa_write_public(public_key, set, h);
    PQM4_DECLASSIFY(public_key, set->public_key_bytes, "the public key");
    if (!set->falcon) {
        pqm4_sponge_hash(tr, FNDSA_TR_BYTES, public_key, set->public_key_bytes, PQM4_SHAKE256_RATE,
                         PQM4_SHAKE_SUFFIX);
    }
}
