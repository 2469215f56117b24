/* Sums of products, a product at a time. */
#include "common/base/base.h"
#include "families/mlkem/kernels.h"

void pqm4_mlkem_multiply_two(mlkem_poly *sum, const int16_t *a, const mlkem_poly b[2], size_t from,
                             size_t to) {
    union {
        int16_t c[MLKEM_STEP];
        uint32_t align;
    } held;
    for (size_t i = from; i < to; i += MLKEM_STEP) {
        memcpy(held.c, sum->c + i, sizeof held.c);
        pqm4_mlkem_multiply(sum, held.c, &b[0], i, i + MLKEM_STEP);
    }
    pqm4_mlkem_multiply_add(sum, a, &b[1], from, to);
}

void pqm4_mlkem_dot(mlkem_poly *sum, const uint8_t *a, const mlkem_poly *b, unsigned rank) {
    enum { PART = MLKEM_N / 4 };
    union {
        int16_t c[PART];
        uint32_t align;
    } decoded;
    pqm4_zero(sum, sizeof *sum);
    for (size_t i = 0; i < rank * MLKEM_N; i += PART, a += PART / 2 * 3) {
        pqm4_mlkem_decode(decoded.c, a, PART);
        pqm4_mlkem_multiply_add(sum, decoded.c, b + i / MLKEM_N, i % MLKEM_N, i % MLKEM_N + PART);
    }
}

void pqm4_mlkem_add_dot(mlkem_poly *sum, const int16_t *a, const mlkem_poly *b, unsigned rank) {
    pqm4_mlkem_to_fractions(sum);
    for (; rank > 0; rank--, a += MLKEM_N, b++) {
        pqm4_mlkem_multiply_add(sum, a, b, 0, MLKEM_N);
    }
}
