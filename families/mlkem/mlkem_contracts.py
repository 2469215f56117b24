"""ML-KEM's arithmetic on polynomials.

Sums of products are kept as *fractions*: x is held as the 16 bits of x / q modulo 1. Fractions wrap
where integers would overflow, so adding one needs no reduction, and the fraction of a 32-bit
product c costs one multiplication: the top half of c * (1 / q mod 2^32). That is the fraction of
F c, for the constant F = -2^-32 mod q, which is cancelled by scaling one operand.

In units of 2^-16, neighbouring residues lie 19.68 apart. A term is off by less than 1 downwards
from truncation, and by |c| / (2^16 q) <= 1.23 either way. Four products and one polynomial are thus
off by -10.2 to 5.2, and adding MLKEM_FRACTION_BIAS before rounding down gives the residue.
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
from ntt16 import INT16_MAX, Ring

INCLUDES = ["common/symmetric/keccak/keccak.h", "families/mlkem/poly.h"]

RING = Ring(q=3329, n=256, root=17)
N = RING.n
Q = Constant("MLKEM_Q", RING.q, "the modulus q")
Q_INVERSE = Constant("MLKEM_Q_INVERSE", pow(Q, -1, 2**32), "1 / q mod 2^32")
FRACTION_BIAS = Constant("MLKEM_FRACTION_BIAS", 12, "covers the error of a sum of fractions")
OVER_F = Constant("MLKEM_OVER_F", -(2**32 % Q), "1 / F mod q")
OVER_128_F = Constant("MLKEM_OVER_128_F", -(2**25 % Q), "1 / (128 F) mod q")

POLY_BYTES = Constant("MLKEM_POLY_BYTES", N * 12 // 8, "256 fields of 12 bits")
MESSAGE_BYTES = Constant("MLKEM_MESSAGE_BYTES", N // 8, "a bit for each coefficient")
STEP = Constant("MLKEM_STEP", 8, "products work on multiples of so many coefficients")
BLOCK_LANES = 21
CANDIDATES = Constant("MLKEM_BLOCK_CANDIDATES", BLOCK_LANES * 64 // 12, "in a block of SHAKE128")
OVERRUN = Constant("MLKEM_GROUP_CANDIDATES", 3 * 64 // 12, "in three lanes")
NOISE3_LANES = Constant("MLKEM_NOISE3_LANES", N * 6 // 64, "256 fields of 6 bits")

NTT_IN = Constant("MLKEM_NTT_IN", 4095, "the largest size going into pqm4_mlkem_ntt")
INVERSE_OUT = Constant("MLKEM_INVERSE_NTT_OUT", 15000, "and out of pqm4_mlkem_inverse_ntt")
NOISE_IN = Constant("MLKEM_NOISE_IN", INT16_MAX - 2, "the largest size to which noise is added")
MESSAGE_IN = Constant("MLKEM_MESSAGE_IN", INT16_MAX - (Q + 1) // 2, "likewise a message")

FIELDS = range(2**12)
TRANSFORM = Output(within(INT16_MAX), Q)
FRACTIONS = Output(meaning=f"(uint16_t)(x + {FRACTION_BIAS}) * {Q} >> 16")
# The lengths of vectors and the widths of ciphertext fields, the commonest first.
RANKS = Number([3, 2, 4])
WIDTHS = Number([10, 4, 11, 5])


def poly(buffer: Buffer, start: int | str = 0, note: str = "") -> Buffer:
    return buffer.where(align=8, start=start, note=note)


ANY_POLY = poly(reads("int16_t", N))

# Sampling.

UNIFORM = Contract(
    "size_t pqm4_mlkem_uniform(int16_t *out, const uint64_t lanes[21], size_t wanted)",
    "SampleNTT on one block: writes the candidates below q, and returns their number. It stops "
    f"after the three lanes that bring it to `wanted`, so it writes under {OVERRUN} beyond that.",
    {
        "out": writes("int16_t", CANDIDATES, Output(range(Q), count="result")),
        "lanes": reads_lanes(BLOCK_LANES),
        "wanted": Number(between(1, N)),
    },
    result=Output(between(0, CANDIDATES)),
    leaks="the lanes",
    prepare=make_native("lanes", BLOCK_LANES),
)

NOISE2 = Contract(
    "void pqm4_mlkem_noise2(mlkem_poly *p, const uint64_t lanes[16])",
    "p = SamplePolyCBD_2 + 2.",
    {"p": poly(writes("int16_t", N, Output(between(0, 4)))), "lanes": reads_lanes(16)},
    prepare=make_native("lanes", 16),
)

NOISE3 = Contract(
    "void pqm4_mlkem_noise3(mlkem_poly *p)",
    f"p = SamplePolyCBD_3 + 3, from the last {NOISE3_LANES} lanes of p itself, which are native.",
    {"p": poly(updates("int16_t", N, output=Output(between(0, 6))))},
    prepare=make_native(f"p->lanes + {N // 4 - NOISE3_LANES}", NOISE3_LANES),
)

ADD_NOISE2 = Contract(
    "void pqm4_mlkem_add_noise2(mlkem_poly *p, const uint64_t lanes[16])",
    "p += SamplePolyCBD_2.",
    {
        "p": poly(updates("int16_t", N, within(NOISE_IN), Output(within(INT16_MAX)))),
        "lanes": reads_lanes(16),
    },
    prepare=make_native("lanes", 16),
)

# Transforms.

NTT_NOISE = Contract(
    "void pqm4_mlkem_ntt_noise(mlkem_poly *p, int eta, int scale)",
    "p = scale * NTT(p - eta).",
    {
        "p": poly(updates("int16_t", N, between(0, 6), TRANSFORM)).such_that("x <= 2 * eta"),
        "eta": Number([2, 3]),
        "scale": Number([OVER_F, OVER_128_F]),
    },
    prepare=f"for (size_t i = 0; i < {N}; i++) p->c[i] = (int16_t)(p->c[i] * eta / 3);",
)

NTT = Contract(
    "void pqm4_mlkem_ntt(mlkem_poly *p)",
    "p = NTT(p).",
    {"p": poly(updates("int16_t", N, within(NTT_IN), TRANSFORM))},
)

INVERSE_NTT = Contract(
    "void pqm4_mlkem_inverse_ntt(mlkem_poly *p)",
    "p = 128 * NTT^-1(p), from fractions to integers.",
    {"p": poly(updates("int16_t", N, output=Output(within(INVERSE_OUT), Q)))},
)

# Products in the NTT domain.


def product(
    name: str, purpose: str, total: Buffer, prepare: str = "", two: bool = False
) -> Contract:
    b, count = ("b[2]", f"{N} + to - from") if two else ("*b", "to - from")
    return Contract(
        f"void {name}(mlkem_poly *sum, const int16_t *a, const mlkem_poly {b}, size_t from, "
        "size_t to)",
        purpose,
        {
            "sum": total,
            "a": reads("int16_t", "to - from", FIELDS).where(align=4),
            "b": poly(reads("int16_t", count), "from"),
            "from": Number(between(0, N - STEP, STEP)),
            "to": Number(between(STEP, N, STEP)),
        },
        requires="from < to",
        prepare=prepare,
    )


MULTIPLY = product(
    "pqm4_mlkem_multiply",
    "A part of sum = the fractions of F a b. a holds just that part.",
    poly(writes("int16_t", "to - from", FRACTIONS), "from"),
)

MULTIPLY_ADD = product(
    "pqm4_mlkem_multiply_add",
    "A part of sum += the fractions of F a b, modulo 2^16. a holds just that part.",
    poly(
        updates("int16_t", "to - from", output=FRACTIONS),
        "from",
        "the fractions of at most three products and one polynomial",
    ),
    "for (size_t i = from; i < to; i++) "
    f"sum->c[i] = (int16_t)((uint32_t)sum->c[i] * {Q_INVERSE} >> 16);",
)

MULTIPLY_TWO = product(
    "pqm4_mlkem_multiply_two",
    "A part of sum = the fractions of F (sum b[0] + a b[1]). a holds just that part.",
    poly(updates("int16_t", "to - from", FIELDS, FRACTIONS), "from"),
    two=True,
)

DOT = Contract(
    "void pqm4_mlkem_dot(mlkem_poly *sum, const uint8_t *a, const mlkem_poly *b, unsigned rank)",
    "sum = the fractions of F times the inner product of two vectors. a is in 12-bit fields.",
    {
        "sum": poly(writes("int16_t", N, FRACTIONS)),
        "a": reads("uint8_t", f"rank * {POLY_BYTES}"),
        "b": poly(reads("int16_t", f"rank * {N}")),
        "rank": RANKS,
    },
)

ADD_DOT = Contract(
    "void pqm4_mlkem_add_dot(mlkem_poly *sum, const int16_t *a, const mlkem_poly *b, "
    "unsigned rank)",
    "sum, from integers, becomes the fractions of F (sum + the inner product of two vectors).",
    {
        "sum": poly(updates("int16_t", N, output=FRACTIONS)),
        "a": reads("int16_t", f"rank * {N}", FIELDS).where(align=4),
        "b": poly(reads("int16_t", f"rank * {N}")),
        "rank": RANKS,
    },
)

TO_FRACTIONS = Contract(
    "void pqm4_mlkem_to_fractions(mlkem_poly *p)",
    "p = the fractions of F p.",
    {"p": poly(updates("int16_t", N, output=FRACTIONS))},
)

# Encodings.

ENCODE_FRACTIONS = Contract(
    "void pqm4_mlkem_encode_fractions(uint8_t out[MLKEM_POLY_BYTES], const mlkem_poly *sum)",
    "ByteEncode_12 of the residues that the fractions stand for.",
    {"out": writes("uint8_t", POLY_BYTES), "sum": ANY_POLY},
)

ENCODE_SCALED = Contract(
    "void pqm4_mlkem_encode_scaled(uint8_t out[MLKEM_POLY_BYTES], const mlkem_poly *p)",
    "ByteEncode_12(F p mod q).",
    {"out": writes("uint8_t", POLY_BYTES), "p": ANY_POLY},
)

DECODE = Contract(
    "void pqm4_mlkem_decode(int16_t *out, const uint8_t *in, size_t count)",
    "Unpacks 12-bit fields, and does not reduce them.",
    {
        "out": writes("int16_t", "count", Output(FIELDS)).where(align=4),
        "in": reads("uint8_t", "count / 2 * 3"),
        "count": counting(4 * N, 2 * STEP, 2 * STEP),
    },
)

IS_REDUCED = Contract(
    "int pqm4_mlkem_is_reduced(const uint8_t *in, size_t polys)",
    "Whether every 12-bit field is below q.",
    {"in": reads("uint8_t", f"polys * {POLY_BYTES}"), "polys": counting(4)},
    result=Output(between(0, 1)),
)

COMPRESS = Contract(
    "void pqm4_mlkem_compress(uint8_t *out, const mlkem_poly *p, unsigned bits)",
    "ByteEncode_bits(Compress_bits(p mod q)).",
    {"out": writes("uint8_t", "32 * bits"), "p": ANY_POLY, "bits": WIDTHS},
    overlaps=[Overlap("p", "out")],
)

DECOMPRESS = Contract(
    "void pqm4_mlkem_decompress(mlkem_poly *p, const uint8_t *in, unsigned bits)",
    "p = Decompress_bits(ByteDecode_bits(in)).",
    {
        "p": poly(writes("int16_t", N, Output(range(Q)))),
        "in": reads("uint8_t", "32 * bits"),
        "bits": WIDTHS,
    },
)

ADD_MESSAGE = Contract(
    "void pqm4_mlkem_add_message(mlkem_poly *p, const uint8_t message[MLKEM_MESSAGE_BYTES])",
    "p += Decompress_1(message).",
    {
        "p": poly(updates("int16_t", N, within(MESSAGE_IN))),
        "message": reads("uint8_t", MESSAGE_BYTES),
    },
)

TO_MESSAGE = Contract(
    "void pqm4_mlkem_to_message(uint8_t message[MLKEM_MESSAGE_BYTES], const mlkem_poly *v, "
    "const mlkem_poly *w)",
    "message = Compress_1(v - w / (128 F) mod q).",
    {"message": writes("uint8_t", MESSAGE_BYTES), "v": ANY_POLY, "w": ANY_POLY},
    overlaps=[Overlap("w", "message"), Overlap("v", "message")],
)
