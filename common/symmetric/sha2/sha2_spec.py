"""SHA-256's compression function, from sections 4.1.2, 4.2.2 and 6.2.2 of FIPS 180-4."""

from bisect import bisect_right

from specification import Bits, Call, Integer

PRIMES = [p for p in range(2, 312) if all(p % d for d in range(2, p))]
K = [(bisect_right(range(2**35), p << 96, key=lambda x: x**3) - 1) % 2**32 for p in PRIMES]


def pqm4_sha256_compress(call: Call) -> None:
    def big_sigma(x: Bits, i: int, j: int, k: int) -> Integer:
        return (x.rotated(-i) ^ x.rotated(-j) ^ x.rotated(-k)).unsigned

    def sigma(x: Bits, i: int, j: int, shift: int) -> Integer:
        return (x.rotated(-i) ^ x.rotated(-j) ^ (x[shift:] + call.bits(0, shift))).unsigned

    state = call.bits_in("state").split(32)
    for block in call.bits_in("blocks").split(512):
        w = [word.pick(i ^ 24 for i in range(32)) for word in block.split(32)]
        for t in range(16, 64):
            sigmas = sigma(w[t - 2], 17, 19, 10) + sigma(w[t - 15], 7, 18, 3)
            w.append(call.landmark_sum(sigmas + w[t - 7].unsigned + w[t - 16].unsigned))
        a, b, c, d, e, f, g, h = state
        for t in range(64):
            ch, maj = (e & f) ^ (~e & g), (a & b) ^ (a & c) ^ (b & c)
            t1 = h.unsigned + big_sigma(e, 6, 11, 25) + ch.unsigned + K[t] + w[t].unsigned
            t2 = big_sigma(a, 2, 13, 22) + maj.unsigned
            h, g, f, e = g, f, e, call.landmark_sum(d.unsigned + t1)
            d, c, b, a = c, b, a, call.landmark_sum(t1 + t2)
        pairs = zip(state, (a, b, c, d, e, f, g, h), strict=True)
        state = [call.landmark_sum(old.unsigned + new.unsigned) for old, new in pairs]
    call.identical(call.bits_out("state"), sum(state[1:], state[0]))


def pqm4_sha512_compress(call: Call) -> None:
    call.excuse("it has no specification yet")


def pqm4_sha256_compress_checked(call: Call) -> None:
    call.excuse("it has no specification yet")
