/* Products in the transformed domain, and the narrow form that their sums are kept in. */
#include "families/mldsa/field.h"

static int32_t element(const void *array, size_t i) {
    int32_t x;
    memcpy(&x, (const uint8_t *)array + sizeof x * i, sizeof x);
    return x;
}

static void set_element(void *array, size_t i, int32_t x) {
    memcpy((uint8_t *)array + sizeof x * i, &x, sizeof x);
}

void pqm4_mldsa_multiply(void *out, const void *a, const int32_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        set_element(out, i, mldsa_reduce(pqm4_multiply_signed(element(a, i), b[i])));
    }
}

void pqm4_mldsa_accumulate(void *sum, const void *a, const int32_t *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        set_element(sum, i,
                    element(sum, i) + mldsa_reduce(pqm4_multiply_signed(element(a, i), b[i])));
    }
}

void pqm4_mldsa_dot(int32_t out[MLDSA_N], const void *row, const int32_t *vector, size_t terms) {
    for (size_t i = 0; i < MLDSA_N; i++) {
        int64_t sum = 0;
        for (size_t at = i; at < terms * MLDSA_N; at += MLDSA_N) {
            sum += pqm4_multiply_signed(element(row, at), vector[at]);
        }
        out[i] = mldsa_reduce(sum);
    }
}

static void narrow_four(uint8_t out[12], const int32_t in[4]) {
    uint32_t c = (uint32_t)in[2], d = (uint32_t)in[3];
    pqm4_store32(out, (uint32_t)in[0] << 8 | (c & 0xFF));
    pqm4_store32(out + 4, (uint32_t)in[1] << 8 | (d & 0xFF));
    pqm4_store32(out + 8, d >> 8 << 16 | (c >> 8 & 0xFFFF));
}

static void widen_four(int32_t out[4], const uint8_t in[12]) {
    uint32_t first = pqm4_load32(in), second = pqm4_load32(in + 4), third = pqm4_load32(in + 8);
    out[0] = (int32_t)first >> 8;
    out[1] = (int32_t)second >> 8;
    out[2] = (int32_t)(third << 16 | (first & 0xFF) << 8) >> 8;
    out[3] = (int32_t)(third >> 16 << 16 | (second & 0xFF) << 8) >> 8;
}

void pqm4_mldsa_narrow(uint8_t *out, const int32_t *in, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        narrow_four(out + 3 * i, in + i);
    }
}

void pqm4_mldsa_reduce_narrow(uint8_t *out, const int32_t *in, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        int32_t four[4];
        for (size_t j = 0; j < 4; j++) {
            four[j] = in[i + j] - ((in[i + j] + ((int32_t)1 << 22)) >> 23) * MLDSA_Q;
        }
        narrow_four(out + 3 * i, four);
    }
}

void pqm4_mldsa_widen(int32_t *out, const uint8_t *in, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        widen_four(out + i, in + 3 * i);
    }
}

void pqm4_mldsa_accumulate_narrow(uint8_t *sum, const int32_t *a, const int32_t *b, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        int32_t four[4];
        widen_four(four, sum + 3 * i);
        for (size_t j = 0; j < 4; j++) {
            four[j] = mldsa_reduce(pqm4_multiply_signed(four[j], MLDSA_ONE) +
                                   pqm4_multiply_signed(a[i + j], b[i + j]));
        }
        narrow_four(sum + 3 * i, four);
    }
}

void pqm4_mldsa_accumulate_mixed(uint8_t *sum, const int32_t *a, const uint8_t *b, size_t count) {
    for (size_t i = 0; i < count; i += 4) {
        int32_t four[4];
        widen_four(four, b + 3 * i);
        pqm4_mldsa_accumulate_narrow(sum + 3 * i, a + i, four, 4);
    }
}
