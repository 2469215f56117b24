"""All that the package knows about each kind of scheme."""

from typing import NamedTuple


class Kind(NamedTuple):
    title: str
    operations: tuple[str, str, str]
    """As the harnesses print them."""
    functions: tuple[str, str, str]
    """The NIST API's function for each operation."""
    output: str
    """What the second operation makes."""
    output_macro: str
    """Its size in api.h, after CRYPTO_."""


PRIMITIVES = "primitives"
"""Stands for the kind in the results of benchmark programs, which name their own operations."""

ANY_KIND = {"keygen": 0, "enc_sign": 1, "dec_verify": 2}
"""What users' tables call the operations of every kind, and their places among its three."""

KINDS = {
    "crypto_kem": Kind(
        "Key encapsulation",
        ("keypair", "encaps", "decaps"),
        ("crypto_kem_keypair", "crypto_kem_enc", "crypto_kem_dec"),
        "Ciphertext",
        "CIPHERTEXTBYTES",
    ),
    "crypto_sign": Kind(
        "Signatures",
        ("keypair", "sign", "verify"),
        ("crypto_sign_keypair", "crypto_sign", "crypto_sign_open"),
        "Signature",
        "BYTES",
    ),
    "crypto_encrypt": Kind(
        "Public-key encryption",
        ("keypair", "encrypt", "decrypt"),
        ("crypto_encrypt_keypair", "crypto_encrypt", "crypto_encrypt_open"),
        "Overhead",
        "BYTES",
    ),
}
