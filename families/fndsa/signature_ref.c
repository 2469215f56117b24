#include "common/symmetric/keccak/keccak.h"
#include "families/fndsa/modq.h"

uint32_t pqm4_fndsa_norm(const int16_t *p, unsigned logn, uint32_t limit) {
    uint32_t sum = 0, beyond = 0;
    for (size_t i = 0; !(i >> logn); i++) {
        const uint32_t square = (uint32_t)(p[i] * p[i]);
        sum += square;
        beyond = pqm4_opaque(beyond | sum >> 30 | (limit * limit - square) >> 31);
    }
    return sum ^ ((sum ^ 1u << 30) & pqm4_nonzero_mask(beyond));
}

uint32_t pqm4_fndsa_quick_norm(const int16_t *p, unsigned logn, uint32_t limit) {
    uint32_t sum = 0, beyond = 0;
    for (size_t at = 0; !(at >> logn); at += 8) {
        uint32_t part = 0;
        for (size_t i = at; i < at + 8; i++) {
            part += (uint32_t)(p[i] * p[i]);
        }
        sum += part;
        beyond |= limit * limit - part;
    }
    return sum ^ ((sum ^ 1u << 30) & pqm4_nonzero_mask(beyond >> 31));
}

size_t pqm4_fndsa_subtract_from_point(int16_t *s, size_t count, const uint64_t *lanes,
                                      unsigned big_endian, uint32_t ratio) {
    uint8_t room[PQM4_SHAKE256_RATE];
    const uint8_t *block = pqm4_keccak_bytes(room, lanes, sizeof room / 8);
    size_t done = 0;
    for (size_t at = 0; at < sizeof room && (done < count || at % 8); at += 2) {
        const uint32_t w = block[at + big_endian] | (uint32_t)block[at + 1 - big_endian] << 8;
        if (w < 5 * FNDSA_Q) {
            s[done] = (int16_t)fndsa_residue(w * FNDSA_ONE - (uint32_t)s[done] * ratio);
            done++;
        }
    }
    return done < count ? count - done : 0;
}

static int next_bit(const uint8_t *body, size_t *at, unsigned big_endian) {
    const size_t bit = (*at)++;
    return body[bit / 8] >> (big_endian ? 7 - bit % 8 : bit % 8) & 1;
}

size_t pqm4_fndsa_decompress(int16_t *s, const uint8_t *body, unsigned logn, unsigned big_endian) {
    size_t at = 0;
    for (size_t i = 0; !(i >> logn); i++) {
        const int negative = next_bit(body, &at, big_endian);
        int size = 0;
        for (unsigned bit = 0; bit < 7; bit++) {
            size |= next_bit(body, &at, big_endian) << (big_endian ? 6 - bit : bit);
        }
        while (!next_bit(body, &at, big_endian)) {
            if ((size += 128) > 2047) {
                return 0;
            }
        }
        if (negative && size == 0) {
            return 0;
        }
        s[i] = (int16_t)(negative ? -size : size);
    }
    return at;
}

int pqm4_fndsa_unpack(int16_t *p, const uint8_t *packed, size_t count, unsigned big_endian) {
    int reduced = 1;
    for (size_t bit = 0; bit < 14 * count; bit += 14, p++) {
        const uint8_t *in = packed + bit / 8;
        const uint32_t third = bit % 8 > 2 ? in[2] : 0;
        const uint32_t field =
            big_endian ? ((uint32_t)in[0] << 16 | (uint32_t)in[1] << 8 | third) >> (10 - bit % 8)
                       : (in[0] | (uint32_t)in[1] << 8 | third << 16) >> bit % 8;
        *p = (int16_t)(field & 0x3FFF);
        reduced &= *p < FNDSA_Q;
    }
    return reduced;
}
