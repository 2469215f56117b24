/*
 * Makes every kind of mistake with a call of a KEM or signature scheme. Each buffer is an
 * allocation of its exact size, so that AddressSanitizer reports a byte too many.
 *
 * A call names its buffers by letter, in the order of B(0), B(1), ...; a capital is an output, and
 * what the sound call writes there is the input of that letter from then on.
 *
 *     p, s  public and secret key     c  ciphertext or signature    k  shared secret
 *     q, r  the same, prepared        m, x  message and context     h  digest or mu
 *     d     seed                      w  workspace                  e  seed that is the key
 */
#ifndef PQM4_TESTS_MISTAKES_H
#define PQM4_TESTS_MISTAKES_H

#include <pqm4/common.h>

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "tests/misuse/claims.h"

enum { MOST_BUFFERS = 6, UNTOUCHED = 0x5A };

typedef struct {
    const void *set;
    pqm4_random_fn random;
    uint8_t *at[MOST_BUFFERS];
    size_t len[MOST_BUFFERS];
} arguments;

#define OUT(i) a->at[i]
#define B(i) a->at[i], a->len[i]
#define SET a->set
#define RANDOM a->random, NULL

/* The set under test, which is its family's smallest, and a larger one. */
static const void *own_set, *larger_set;
static struct {
    uint8_t *data;
    size_t len;
    size_t least; /* if not 0, what a caller is known to own where the set is in doubt */
} stock[26];
#define STOCK(letter) stock[tolower(letter) - 'a']

static size_t draws, largest_draw, draws_allowed = SIZE_MAX;
static uint32_t random_state;

static int generator(void *context, uint8_t *out, size_t len) {
    (void)context;
    largest_draw = len > largest_draw ? len : largest_draw;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)((random_state = random_state * 1664525 + 1013904223) >> 24);
    }
    return draws++ >= draws_allowed;
}

static void provide(int letter, size_t len) {
    free(STOCK(letter).data);
    STOCK(letter).data = malloc(len);
    STOCK(letter).len = len;
    generator(NULL, STOCK(letter).data, len);
}

typedef struct {
    const char *letters;
    int (*function)(const arguments *);
} call;

static int is_written(int letter) {
    return isupper(letter) || letter == 'w';
}

static arguments fresh(const call *c) {
    arguments a = {own_set, generator, {NULL}, {0}};
    for (size_t i = 0; c->letters[i]; i++) {
        a.at[i] = malloc(a.len[i] = STOCK(c->letters[i]).len);
        if (is_written(c->letters[i])) {
            memset(a.at[i], UNTOUCHED, a.len[i]);
        } else {
            memcpy(a.at[i], STOCK(c->letters[i]).data, a.len[i]);
        }
    }
    return a;
}

static int invoke(const call *c, const arguments *a) {
    draws = largest_draw = random_state = 0;
    return c->function(a);
}

static void release(arguments *a) {
    for (size_t i = 0; i < MOST_BUFFERS; i++) {
        free(a->at[i]);
    }
}

static void refused(const call *c, arguments *a, int status, const char *mistake) {
    claim(invoke(c, a) == status, mistake);
    for (size_t i = 0; c->letters[i]; i++) {
        if (isupper(c->letters[i]) && a->at[i]) {
            const size_t least = status == PQM4_ERR_RNG ? 0 : STOCK(c->letters[i]).least;
            claim(all_are(0, a->at[i], least ? least : a->len[i]), "an error zeroes the outputs");
        }
    }
    release(a);
}

static void resize(arguments *a, size_t i, size_t len) {
    a->at[i] = realloc(a->at[i], len);
    if (len > a->len[i]) {
        memset(a->at[i] + a->len[i], 1, len - a->len[i]);
    }
    a->len[i] = len;
}

static void mistake_one_buffer(const call *c, size_t i) {
    const int letter = c->letters[i], prepared = letter == 'q' || letter == 'r';
    const size_t len = STOCK(letter).len;
    arguments a = fresh(c);
    free(a.at[i]);
    a.at[i] = NULL;
    refused(c, &a, PQM4_ERR_ARGUMENT, "a null pointer is refused");

    for (int change = -1; change <= 1 && strchr("pscdhe", letter); change += 2) {
        a = fresh(c);
        resize(&a, i, len + (size_t)change);
        refused(c, &a, letter == 'h' ? PQM4_ERR_ARGUMENT : PQM4_ERR_MALFORMED,
                "a wrong length is refused");
    }
    if (strchr("wqrQR", letter)) {
        a = fresh(c);
        resize(&a, i, 100);
        refused(c, &a, prepared ? PQM4_ERR_ARGUMENT : PQM4_ERR_WORKSPACE,
                "too little room is refused");
    }
    /* All of it, what a write that stopped leaves, and what a wipe that stopped leaves. */
    const size_t blank[][2] = {{0, len}, {len / 2, len}, {0, len - len / 4}};
    for (size_t k = 0; k < 6 && strchr("psqre", letter); k++) {
        if (len <= 128 && k / 2 == 2) {
            continue; /* Blank seeds are sound. */
        }
        a = fresh(c);
        memset(a.at[i] + blank[k / 2][0], k % 2 ? 0xFF : 0, blank[k / 2][1] - blank[k / 2][0]);
        refused(c, &a, prepared ? PQM4_ERR_ARGUMENT : PQM4_ERR_MALFORMED, "a blank key is refused");
    }
    if (strchr("psqr", letter) && larger_set) {
        a = fresh(c);
        a.set = larger_set;
        refused(c, &a, prepared ? PQM4_ERR_ARGUMENT : PQM4_ERR_MALFORMED,
                "a key of another set is refused");
    }
}

/* Puts the written buffer i at `shift` bytes from buffer j. */
static void overlap(const call *c, size_t i, size_t j, ptrdiff_t shift) {
    arguments own = fresh(c), a = own;
    uint8_t *shared = calloc(2 * a.len[i] + a.len[j], 1);
    a.at[j] = memcpy(shared + a.len[i], own.at[j], a.len[j]);
    a.at[i] = a.at[j] + shift;
    const int apart = shift == (ptrdiff_t)a.len[j] || -shift == (ptrdiff_t)a.len[i];
    const int status = invoke(c, &a);
    if (apart || c->letters[j] == 'd') {
        claim(status == PQM4_OK, "neighbours, and a seed in an output, are taken");
        claim(!strchr("PSCK", c->letters[i]) ||
                  !memcmp(a.at[i], STOCK(c->letters[i]).data, a.len[i]),
              "they give the result of separate buffers");
    } else {
        claim(status == PQM4_ERR_ARGUMENT, "an overlap is refused");
        claim(!memcmp(a.at[j], own.at[j], a.len[j]), "an overlap loses no input");
    }
    free(shared);
    release(&own);
}

/* The seed of a key pair, buffer 2, lies in buffer `home`, and another argument is wrong. */
static void seed_in_place(const call *c, size_t home) {
    enum { NO_SET, SHORT_SEED, NO_OTHER_OUTPUT, NO_ROOM, ROOM_IN_OTHER_OUTPUT, MISTAKES };
    for (int mistake = 0; mistake < (c->letters[3] ? MISTAKES : NO_ROOM); mistake++) {
        arguments own = fresh(c), a = own;
        const size_t len = a.len[2], size = a.len[home] + len + a.len[3];
        uint8_t *place = calloc(2, size + a.len[!home]);
        a.at[2] = a.at[home] = memcpy(place, own.at[2], len);
        a.set = mistake == NO_SET ? NULL : a.set;
        a.len[2] -= mistake == SHORT_SEED;
        a.at[!home] = mistake == NO_OTHER_OUTPUT ? NULL : a.at[!home];
        a.len[3] = mistake == NO_ROOM ? 100 : a.len[3];
        if (mistake == ROOM_IN_OTHER_OUTPUT) {
            a.at[3] = a.at[!home] = place + size;
        }
        claim(invoke(c, &a) != PQM4_OK, "a mistake is refused with the seed in an output");
        claim(!memcmp(place, own.at[2], len), "a mistake loses no seed");
        free(place);
        release(&own);
    }
}

static void try_mistakes(const call *c) {
    arguments a = fresh(c);
    claim(invoke(c, &a) == PQM4_OK, "the sound call succeeds");
    claim(largest_draw <= PQM4_RANDOM_MAX_BYTES, "a request for random bytes keeps to the limit");
    const size_t sound_draws = draws;
    for (size_t i = 0; c->letters[i]; i++) {
        if (isupper(c->letters[i])) {
            memcpy(STOCK(c->letters[i]).data, a.at[i], a.len[i]);
        }
    }
    release(&a);

    if (own_set) {
        a = fresh(c);
        a.set = NULL;
        refused(c, &a, PQM4_ERR_ARGUMENT, "a null set is refused");
    }
    if (sound_draws > 0) {
        a = fresh(c);
        a.random = NULL;
        a.set = larger_set ? larger_set : own_set;
        refused(c, &a, PQM4_ERR_ARGUMENT, "a null generator is refused");
    }
    for (draws_allowed = 0; draws_allowed < sound_draws; draws_allowed++) {
        a = fresh(c);
        refused(c, &a, PQM4_ERR_RNG, "a generator that fails is reported");
    }
    draws_allowed = SIZE_MAX;
    if (!strncmp(c->letters, "PSd", 3)) {
        seed_in_place(c, 0), seed_in_place(c, 1);
    }

    for (size_t i = 0; c->letters[i]; i++) {
        mistake_one_buffer(c, i);
        for (size_t j = 0; c->letters[j] && is_written(c->letters[i]); j++) {
            const ptrdiff_t before = (ptrdiff_t)STOCK(c->letters[i]).len;
            const ptrdiff_t after = (ptrdiff_t)STOCK(c->letters[j]).len;

            const ptrdiff_t shifts[] = {0, 1 - before, after - 1, -before, after};
            const size_t count = j == i + 1 && !strchr("qr", c->letters[j]) ? 5 : 3;
            for (size_t k = 0; k < count && j != i; k++) {
                overlap(c, i, j, shifts[k]);
            }
        }
    }
}

/* Defines try_<function>, which makes the mistakes with pqm4_<function> on those arguments. */
#define CALL(function, letters, ...)                                                               \
    static int call_##function(const arguments *a) {                                               \
        return pqm4_##function(__VA_ARGS__);                                                       \
    }                                                                                              \
    static void try_##function(void) {                                                             \
        const call c = {letters, call_##function};                                                 \
        subject = "pqm4_" #function;                                                               \
        try_mistakes(&c);                                                                          \
    }

#endif
