"""LMS and XMSS in plain Python, from RFC 8554, RFC 8391 and SP 800-208.

A signer here has one leaf, and a random path above it. So a tree of any height is made at once.
"""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

HASHES = ("sha256", "sha256_192", "shake256", "shake256_192")
HEIGHTS, WIDTHS = (5, 10, 15, 20, 25), (1, 2, 4, 8)
XMSS_SHAPES = ((10, 1), (16, 1), (20, 1))
XMSSMT_SHAPES = ((20, 2), (20, 4), (40, 2), (40, 4), (40, 8), (60, 3), (60, 6), (60, 12))
"""Total height and layers."""


def u32(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(4, "big") for number in numbers)


class Hash:
    """One of HASHES. It counts the blocks that SHA-256 would take."""

    def __init__(self, row: int) -> None:
        self.row, self.n, self.blocks = row, 24 if row % 2 else 32, 0

    def __call__(self, data: bytes) -> bytes:
        self.blocks += (len(data) + 8) // 64 + 1
        if self.row < 2:
            return hashlib.sha256(data).digest()[: self.n]
        return hashlib.shake_256(data).digest(self.n)


def digits(digest: bytes, width: int) -> list[int]:
    """With the checksum's."""

    def split(number: int, count: int) -> list[int]:
        return [number >> width * i & 2**width - 1 for i in reversed(range(count))]

    own = split(int.from_bytes(digest, "big"), 8 * len(digest) // width)
    most = len(own) * (2**width - 1)
    return own + split(most - sum(own), -(-most.bit_length() // width))


@dataclass
class Lms:
    """One tree's signature, in its fields."""

    hash: Hash
    width: int
    identifier: bytes
    leaf: int
    randomizer: bytes
    values: list[bytes]
    path: list[bytes]

    @classmethod
    def draw(cls, rng: Random, row: int, width: int, height: int) -> "Lms":
        """Any bytes are a signature of any message, under the key that they lead to."""
        n = Hash(row).n
        values, path = (
            [rng.randbytes(n) for _ in range(count)]
            for count in (len(digits(bytes(n), width)), height)
        )
        leaf = rng.choice([0, 2**height - 1, *(rng.getrandbits(height) for _ in "ab")])
        return cls(Hash(row), width, rng.randbytes(16), leaf, rng.randbytes(n), values, path)

    @property
    def types(self) -> tuple[bytes, bytes]:
        row = self.hash.row
        return u32(5 * row + 4 + len(self.path) // 5), u32(4 * row + self.width.bit_length())

    def tagged(self, index: int, tag: int, data: bytes) -> bytes:
        return self.hash(self.identifier + u32(index) + tag.to_bytes(2, "big") + data)

    def digest(self, message: bytes) -> bytes:
        return self.tagged(self.leaf, 0x8181, self.randomizer + message)

    def walk(self, chain: int, value: bytes, start: int, end: int | None = None) -> bytes:
        for position in range(start, 2**self.width - 1 if end is None else end):
            value = self.tagged(self.leaf, chain, bytes([position]) + value)
        return value

    def ends(self, message: bytes, starts: Sequence[int] | None = None) -> list[bytes]:
        starts = starts or digits(self.digest(message), self.width)
        return [self.walk(i, *each) for i, each in enumerate(zip(self.values, starts, strict=True))]

    def nodes(self, message: bytes, starts: Sequence[int] | None = None) -> list[bytes]:
        """The hash of the one-time key, and then from the leaf to the root."""
        index = 2 ** len(self.path) + self.leaf
        nodes = [self.tagged(self.leaf, 0x8080, b"".join(self.ends(message, starts)))]
        nodes.append(self.tagged(index, 0x8282, nodes[-1]))
        for sibling in self.path:
            pair = sibling + nodes[-1] if index % 2 else nodes[-1] + sibling
            index //= 2
            nodes.append(self.tagged(index, 0x8383, pair))
        return nodes

    def key(self, message: bytes, starts: Sequence[int] | None = None) -> bytes:
        return b"".join([*self.types, self.identifier, self.nodes(message, starts)[-1]])

    def __bytes__(self) -> bytes:
        tree, one_time = self.types
        return b"".join([u32(self.leaf), one_time, self.randomizer, *self.values, tree, *self.path])


def hss(trees: Sequence[Lms], message: bytes) -> tuple[bytes, bytes]:
    """The key and the signature, from the trees of each level, the top first."""
    signature, key = bytes(trees[-1]), trees[-1].key(message)
    for tree in reversed(trees[:-1]):
        signature, key = bytes(tree) + key + signature, tree.key(key)
    return u32(len(trees)) + key, u32(len(trees) - 1) + signature


class Xmss:
    """A key of XMSS, or of XMSS^MT if it has several layers, that can sign at one index."""

    def __init__(
        self, row: int, height: int, layers: int, index: int, draw: Callable[[int], bytes]
    ) -> None:
        self.hash, self.index, self.height = Hash(row), index, height // layers
        n = self.n = self.hash.n
        first = ((1, 13, 16, 19), (1, 33, 41, 49))[layers > 1][row]
        self.type = first + (XMSSMT_SHAPES if layers > 1 else XMSS_SHAPES).index((height, layers))
        self.index_bytes = -(-height // 8) if layers > 1 else 4
        self.seed, self.randomizer = draw(n), draw(n)
        self.secrets: list[list[bytes]] = []
        self.paths: list[list[bytes]] = []
        for _ in range(layers):
            self.secrets.append([draw(n) for _ in range(2 * n + 3)])
            self.paths.append([draw(n) for _ in range(self.height)])
        self.nodes = [
            self.climb(layer, secrets, [0] * len(secrets))
            for layer, secrets in enumerate(self.secrets)
        ]
        self.key = u32(self.type) + self.nodes[-1][-1] + self.seed

    def numbered(self, number: int, data: bytes) -> bytes:
        return self.hash(number.to_bytes(32 if self.n == 32 else 4, "big") + data)

    def keyed(self, layer: int, place: Sequence[int], *nodes: bytes) -> bytes:
        """F or H."""
        tree = self.index >> self.height * (layer + 1)
        address = u32(layer) + tree.to_bytes(8, "big") + u32(*place)
        key, *masks = (
            self.numbered(3, self.seed + address + u32(k)) for k in range(len(nodes) + 1)
        )
        self.hash.blocks -= (len(nodes) + 1) * (self.n == 32)  # The seed's block is done once.
        masked = bytes(a ^ b for a, b in zip(b"".join(nodes), b"".join(masks), strict=True))
        return self.numbered(len(nodes) - 1, key + masked)

    def leaf(self, layer: int) -> int:
        return (self.index >> self.height * layer) % (1 << self.height)

    def walk(self, layer: int, chain: int, value: bytes, start: int, end: int = 15) -> bytes:
        for position in range(start, end):
            value = self.keyed(layer, (0, self.leaf(layer), chain, position), value)
        return value

    def climb(self, layer: int, values: Sequence[bytes], starts: Sequence[int]) -> list[bytes]:
        """From the leaf to the root."""
        leaf, level = self.leaf(layer), 0
        row = [
            self.walk(layer, i, *each) for i, each in enumerate(zip(values, starts, strict=True))
        ]
        while len(row) > 1:
            pairs = enumerate(zip(row[::2], row[1::2], strict=False))
            joined = [self.keyed(layer, (1, leaf, level, i), *pair) for i, pair in pairs]
            row, level = joined + row[2 * len(joined) :], level + 1
        for level, sibling in enumerate(self.paths[layer]):
            pair = (sibling, row[-1]) if leaf >> level & 1 else (row[-1], sibling)
            row.append(self.keyed(layer, (2, 0, level, leaf >> level + 1), *pair))
        return row

    def signed(self, message: bytes) -> list[bytes]:
        """What each layer signs."""
        head = self.randomizer + self.nodes[-1][-1] + self.index.to_bytes(self.n, "big")
        return [self.numbered(2, head + message), *(nodes[-1] for nodes in self.nodes[:-1])]

    def values(self, layer: int, digest: bytes) -> list[bytes]:
        pairs = enumerate(zip(self.secrets[layer], digits(digest, 4), strict=True))
        return [self.walk(layer, i, secret, 0, digit) for i, (secret, digit) in pairs]

    def sign(self, message: bytes) -> bytes:
        parts = [self.index.to_bytes(self.index_bytes, "big"), self.randomizer]
        for layer, digest in enumerate(self.signed(message)):
            parts += self.values(layer, digest) + self.paths[layer]
        return b"".join(parts)

    def blocks_to_verify(self, message: bytes) -> int:
        values = [self.values(*each) for each in enumerate(self.signed(message))]
        self.hash.blocks = int(self.n == 32)
        for layer, digest in enumerate(self.signed(message)):
            self.climb(layer, values[layer], digits(digest, 4))
        return self.hash.blocks
