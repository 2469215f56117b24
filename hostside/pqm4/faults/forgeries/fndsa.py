"""Falcon and FN-DSA: a verifier bounds the norm of (s1, s2), where s1 = point - s2 h."""

from collections.abc import Iterator, Sequence
from hashlib import shake_256

from pqm4.faults.forgeries import MESSAGE, OTHER, Forgery, Signed, misread, mu_of

Q = 12289
NONCE = bytes(range(1, 41))
DEGREES = {897: 512, 1793: 1024}
"""By the public key's length."""
LEFT_OVER = {"plantard": -(2**32) % Q, "montgomery": pow(2, 16, Q)}
"""What stands for h if the product is left out, and the factor that it would bring is undone."""
WEAK_H = 110
"""About the root of q: with this constant for h, any point is s1 + s2 h for short s1 and s2."""


def point(public_key: bytes, message: bytes, falcon: bool) -> list[int]:
    n = DEGREES[len(public_key)]
    drawn = shake_256(NONCE + (message if falcon else mu_of(public_key, message))).digest(4 * n)
    pairs = (drawn[at : at + 2] for at in range(0, len(drawn), 2))
    words = (int.from_bytes(pair, "big" if falcon else "little") for pair in pairs)
    return [word % Q for word in words if word < 5 * Q][:n]


def packed(bits: str, falcon: bool) -> bytes:
    bits += "0" * (-len(bits) % 8)
    order = 1 if falcon else -1
    return bytes(int(bits[at : at + 8][::order], 2) for at in range(0, len(bits), 8))


def weak_key(n: int, falcon: bool) -> bytes:
    """FN-DSA's h is WEAK_H. Falcon's is WEAK_H / x, since a key may not end in zeros."""
    fields = [0] * (n - 1) + [Q - WEAK_H] if falcon else [WEAK_H] * n
    bits = "".join(f"{field:014b}"[:: 1 if falcon else -1] for field in fields)
    return bytes([n.bit_length() - 1]) + packed(bits, falcon)


def body(s2: Sequence[int], falcon: bool) -> bytes:
    order = 1 if falcon else -1
    bits = "".join(
        f"{int(x < 0)}" + f"{abs(x) % 128:07b}"[::order] + "0" * (abs(x) // 128) + "1" for x in s2
    )
    return packed(bits, falcon)


def sealed(signed: Signed, encoded: bytes, message: bytes = OTHER) -> bytes:
    """In the layout of the genuine one: padded with the message last, or the third round's."""
    if signed.sealed.endswith(MESSAGE):
        return (signed.sealed[:1] + NONCE + encoded).ljust(len(signed.empty), b"\0") + message
    tail = signed.sealed.partition(MESSAGE)[2][:1] + encoded
    return len(tail).to_bytes(2, "big") + NONCE + message + tail


def shortest(target: int, factor: int) -> int:
    def norm(s2: int) -> int:
        return s2 * s2 + ((target - s2 * factor + Q // 2) % Q - Q // 2) ** 2

    return min(range(-127, 128), key=norm)


def forgeries(signed: Signed) -> Iterator[Forgery]:
    if not (n := DEGREES.get(len(signed.public_key))):
        return
    falcon = not signed.secret_key.endswith(shake_256(signed.public_key).digest(64))
    # Good if the point is left out, or the norm of s1.
    yield Forgery("zero-s2", sealed(signed, body([0] * n, falcon)))
    target = point(signed.public_key, OTHER, falcon)
    for name, factor in LEFT_OVER.items():
        s2 = [shortest(value, factor) for value in target]
        yield Forgery(f"no-product-{name}", sealed(signed, body(s2, falcon)))
    # Good if the hash loses its place after the nonce or tr, or misses what follows next.
    yield misread("zeros-before", signed.sealed, bytes(len(NONCE) if falcon else 64) + MESSAGE)
    nonce = signed.sealed[1 if signed.sealed.endswith(MESSAGE) else 2 :][: len(NONCE)]
    yield misread("prefix-before", signed.sealed, (nonce if falcon else bytes(2)) + MESSAGE)
    # Good if a stale pointer makes the message the key: for tr as well, or for h alone.
    key = weak_key(n, falcon)
    for name, hashed in [("", key)] + [("-late", signed.public_key)] * (not falcon):
        s2 = [shortest(value, WEAK_H) for value in point(hashed, key, falcon)]
        s2 = [-s2[-1], *s2[:-1]] if falcon else s2
        yield Forgery(f"message-as-key{name}", sealed(signed, body(s2, falcon), key))
