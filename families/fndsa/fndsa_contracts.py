"""The kernels of Falcon and FN-DSA. README.md has the number formats and their ranges."""

from decimal import Decimal

import fndsa_numbers as real
from contract import (
    Constant,
    Contract,
    Number,
    Output,
    between,
    counting,
    reads,
    updates,
    within,
    writes,
)
from lane_parsing import make_native, reads_lanes

INCLUDES = ["common/symmetric/keccak/keccak.h"]

R = 2**32
Q = Constant("FNDSA_Q", real.Q, "3 * 2^12 + 1")
Q_INVERSE = Constant("FNDSA_Q_INVERSE", pow(Q, -1, R), "1 / q mod 2^32")
PSI = Constant("FNDSA_PSI", 7, "has order 2048 modulo q")
P = Constant("FNDSA_P", 33550337, "the greatest prime below 2^25 that is 1 modulo 2048")
P_INVERSE = Constant("FNDSA_P_INVERSE", pow(P, -1, R), "1 / p mod 2^32")
P_ROOT = 3037  # has order 2048 modulo p
BLOCK_LANES = 17


def ratio(w: int) -> int:
    """w / q modulo 1, to 32 bits."""
    return ((w % Q << 32) + Q // 2) // Q


def twiddles(root: int, modulus: int) -> list[int]:
    """root^BitRev10(k), that of block k in the tree whose root is 1, for either degree."""
    return [pow(root, int(f"{k:010b}"[::-1], 2), modulus) for k in range(1024)]


def _fixed(name: str, x: Decimal, bits: int, formula: str) -> Constant:
    return Constant(f"FNDSA_{name}", real.fixed(x, bits), f"2^{bits} {formula}")


def _of_degree(logn: int) -> list[Constant]:
    n, root = 2**logn, pow(P_ROOT, 2 ** (10 - logn), P)
    slope = 1 / (real.SIGMA_MIN[logn] * (2 * real.LN2).sqrt())
    return [
        Constant(f"FNDSA_UNSCALE_{n}", ratio(-R * pow(n, -1, Q)), "2^32 (-2^32 / n mod q) / q"),
        Constant(f"FNDSA_OVER_{n}", ratio(pow(n, -1, Q)), "2^32 (1 / n mod q) / q"),
        Constant(f"FNDSA_P_ROOT_{n}", R * root % P, "2^32 psi mod p, where psi^n = -1"),
        Constant(f"FNDSA_P_INVERSE_ROOT_{n}", R * pow(root, -1, P) % P, "2^32 / psi mod p"),
        Constant(f"FNDSA_P_SCALE_{n}", R * R // n % P, "2^64 / n mod p"),
        _fixed(f"SLOPE_{n}", slope, 63, "/ (sigma_min sqrt(2 ln 2))"),
    ]


ONE = Constant("FNDSA_ONE", ratio(1), "2^32 / q")
BASE_SLOPE = _fixed("BASE_SLOPE", 1 / (2 * real.SIGMA_MAX**2 * real.LN2), 56, "/ (2 1.8205^2 ln 2)")
CONSTANTS = [
    Constant("FNDSA_UNSCALE_256", ratio(-R * pow(256, -1, Q)), "2^32 (-2^32 / 256 mod q) / q"),
    *_of_degree(9),
    *_of_degree(10),
    Constant("FNDSA_P_OVER_Q", R * pow(Q, -1, P) % P, "2^32 / q mod p"),
    Constant("FNDSA_P_SQUARED_RADIX", R * R % P, "2^64 mod p"),
    _fixed("OVER_Q", 1 / Decimal(Q), 64, "/ q"),
    _fixed("LEAF", 128 / (real.QUALITY * Decimal(Q).sqrt()), 63, "2^7 / (1.17 sqrt q)"),
    _fixed("DUAL_LEAF", Decimal(Q).sqrt() / (128 * real.QUALITY), 63, "sqrt q / (1.17 2^7)"),
    _fixed(
        "LEAST_LEAF", Q / real.QUALITY**2 * (1 + Decimal(2) ** -40), 39, "(1 + 2^-40) q / 1.17^2"
    ),
    _fixed("LEAST_NEW_LEAF", Q / (Decimal("0.999") * real.QUALITY) ** 2, 39, "q / (0.999 1.17)^2"),
]

LOGN, ORDER = Number([9, 10]), Number([0, 1])
RATIO = Number([ratio(c) for c in (1, 5000, -77)], note="or that of any other c")
N = "(1u << logn)"
HALF_Q = within(Q // 2)

# Modulo q.

OF_PAIRS, OF_VALUES = within(2 * Q), within(5 * Q // 2)

NTT = Contract(
    "void pqm4_fndsa_ntt(int16_t *p, unsigned logn)",
    "The transform to pairs: two neighbours are the linear polynomial that has the two values "
    "which the last layer would give them.",
    {"p": updates("int16_t", N, within(Q - 1), Output(OF_PAIRS, Q)).where(align=4), "logn": LOGN},
)

INVERSE_NTT = Contract(
    "void pqm4_fndsa_inverse_ntt(int16_t *p, unsigned logn)",
    "Its inverse, times n / 2.",
    {"p": updates("int16_t", N, HALF_Q, Output(modulo=Q)).where(align=4), "logn": LOGN},
)

LAST_LAYER = Contract(
    "void pqm4_fndsa_last_layer(int16_t *p, unsigned logn)",
    "The last layer, from pairs to values. Element i is then the value at psi^(2 j + 1), where j "
    "is i with its bits reversed.",
    {"p": updates("int16_t", N, OF_PAIRS, Output(OF_VALUES, Q)).where(align=4), "logn": LOGN},
)

UNDO_LAST_LAYER = Contract(
    "void pqm4_fndsa_undo_last_layer(int16_t *p, unsigned logn)",
    "Its inverse, times 2.",
    {"p": updates("int16_t", N, HALF_Q, Output(HALF_Q)).where(align=4), "logn": LOGN},
)

MULTIPLY_MIXED = Contract(
    "void pqm4_fndsa_multiply_mixed(int16_t *a, const void *b, unsigned logn)",
    "a = -2 a b / 2^32 mod q, where a is pairs and b is values.",
    {
        "a": updates("int16_t", N, OF_PAIRS, Output(HALF_Q)).where(align=4),
        "b": reads("int16_t", N, range(Q)).where(align=1),
        "logn": LOGN,
    },
)

MULTIPLY_PAIRS = Contract(
    "void pqm4_fndsa_multiply_pairs(int16_t *a, const void *b, unsigned logn)",
    "a = -a b / 2^32 mod q, where both are pairs.",
    {
        "a": updates("int16_t", N, OF_PAIRS, Output(HALF_Q)).where(align=4),
        "b": reads("int16_t", N, OF_PAIRS).where(align=1),
        "logn": LOGN,
    },
)

MULTIPLY = Contract(
    "void pqm4_fndsa_multiply(int16_t *a, const void *b, unsigned logn)",
    "a = -a b / 2^32 mod q, value by value.",
    {
        "a": updates("int16_t", N, output=Output(HALF_Q)).where(align=4),
        "b": reads("int16_t", N).where(align=1),
        "logn": LOGN,
    },
)

SCALE = Contract(
    "void pqm4_fndsa_scale(int16_t *p, unsigned logn, uint32_t ratio)",
    "p = c p mod q, where ratio is 2^32 c / q.",
    {
        "p": updates("int16_t", N, output=Output(HALF_Q)).where(align=4),
        "logn": LOGN,
        "ratio": RATIO,
    },
)

NO_LIMIT = Constant("FNDSA_NO_LIMIT", 2**15, "which no 16-bit size exceeds")

NORM = Contract(
    "uint32_t pqm4_fndsa_norm(const int16_t *p, unsigned logn, uint32_t limit)",
    "The sum of the squares. It is 2^30 if it would be more, or if any size exceeds the limit.",
    {"p": reads("int16_t", N).where(align=4), "logn": LOGN, "limit": Number([15, 840, NO_LIMIT])},
    prepare="""
        if (p[0] & 1) for (size_t i = 0; i < 1u << logn; i++) p[i] %= (int)limit % 999 + 1;
        if (p[1] & 2) p[p[2] & 511] = (int16_t)(p[3] & 1 ? limit + 1 : ~limit);
    """,
)

QUICK_NORM = Contract(
    "uint32_t pqm4_fndsa_quick_norm(const int16_t *p, unsigned logn, uint32_t limit)",
    "The sum of the squares, if those of each eight come to no more than limit^2. Else 2^30.",
    {
        "p": reads("int16_t", N, HALF_Q).where(align=4),
        "logn": LOGN,
        "limit": Number([15, 840]),
    },
    prepare="""
        if (p[0] & 1) for (size_t i = 0; i < 1u << logn; i++) p[i] %= (int)limit / 3;
        if (p[1] & 2) {
            const size_t at = 8 + (p[2] & 255);
            memset(p + at / 8 * 8, 0, 16);
            p[at] = (int16_t)limit, p[at ^ 5] = p[3] & 1;
        }
    """,
)

SUBTRACT = Contract(
    "size_t pqm4_fndsa_subtract_from_point(int16_t *s, size_t count, const uint64_t *lanes, "
    "unsigned big_endian, uint32_t ratio)",
    "For each 16-bit w of a block that is below 5 q, the next s becomes w - c s mod q, centred, "
    "where ratio is 2^32 c / q. Stops after the lane that brings it to count of them, and returns "
    "how many are still wanted.",
    {
        "s": updates("int16_t", "count + 4"),
        "count": counting(tested=80),
        "lanes": reads_lanes(BLOCK_LANES),
        "big_endian": ORDER,
        "ratio": RATIO,
    },
    leaks="the lanes",
    prepare=make_native("lanes", BLOCK_LANES),
)

DECOMPRESS = Contract(
    "size_t pqm4_fndsa_decompress(int16_t *s, const uint8_t *body, unsigned logn, "
    "unsigned big_endian)",
    "Reads the coefficients of a signature, and returns how many bits they took. Returns 0 at "
    "minus zero, or at a size above 2047. It reads at most 4 bytes past the last one-bit.",
    {
        "s": writes("int16_t", N, Output(within(2047), count=f"(result ? {N} : 0)")),
        "body": reads("uint8_t", f"2 * {N}").where(note="the last 5 are zero"),
        "logn": LOGN,
        "big_endian": ORDER,
    },
    prepare="""
        if (body[0] & 1) for (size_t i = 0; i < 2u << logn; i++) body[i] |= 0x11;
        if (body[1] & 1) for (size_t i = body[2]; i < 2u << logn; i += 97) body[i] = 0;
        memset(body + (2u << logn) - 5, 0, 5);
    """,
    leaks="the body",
)

UNPACK = Contract(
    "int pqm4_fndsa_unpack(int16_t *p, const uint8_t *packed, size_t count, unsigned big_endian)",
    "Reads fields of 14 bits. Returns 1 if all are below q, else 0.",
    {
        "p": writes("int16_t", "count", Output(range(2**14))).where(align=4),
        "packed": reads("uint8_t", "count / 4 * 7"),
        "count": counting(tested=24, least=8, step=8),
        "big_endian": ORDER,
    },
)

# Modulo p.

WIDE_NTT = Contract(
    "void pqm4_fndsa_wide_ntt(int32_t *p, unsigned logn)",
    "The same transform modulo p.",
    {"p": updates("int32_t", N, within(P), Output(within(7 * P), P)), "logn": LOGN},
)

WIDE_INVERSE_NTT = Contract(
    "void pqm4_fndsa_wide_inverse_ntt(int32_t *p, unsigned logn)",
    "Its inverse, times 2^32. So a coefficient whose size is below p / 4 comes out exactly.",
    {"p": updates("int32_t", N, within(2 * P), Output(within(3 * P // 4), P)), "logn": LOGN},
)

# Fixed point. Of 2 pairs complex values, pair k is numbers k and pairs + k, at zeta and -zeta.

PAIRS = Number([1, 2, 8, 64])
VALUES = updates("uint64_t", "4 * pairs")
LAMBDAS = reads("uint64_t", "pairs")

MERGE = Contract(
    "void pqm4_fndsa_merge(uint64_t *values, size_t pairs, size_t blocks)",
    "A layer of the FFT. In each block, each pair (E, O) becomes (E + zeta O) / 2 and "
    "(E - zeta O) / 2.",
    {
        "values": updates("uint64_t", "4 * pairs * blocks"),
        "pairs": PAIRS,
        "blocks": counting(tested=3),
    },
)

SPLIT = Contract(
    "void pqm4_fndsa_split(uint64_t *values, size_t pairs)",
    "The inverse, on one block. Each pair (T, T') becomes T + T' and conj(zeta) (T - T').",
    {"values": VALUES, "pairs": PAIRS},
)

FACTOR = Contract(
    "void pqm4_fndsa_factor(uint64_t *a, size_t pairs, uint64_t *lambda)",
    "Each pair of reals (a, a') becomes its arithmetic and its harmonic mean, and gives "
    "lambda = (a - a') / (a + a'). Both are at least 2^42, and their sum is below 2^63.",
    {"a": updates("uint64_t", "2 * pairs"), "pairs": PAIRS, "lambda": writes("uint64_t", "pairs")},
    prepare="for (size_t i = 0; i < 2 * pairs; i++) a[i] = a[i] >> (2 + a[i] % 23) | 1ULL << 42;",
)

COUPLE = Contract(
    "void pqm4_fndsa_couple(uint64_t *values, size_t pairs, const uint64_t *lambda)",
    "Each pair (T, U) becomes T + lambda W and W, where W = zeta U.",
    {"values": VALUES, "pairs": PAIRS, "lambda": LAMBDAS},
)

JOIN = Contract(
    "void pqm4_fndsa_join(uint64_t *values, size_t pairs, const uint64_t *lambda)",
    "Each pair (U, W) becomes (U - lambda W + W) / 2 and (U - lambda W - W) / 2.",
    {"values": VALUES, "pairs": PAIRS, "lambda": LAMBDAS},
)

PROPOSE = Contract(
    "int32_t pqm4_fndsa_propose(uint64_t *chance, const uint8_t *bytes, const uint64_t *gaussian)",
    "Draws y from the base table and returns z, which is y + 1 or -y. The chance of keeping it is "
    "height 2^(y^2 BASE_SLOPE - ((z - rho) slope)^2), with 64 fraction bits. gaussian has rho, "
    "slope and height, with 58, 63 and 62.",
    {
        "chance": writes("uint64_t", 1),
        "bytes": reads("uint8_t", 10),
        "gaussian": reads("uint64_t", 3),
    },
    result=Output(between(-18, 19)),
    prepare="""
        memset(bytes + 10 - bytes[0] % 11, 0, bytes[0] % 11);
        gaussian[0] >>= 6, gaussian[2] >>= 2;
        gaussian[1] = (gaussian[1] >> 4) + (1ULL << 62);
    """,
)

SET_WIDTH = Contract(
    "void pqm4_fndsa_set_width(uint64_t *gaussian, const void *leaf, unsigned dual, unsigned logn)",
    "Sets slope and height for the width sigma / sqrt(leaf), or if dual sigma sqrt(leaf) / q. The "
    "leaf is a real with 39 fraction bits, between q / 1.17^2 and 1.17^2 q.",
    {
        "gaussian": writes("uint64_t", 2).where(start=1),
        "leaf": reads("uint64_t", 1).where(align=1),
        "dual": Number([0, 1]),
        "logn": LOGN,
    },
    prepare="""
        uint64_t real;
        memcpy(&real, leaf, sizeof real);
        real = (8977ULL << 39) + real % (7846ULL << 39);
        memcpy(leaf, &real, sizeof real);
    """,
)

# Long integers.

DOT = Contract(
    "void pqm4_fndsa_dot(uint64_t *sum, const int32_t *a, const int32_t *b, size_t count)",
    "Adds the inner product to the sum, modulo 2^64.",
    {
        "sum": updates("uint64_t", 1),
        "a": reads("int32_t", "count"),
        "b": reads("int32_t", "count"),
        "count": counting(tested=70),
    },
)
