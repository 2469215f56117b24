#include "families/fndsa/modq.h"

/* Every value is kept centred. Twiddles are public, and come in the order of their exponents. */

static uint32_t power(uint32_t exponent) {
    uint32_t result = 1;
    for (uint32_t square = FNDSA_PSI; exponent; exponent /= 2, square = square * square % FNDSA_Q) {
        result = exponent % 2 ? result * square % FNDSA_Q : result;
    }
    return result;
}

/* Times -2^32, which a product takes out again. */
static uint32_t as_factor(uint32_t twiddle) {
    return twiddle * (FNDSA_Q - (0u - FNDSA_Q) % FNDSA_Q) % FNDSA_Q;
}

static size_t reversed(size_t turn, unsigned bits) {
    size_t block = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        block = 2 * block + (turn >> bit & 1);
    }
    return block;
}

static void layer(int16_t *p, unsigned logn, unsigned depth, int inverse) {
    pqm4_progress();
    const size_t half = (size_t)1 << (logn - 1 - depth);
    const uint32_t first = power(inverse ? 2048 - (512 >> depth) : 512 >> depth);
    const uint32_t step = first * first % FNDSA_Q;
    uint32_t twiddle = as_factor(first);
    for (size_t turn = 0; !(turn >> depth); turn++, twiddle = twiddle * step % FNDSA_Q) {
        for (int16_t *a = p + 2 * half * reversed(turn, depth), *end = a + half; a < end; a++) {
            const int32_t b = inverse ? a[half] : fndsa_times(a[half], (int32_t)twiddle);
            a[half] = (int16_t)(inverse ? fndsa_times(*a - b, (int32_t)twiddle)
                                        : fndsa_centred((int16_t)(*a - b)));
            *a = (int16_t)fndsa_centred((int16_t)(*a + b));
        }
    }
}

void pqm4_fndsa_ntt(int16_t *p, unsigned logn) {
    for (unsigned depth = 0; depth < logn - 1; depth++) {
        layer(p, logn, depth, 0);
    }
}

void pqm4_fndsa_inverse_ntt(int16_t *p, unsigned logn) {
    for (unsigned depth = logn - 1; depth-- > 0;) {
        layer(p, logn, depth, 1);
    }
}

void pqm4_fndsa_last_layer(int16_t *p, unsigned logn) {
    layer(p, logn, logn - 1, 0);
}

void pqm4_fndsa_undo_last_layer(int16_t *p, unsigned logn) {
    layer(p, logn, logn - 1, 1);
}

void pqm4_fndsa_multiply(int16_t *a, const void *b, unsigned logn) {
    for (size_t i = 0; !(i >> logn); i++) {
        int16_t factor;
        memcpy(&factor, (const uint8_t *)b + sizeof factor * i, sizeof factor);
        a[i] = (int16_t)fndsa_times(a[i], factor);
    }
}

void pqm4_fndsa_multiply_mixed(int16_t *a, const void *b, unsigned logn) {
    pqm4_fndsa_last_layer(a, logn);
    pqm4_fndsa_multiply(a, b, logn);
    pqm4_fndsa_undo_last_layer(a, logn);
}

void pqm4_fndsa_multiply_pairs(int16_t *a, const void *b, unsigned logn) {
    const uint32_t first = power(2048 >> logn), step = first * first % FNDSA_Q;
    uint32_t square = as_factor(first); /* of x, in this pair */
    for (size_t turn = 0; !(turn >> (logn - 1)); turn++, square = square * step % FNDSA_Q) {
        const size_t i = 2 * reversed(turn, logn - 1);
        int16_t y[2];
        memcpy(y, (const uint8_t *)b + sizeof *y * i, sizeof y);
        const int32_t constant = a[i] * y[0] + a[i + 1] * fndsa_times(y[1], (int32_t)square);
        a[i + 1] =
            (int16_t)fndsa_residue((uint32_t)(a[i] * y[1] + a[i + 1] * y[0]) * FNDSA_Q_INVERSE);
        a[i] = (int16_t)fndsa_residue((uint32_t)constant * FNDSA_Q_INVERSE);
    }
}

void pqm4_fndsa_scale(int16_t *p, unsigned logn, uint32_t ratio) {
    for (size_t i = 0; !(i >> logn); i++) {
        p[i] = (int16_t)fndsa_residue((uint32_t)p[i] * ratio);
    }
}
