"""What ML-KEM's kernels compute, from sections 4.2 and 4.3 of FIPS 203.

A fraction is 16 bits f with q f = 2^16 r + e. It stands for r mod q, and e is its error.
"""

from collections.abc import Sequence

from keccak_spec import plain
from specification import Bits, Call, Integer, sampled

Q = 3329
F = -pow(2**32, -1, Q)
GAMMAS = [pow(17, 2 * int(f"{i:07b}"[::-1], 2) + 1, Q) for i in range(128)]
"""Pair i of a transform is the polynomial modulo X^2 - GAMMAS[i]."""

PRODUCT_ERROR = (-7430, 4100)
TWO_PRODUCTS_ERROR = (2 * PRODUCT_ERROR[0], 2 * PRODUCT_ERROR[1])
POLYNOMIAL_ERROR = (-4200, 900)
TOLERATED_ERROR = (-12 * Q, 2**16 - 1 - 12 * Q)
"""That for which `residue` gives r."""


def residue(f: Integer) -> Integer:
    return (f + 12) % 2**16 * Q // 2**16


def are_fractions(
    call: Call, got: Sequence[Integer], of: Sequence[Integer], error: tuple[int, int]
) -> None:
    nearest = [(Q * f + 2**15) // 2**16 for f in got]
    call.congruent(nearest, of, Q)
    call.within([Q * f - 2**16 * r for f, r in zip(got, nearest, strict=True)], *error)


def compress(x: Integer, d: int) -> Integer:
    """Before it is reduced modulo 2^d."""
    return (2 * 2**d * (x % Q) + Q) // (2 * Q)


def decompress(y: Integer, d: int) -> Integer:
    return (2 * Q * y + 2**d) // (2 * 2**d)


def fields(string: Bits, d: int) -> list[Integer]:
    return [field.unsigned for field in string.split(d)]


def binomial(string: Bits, eta: int) -> list[Integer]:
    """Algorithm 8."""
    return [sum(fields(b[:eta], 1)) - sum(fields(b[eta:], 1)) for b in string.split(2 * eta)]


def ntt(call: Call, f: Sequence[Integer]) -> list[Integer]:
    powers = ([pow(gamma, j, Q) for j in range(128)] for gamma in GAMMAS)
    return [call.dot(row, f[odd::2]) for row in powers for odd in (0, 1)]


def pqm4_mlkem_uniform(call: Call) -> None:
    blocks = plain(call, call.bits_in("lanes")).split(192)
    groups = [[(d < Q, d) for d in fields(three_lanes, 12)] for three_lanes in blocks]
    sampled(call, "out", groups, call.number("wanted"))


def pqm4_mlkem_noise2(call: Call) -> None:
    call.equal(call.output("p"), [x + 2 for x in binomial(plain(call, call.bits_in("lanes")), 2)])


def pqm4_mlkem_noise3(call: Call) -> None:
    call.given("p", (call.unknown("bits of p", i, 0, 1) for i in range(4096)), 1)
    noise = binomial(plain(call, call.bits_in("p")[-24 * 64 :]), 3)
    call.equal(call.output("p"), [x + 3 for x in noise])


def pqm4_mlkem_add_noise2(call: Call) -> None:
    noise = binomial(plain(call, call.bits_in("lanes")), 2)
    call.equal(call.output("p"), [x + e for x, e in zip(call.input("p"), noise, strict=True)])


def pqm4_mlkem_ntt_noise(call: Call) -> None:
    eta, scale = call.number("eta"), call.number("scale")
    noise = [call.unknown("p - eta", i, -eta, eta) for i in range(256)]
    call.given("p", (x + eta for x in noise), 16)
    call.congruent(call.output("p"), ntt(call, [scale * x for x in noise]), Q)


def pqm4_mlkem_ntt(call: Call) -> None:
    call.congruent(call.output("p"), ntt(call, call.input("p")), Q)


def pqm4_mlkem_inverse_ntt(call: Call) -> None:
    pairs = [residue(f) for f in call.input("p")]
    powers = ([pow(gamma, -j % 256, Q) for gamma in GAMMAS] for j in range(128))
    call.congruent(
        call.output("p"), [call.dot(row, pairs[odd::2]) for row in powers for odd in (0, 1)], Q
    )


def sum_of_products(
    part: range, *terms: tuple[Sequence[Integer], Sequence[Integer]]
) -> list[Integer]:
    """F times algorithms 11 and 12, on that part of each polynomial."""
    c = []
    for i in range(0, len(part), 2):
        gamma = GAMMAS[part[i] // 2]
        pairs = [pair_product(a[i], a[i + 1], b[i], b[i + 1], gamma) for a, b in terms]
        c += [sum(each) for each in zip(*pairs, strict=True)]
    return c


def part_of_a(call: Call) -> tuple[range, list[Integer]]:
    """Naming a by its place in the whole lets cases share work."""
    part = range(call.number("from"), call.number("to"))
    a = [call.unknown("a, from index `from` on", i, 0, 4095) for i in part]
    call.given("a", a, 16)
    return part, a


def scaled_product(call: Call) -> list[Integer]:
    part, a = part_of_a(call)
    return sum_of_products(part, (a, call.input("b")))


def pair_product(a0: Integer, a1: Integer, b0: Integer, b1: Integer, gamma: int) -> list[Integer]:
    return [F * (a0 * b0 + a1 * b1 * gamma), F * (a0 * b1 + a1 * b0)]


def pqm4_mlkem_multiply(call: Call) -> None:
    wanted = scaled_product(call)
    are_fractions(call, call.output("sum"), wanted, PRODUCT_ERROR)


def pqm4_mlkem_multiply_add(call: Call) -> None:
    wanted = scaled_product(call)
    added = [new - old for new, old in zip(call.output("sum"), call.input("sum"), strict=True)]
    are_fractions(call, added, wanted, PRODUCT_ERROR)


def tuned_for_speed(call: Call) -> None:
    if call.small:
        call.excuse("it is compiled C, which this build never calls")


def pqm4_mlkem_multiply_two(call: Call) -> None:
    tuned_for_speed(call)
    (part, a), b = part_of_a(call), call.input("b")
    wanted = sum_of_products(part, (call.input("sum"), b), (a, b[256:]))
    are_fractions(call, call.output("sum"), wanted, TWO_PRODUCTS_ERROR)


def inner_product(a: Sequence[Integer], b: Sequence[Integer]) -> list[Integer]:
    return sum_of_products(range(256), *((a[i:], b[i:]) for i in range(0, len(a), 256)))


def pqm4_mlkem_dot(call: Call) -> None:
    tuned_for_speed(call)
    a = [call.unknown("fields of a", i, 0, 4095) for i in range(256 * call.number("rank"))]
    call.given("a", a, 12)
    are_fractions(call, call.output("sum"), inner_product(a, call.input("b")), TOLERATED_ERROR)


def pqm4_mlkem_add_dot(call: Call) -> None:
    tuned_for_speed(call)
    pairs = zip(call.input("sum"), inner_product(call.input("a"), call.input("b")), strict=True)
    are_fractions(call, call.output("sum"), [F * x + y for x, y in pairs], TOLERATED_ERROR)


def pqm4_mlkem_to_fractions(call: Call) -> None:
    are_fractions(call, call.output("p"), [F * x for x in call.input("p")], POLYNOMIAL_ERROR)


def pqm4_mlkem_encode_fractions(call: Call) -> None:
    call.equal(fields(call.bits_out("out"), 12), [residue(f) for f in call.input("sum")])


def pqm4_mlkem_encode_scaled(call: Call) -> None:
    call.equal(fields(call.bits_out("out"), 12), [F * x % Q for x in call.input("p")])


def pqm4_mlkem_decode(call: Call) -> None:
    call.equal(call.output("out"), fields(call.bits_in("in"), 12))


def pqm4_mlkem_is_reduced(call: Call) -> None:
    call.equal([call.result()], [call.all(x < Q for x in fields(call.bits_in("in"), 12))])


def pqm4_mlkem_compress(call: Call) -> None:
    d = call.number("bits")
    call.congruent(fields(call.bits_out("out"), d), [compress(x, d) for x in call.input("p")], 2**d)


def pqm4_mlkem_decompress(call: Call) -> None:
    d = call.number("bits")
    call.equal(call.output("p"), [decompress(y, d) for y in fields(call.bits_in("in"), d)])


def pqm4_mlkem_add_message(call: Call) -> None:
    pairs = zip(call.input("p"), fields(call.bits_in("message"), 1), strict=True)
    call.equal(call.output("p"), [x + decompress(bit, 1) for x, bit in pairs])


def pqm4_mlkem_to_message(call: Call) -> None:
    pairs = zip(call.input("v"), call.input("w"), strict=True)
    wanted = [compress(v - w * pow(128 * F, -1, Q), 1) for v, w in pairs]
    call.congruent(fields(call.bits_out("message"), 1), wanted, 2)
