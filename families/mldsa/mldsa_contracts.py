"""The kernels of ML-DSA.

The size of a value is its absolute value. Every product carries the factor 2^-32, which the inverse
transform takes out. forms.h has the narrow form and the window.
"""

from contract import (
    Buffer,
    Constant,
    Contract,
    Number,
    Output,
    Overlap,
    between,
    counting,
    reads,
    updates,
    within,
    writes,
)
from lane_parsing import make_native, reads_lanes
from ntt32 import Ring

INCLUDES = ["common/symmetric/keccak/keccak.h", "families/mldsa/forms.h"]

Q = Constant("MLDSA_Q", 2**23 - 2**13 + 1, "the modulus q = 2^23 - 2^13 + 1")
RING = Ring(Q, 256, root=1753)
N = Constant("MLDSA_N", RING.n, "the degree")
POLY_BYTES = Constant("MLDSA_POLY_BYTES", 4 * N, "a word for each coefficient")
NARROW_BYTES = Constant("MLDSA_NARROW_BYTES", 3 * N, "a polynomial in the narrow form")
GROUP_LANES = Constant("MLDSA_GROUP_LANES", 3, "pqm4_mldsa_uniform parses so many at a time")
GROUP_CANDIDATES = Constant("MLDSA_GROUP_CANDIDATES", 8, "24-bit fields in those lanes")
SECRET_LANES = 17

TRANSFORMED = Constant("MLDSA_TRANSFORMED", 6 * Q, "6 q, the largest size of a factor")
REDUCED = Constant("MLDSA_REDUCED", 3 * Q // 4, "0.75 q, the largest size of a product")

NTT = RING.forward_contract("pqm4_mldsa_ntt")
INVERSE_NTT = RING.inverse_contract("pqm4_mldsa_inverse_ntt", REDUCED)
assert RING.transformed <= TRANSFORMED

SUM = Constant("MLDSA_SUM", INVERSE_NTT.size_in("poly"), "8 q, the largest sum of products")

# Products.

PRODUCT = Output(within(REDUCED), Q)
FACTOR = reads("int32_t", "count", within(TRANSFORMED))
BELOW_Q = within(Q - 1)
BY_32 = counting(N, 32, 32)


def anywhere(buffer: Buffer) -> Buffer:
    return buffer.where(align=1)


MULTIPLY = Contract(
    "void pqm4_mldsa_multiply(void *out, const void *a, const int32_t *b, size_t count)",
    "out = a b.",
    {
        "out": anywhere(writes("int32_t", "count", PRODUCT)),
        "a": anywhere(FACTOR),
        "b": FACTOR,
        "count": counting(N, 8, 8),
    },
    overlaps=[Overlap("a", "out"), Overlap("b", "out")],
)

ACCUMULATE = Contract(
    "void pqm4_mldsa_accumulate(void *sum, const void *a, const int32_t *b, size_t count)",
    f"sum += a b, which has size at most {REDUCED}.",
    {
        "sum": anywhere(updates("int32_t", "count", within(SUM - REDUCED), Output(within(SUM), Q))),
        "a": anywhere(FACTOR),
        "b": FACTOR,
        "count": counting(N, 8, 8),
    },
)

DOT = Contract(
    "void pqm4_mldsa_dot(int32_t out[MLDSA_N], const void *row, const int32_t *vector, "
    "size_t terms)",
    "out = the sum of the products of consecutive polynomials of row with those of vector.",
    {
        "out": writes("int32_t", N, PRODUCT),
        "row": anywhere(reads("int32_t", f"terms * {N}", BELOW_Q)),
        "vector": reads("int32_t", f"terms * {N}", within(TRANSFORMED)),
        "terms": Number([7, 5, 4]),
    },
    overlaps=[Overlap("vector", "out")],
)

# The narrow form.

NARROW_VALUES = range(-(2**23), 2**23)


def make_narrow(name: str) -> str:
    """A `prepare`, after which the bytes stand for the same values in every build."""
    return (
        f"for (size_t i = 0; i < 3 * count; i += 12) {{ uint8_t four[12]; "
        f"memcpy(four, {name} + i, 12); "
        f"for (size_t j = 0; j < 12; j++) {name}[i + mldsa_narrow_place(j)] = four[j]; }}"
    )


NARROW = Contract(
    "void pqm4_mldsa_narrow(uint8_t *out, const int32_t *in, size_t count)",
    "To the narrow form.",
    {
        "out": writes("uint8_t", "3 * count", Output(meaning="mldsa_narrow_value(out, i / 3)")),
        "in": reads("int32_t", "count", NARROW_VALUES),
        "count": BY_32,
    },
)

REDUCE_NARROW = Contract(
    "void pqm4_mldsa_reduce_narrow(uint8_t *out, const int32_t *in, size_t count)",
    "To the narrow form, modulo q.",
    {
        "out": writes(
            "uint8_t",
            "3 * count",
            Output(modulo=Q, meaning="mldsa_narrow_value(out, i / 3)", meant=PRODUCT.values),
        ),
        "in": FACTOR,
        "count": BY_32,
    },
)

WIDEN = Contract(
    "void pqm4_mldsa_widen(int32_t *out, const uint8_t *in, size_t count)",
    "From the narrow form.",
    {
        "out": writes("int32_t", "count", Output(NARROW_VALUES)),
        "in": reads("uint8_t", "3 * count"),
        "count": BY_32,
    },
    prepare=make_narrow("in"),
)

NARROW_SUM = updates(
    "uint8_t",
    "3 * count",
    output=Output(modulo=Q, meaning="mldsa_narrow_value(sum, i / 3)", meant=PRODUCT.values),
)

ACCUMULATE_NARROW = Contract(
    "void pqm4_mldsa_accumulate_narrow(uint8_t *sum, const int32_t *a, const int32_t *b, "
    "size_t count)",
    "sum += a b, in the narrow form.",
    {"sum": NARROW_SUM, "a": FACTOR, "b": FACTOR, "count": counting(N, 4, 4)},
    prepare=make_narrow("sum"),
)

ACCUMULATE_MIXED = Contract(
    "void pqm4_mldsa_accumulate_mixed(uint8_t *sum, const int32_t *a, const uint8_t *b, "
    "size_t count)",
    "sum += a b, where sum and b are in the narrow form.",
    {
        "sum": NARROW_SUM,
        "a": FACTOR,
        "b": reads("uint8_t", "3 * count"),
        "count": counting(N, 4, 4),
    },
    prepare=make_narrow("sum") + make_narrow("b"),
)

# Bit fields. For each width, the most used first, the top of its range.

TOPS = {20: 2**19, 18: 2**17, 13: 2**12, 10: 0, 4: 4, 3: 2}
FIELDS = """
    A field holds top - x mod 2^bits.

        bits   3   4   10    13    18    20
        top    2   4    0  2^12  2^17  2^19
        x      s   s  -t1    t0  y, z  y, z"""

PACK = Contract(
    "void pqm4_mldsa_pack(uint8_t *out, const int32_t *in, unsigned bits, size_t count)",
    f"BitPack of FIPS 204.{FIELDS}",
    {
        "out": writes("uint8_t", "count / 8 * bits"),
        "in": reads("int32_t", "count"),
        "bits": Number(list(TOPS)),
        "count": BY_32,
    },
)

UNPACK = Contract(
    "void pqm4_mldsa_unpack(int32_t *out, const uint8_t *in, unsigned bits, size_t count)",
    f"BitUnpack of FIPS 204.{FIELDS}",
    {
        "out": writes("int32_t", "count", Output(between(1 - TOPS[20], TOPS[20]))),
        "in": reads("uint8_t", "count / 8 * bits"),
        "bits": Number([bits for bits in TOPS if bits >= 4]),
        "count": BY_32,
    },
    overlaps=[Overlap("out", "in", "count / 8 * (32 - bits)")],
)

# Sampling.

UNIFORM = Contract(
    "size_t pqm4_mldsa_uniform(int32_t *out, const uint64_t *lanes, size_t groups)",
    "CoeffFromThreeBytes: writes the candidates that are below q, and returns their number.",
    {
        "out": writes("int32_t", f"{GROUP_CANDIDATES} * groups", Output(range(Q), count="result")),
        "lanes": reads_lanes(f"{GROUP_LANES} * groups"),
        "groups": counting(7),
    },
    leaks="the lanes",
    prepare=make_native("lanes", f"{GROUP_LANES} * groups"),
)

BOUNDED = Contract(
    "size_t pqm4_mldsa_bounded(int32_t *out, const uint64_t *lanes, size_t wanted, unsigned bits)",
    "RejBoundedPoly on a block of SHAKE256, for secrets that pack into so many bits. It stops "
    "after the lane that brings it to `wanted` values, and returns how many it wrote.",
    {
        "out": writes("int32_t", "wanted + 15", Output(within(TOPS[4]), count="result")),
        "lanes": reads_lanes(SECRET_LANES),
        "wanted": Number(between(1, N)),
        "bits": Number([3, 4]),
    },
    result=Output(between(0, N + 15)),
    leaks="which candidates are rejected",
    prepare=make_native("lanes", SECRET_LANES),
)

# Rounding.

BUCKETS = Number([16, 44], note="the values of w1")

ROUND_KEY = Contract(
    "void pqm4_mldsa_round_key(int32_t product[MLDSA_N], int32_t s2[MLDSA_N])",
    "Power2Round of t = product + s2. Leaves t mod q in place of the product, which packs as t0, "
    "and -t1 in place of s2.",
    {
        "product": updates("int32_t", N, within(REDUCED), Output(range(Q))),
        "s2": updates("int32_t", N, within(TOPS[4]), Output(between(-1023, 0))),
    },
)

ROUNDED = Constant("MLDSA_ROUNDED", 2 * Q - 1, "the largest size whose high bits can be taken")

HIGH_BITS = Contract(
    "void pqm4_mldsa_high_bits(uint8_t *out, const int32_t w[MLDSA_N], unsigned buckets)",
    "w1Encode(HighBits(w)).",
    {
        "out": writes("uint8_t", "(buckets == 16 ? 128 : 192)"),
        "w": reads("int32_t", N, within(ROUNDED)),
        "buckets": BUCKETS,
    },
    overlaps=[Overlap("w", "out")],
)

BASES = between(2 * 78 + 1, 2 * 196 + 1, 2)  # 2 beta + 1
DIGITS = 2**21 - 1

SUBTRACT_DIGIT = Contract(
    "uint32_t pqm4_mldsa_subtract_digit(int32_t *values, int32_t *products, "
    "const mldsa_window *window, size_t count)",
    "Splits each product into base * rest + digit with |digit| < base / 2. Keeps the rest, and "
    "subtracts the digit from the value. Returns 0 just if all values then pass the window's test.",
    {
        "values": updates("int32_t", "count", BELOW_Q, Output(within(Q - 1 + BASES[-1] // 2))),
        "products": updates(
            "int32_t", "count", within(DIGITS), Output(within(DIGITS // BASES[0] + 1))
        ),
        "window": reads("mldsa_window", 1).where(
            note=f"its base is odd, and in [{BASES[0]}, {BASES[-1]}]"
        ),
        "count": BY_32,
    },
    result=Output(meaning="x != 0"),
    prepare=f"window->base = {BASES[0]} + 2 * (int32_t)(window->bias % {len(BASES)}); "
    "window->reciprocal = (int32_t)(((1LL << 32) + window->base / 2) / window->base); "
    "window->limit |= 0xFC000000;",
)

OUTSIDE = Contract(
    "uint32_t pqm4_mldsa_outside(const int32_t z[MLDSA_N], int32_t ratio)",
    "Returns 0 just if every z ratio / 2^32, rounded down, is in [-2^15, 2^15). With ratio = "
    "2^47 / bound, rounded up, that is so if |z| < bound, for a bound that is no power of two.",
    {
        "z": reads("int32_t", N, within(TOPS[20])),
        "ratio": Number(between(0, 2**31 - 1)),
    },
    result=Output(),
)

HINTS = Contract(
    "uint32_t pqm4_mldsa_hints(const int32_t r[32], const int32_t shift[32], unsigned buckets)",
    "MakeHint: bit i says whether adding shift[i] to r[i] changes the high bits.",
    {
        "r": reads("int32_t", 32, BELOW_Q),
        "shift": reads("int32_t", 32, BELOW_Q),
        "buckets": BUCKETS,
    },
)
