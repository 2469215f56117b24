"""FIPS 205: a verifier hashes its way from the signature to a root, which must be the key's."""

import hashlib
import io
import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from pqm4.faults.forgeries import MESSAGE, OTHER, Forgery, Signed, misread, sha2_padding


class Set(NamedTuple):
    layers: int
    layer_height: int
    fors_trees: int
    fors_height: int


SETS = {
    7856: Set(7, 9, 14, 12),
    17088: Set(22, 3, 33, 6),
    16224: Set(7, 9, 17, 14),
    35664: Set(22, 3, 33, 8),
    29792: Set(8, 8, 22, 14),
    49856: Set(17, 4, 35, 9),
}
"""By the signature's length."""
WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF = range(6)
Address = tuple[int, int, int, int]
"""The type, the key pair, and the two words that follow."""


class Route:
    """The hashes of one message under one key, and the trees and leaves that it selects."""

    def __init__(self, own: Set, sha2: bool, key: bytes, randomizer: bytes, message: bytes) -> None:
        self.own, self.sha2, self.n, self.seed = own, sha2, len(key) // 2, key[: len(key) // 2]
        self.sha = hashlib.sha256 if self.n == 16 else hashlib.sha512
        self.hashed = randomizer + key + bytes(2) + message
        if sha2:
            seed = self.hashed[: 2 * self.n] + self.sha(self.hashed).digest()
            digest = b"".join(self.sha(seed + i.to_bytes(4, "big")).digest() for i in range(2))
        else:
            digest = hashlib.shake_256(self.hashed).digest(64)
        stream, fors_bits = io.BytesIO(digest), own.fors_trees * own.fors_height
        self.fors = int.from_bytes(stream.read(-(-fors_bits // 8)), "big") >> -fors_bits % 8
        self.index = 0
        for bits in ((own.layers - 1) * own.layer_height, own.layer_height):
            field = int.from_bytes(stream.read(-(-bits // 8)), "big")
            self.index = self.index << bits | field % 2**bits

    def leaf(self, layer: int) -> int:
        return (self.index >> self.own.layer_height * layer) & ((1 << self.own.layer_height) - 1)

    def hash(self, layer: int, address: Address, value: bytes) -> bytes:
        tree = self.index >> self.own.layer_height * (layer + 1)
        at = layer.to_bytes(4, "big") + tree.to_bytes(12, "big") + struct.pack(">4I", *address)
        if not self.sha2:
            return hashlib.shake_256(self.seed + at + value).digest(self.n)
        sha = self.sha() if len(value) > self.n else hashlib.sha256()
        sha.update(self.seed.ljust(sha.block_size, b"\0") + at[3:4] + at[8:16] + at[19:] + value)
        return sha.digest()[: self.n]

    def digits(self, node: bytes) -> list[int]:
        own = [digit for byte in node for digit in divmod(byte, 16)]
        return own + [(15 * len(own) - sum(own)) >> shift & 15 for shift in (8, 4, 0)]

    def walk(self, layer: int, chain: int, value: bytes, start: int, end: int = 15) -> bytes:
        for position in range(start, end):
            value = self.hash(layer, (WOTS_HASH, self.leaf(layer), chain, position), value)
        return value

    def climb(self, layer: int, kind: int, index: int, node: bytes, path: Sequence[bytes]) -> bytes:
        key_pair = self.leaf(0) if kind == FORS_TREE else 0
        for height, sibling in enumerate(path):
            pair = sibling + node if index >> height & 1 else node + sibling
            node = self.hash(layer, (kind, key_pair, height + 1, index >> height + 1), pair)
        return node

    def node(self, layer: int, ends: Iterable[bytes], path: Sequence[bytes]) -> bytes:
        leaf = self.hash(layer, (WOTS_PK, self.leaf(layer), 0, 0), b"".join(ends))
        return self.climb(layer, TREE, self.leaf(layer), leaf, path)

    def top_values(self, secret: bytes, digits: Iterable[int] | None = None) -> list[bytes]:
        """On the chains of the top layer's key. By default their ends."""
        top = self.own.layers - 1
        return [
            self.walk(top, i, self.hash(top, (WOTS_PRF, self.leaf(top), i, 0), secret), 0, digit)
            for i, digit in enumerate(digits or [15] * (2 * self.n + 3))
        ]

    def below_top(self, value: bytes) -> bytes:
        """What the top layer has to sign, if every value of the signature before it is that."""
        trees, height, roots = self.own.fors_trees, self.own.fors_height, b""
        for tree in range(trees):
            index = tree << height | (self.fors >> height * (trees - 1 - tree)) % 2**height
            leaf = self.hash(0, (FORS_TREE, self.leaf(0), 0, index), value)
            roots += self.climb(0, FORS_TREE, index, leaf, [value] * height)
        node = self.hash(0, (FORS_ROOTS, self.leaf(0), 0, 0), roots)
        for layer in range(self.own.layers - 1):
            ends = [self.walk(layer, i, value, at) for i, at in enumerate(self.digits(node))]
            node = self.node(layer, ends, [value] * self.own.layer_height)
        return node


def under_own_key(own: Set, sha2: bool, n: int, length: int) -> bytes:
    """A signature and a message, each of which starts with a key that they are good under."""
    seed, top, path = OTHER[:n], own.layers - 1, [OTHER[:n]] * own.layer_height
    first = Route(own, sha2, seed + seed, seed, b"")
    root = first.node(top, first.top_values(seed), path)
    messages = (seed + root + attempt.to_bytes(4, "big") for attempt in count())
    routes = ((message, Route(own, sha2, seed + root, seed, message)) for message in messages)
    message, route = next(each for each in routes if each[1].leaf(top) == first.leaf(top))
    last = b"".join(route.top_values(seed, route.digits(route.below_top(root))) + path)
    return seed + root * ((length - len(last)) // n - 1) + last + message


def forgeries(signed: Signed) -> Iterator[Forgery]:
    n, length = len(signed.public_key) // 2, len(signed.empty)
    if not (own := SETS.get(length)):
        return
    # Good if any of its values is left where the computed root should be.
    yield Forgery("root-everywhere", signed.public_key[n:] * (length // n) + OTHER)
    at, top = length - own.layer_height * n, own.layers - 1
    path = [signed.sealed[start : start + n] for start in range(at, length, n)]
    for sha2 in (False, True):
        route = Route(own, sha2, signed.public_key, signed.sealed[:n], MESSAGE)
        ends = route.top_values(signed.secret_key[:n])
        if route.node(top, ends, path) != signed.public_key[n:]:
            continue
        # Good if the last step takes the path's last two values, and not the node below.
        children = route.node(top, ends, path[:-1]), path[-1]
        for name, (first, second) in (("children", children), ("children-swapped", children[::-1])):
            yield Forgery(name, signed.sealed[: length - 2 * n] + first + second + OTHER)
        # Good if the last chain of a checksum is not walked. It stands for the forgery that this
        # allows without the secret key, which takes some 2^29 hashes to find.
        if ends[-1] != signed.sealed[at - n : at]:
            unwalked = signed.sealed[: at - n] + ends[-1] + signed.sealed[at:]
            yield Forgery("checksum-unwalked", unwalked)
        # Good if a stale pointer makes the signature or the message the key.
        sealed = under_own_key(own, sha2, n, length)
        yield Forgery("own-key", sealed, len(sealed) - 1)
        # Good if the sponge forgets that it has taken the key.
        yield misread("shifted-message", signed.sealed, bytes(2 * n) + MESSAGE)
        if sha2:
            # Good if the hash's last block is dropped, or the message is left where its hash goes.
            inner = route.sha(route.hashed)
            padding = sha2_padding(len(route.hashed), inner.block_size)
            yield misread("padded-message", signed.sealed, MESSAGE + padding)
            repeated = (inner.digest() * 8)[(3 * n + 2) % inner.digest_size :][: len(MESSAGE)]
            yield misread("hash-everywhere", signed.sealed, repeated)
