/* Key generation: draw f and g until they are short and well conditioned, and complete the basis.
 */
#include "families/fndsa/fixed.h"
#include "families/fndsa/long.h"
#include "families/fndsa/modq.h"
#include "families/fndsa/tree.h"

#define DISCARDED "which step discards a candidate says nothing of the key that is kept"

/* Fraction bits of the b of a basis that is not yet reduced, and so may reach 2^24. */
enum { ROUGH_CROSS_BITS = 38 };

/* Only faulty arithmetic discards so many, and a self-test must then come to an end. */
enum { MOST_CANDIDATES = 4096 };

/* 2^15 Pr[|x| > i] for n = 512 and 1024. */
static const uint16_t tails_512[] = {29543, 23286, 17574, 12669, 8706, 5692, 3535, 2083, 1164,
                                     615,   308,   146,   65,    28,   11,   4,    1};
static const uint16_t tails_1024[] = {28207, 19623, 12472, 7198, 3753, 1761,
                                      742,   280,   94,    28,   8,    2};

/* In each half of a word, how many entries exceed its upper 15 bits. Bit 15 of a sum tells. */
static inline uint32_t count_above(uint32_t word, const uint16_t *tails, size_t count) {
    const uint32_t rest = 0x7FFF7FFF & ~word >> 1;
    uint32_t sizes = 0;
    for (size_t i = 0; i < count; i++) {
        sizes += (rest + 0x10001u * tails[i]) >> 15 & 0x10001;
    }
    return sizes;
}

/* Two coefficients, from the halves of a word. */
static inline void draw_pair(int16_t *p, uint32_t word, unsigned logn) {
    uint32_t sizes = logn == 9
                         ? count_above(word, tails_512, 9) + count_above(word, tails_512 + 9, 8)
                         : count_above(word, tails_1024, 12);
    for (unsigned half = 0; half < 2; half++, word >>= 16, sizes >>= 16) {
        p[half] = (int16_t)((sizes ^ (0u - (word & 1))) + (word & 1));
    }
}

/* The last coefficient is drawn again until the sum is odd. */
static PQM4_NOINLINE void draw(int16_t *p, unsigned logn, fndsa_source *source) {
    int16_t *last = (int16_t *)pqm4_retype(p) + ((size_t)1 << logn) - 1, again[2];
    uint32_t parity = 0;
    for (; p < last; p += 2) {
        draw_pair(p, pqm4_load32(fndsa_take(source, 4)), logn);
        parity ^= (uint32_t)(p[0] ^ p[1]);
    }
    while (!PQM4_DECLASSIFIED(parity & 1, "the sum of every key's coefficients is odd")) {
        const uint8_t *bytes = fndsa_take(source, 2);
        draw_pair(again, bytes[0] | (uint32_t)bytes[1] << 8, logn);
        parity ^= (uint32_t)(*last ^ again[0]);
        *last = again[0];
    }
}

static int is_invertible(const fndsa_room *room, const int16_t *f) {
    int16_t *values = fndsa_at(room, FNDSA_SCRATCH);
    uint32_t all = 0xFFFFFFFF; /* in the top bit: whether no value so far was zero */
    pqm4_fndsa_transform(values, f, room->set->logn);
    pqm4_fndsa_scale(values, room->set->logn, FNDSA_ONE);
    for (size_t i = 0; i < fndsa_n(room->set); i++) {
        all &= (uint32_t)(values[i] | -values[i]);
    }
    return (int)PQM4_DECLASSIFIED(all >> 31, DISCARDED);
}

/* Draws f and g. If they pass, they are in the secret key. */
static PQM4_NOINLINE int find_candidate(uint8_t *secret_key, const fndsa_room *room,
                                        fndsa_source *source) {
    const pqm4_fndsa_set *set = room->set;
    const size_t n = fndsa_n(set);
    int16_t *f = fndsa_at(room, FNDSA_A), *g = f + n, *kept = fndsa_at(room, FNDSA_B);
    draw(f, set->logn, source);
    if (!is_invertible(room, f)) {
        return 0;
    }
    draw(g, set->logn, source);
    const uint32_t norm = pqm4_fndsa_norm(f, set->logn, 31) + pqm4_fndsa_norm(g, set->logn, 31);
    if (PQM4_DECLASSIFIED((FNDSA_MOST_KEY_NORM - norm) >> 31, DISCARDED)) {
        return 0;
    }
    memcpy(kept, f, 2 * n * sizeof *f);
    if (!PQM4_DECLASSIFIED(pqm4_fndsa_find_a(room, FNDSA_LEAST_NEW_LEAF), DISCARDED)) {
        return 0;
    }
    pqm4_fndsa_write_secret(secret_key, set, kept, FNDSA_SMALL_F);
    pqm4_fndsa_write_secret(secret_key, set, kept + n, FNDSA_SMALL_G);
    return 1;
}

/* K = b / a, rounded. Its values come back to coefficients by the splits of a whole tree. */
static void find_quotient(int16_t *k, const fndsa_room *room) {
    const unsigned logn = room->set->logn;
    const size_t half = fndsa_n(room->set) / 2;
    uint64_t *x = fndsa_at(room, FNDSA_SCRATCH);
    pqm4_fndsa_find_ratio(x, room, ROUGH_CROSS_BITS);
    for (size_t pairs = half / 2; pairs > 0; pairs /= 2) {
        for (size_t first = 0; first < half; first += 2 * pairs) {
            pqm4_fndsa_split(x + 2 * first, pairs);
            pqm4_progress();
        }
    }
    /* The splits take values times 2 / n, so there are now logn - 1 more fraction bits. */
    const unsigned bits = ROUGH_CROSS_BITS + FNDSA_RATIO_BITS - FNDSA_CROSS_BITS + logn - 1 - 32;
    pqm4_retype(k);
    for (size_t i = 0, j = 0; i < half; i++, j = fndsa_next_reversed(j, half)) {
        k[j] = (int16_t)((((int32_t)(x[2 * i] >> 32) >> (bits - 1)) + 1) >> 1);
        k[half + j] = (int16_t)((((int32_t)(x[2 * i + 1] >> 32) >> (bits - 1)) + 1) >> 1);
    }
}

/* Finds F and puts it in the secret key. Returns whether the key is then valid. */
static PQM4_NOINLINE int complete(uint8_t *secret_key, const fndsa_room *room) {
    const pqm4_fndsa_set *set = room->set;
    const size_t n = fndsa_n(set);
    int16_t *large_f = fndsa_at(room, FNDSA_H), *k = fndsa_at(room, FNDSA_SCRATCH + 8), *f = k + n;
    pqm4_fndsa_solve(room, secret_key);
    pqm4_fndsa_find_h(room, secret_key);
    pqm4_fndsa_find_g(room);
    memcpy(large_f, fndsa_at(room, FNDSA_B), n * sizeof *large_f);
    if (!PQM4_DECLASSIFIED(pqm4_fndsa_find_a_and_b(room, FNDSA_LEAST_NEW_LEAF), DISCARDED)) {
        return 0;
    }
    find_quotient(k, room);
    pqm4_fndsa_read_secret(f, set, secret_key, FNDSA_SMALL_F);
    fndsa_to_values(f, set->logn);
    fndsa_to_values(k, set->logn);
    pqm4_fndsa_product(k, f, set->logn, 1);
    for (size_t i = 0; i < n; i++) {
        large_f[i] = (int16_t)(large_f[i] + k[i]);
    }
    /* An F that does not fit its fields is cut short here, and is then no solution. */
    pqm4_fndsa_write_secret(secret_key, set, large_f, FNDSA_LARGE_F);
    return pqm4_fndsa_open_key(room, secret_key);
}

static PQM4_NOINLINE int generate(uint8_t *public_key, uint8_t *secret_key, const fndsa_room *room,
                                  pqm4_random_fn random, void *random_context) {
    const pqm4_fndsa_set *set = room->set;
    fndsa_source source;
    if (random(random_context, source.bytes, PQM4_FNDSA_KEYPAIR_SEED_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    fndsa_start_hash(&source.sponge);
    pqm4_sponge_absorb(&source.sponge, source.bytes, PQM4_FNDSA_KEYPAIR_SEED_BYTES);
    fndsa_open_source(&source);
    memset(secret_key, 0, set->secret_key_bytes);
    secret_key[0] = (uint8_t)(FNDSA_SECRET_KEY_TAG + set->logn);
    unsigned left = MOST_CANDIDATES;
    while (!find_candidate(secret_key, room, &source) || !complete(secret_key, room)) {
        if (--left == 0) {
            return PQM4_ERR_SELF_TEST;
        }
    }
    pqm4_fndsa_publish(public_key, secret_key + fndsa_tr_at(set), room);
    return PQM4_OK;
}

/* `status` is the verdict on the source of the seed. A refusal zeroes no output that holds `kept`.
 */
static int keypair(int status, pqm4_buffer kept, uint8_t *public_key, uint8_t *secret_key,
                   const pqm4_fndsa_set *set, pqm4_random_fn random, void *random_context,
                   void *workspace, size_t workspace_len) {
    if (!set) {
        status = PQM4_ERR_ARGUMENT;
    } else if (!status && workspace_len < fndsa_workspace_bytes(set, FNDSA_KEYPAIR_UNITS)) {
        status = PQM4_ERR_WORKSPACE;
    }
    const int sound = !status && public_key && secret_key && workspace;
    const pqm4_buffer buffers[] = {
        {public_key, sound ? set->public_key_bytes : PQM4_FALCON512_PUBLIC_KEY_BYTES},
        {secret_key, sound ? set->secret_key_bytes : PQM4_FALCON512_SECRET_KEY_BYTES},
        {workspace, workspace_len},
        kept};
    if ((status = pqm4_admit(status, "www", buffers)) != PQM4_OK) {
        return pqm4_admit(status, "oowe", buffers);
    }
    const fndsa_room room = {set, pqm4_workspace(workspace)};
    status = generate(public_key, secret_key, &room, random, random_context);
    pqm4_wipe(room.memory, (size_t)FNDSA_KEYPAIR_UNITS << set->logn);
    pqm4_wipe_stack(PQM4_DEPTH(fndsa_keypair, sizeof(fndsa_source)));
    if (status != PQM4_OK) {
        pqm4_wipe(public_key, set->public_key_bytes);
        pqm4_wipe(secret_key, set->secret_key_bytes);
    }
    return status;
}

int pqm4_fndsa_keypair(uint8_t *public_key, uint8_t *secret_key, const pqm4_fndsa_set *set,
                       pqm4_random_fn random, void *random_context, void *workspace,
                       size_t workspace_len) {
    return keypair(random ? PQM4_OK : PQM4_ERR_ARGUMENT, (pqm4_buffer){NULL, 0}, public_key,
                   secret_key, set, random, random_context, workspace, workspace_len);
}

int pqm4_fndsa_keypair_from_seed(uint8_t *public_key, uint8_t *secret_key,
                                 const pqm4_fndsa_set *set, const uint8_t *seed, size_t seed_len,
                                 void *workspace, size_t workspace_len) {
    const int status = !seed                                       ? PQM4_ERR_ARGUMENT
                       : seed_len != PQM4_FNDSA_KEYPAIR_SEED_BYTES ? PQM4_ERR_MALFORMED
                                                                   : PQM4_OK;
    return keypair(status, (pqm4_buffer){seed, seed_len}, public_key, secret_key, set,
                   pqm4_copy_seed, &seed, workspace, workspace_len);
}
