#include "families/fndsa/codec.h"

typedef struct {
    uint8_t *out;
    uint32_t held;
    unsigned count; /* of the bits held: less than 8 */
} writer;

/* For a width of at most 24, and a value that has no more bits. */
static inline void put(writer *w, uint32_t value, unsigned width, unsigned big_endian) {
    w->held = big_endian ? w->held << width | value : w->held | value << w->count;
    for (w->count += width; w->count >= 8; w->count -= 8) {
        *w->out++ = (uint8_t)(big_endian ? w->held >> (w->count - 8) : w->held);
        w->held >>= big_endian ? 0 : 8;
    }
}

static unsigned width_of(const pqm4_fndsa_set *set, fndsa_part part) {
    return part == FNDSA_LARGE_F ? 8 : set->small_bits;
}

/* Four fields lie within one word. The last word of f or g reaches into the next part. */
void pqm4_fndsa_read_secret(int16_t *p, const pqm4_fndsa_set *set, const uint8_t *secret_key,
                            fndsa_part part) {
    const uint8_t *in = secret_key + 1 + part * fndsa_small_bytes(set);
    const unsigned width = width_of(set, part), rest = 32 - width;
    const size_t bits = fndsa_n(set) * width;
    pqm4_retype(p);
    if (set->falcon) {
        for (size_t bit = 0; bit < bits; bit += 4 * width) {
            uint32_t word = pqm4_load32_big(in + bit / 8) << bit % 8;
            for (unsigned i = 0; i < 4; i++, word <<= width) {
                *p++ = (int16_t)((int32_t)word >> rest);
            }
        }
        return;
    }
    for (size_t bit = 0; bit < bits; bit += 4 * width, p += 4) {
        uint32_t word = pqm4_load32(in + bit / 8) << (32 - 4 * width - bit % 8);
        for (unsigned i = 4; i-- > 0; word <<= width) {
            p[i] = (int16_t)((int32_t)word >> rest);
        }
    }
}

void pqm4_fndsa_write_secret(uint8_t *secret_key, const pqm4_fndsa_set *set, const int16_t *p,
                             fndsa_part part) {
    const unsigned width = width_of(set, part);
    writer w = {secret_key + 1 + part * fndsa_small_bytes(set), 0, 0};
    for (size_t i = 0; i < fndsa_n(set); i++) {
        put(&w, (uint32_t)p[i] & ((1u << width) - 1), width, set->falcon);
    }
}

void pqm4_fndsa_write_public(uint8_t *public_key, const pqm4_fndsa_set *set, const int16_t *p) {
    writer w = {public_key + 1, 0, 0};
    public_key[0] = set->logn;
    for (size_t i = 0; i < fndsa_n(set); i++) {
        put(&w, (uint32_t)p[i] + (FNDSA_Q & pqm4_opaque((uint32_t)(p[i] >> 15))), 14, set->falcon);
    }
}

size_t pqm4_fndsa_write_body(uint8_t *body, const pqm4_fndsa_set *set, const int16_t *s) {
    const unsigned big_endian = set->falcon;
    size_t room = 8u * set->body_bytes;
    writer w = {body, 0, 0};
    for (const int16_t *end = s + fndsa_n(set); s != end; s++) {
        const uint32_t negative = *s < 0, size = (uint32_t)(negative ? -*s : *s),
                       zeros = size / 128;
        if (room < 9 + zeros) {
            return 0;
        }
        room -= 9 + zeros;
        put(&w,
            big_endian ? (negative << 7 | size % 128) << (zeros + 1) | 1
                       : negative | size % 128 << 1 | 256u << zeros,
            9 + zeros, big_endian);
    }
    put(&w, 0, room % 8, big_endian);
    memset(w.out, 0, room / 8);
    return (size_t)(w.out - body);
}

/* memcpy would take more flash. */
static inline void copy_16(uint8_t *out, const uint8_t *in) {
    uint32_t words[4];
    for (size_t i = 0; i < 4; i++) {
        words[i] = pqm4_opaque(pqm4_load32(in + 4 * i));
    }
    for (size_t i = 0; i < 4; i++) {
        pqm4_store32(out + 4 * i, words[i]);
    }
}

int pqm4_fndsa_read_body(int16_t *s, const pqm4_fndsa_set *set, const uint8_t *body, size_t len,
                         uint8_t *scratch) {
    if (len < fndsa_n(set)) {
        return 0;
    }
    /* Zeros after a copy of the body stop the decoder, so it need not watch for the end. */
    const size_t skew = (uintptr_t)body % 4;
    scratch += skew; /* so that all but the first and last words are aligned on both sides */
    copy_16(scratch, body);
    uint8_t *out = scratch + 16 - skew;
    for (const uint8_t *in = body + 16 - skew; in < body + len - 16; in += 16, out += 16) {
        copy_16(out, in);
    }
    copy_16(scratch + len - 16, body + len - 16);
    pqm4_wipe(scratch + len, 5);
    const size_t bits = pqm4_fndsa_decompress(pqm4_retype(s), scratch, set->logn, set->falcon);
    const size_t used = (bits + 7) / 8;
    const unsigned last = scratch[bits / 8];
    unsigned rest = set->falcon ? last << bits % 8 & 0xFF : last >> bits % 8;
    for (size_t at = used; at < len; at++) {
        rest |= scratch[at];
    }
    return bits && !rest && (set->padded || used == len);
}
