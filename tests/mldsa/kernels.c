/* Each kernel against its definition in FIPS 204, on random inputs and the ends of its ranges. */
#include "families/mldsa/field.h"
#include "families/mldsa/sample.h"
#include "harness/guard.h"
#include "harness/print.h"
#include "harness/random.h"
#include "tests/field.h"

#define Q MLDSA_Q
enum { N = MLDSA_N, REDUCED = MLDSA_REDUCED, ROUNDS = 24 };

static int32_t a[7 * N], b[7 * N], out[N], before[N];
static uint8_t bytes[4 * 7 * N + 4];

static int32_t mod(int64_t x) {
    return (int32_t)((x % Q + Q) % Q);
}

static uint32_t draw(void) {
    uint8_t word[4];
    randombytes(word, sizeof word);
    return pqm4_load32(word);
}

/* All at one end; signs that follow one bit of the index; random ends; or anywhere. */
static void fill(int32_t *values, size_t count, int32_t most, unsigned round) {
    for (size_t i = 0; i < count; i++) {
        uint32_t negative = round < 2 ? round : round < 10 ? i >> (round - 2) & 1 : draw() & 1;
        values[i] = round < 16 ? most : (int32_t)(draw() % ((uint32_t)most + 1));
        values[i] = negative ? -values[i] : values[i];
    }
}

/* Whether x is congruent to `wanted` and at most this size. */
static int is(int32_t x, int64_t wanted, int32_t most) {
    return mod(x) == mod(wanted) && x >= -most && x <= most;
}

static int32_t power(int32_t base, uint32_t exponent) {
    int32_t result = 1;
    for (; exponent; exponent /= 2, base = mod((int64_t)base * base)) {
        result = exponent & 1 ? mod((int64_t)result * base) : result;
    }
    return result;
}

static int64_t over_r(int64_t x) {
    static int32_t inverse;
    inverse = inverse ? inverse : power(MLDSA_ONE, Q - 2);
    return (int64_t)mod(x) * inverse;
}

static int32_t evaluate(const int32_t *poly, unsigned index) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < 8; bit++) {
        reversed |= (index >> bit & 1) << (7 - bit);
    }
    int32_t point = power(1753, 2 * reversed + 1), value = 0;
    for (size_t i = N; i-- > 0;) {
        value = mod((int64_t)value * point + poly[i]);
    }
    return value;
}

/* Evaluation is slow, so each round takes other points, and all rounds together take all. */
static int forward(unsigned round) {
    int ok = 1;
    fill(before, N, Q, round);
    memcpy(out, before, sizeof out);
    pqm4_mldsa_ntt(out);
    for (unsigned i = 0; i < N; i++) {
        ok &= is(out[i], i % 8 == round % 8 ? evaluate(before, i) : out[i], MLDSA_TRANSFORMED);
    }
    return ok;
}

static int inverse(unsigned round) {
    int ok = 1;
    fill(before, N, MLDSA_SUM, round);
    memcpy(out, before, sizeof out);
    pqm4_mldsa_inverse_ntt(out);
    for (size_t i = 0; i < N; i++) {
        ok &= is(out[i], out[i], REDUCED);
    }
    pqm4_mldsa_ntt(out);
    for (size_t i = 0; i < N; i++) {
        ok &= is(out[i], (int64_t)before[i] * MLDSA_ONE, MLDSA_TRANSFORMED);
    }
    return ok;
}

static int pointwise(unsigned round) {
    const size_t count = N - 8 * round;
    int ok = 1;
    fill(a, N, MLDSA_TRANSFORMED, round);
    fill(b, N, MLDSA_TRANSFORMED, round / 2);
    fill(before, N, MLDSA_SUM - REDUCED, round);
    memcpy(bytes + round % 4, a, sizeof out);
    memcpy(out, before, sizeof out);
    pqm4_mldsa_accumulate(out, bytes + round % 4, b, count);
    for (size_t i = 0; i < N; i++) {
        ok &= is(out[i] - before[i], i < count ? over_r((int64_t)a[i] * b[i]) : 0, REDUCED);
    }
    pqm4_mldsa_multiply(bytes + round % 4, bytes + round % 4, b, count);
    memcpy(out, bytes + round % 4, sizeof out);
    for (size_t i = 0; i < N; i++) {
        ok &= i < count ? is(out[i], over_r((int64_t)a[i] * b[i]), REDUCED) : out[i] == a[i];
    }
    return ok;
}

static int dot(unsigned round) {
    int ok = 1;
    for (size_t terms = 4; terms <= 7; terms += terms - 3) {
        fill(a, terms * N, Q - 1, round);
        fill(b, terms * N, MLDSA_TRANSFORMED, round);
        memcpy(before, b, sizeof before);
        memcpy(bytes + round % 4, a, sizeof a);
        pqm4_mldsa_dot(b, bytes + round % 4, b, terms);
        for (size_t i = 0; i < N; i++) {
            int64_t total = (int64_t)a[i] * before[i];
            for (size_t at = i + N; at < terms * N; at += N) {
                total += (int64_t)a[at] * b[at];
            }
            ok &= is(b[i], over_r(total), REDUCED);
        }
    }
    return ok;
}

static int narrow(unsigned round) {
    const size_t count = N - 4 * round;
    uint8_t *packed = bytes + round % 4;
    fill(before, N, (1 << 23) - 1, round);
    fill(a, N, MLDSA_TRANSFORMED, round);
    fill(b, N, MLDSA_TRANSFORMED, round / 2);
    pqm4_mldsa_narrow(packed, before, N);
    pqm4_mldsa_accumulate_narrow(packed, a, b, count);
    pqm4_mldsa_widen(out, packed, N);
    int ok = 1;
    for (size_t i = 0; i < N; i++) {
        ok &= i < count ? is(out[i], before[i] + over_r((int64_t)a[i] * b[i]), REDUCED)
                        : out[i] == before[i];
        ok &= out[i] == mldsa_narrow_value(packed, i);
    }
    return ok;
}

static int narrow_factor(unsigned round) {
    const size_t count = N - 4 * round;
    uint8_t *sum = bytes + round % 4, *factor = sum + MLDSA_NARROW_BYTES + round / 4;
    fill(before, N, (1 << 23) - 1, round);
    fill(a, N, MLDSA_TRANSFORMED, round);
    fill(b, N, MLDSA_TRANSFORMED, round / 2);
    pqm4_mldsa_narrow(sum, before, N);
    pqm4_mldsa_reduce_narrow(factor, b, N);
    pqm4_mldsa_accumulate_mixed(sum, a, factor, count);
    int ok = 1;
    for (size_t i = 0; i < N; i++) {
        const int32_t value = mldsa_narrow_value(sum, i);
        ok &= is(mldsa_narrow_value(factor, i), b[i], REDUCED);
        ok &= i < count ? is(value, before[i] + over_r((int64_t)a[i] * b[i]), REDUCED)
                        : value == before[i];
    }
    return ok;
}

static int packing(unsigned round) {
    static const int32_t formats[][2] = {{3, 2},     {4, 4},        {10, 0},
                                         {13, 4096}, {18, 1 << 17}, {20, 1 << 19}};
    const unsigned bits = (unsigned)formats[round % 6][0];
    const int32_t top = formats[round % 6][1];
    uint8_t *packed = bytes + round / 6;
    int ok = 1;
    memset(packed, round < 6 ? 0 : 0xFF, 32 * bits);
    randombytes(packed, round < 12 ? 0 : 32 * bits);
    if (bits >= 4) {
        pqm4_mldsa_unpack(out, packed, bits, N);
        for (size_t i = 0; i < N; i++) {
            ok &= is(out[i], top - field(packed, i, bits), 1 << 20);
        }
    }
    fill(a, N, Q, round);
    const size_t count = round < 12 ? N : 32 * (round % 7 + 1);
    pqm4_mldsa_pack(packed, a, bits, count);
    for (size_t i = 0; i < count; i++) {
        ok &= (uint32_t)field(packed, i, bits) == (uint32_t)(top - a[i]) % (1u << bits);
    }
    return ok;
}

static int uniform(unsigned round) {
    static const uint32_t edges[] = {0, Q - 1, Q, 0x7FFFFF, 0x800000 + Q - 1, 0x800000 + Q};
    const size_t groups = 1 + round % 7;
    uint64_t lanes[21];
    size_t count = 0;
    for (size_t i = 0; i < 56; i++) {
        pqm4_store32(bytes + 3 * i, round == 0 ? Q : draw() % 2 ? draw() : edges[draw() % 6]);
    }
    pqm4_keccak_set_lanes(lanes, bytes, 21);
    size_t found = pqm4_mldsa_uniform(out, lanes, groups);
    int ok = 1;
    for (size_t i = 0; i < 8 * groups; i++) {
        int32_t candidate = field(bytes, i, 24) & 0x7FFFFF;
        ok &= candidate >= Q || out[count++] == candidate;
    }
    return ok && found == count;
}

/* In the first 16 rounds, every other nibble is the round's number. */
static int bounded(unsigned round) {
    const size_t wanted = round % 2 ? N : 1 + 10 * round;
    uint64_t lanes[17];
    int ok = 1;
    randombytes(bytes, sizeof lanes);
    for (size_t i = 0; round < 16 && i < sizeof lanes; i++) {
        bytes[i] = (uint8_t)(i / 8 % 2 ? (bytes[i] & 15) | round << 4 : (bytes[i] & 240) | round);
    }
    pqm4_keccak_set_lanes(lanes, bytes, 17);
    for (unsigned bits = 3; bits <= 4; bits++) {
        size_t count = 0, found = pqm4_mldsa_bounded(a, lanes, wanted, bits);
        for (size_t i = 0; i < 2 * sizeof lanes && (i % 16 != 0 || count < wanted); i++) {
            const int32_t x = field(bytes, i, 4);
            ok &= x >= (bits == 3 ? 15 : 9) || a[count++] == (bits == 3 ? 2 - x % 5 : 4 - x);
        }
        ok &= found == count;
    }
    return ok;
}

static int round_key(unsigned round) {
    int ok = 1;
    fill(before, N, REDUCED, round);
    for (int32_t i = 0; round >= 20 && i < N; i++) {
        before[i] = (i / 16 - 8) * 4096 + i % 16 - 8;
    }
    fill(b, N, 4, round);
    memcpy(a, before, sizeof before);
    memcpy(out, b, sizeof out);
    pqm4_mldsa_round_key(a, out);
    for (size_t i = 0; i < N; i++) {
        int32_t t = mod(before[i] + b[i]), t0 = t % 8192 > 4096 ? t % 8192 - 8192 : t % 8192;
        ok &= a[i] == t && is(out[i], -(t - t0) / 8192, 1023);
    }
    return ok;
}

/* Algorithm 36. Returns r1. */
static int32_t decompose(int32_t *r0, int32_t x, const pqm4_mldsa_set *set) {
    const int32_t r = mod(x), span = 2 * set->gamma2;
    *r0 = r % span > set->gamma2 ? r % span - span : r % span;
    if (r - *r0 == Q - 1) {
        *r0 -= 1;
        return 0;
    }
    return (r - *r0) / span;
}

/*
 * Rounding is monotonic, so it can go wrong only at an edge. Calls `holds` on both sides of each
 * multiple of gamma2 plus or minus `offset`, in every representative of size below `most`.
 */
static int at_every_edge(int (*holds)(int32_t, const pqm4_mldsa_set *), const pqm4_mldsa_set *set,
                         int32_t offset, int32_t most) {
    int ok = 1;
    for (int32_t base = -2 * Q; base < 2 * Q; base += Q) {
        for (int32_t edge = base; edge < base + Q; edge += set->gamma2) {
            for (int32_t i = 0; i < (offset ? 10 : 5); i++) {
                int32_t x = edge + (i < 5 ? offset : -offset) + i % 5 - 2;
                ok &= x <= -most || x >= most || holds(x, set);
            }
        }
    }
    return ok;
}

static int rounds_rightly(int32_t x, const pqm4_mldsa_set *set) {
    const size_t at = draw() % N;
    const unsigned bits = set->w1_bytes / 32;
    int32_t r0, r1 = decompose(&r0, x, set);
    memset(out, 0, sizeof out);
    out[at] = x;
    pqm4_mldsa_high_bits((uint8_t *)out, out, set->buckets);
    return is(field((uint8_t *)out, at, bits), r1, 43) &&
           field((uint8_t *)out, (at + 1) % N, bits) == 0 &&
           mldsa_low_is_positive(x, set->buckets) == (r0 > 0);
}

/* Subtracts an extreme digit so that x results. Returns 1 if x passes, 0 if not, -1 if wrong. */
static int passes(int32_t x, const pqm4_mldsa_set *set, const mldsa_window *window) {
    const int32_t beta = window->base / 2, digit = draw() % 2 ? beta : -beta;
    const int32_t rest =
        (draw() % 2 ? 1 : -1) * (set->digits == 3 ? beta * (window->base + 1) : beta);
    const size_t at = draw() % 32;
    memset(a, 0, 32 * sizeof *a);
    memset(b, 0, 32 * sizeof *b);
    a[at] = x + digit;
    b[at] = rest * window->base + digit;
    int passed = pqm4_mldsa_subtract_digit(a, b, window, 32) == 0;
    return a[at] == x && b[at] == rest ? passed : -1;
}

static int tests_low_bits(int32_t x, const pqm4_mldsa_set *set) {
    int32_t r0, bound = set->gamma2 - set->low_window.base / 2;
    decompose(&r0, x, set);
    return passes(x, set, &set->low_window) == (r0 > -bound && r0 < bound);
}

static int makes_hint(int32_t x, const pqm4_mldsa_set *set) {
    const size_t at = draw() % 32;
    int32_t r0;
    memset(a, 0, 32 * sizeof *a);
    memset(b, 0, 32 * sizeof *b);
    b[at] = (int32_t)(draw() % (2u * (uint32_t)set->gamma2)) - set->gamma2;
    a[at] = x - (draw() % 2 ? 0 : b[at]);
    uint32_t hint = decompose(&r0, a[at], set) != decompose(&r0, a[at] + b[at], set);
    return pqm4_mldsa_hints(a, b, set->buckets) == hint << at;
}

static int rounding(const pqm4_mldsa_set *set, int32_t beta) {
    const int32_t bound = (1 << (set->mask_bits - 1)) - beta;
    int ok = 1;
    for (int32_t x = bound - 2; x < bound + 2; x++) {
        ok &= passes(x, set, &set->z_window) == (x < bound);
        ok &= passes(-x, set, &set->z_window) == (x < bound);
    }
    return ok && at_every_edge(rounds_rightly, set, 0, MLDSA_ROUNDED + 1) &&
           at_every_edge(tests_low_bits, set, beta, Q - beta) &&
           at_every_edge(makes_hint, set, 0, Q - set->gamma2);
}

int main(void) {
    static const struct {
        const char *name;
        int (*holds)(unsigned round);
    } kernels[] = {{"ntt", forward},
                   {"inverse_ntt", inverse},
                   {"multiply, accumulate", pointwise},
                   {"dot", dot},
                   {"narrow form", narrow},
                   {"pack, unpack", packing},
                   {"uniform", uniform},
                   {"bounded", bounded},
                   {"round_key", round_key},
                   {"narrow factor", narrow_factor}};
    harness_begin(BOARD_CLOCK_FAST);
    random_from_seed(1);
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        int ok = 1;
        for (unsigned round = 0; round < ROUNDS; round++) {
            ok &= kernels[i].holds(round);
        }
        check(ok, kernels[i].name);
    }
    check(rounding(PQM4_MLDSA44, 78), "rounding of ML-DSA-44");
    check(rounding(PQM4_MLDSA65, 196), "rounding of ML-DSA-65");
    check(rounding(PQM4_MLDSA87, 120), "rounding of ML-DSA-87");

    pqm4_mldsa_set planted = pqm4_mldsa65;
    planted.low_window.limit += 16 * 513;
    check(!rounding(&planted, 196), "a window that is one too wide is caught");
    harness_end();
}
