"""FIPS 204: a verifier hashes the high bits of w = A z - c t1 2^13, and compares that with c~.

A forger who knows c in advance computes w and c~ as the verifier will. The other forgeries take the
secret key: they are good but for one check.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from hashlib import shake_256
from random import Random

from pqm4.errors import CheckError
from pqm4.faults.forgeries import MESSAGE, OTHER, Forgery, Signed, misread, mu_of
from pqm4.tampering.lattices import N, pack, unpack
from pqm4.tampering.standards.mldsa import NTT, SETS, Q, matrix_entry

Poly = list[int]
WEIGHTS = {4: 39, 6: 49, 8: 60}
"""tau, by the number of rows."""


def centred(value: int) -> int:
    return (value + Q // 2) % Q - Q // 2


def times(a: Poly, b: Poly) -> Poly:
    return [x * y for x, y in zip(a, b, strict=True)]


def plus(*polys: Poly) -> Poly:
    return [sum(column) for column in zip(*polys, strict=True)]


class Forger:
    def __init__(self, signed: Signed) -> None:
        key = signed.public_key
        self.set, self.rho, self.secret_key = SETS[len(key)], key[:32], signed.secret_key
        self.tau = WEIGHTS[self.set.rows]
        self.width = (Q - 1) // self.set.high_values
        self.mu = mu_of(key, OTHER)
        t1 = [-value << 13 for value in unpack(key[32:], 10)]
        self.minus_t = [NTT.forward(t1[at : at + N]) for at in range(0, len(t1), N)]

    @cached_property
    def matrix(self) -> list[list[Poly]]:
        rows, columns = range(self.set.rows), range(self.set.columns)
        return [[NTT.forward(matrix_entry(self.rho, i, j)) for j in columns] for i in rows]

    @cached_property
    def s1(self) -> list[Poly]:
        eta = self.set.beta // self.tau
        bits = (2 * eta).bit_length()
        fields = unpack(self.secret_key[128:][: self.set.columns * N * bits // 8], bits)
        return [
            NTT.forward([eta - x for x in fields[at : at + N]]) for at in range(0, len(fields), N)
        ]

    def high(self, value: int) -> int:
        return (value % Q + self.width // 2 - 1) // self.width % self.set.high_values

    def commitment(self, w: Sequence[Poly]) -> bytes:
        high = [self.high(value) for row in w for value in row]
        encoded = pack(high, (self.set.high_values - 1).bit_length())
        return shake_256(self.mu + encoded).digest(self.set.hash_bytes)

    def challenge(self, stream: bytes) -> Poly:
        """SampleInBall on these bytes, transformed."""
        signs, places, c = int.from_bytes(stream[:8], "little"), iter(stream[8:]), [0] * N
        for step, i in enumerate(range(N - self.tau, N)):
            j = next(place for place in places if place <= i)
            c[i] = c[j]
            c[j] = 1 - 2 * (signs >> step & 1)
        return NTT.forward(c)

    def w(self, z: Sequence[Poly], c: Poly) -> list[Poly]:
        z = [NTT.forward(poly) for poly in z]
        return [
            NTT.inverse(plus(times(c, t), *map(times, row, z)))
            for row, t in zip(self.matrix, self.minus_t, strict=True)
        ]

    def sealed(self, commitment: bytes, z: Sequence[Poly] = (), hints: bytes = b"") -> bytes:
        own = self.set
        values = [value for poly in z for value in poly] or [0] * own.columns * N
        packed = pack([own.gamma1 - value for value in values], own.z_bits)
        return commitment + packed + hints.ljust(own.omega + own.rows, b"\0") + OTHER

    def knowing(self, c: Poly) -> bytes:
        return self.sealed(self.commitment(self.w([], c)))

    def with_key(self, message: bytes, hashed: bytes) -> bytes:
        """Good for the message as a key, if its t1 is 0 and tr comes from `hashed`."""
        w1 = bytes(self.set.rows * N * (self.set.high_values - 1).bit_length() // 8)
        commitment = shake_256(mu_of(hashed, message) + w1).digest(self.set.hash_bytes)
        return self.sealed(commitment).removesuffix(OTHER) + message

    def hints(self, w: Sequence[Poly], seen: Sequence[Poly]) -> bytes | None:
        """Those that take the verifier's w to the signer's, if any do."""
        places, ends = [], []
        for row, other in zip(w, seen, strict=True):
            for i, (wanted, got) in enumerate(zip(row, other, strict=True)):
                if self.high(wanted) != self.high(got):
                    up = centred(got - self.high(got) * self.width) > 0
                    if self.high(wanted) != (self.high(got) + 2 * up - 1) % self.set.high_values:
                        return None
                    places.append(i)
            ends.append(len(places))
        fits = len(places) <= self.set.omega
        return bytes(places).ljust(self.set.omega, b"\0") + bytes(ends) if fits else None

    def sign(self, rows: int, long_at: int | None = None) -> bytes:
        """With only the first rows hashed, and z too long at its first (0) or last (-1) place."""
        own = self.set
        for attempt in range(100):
            draw, most = Random(attempt).randint, own.gamma1 - 2 * own.beta - 1
            y = [[draw(-most, most) for _ in range(N)] for _ in range(own.columns)]
            if long_at is not None:
                y[long_at][long_at] = (own.gamma1 - own.beta // 2) * (1 + 2 * long_at)
            w = self.w(y, [0] * N)
            commitment = self.commitment(w[:rows])
            c = self.challenge(shake_256(commitment).digest(1000))
            z = [
                plus(mask, [*map(centred, NTT.inverse(times(c, s)))])
                for mask, s in zip(y, self.s1, strict=True)
            ]
            if hints := self.hints(w, self.w(z, c)):
                return self.sealed(commitment, z, hints)
        raise CheckError("its secret key is not in the form of FIPS 204")


def forgeries(signed: Signed) -> Iterator[Forgery]:
    if len(signed.public_key) not in SETS:
        return
    forger = Forger(signed)
    own = forger.set
    # With z = 0, this also passes if the factor 2^13 is lost, or all of w.
    yield Forgery("no-ct1", forger.knowing([0] * N))
    fixed = shake_256(bytes(own.hash_bytes)).digest(1000)
    yield Forgery("commitment-unread", forger.knowing(forger.challenge(fixed)))
    yield Forgery("challenge-from-zeros", forger.knowing(forger.challenge(bytes(1000))))
    yield Forgery("zero-commitment", forger.sealed(bytes(own.hash_bytes)))
    yield Forgery("no-rows", forger.sealed(forger.commitment([])))
    yield Forgery("one-row", forger.sign(1))
    yield Forgery("long-z-first", forger.sign(own.rows, 0))
    yield Forgery("long-z-last", forger.sign(own.rows, -1))
    # Good if the hash loses its place after tr.
    yield misread("zeros-before", signed.sealed, bytes(64) + MESSAGE)
    # Good if a stale pointer makes the message the key: from the start, or once that is hashed.
    key = OTHER[:32].ljust(len(signed.public_key), b"\0")
    yield Forgery("message-as-key", forger.with_key(key, key))
    yield Forgery("message-as-key-late", forger.with_key(key, signed.public_key))
