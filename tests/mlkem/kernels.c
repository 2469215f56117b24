/*
 * Holds each kernel to the definitions of FIPS 203, in plain arithmetic, at the ends of its range.
 * The test that comes from the contracts checks the ranges of outputs, and compares the twins.
 */
#include "families/mlkem/kernels.h"

#include "common/symmetric/keccak/keccak.h"
#include "harness/guard.h"
#include "harness/print.h"
#include "harness/random.h"
#include "tests/field.h"

#include <string.h>

enum { N = MLKEM_N, Q = MLKEM_Q, PATTERNS = 16 };

static mlkem_poly p, v, sum;
static int32_t expected[N], gammas[N / 2], factor_f;
static int mismatches;
GUARDED(bytes, 4 * MLKEM_POLY_BYTES);

static int32_t mod(int32_t x) {
    return (x % Q + Q) % Q;
}

static int32_t power(int32_t base, unsigned exponent) {
    int32_t result = 1;
    for (base = mod(base); exponent > 0; exponent /= 2, base = base * base % Q) {
        result = exponent % 2 ? result * base % Q : result;
    }
    return result;
}

static uint32_t draw(void) {
    uint8_t word[2];
    randombytes(word, sizeof word);
    return word[0] | (uint32_t)word[1] << 8;
}

static void same(int32_t actual, int32_t wanted) {
    mismatches += actual != wanted;
}

static void report(const char *kernel) {
    check(mismatches == 0, kernel);
    mismatches = 0;
}

/* Both constants, square waves that add up in each layer, and then random choices. */
static void fill(mlkem_poly *out, unsigned pattern, int32_t low, int32_t high) {
    for (unsigned i = 0; i < N; i++) {
        unsigned up = pattern < 2 ? pattern : pattern < 10 ? i >> (pattern - 2) & 1 : draw() & 1;
        int32_t between = low + (int32_t)(draw() % (uint32_t)(high - low + 1));
        out->c[i] = (int16_t)(pattern >= PATTERNS - 2 ? between : up ? high : low);
    }
}

static void set_field(uint8_t *out, unsigned index, unsigned bits, uint32_t value) {
    for (unsigned i = 0, at = index * bits; i < bits; i++, at++) {
        out[at / 8] = (uint8_t)((out[at / 8] & ~(1u << at % 8)) | (value >> i & 1) << at % 8);
    }
}

static int32_t residue_of(int16_t fraction) {
    return (uint16_t)(fraction + MLKEM_FRACTION_BIAS) * Q / 65536;
}

static int32_t compressed(int32_t x, unsigned bits) {
    return ((mod(x) << (bits + 1)) + Q) / (2 * Q) % (1 << bits);
}

/* expected = scale * NTT(in - offset): each pair is the remainder modulo X^2 - gamma. */
static void define_ntt(const mlkem_poly *in, int32_t offset, int32_t scale) {
    for (unsigned i = 0; i < N; i++) {
        int32_t value = 0;
        for (unsigned j = N / 2; j-- > 0;) {
            value = (value * gammas[i / 2] + in->c[2 * j + i % 2] - offset) % Q;
        }
        expected[i] = mod(value * scale);
    }
}

static void expect_poly(const mlkem_poly *actual) {
    for (unsigned i = 0; i < N; i++) {
        same(mod(actual->c[i]), expected[i]);
    }
}

static void transforms(void) {
    static const int scales[] = {MLKEM_OVER_F, MLKEM_OVER_128_F};
    for (unsigned pattern = 0; pattern < 4 * PATTERNS; pattern++) {
        int eta = 2 + (int)(pattern / PATTERNS % 2), scale = scales[pattern / PATTERNS / 2];
        fill(&p, pattern % PATTERNS, 0, 2 * eta);
        define_ntt(&p, eta, scale);
        pqm4_mlkem_ntt_noise(&p, eta, scale);
        expect_poly(&p);
    }
    report("ntt_noise");
    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&p, pattern, -MLKEM_NTT_IN, MLKEM_NTT_IN);
        define_ntt(&p, 0, 1);
        pqm4_mlkem_ntt(&p);
        expect_poly(&p);
    }
    report("ntt");
    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        fill(&v, pattern, INT16_MIN, INT16_MAX);
        p = v;
        pqm4_mlkem_inverse_ntt(&p);
        define_ntt(&p, 0, 1);
        for (unsigned i = 0; i < N; i++) {
            same(expected[i], 128 * residue_of(v.c[i]) % Q);
        }
    }
    report("inverse_ntt");
}

static void add_product(const mlkem_poly *a, const mlkem_poly *b) {
    for (unsigned i = 0; i < N; i += 2) {
        expected[i] += (a->c[i] * b->c[i] + a->c[i + 1] * b->c[i + 1] % Q * gammas[i / 2]) % Q;
        expected[i + 1] += (a->c[i] * b->c[i + 1] + a->c[i + 1] * b->c[i]) % Q;
    }
}

static void expect_fractions(void) {
    for (unsigned i = 0; i < N; i++) {
        same(residue_of(sum.c[i]), mod(expected[i] * factor_f));
    }
}

/* The longest sum that there is: a polynomial or nothing, and four products, in uneven parts. */
static void products(void) {
    for (unsigned pattern = 0; pattern < 4 * PATTERNS; pattern++) {
        unsigned fresh = pattern / PATTERNS % 2, cut = MLKEM_STEP * (1 + pattern % 31);
        fill(&sum, pattern % PATTERNS, INT16_MIN, INT16_MAX);
        for (unsigned i = 0; i < N; i++) {
            expected[i] = fresh ? 0 : sum.c[i];
        }
        pqm4_mlkem_to_fractions(&sum);
        for (unsigned term = 0; term < 4; term++) {
            fill(&p, pattern < 2 * PATTERNS ? 12 : pattern % PATTERNS, 4000, 4095);
            fill(&v, pattern % PATTERNS, INT16_MIN, INT16_MAX);
            add_product(&p, &v);
            void (*multiply)(mlkem_poly *, const int16_t *, const mlkem_poly *, size_t, size_t) =
                fresh && term == 0 ? pqm4_mlkem_multiply : pqm4_mlkem_multiply_add;
            multiply(&sum, p.c + cut, &v, cut, N);
            multiply(&sum, p.c, &v, 0, cut);
        }
        expect_fractions();
    }
    report("multiply");
}

/* Each rank, with the encoded vector at each alignment. */
static void sums_of_products(void) {
    static mlkem_poly a[4], b[4];
    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        const unsigned rank = 4 - pattern / 2 % 3, cut = MLKEM_STEP * (1 + pattern);
        guard_place(&bytes, rank * MLKEM_POLY_BYTES, pattern);
        memset(expected, 0, sizeof expected);
        for (unsigned term = 0; term < rank; term++) {
            fill(&a[term], pattern < 8 ? 1 : pattern, 0, 4095);
            fill(&b[term], pattern, INT16_MIN, INT16_MAX);
            for (unsigned i = 0; i < N; i++) {
                set_field(bytes.data, term * N + i, 12, (uint32_t)a[term].c[i]);
            }
            add_product(&a[term], &b[term]);
            if (term == 1) {
                sum = a[0];
                pqm4_mlkem_multiply_two(&sum, a[1].c + cut, b, cut, N);
                pqm4_mlkem_multiply_two(&sum, a[1].c, b, 0, cut);
                expect_fractions();
            }
        }
        pqm4_mlkem_dot(&sum, bytes.data, b, rank);
        expect_fractions();
        fill(&sum, pattern, INT16_MIN, INT16_MAX);
        for (unsigned i = 0; i < N; i++) {
            expected[i] += sum.c[i];
        }
        pqm4_mlkem_add_dot(&sum, (const int16_t *)a, b, rank);
        expect_fractions();
    }
    report("sums of products");
}

/* Every 16-bit input, at each alignment of the output in turn. */
static void encodings(void) {
    static const unsigned widths[] = {4, 5, 10, 11};
    const int32_t over_128_f = power(128 * factor_f, Q - 2);
    for (unsigned round = 0; round < 256; round++) {
        for (unsigned i = 0; i < N; i++) {
            p.c[i] = (int16_t)(i * 256 + round);
            v.c[i] = (int16_t)draw();
        }
        guard_place(&bytes, MLKEM_POLY_BYTES, round);
        pqm4_mlkem_encode_fractions(bytes.data, &p);
        for (unsigned i = 0; i < N; i++) {
            same(field(bytes.data, i, 12), residue_of(p.c[i]));
        }
        pqm4_mlkem_encode_scaled(bytes.data, &p);
        for (unsigned i = 0; i < N; i++) {
            same(field(bytes.data, i, 12), mod(p.c[i] * factor_f));
        }
        for (const unsigned *bits = widths; bits < widths + 4; bits++) {
            guard_place(&bytes, 32 * *bits, round);
            pqm4_mlkem_compress(bytes.data, &p, *bits);
            pqm4_mlkem_decompress(&sum, bytes.data, *bits);
            for (unsigned i = 0; i < N; i++) {
                int32_t y = field(bytes.data, i, *bits);
                same(y, compressed(p.c[i], *bits));
                same(sum.c[i], (2 * y * Q + (1 << *bits)) >> (*bits + 1));
            }
        }
        guard_place(&bytes, MLKEM_MESSAGE_BYTES, round);
        pqm4_mlkem_to_message(bytes.data, &v, &p);
        sum = p;
        pqm4_mlkem_to_message(sum.bytes, &sum, &v);
        for (unsigned i = 0; i < N; i++) {
            same(field(bytes.data, i, 1), compressed(v.c[i] - p.c[i] * over_128_f, 1));
            same(field(sum.bytes, i, 1), compressed(p.c[i] - v.c[i] * over_128_f, 1));
        }
    }
    report("encodings");
}

static void decodings(void) {
    for (unsigned pattern = 0; pattern < PATTERNS; pattern++) {
        guard_place(&bytes, MLKEM_POLY_BYTES, pattern);
        fill(&v, pattern, 0, 4095);
        for (unsigned i = 0; i < N; i++) {
            set_field(bytes.data, i, 12, (uint32_t)v.c[i]);
        }
        pqm4_mlkem_decode(p.c, bytes.data, N);
        same(memcmp(&p, &v, sizeof p), 0);
        fill(&v, pattern, -MLKEM_MESSAGE_IN, MLKEM_MESSAGE_IN);
        p = v;
        pqm4_mlkem_add_message(&p, bytes.data);
        for (unsigned i = 0; i < N; i++) {
            same(p.c[i], v.c[i] + field(bytes.data, i, 1) * 1665);
        }
    }
    report("decodings");
    for (unsigned pattern = 0; pattern < 2; pattern++) {
        const uint32_t others = pattern ? Q - 1 : 0;
        guard_place(&bytes, 2 * MLKEM_POLY_BYTES, 1 + pattern);
        for (unsigned i = 0; i < 2 * N; i++) {
            set_field(bytes.data, i, 12, others);
        }
        same(pqm4_mlkem_is_reduced(bytes.data, 2), 1);
        for (unsigned i = 0; i < 2 * N; i++) {
            set_field(bytes.data, i, 12, pattern ? Q : 4095);
            same(pqm4_mlkem_is_reduced(bytes.data, 2), 0);
            same(pqm4_mlkem_is_reduced(bytes.data, 1), i >= N);
            set_field(bytes.data, i, 12, others);
        }
    }
    report("is_reduced");
}

static int32_t binomial(const uint8_t *in, unsigned index, unsigned eta) {
    int32_t value = 0;
    for (unsigned i = 0; i < eta; i++) {
        value += field(in, 2 * eta * index + i, 1) - field(in, 2 * eta * index + eta + i, 1);
    }
    return value;
}

static void sampling(void) {
    /* Streams of one 12-bit field: none or all accepted, and the largest noise of each sign. */
    static const uint32_t constants[] = {0, 4095, Q - 1, Q, 0x333, 0xCCC, 0x1C7, 0xE38};
    uint8_t stream[8 * MLKEM_NOISE3_LANES] = {0};
    uint64_t lanes[MLKEM_NOISE3_LANES];
    for (unsigned pattern = 0; pattern < 4 * PATTERNS; pattern++) {
        for (unsigned i = 0; i < sizeof stream * 8 / 12; i++) {
            uint32_t near_q = Q - draw() % 2;
            set_field(stream, i, 12, pattern < 8 ? constants[pattern] : i % 5 ? draw() : near_q);
        }
        pqm4_keccak_set_lanes(lanes, stream, MLKEM_NOISE3_LANES);

        size_t wanted = pattern < 8 ? N : 2 * pattern - 15, accepted = 0;
        memset(&p, 0xFF, sizeof p);
        size_t count = pqm4_mlkem_uniform(p.c, lanes, wanted);
        for (size_t i = wanted + MLKEM_GROUP_CANDIDATES - 1; i < N; i++) {
            same(p.c[i], -1);
        }
        for (unsigned i = 0; i < MLKEM_BLOCK_CANDIDATES; i++) {
            if (field(stream, i, 12) < Q && accepted++ < count) {
                same(p.c[accepted - 1], field(stream, i, 12));
            }
        }
        same(count == accepted || (count >= wanted && count < accepted), 1);

        fill(&v, pattern % PATTERNS, -MLKEM_NOISE_IN, MLKEM_NOISE_IN);
        sum = v;
        pqm4_mlkem_add_noise2(&sum, lanes);
        pqm4_mlkem_noise2(&p, lanes);
        for (unsigned i = 0; i < N; i++) {
            same(p.c[i], binomial(stream, i, 2) + 2);
            same(sum.c[i], v.c[i] + binomial(stream, i, 2));
        }
        memcpy(p.lanes + N / 4 - MLKEM_NOISE3_LANES, lanes, sizeof lanes);
        pqm4_mlkem_noise3(&p);
        for (unsigned i = 0; i < N; i++) {
            same(p.c[i], binomial(stream, i, 3) + 3);
        }
    }
    report("sampling");
}

int main(void) {
    harness_begin(BOARD_CLOCK_FAST);
    random_from_seed(203);
    factor_f = mod(-power(power(2, 32), Q - 2));
    for (unsigned i = 0; i < N / 2; i++) {
        unsigned reversed = 0;
        for (unsigned bit = 0; bit < 7; bit++) {
            reversed |= (i >> bit & 1) << (6 - bit);
        }
        gammas[i] = power(17, 2 * reversed + 1);
    }
    check(mod(MLKEM_OVER_F * factor_f) == 1 && mod(MLKEM_OVER_128_F * factor_f * 128) == 1 &&
              (uint32_t)MLKEM_Q_INVERSE * Q == 1,
          "constants");
    transforms();
    products();
    sums_of_products();
    encodings();
    decodings();
    sampling();
    harness_end();
}
