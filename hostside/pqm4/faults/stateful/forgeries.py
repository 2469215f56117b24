"""Cases that are not valid, each made so that one kind of glitch would let it pass.

Where a real forger would have to search for a digest, we choose the key instead.
"""

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from pqm4.faults.forgeries import SHAKE256_RATE, SHAKE_SUFFIX, sha2_padding
from pqm4.faults.stateful.model import Lms, Xmss, digits, hss, u32

MESSAGE = bytes(range(1, 9)) + bytes(192)
"""Like firmware, it ends in zeros. So does whatever a skip leaves stale."""
OTHER = bytes(range(1, 201))
MESSAGE_AT = 88


class Case(NamedTuple):
    set: int
    key: bytes
    message: bytes
    signature: bytes

    def __bytes__(self) -> bytes:
        """As common/symmetric/winternitz/harness/forged.h has it."""
        head = struct.pack("<4I", self.set, *map(len, self[1:])) + self.key
        return head.ljust(MESSAGE_AT, b"\0") + self.message.ljust(440, b"\0") + self.signature


class Misread(Case):
    """One that is made for a fault in reading the message."""


Cases = dict[str, Case]


def flipped(data: bytes, at: int) -> bytes:
    changed = bytearray(data)
    changed[at] ^= 1
    return bytes(changed)


def other_starts(digest: bytes, width: int) -> dict[str, list[int]]:
    """Where the chains of a forgery start: name -> digits."""
    starts, end = digits(digest, width), 2**width - 1
    own = 8 * len(digest) // width
    moving = [i for i, digit in enumerate(starts) if digit < end]

    def with_digit(chain: int, digit: int) -> list[int]:
        return [*starts[:chain], digit, *starts[chain + 1 :]]

    def with_checksum_of(changed: list[int]) -> list[int]:
        number = sum(digit << width * i for i, digit in enumerate(reversed(changed[:own])))
        return starts[:own] + digits(number.to_bytes(len(digest), "big"), width)[own:]

    last_own = max(i for i in moving if i < own)
    return {
        "first-chain-on": with_digit(moving[0], starts[moving[0]] + 1),
        "last-chain-on": with_digit(moving[-1], starts[moving[-1]] + 1),
        "first-chain-ended": with_digit(moving[0], end),
        "last-chain-ended": with_digit(moving[-1], end),
        "checksum-lacks-first": with_checksum_of(with_digit(moving[0], end)),
        "checksum-lacks-last": with_checksum_of(with_digit(last_own, end)),
    }


def of_any(good: Case, root_at: Sequence[int], empty: Case, hashed: int, digest: bytes) -> Cases:
    """`empty` is valid with no message. So many bytes are hashed before one, to give the digest."""
    block = 64 if good.set < 2 else SHAKE256_RATE
    messages = {
        "longer-message": MESSAGE + OTHER[:75],
        "changed-byte": flipped(MESSAGE, -1),
        "changed-block": flipped(MESSAGE, -1 - (hashed + len(MESSAGE)) % block),
        "shifted-message": bytes(len(digest)) + MESSAGE,
        "inserted-block": bytes(block) + MESSAGE,
        "hash-everywhere": (digest * 10)[hashed % len(digest) :][: len(MESSAGE)],
    }
    if good.set < 2:
        messages["padded-message"] = MESSAGE + sha2_padding(hashed + len(MESSAGE), block)
    else:
        messages["padding-appended"] = MESSAGE + SHAKE_SUFFIX
    return {
        "other-message": good._replace(message=OTHER),
        "trailing-byte": good._replace(signature=good.signature + b"\0"),
        **{name: Misread(*good._replace(message=each)) for name, each in messages.items()},
        "empty-message": Misread(*empty._replace(message=OTHER)),
        "other-root-first": good._replace(key=flipped(good.key, root_at[0])),
        "other-root-last": good._replace(key=flipped(good.key, root_at[-1])),
    }


def lms(row: int) -> tuple[Case, Cases]:
    """The valid case, and the forgeries by name."""
    rng = random.Random(row)
    tree, top = (replace(Lms.draw(rng, row, 2, 5), leaf=leaf) for leaf in (10, 21))

    # The first execution of an instruction is always skipped, so the first chain must take steps.
    while digits(tree.digest(MESSAGE), tree.width)[0] > 1:
        tree.randomizer = rng.randbytes(tree.hash.n)

    def signed(message: bytes) -> Case:
        return Case(row, tree.key(message), message, bytes(tree))

    good = signed(MESSAGE)
    digest = tree.digest(MESSAGE)
    found = of_any(good, (24, -1), signed(b""), 22 + tree.hash.n, digest)
    for name, starts in other_starts(digest, tree.width).items():
        found[name] = good._replace(key=tree.key(MESSAGE, starts))

    # What the verifier would have computed, put where a stale pointer or buffer might find it.
    one_time, *nodes = tree.nodes(MESSAGE)
    baits = {
        "digest-as-randomizer": replace(tree, randomizer=digest),
        "key-as-value": replace(tree, values=[*tree.values[:-1], one_time]),
        "child-in-path": replace(tree, path=[*tree.path[:-2], nodes[-2], tree.path[-1]]),
        "root-in-path": replace(tree, path=[*tree.path[:-1], nodes[-1]]),
    }
    found |= {name: Case(row, good.key, OTHER, bytes(bait)) for name, bait in baits.items()}

    # A forger's own key, which signs itself: its values start their chains, and so fit any message.
    secrets = tree.values
    own_key = tree.key(b"", [0] * len(secrets))
    pairs = enumerate(zip(secrets, digits(tree.digest(own_key), tree.width), strict=True))
    values = [tree.walk(chain, secret, 0, digit) for chain, (secret, digit) in pairs]
    found["message-as-key"] = Case(row, good.key, own_key, bytes(replace(tree, values=values)))

    key, signature = hss([top, tree], MESSAGE)
    _, own = hss([top, tree], OTHER)
    lower_root_end = len(u32(0) + bytes(top) + good.key) - 1
    found |= {
        "lower-other-message": Case(4 + row, key, OTHER, signature),
        "lower-key-unsigned": Case(4 + row, key, OTHER, own),
        "lower-root-changed": Case(4 + row, key, MESSAGE, flipped(signature, lower_root_end)),
    }
    return good, found


def xmss(row: int) -> tuple[Case, Cases]:
    signer = Xmss(row, 10, 1, 0x155, random.Random(row).randbytes)

    def signed(message: bytes) -> Case:
        return Case(row, signer.key, message, signer.sign(message))

    good, n = signed(MESSAGE), signer.n
    (digest,) = signer.signed(MESSAGE)
    found = of_any(good, (4, 3 + n), signed(b""), (32 if n == 32 else 4) + 3 * n, digest)
    head, path = good.signature[: 4 + n], signer.paths[0]

    def forged(message: bytes, values: Sequence[bytes], path: Sequence[bytes] = path) -> Case:
        return Case(row, signer.key, message, b"".join([head, *values, *path]))

    for name, starts in other_starts(digest, 4).items():
        pairs = enumerate(zip(signer.secrets[0], starts, strict=True))
        found[name] = forged(MESSAGE, [signer.walk(0, i, each, 0, to) for i, (each, to) in pairs])

    forger = Xmss(row, 10, 1, 0x155, random.Random(row + 4).randbytes)
    found["message-as-key"] = Case(row, signer.key, forger.key, forger.sign(forger.key))

    values, (leaf, *nodes) = signer.values(0, digest), signer.nodes[0]
    # A message whose last chain takes no step, so that its value is a node of the L-tree.
    other = next(
        message
        for message in (OTHER + u32(i) for i in range(1000))
        if digits(signer.signed(message)[0], 4)[-1] == 15
    )
    found["leaf-as-value"] = forged(other, [*values[:-1], leaf])
    found["child-in-path"] = forged(OTHER, values, [*path[:-2], nodes[-2], path[-1]])
    found["root-in-path"] = forged(OTHER, values, [*path[:-1], nodes[-1]])
    return good, found


FAMILIES: dict[str, Callable[[int], tuple[Case, Cases]]] = {"lms": lms, "xmss": xmss}
