"""How ML-DSA's C passes values between its kernels. `pqm4 prove` checks each join."""

from collections.abc import Iterator

import mldsa_contracts as kernel
from contract import between, within
from mldsa_spec import PRODUCT, TOPS, Q
from specification import Join, added, gives, takes

# l, eta, tau, the width of a field of z, the values of w1, and the secrets in a bundle.
SETS = {44: (4, 2, 39, 18, 44, 3), 65: (5, 4, 49, 20, 16, 2), 87: (7, 2, 60, 20, 16, 2)}
ROW = gives(kernel.INVERSE_NTT, "poly")
TO_NTT, TO_INVERSE = takes(kernel.NTT, "poly"), takes(kernel.INVERSE_NTT, "poly")
TO_NARROW = takes(kernel.NARROW, "in")
ITSELF = within(Q - 1 - ROW[-1])
"""An integer of this size is the only one in its class that the inverse transform can give."""


def unpacked(width: int) -> range:
    return between(TOPS[width] - 2**width + 1, TOPS[width])


def of_set(name: int) -> Iterator[Join]:
    columns, eta, tau, z_width, buckets, digits = SETS[name]
    beta, gamma2 = tau * eta, (Q - 1) // (2 * buckets)
    weights, product = sum((2 * beta + 1) ** i for i in range(digits)), within(PRODUCT)

    # Verification sums one product more than key generation does.
    first = gives(kernel.MULTIPLY, "out")
    before_last = added(first, *[product] * (columns - 1))
    yield Join("a sum to accumulate", before_last, takes(kernel.ACCUMULATE, "sum"))
    yield Join("a sum to inverse_ntt", added(before_last, product), TO_INVERSE)
    yield Join("l to dot", [columns], takes(kernel.DOT, "terms"))

    yield Join("y and z to ntt", unpacked(z_width), TO_NTT)
    yield Join("z to outside", unpacked(z_width), takes(kernel.OUTSIDE, "z"))
    yield Join("a bundle of secrets to ntt", within(eta * weights), TO_NTT)
    yield Join("c times a bundle leaves inverse_ntt as itself", within(beta * weights), ITSELF)
    yield Join("c t0 leaves inverse_ntt as itself", within(tau * 2**12), ITSELF)
    digit = kernel.SUBTRACT_DIGIT
    yield Join(
        "c times a bundle to subtract_digit", within(beta * weights), takes(digit, "products")
    )
    yield Join("the base of the digits", [2 * beta + 1], [157, 241, 393])
    yield Join("y to subtract_digit", unpacked(z_width), takes(digit, "values"))
    yield Join("w - c s2 to narrow", added(ROW, within(beta)), TO_NARROW)
    yield Join("w - c s2 to hints", added(ROW, within(beta)), takes(kernel.HINTS, "r"))
    hinted = added(ROW, between(-gamma2 - 1, gamma2))
    yield Join("w with its hints to high_bits", hinted, takes(kernel.HIGH_BITS, "w"))


def joins() -> Iterator[Join]:
    entry, transformed = gives(kernel.UNIFORM, "out"), gives(kernel.NTT, "poly")
    for product in (kernel.MULTIPLY, kernel.ACCUMULATE, kernel.ACCUMULATE_NARROW):
        yield Join(f"uniform to {product.name}", entry, takes(product, "a"))
        yield from (Join(f"ntt to {product.name}", transformed, takes(product, x)) for x in "ab")
    yield Join("uniform to accumulate_mixed", entry, takes(kernel.ACCUMULATE_MIXED, "a"))
    yield Join("ntt to accumulate_mixed", transformed, takes(kernel.ACCUMULATE_MIXED, "a"))
    yield Join("ntt to reduce_narrow", transformed, takes(kernel.REDUCE_NARROW, "in"))
    yield Join("uniform to dot", entry, takes(kernel.DOT, "row"))
    yield Join("ntt to dot", transformed, takes(kernel.DOT, "vector"))
    yield Join("uniform to narrow", entry, TO_NARROW)
    yield Join("multiply to narrow", gives(kernel.MULTIPLY, "out"), TO_NARROW)
    yield Join("widen to multiply", gives(kernel.WIDEN, "out"), takes(kernel.MULTIPLY, "a"))
    yield Join("dot to accumulate", gives(kernel.DOT, "out"), takes(kernel.ACCUMULATE, "sum"))

    secret = gives(kernel.BOUNDED, "out")
    yield Join("bounded to ntt", secret, TO_NTT)
    yield Join("bounded to round_key", secret, takes(kernel.ROUND_KEY, "s2"))
    yield Join("c, and 2^13 c, to ntt", within(2**13), TO_NTT)
    yield Join("t0 to ntt", unpacked(13), TO_NTT)
    yield Join("-t1 to ntt", unpacked(10), TO_NTT)
    yield Join("round_key to pack", gives(kernel.ROUND_KEY, "s2"), unpacked(10))

    for source in (kernel.MULTIPLY, kernel.DOT, kernel.WIDEN):
        yield Join(f"{source.name} to inverse_ntt", gives(source, "out"), TO_INVERSE)
    yield Join(
        "dot and accumulate to inverse_ntt",
        added(gives(kernel.DOT, "out"), within(PRODUCT)),
        TO_INVERSE,
    )
    yield Join("inverse_ntt to round_key", ROW, takes(kernel.ROUND_KEY, "product"))
    yield Join("inverse_ntt to high_bits", ROW, takes(kernel.HIGH_BITS, "w"))
    yield Join("inverse_ntt to narrow", ROW, TO_NARROW)
    yield Join("w to subtract_digit", ROW, takes(kernel.SUBTRACT_DIGIT, "values"))
    yield Join("c t0 to hints", ROW, takes(kernel.HINTS, "shift"))
    for name in SETS:
        yield from (join._replace(where=f"ML-DSA-{name}: {join.where}") for join in of_set(name))
