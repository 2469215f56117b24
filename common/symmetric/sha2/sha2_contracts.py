"""The compression functions of SHA-2. They leave secrets in the stack.

A state is the hash value as 32-bit words in the order of the digest: SHA-512's 64-bit words each
have their high half first.
"""

from contract import Constant, Contract, counting, reads, updates

BLOCK_BYTES = {
    bits: Constant(f"PQM4_SHA{bits}_BLOCK_BYTES", bits // 4, f"16 words of {bits // 8} bits")
    for bits in (256, 512)
}

COMPRESS = {
    bits: Contract(
        f"void pqm4_sha{bits}_compress(uint32_t state[{bits // 32}], const uint8_t *blocks, "
        "size_t count)",
        f"Takes whole blocks into the state, as in section {section} of FIPS 180-4.",
        {
            "state": updates("uint32_t", bits // 32),
            "blocks": reads("uint8_t", f"{BLOCK_BYTES[bits]} * count").where(align=1),
            "count": counting(tested=3),
        },
    )
    for bits, section in ((256, "6.2.2"), (512, "6.4.2"))
}

COMPRESS_CHECKED = Contract(
    "void pqm4_sha256_compress_checked(uint32_t state[9], const uint8_t *blocks, size_t count, "
    "const uint8_t *again)",
    "The same, and adds to state[8] the number of blocks that were taken just as `again` has them.",
    {
        "state": updates("uint32_t", 9),
        "blocks": reads("uint8_t", f"{BLOCK_BYTES[256]} * count").where(align=1),
        "count": counting(tested=3),
        "again": reads("uint8_t", f"{BLOCK_BYTES[256]} * count").where(align=1),
    },
    prepare="memcpy(again, blocks, 64 * count); again[state[0] % (64 * count)] ^= state[1] & 1;",
)
