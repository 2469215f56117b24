"""The model's answers for the self-tests."""

from pqm4.faults.stateful.model import Hash, Lms, Xmss

TEST_INPUT = bytes(range(1, 97))


def lms_self_test_roots(row):
    """What families/lms/self_test.c must hold: the lower tree's root, and the upper's."""
    n = Hash(row).n
    chains = 2 * n + 3
    data = bytes(i % 251 for i in range(12 + n * (chains + 6)))

    def values(at, count):
        return [data[at + n * i : at + n * (i + 1)] for i in range(count)]

    tree = Lms(
        Hash(row), 4, TEST_INPUT[:16], 21, data[8 : 8 + n], values(8 + n, chains),
        values(12 + n * (chains + 1), 5),
    )  # fmt: skip
    lower = tree.key(TEST_INPUT)
    return [lower[24:], tree.key(lower)[24:]]


def xmss_self_test_answers(row):
    """What families/xmss/self_test.c must hold: for XMSS and then XMSS^MT, digest and root."""
    found = []
    for layers in (1, 2):
        signer = Xmss(row, 10 * layers, layers, 0x2A5, lambda n: TEST_INPUT[:n])
        found += [signer.signed(TEST_INPUT)[0], signer.nodes[-1][-1]]
    return found
