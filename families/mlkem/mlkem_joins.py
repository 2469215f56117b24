"""How pke.c passes values between ML-KEM's kernels. `pqm4 prove` checks each join."""

from collections.abc import Iterator

import mlkem_contracts as kernel
from contract import between
from mlkem_spec import (
    POLYNOMIAL_ERROR,
    PRODUCT_ERROR,
    TOLERATED_ERROR,
    TWO_PRODUCTS_ERROR,
    F,
    Q,
)
from specification import Join, added, gives, takes


def joins() -> Iterator[Join]:
    for eta, noise in ((2, kernel.NOISE2), (3, kernel.NOISE3)):
        yield Join(f"noise{eta} to ntt_noise", gives(noise, "p"), between(0, 2 * eta))
    for scale, cancels in ((kernel.OVER_F, F), (kernel.OVER_128_F, 128 * F)):
        yield Join(f"{scale} to ntt_noise", [scale], takes(kernel.NTT_NOISE, "scale"))
        yield Join(f"{scale} cancels its factor", [scale * cancels % Q], [1])
    yield Join("decompress to ntt", gives(kernel.DECOMPRESS, "p"), takes(kernel.NTT, "p"))

    for product in (kernel.MULTIPLY, kernel.MULTIPLY_ADD, kernel.MULTIPLY_TWO, kernel.ADD_DOT):
        for source in (kernel.UNIFORM, kernel.DECODE):
            yield Join(
                f"{source.name} to {product.name}", gives(source, "out"), takes(product, "a")
            )
        for source in (kernel.NTT_NOISE, kernel.NTT):
            yield Join(f"{source.name} to {product.name}", gives(source, "p"), takes(product, "b"))
    for source in (kernel.NTT_NOISE, kernel.NTT):
        yield Join(f"{source.name} to dot", gives(source, "p"), takes(kernel.DOT, "b"))
    yield Join("ntt_noise to add_dot", gives(kernel.NTT_NOISE, "p"), takes(kernel.ADD_DOT, "sum"))
    yield Join(
        "an entry in the sum", gives(kernel.UNIFORM, "out"), takes(kernel.MULTIPLY_TWO, "sum")
    )
    for k in (2, 3, 4):
        for product in (kernel.DOT, kernel.ADD_DOT):
            yield Join(f"rank {k} to {product.name}", [k], takes(product, "rank"))
        for where, errors in (
            (f"{k} products", [PRODUCT_ERROR] * k),
            (f"{k} products, two as one", [TWO_PRODUCTS_ERROR] + [PRODUCT_ERROR] * (k - 2)),
            (f"{k} products and a polynomial", [PRODUCT_ERROR] * k + [POLYNOMIAL_ERROR]),
        ):
            yield Join(f"the error of {where}", added(*errors), between(*TOLERATED_ERROR))
        yield Join(f"decoding {k} polynomials", [128, 256, 256 * k], takes(kernel.DECODE, "count"))
        yield Join(f"checking {k} polynomials", [k], takes(kernel.IS_REDUCED, "polys"))

    row = gives(kernel.INVERSE_NTT, "p")
    yield Join("inverse_ntt to add_noise2", row, takes(kernel.ADD_NOISE2, "p"))
    yield Join("inverse_ntt to add_message", row, takes(kernel.ADD_MESSAGE, "p"))
    with_message = added(row, [0, (Q + 1) // 2])
    yield Join("add_message to add_noise2", with_message, takes(kernel.ADD_NOISE2, "p"))
    yield Join("add_noise2 to compress", gives(kernel.ADD_NOISE2, "p"), takes(kernel.COMPRESS, "p"))
    yield Join("inverse_ntt to to_message", row, takes(kernel.TO_MESSAGE, "w"))
