"""What ML-DSA's kernels compute, from section 7 of FIPS 204."""

from collections.abc import Sequence

from keccak_spec import plain
from specification import Bits, Call, Integer, sampled

Q = 8380417
R = 2**32
OVER_R = pow(R, -1, Q)
PRODUCT = 3 * Q // 4
"""The most that `accumulate` adds."""
POWERS = [pow(1753, e, Q) for e in range(512)]
EXPONENTS = [2 * int(f"{i:08b}"[::-1], 2) + 1 for i in range(256)]
"""Coefficient i of a transform is the value at 1753^EXPONENTS[i]."""
TOPS = {3: 2, 4: 4, 10: 0, 13: 2**12, 18: 2**17, 20: 2**19}
"""The b of BitPack(w, a, b), by the width of a field. With 10, -t1 packs as t1."""


def fields(string: Bits, width: int) -> list[Integer]:
    return [field.unsigned for field in string.split(width)]


def centred(r: Integer, alpha: int) -> Integer:
    """r mod+- alpha, for an even alpha."""
    return (r + alpha // 2 - 1) % alpha - (alpha // 2 - 1)


def decompose(r: Integer, buckets: int) -> tuple[Integer, Integer]:
    """Algorithm 36, where 2 gamma2 = (q - 1) / buckets."""
    alpha = (Q - 1) // buckets
    r0 = centred(r % Q, alpha)
    r1 = (r % Q - r0) // alpha
    corner = r1 >= buckets
    return r1 - buckets * corner, r0 - corner


def narrow_values(call: Call, string: Bits) -> list[Integer]:
    """The narrow form, which is this library's own: see forms.h."""
    if call.small:
        return [value.signed for value in string.split(24)]
    values = []
    for s in string.split(96):
        values += [s[8:32], s[40:64], s[:8] + s[64:80], s[32:40] + s[80:]]
    return [value.signed for value in values]


def products(call: Call) -> list[Integer]:
    return [a * b * OVER_R for a, b in zip(call.input("a"), call.input("b"), strict=True)]


def differences(a: Sequence[Integer], b: Sequence[Integer]) -> list[Integer]:
    return [x - y for x, y in zip(a, b, strict=True)]


def pqm4_mldsa_ntt(call: Call) -> None:
    w = call.input("poly")
    wanted = [call.dot((POWERS[e * j % 512] for j in range(256)), w) for e in EXPONENTS]
    call.congruent(call.output("poly"), wanted, Q)


def pqm4_mldsa_inverse_ntt(call: Call) -> None:
    w, scale = call.input("poly"), R * pow(256, -1, Q)
    wanted = [call.dot((scale * POWERS[-e * j % 512] for e in EXPONENTS), w) for j in range(256)]
    call.congruent(call.output("poly"), wanted, Q)


def pqm4_mldsa_multiply(call: Call) -> None:
    call.congruent(call.output("out"), products(call), Q)


def pqm4_mldsa_accumulate(call: Call) -> None:
    added = differences(call.output("sum"), call.input("sum"))
    call.congruent(added, products(call), Q)
    call.within(added, -PRODUCT, PRODUCT)


def pqm4_mldsa_dot(call: Call) -> None:
    terms = [a * b for a, b in zip(call.input("row"), call.input("vector"), strict=True)]
    call.congruent(call.output("out"), [sum(terms[i::256]) * OVER_R for i in range(256)], Q)


def pqm4_mldsa_narrow(call: Call) -> None:
    call.equal(narrow_values(call, call.bits_out("out")), call.input("in"))


def pqm4_mldsa_reduce_narrow(call: Call) -> None:
    values = narrow_values(call, call.bits_out("out"))
    call.congruent(values, call.input("in"), Q)
    call.within(values, -PRODUCT, PRODUCT)


def pqm4_mldsa_widen(call: Call) -> None:
    call.equal(call.output("out"), narrow_values(call, call.bits_in("in")))


def adds_to_narrow_sum(call: Call, terms: Sequence[Integer]) -> None:
    old, new = narrow_values(call, call.bits_in("sum")), narrow_values(call, call.bits_out("sum"))
    call.congruent(differences(new, old), terms, Q)
    call.within(new, -PRODUCT, PRODUCT)


def pqm4_mldsa_accumulate_narrow(call: Call) -> None:
    adds_to_narrow_sum(call, products(call))


def pqm4_mldsa_accumulate_mixed(call: Call) -> None:
    factors = zip(call.input("a"), narrow_values(call, call.bits_in("b")), strict=True)
    adds_to_narrow_sum(call, [a * b * OVER_R for a, b in factors])


def pqm4_mldsa_pack(call: Call) -> None:
    width = call.number("bits")
    wanted = [TOPS[width] - x for x in call.input("in")]
    call.congruent(fields(call.bits_out("out"), width), wanted, 2**width)


def pqm4_mldsa_unpack(call: Call) -> None:
    width = call.number("bits")
    call.equal(call.output("out"), [TOPS[width] - x for x in fields(call.bits_in("in"), width)])


def pqm4_mldsa_uniform(call: Call) -> None:
    """Algorithm 14."""
    candidates = [three[:23].unsigned for three in plain(call, call.bits_in("lanes")).split(24)]
    sampled(call, "out", [[(z < Q, z) for z in candidates]])


def pqm4_mldsa_bounded(call: Call) -> None:
    """Algorithm 15."""
    if call.small:
        call.excuse("it is compiled C, with a branch for each candidate")

    def coefficient(b: Integer) -> tuple[Integer, Integer]:
        return (b < 15, 2 - b % 5) if call.number("bits") == 3 else (b < 9, 4 - b)

    lanes = plain(call, call.bits_in("lanes")).split(64)
    sampled(
        call, "out", [[*map(coefficient, fields(lane, 4))] for lane in lanes], call.number("wanted")
    )


def pqm4_mldsa_round_key(call: Call) -> None:
    """Algorithm 35. The contract's range makes t the least residue."""
    t = call.output("product")
    call.congruent(differences(t, call.input("product")), call.input("s2"), Q)
    call.equal(call.output("s2"), [-((r - centred(r, 2**13)) // 2**13) for r in t])


def pqm4_mldsa_high_bits(call: Call) -> None:
    buckets = call.number("buckets")
    wanted = [decompose(r, buckets)[0] for r in call.input("w")]
    call.equal(fields(call.bits_out("out"), (buckets - 1).bit_length()), wanted)


def pqm4_mldsa_outside(call: Call) -> None:
    """This library's own test: a word is in [0, 2^16) just if its upper half is clear."""
    seen = call.bits(0, 16)
    for z in call.input("z"):
        seen = ~(~seen & ~call.bits(z * call.number("ratio") // R + 2**15, 32)[16:])
    call.identical(call.bits(call.result(), 32), seen + call.bits(0, 16))


def pqm4_mldsa_hints(call: Call) -> None:
    """Algorithm 39."""
    buckets, wanted = call.number("buckets"), []
    for r, z in zip(call.input("r"), call.input("shift"), strict=True):
        r1, v1 = decompose(r, buckets)[0], decompose(call.named(r + z), buckets)[0]
        wanted.append((r1 < v1) + (r1 > v1))
    call.equal(fields(call.bits(call.result(), 32), 1), wanted)


def inside(x: Integer, part: Integer, whole: Integer, bias: Integer, limit: Integer) -> Integer:
    return (x * whole + x * part // R + bias) % R <= limit


def windows_are_the_tests(call: Call) -> None:
    """The two windows that end each compiled parameter set are line 23 of algorithm 7."""
    for name, beta, gamma1, buckets in (
        (44, 78, 2**17, 44),
        (65, 196, 2**19, 16),
        (87, 120, 2**19, 16),
    ):
        x, base = call.unknown("x", 0, -(Q + 195), Q + 195), 2 * beta + 1
        tests = [(decompose(x, buckets)[1], (Q - 1) // (2 * buckets) - beta), (x, gamma1 - beta)]
        windows = call.constant(f"pqm4_mldsa{name}")[-2 * 192 :].split(192)
        for window, (r, bound) in zip(windows, tests, strict=True):
            words = [word.signed for word in window[:128].split(32)] + fields(window[128:], 32)
            call.equal(words[:2], [(R + base // 2) // base, base])
            call.equal([inside(x, *words[2:])], [call.all([r < bound, r > -bound])])


def pqm4_mldsa_subtract_digit(call: Call) -> None:
    """The window is this library's own: see forms.h."""
    bases = range(157, 394, 2) if call.number("count") == 32 else (157, 241, 393)
    base = call.each("base", bases, "for count > 32, the three bases of FIPS 204")
    part, whole = (call.unknown("window", i, -(R // 2), R // 2 - 1) for i in (2, 3))
    bias, limit = (call.unknown("window", i, 0, R - 1) for i in (4, 5))
    call.given("window", [(R + base // 2) // base, base, part, whole, bias, limit], 32)
    digits = differences(call.input("products"), [base * rest for rest in call.output("products")])
    call.within(digits, -(base // 2), base // 2)
    values = call.output("values")
    call.equal(values, differences(call.input("values"), digits))
    passes = [inside(call.named(x), part, whole, bias, limit) for x in values]
    call.equal([call.result() < 1], [call.all(passes)])
    if (call.number("count"), base) == (32, 157):
        windows_are_the_tests(call)
