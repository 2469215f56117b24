/*
 * Verification (FIPS 205, algorithm 20). After R, a signature is a run of n-byte values that are
 * each used once and in order, so the one-shot functions too just hand them to a stream.
 */
#include "families/slhdsa/verifier.h"

enum { IN_MESSAGE, IN_FORS, IN_LAYERS, AT_ROOT };

typedef struct {
    slh_hasher hasher;
    slh_node node; /* the newest on the way up */
    slh_route route;
    uint32_t started; /* mark_of the set */
    uint32_t index;   /* of that node, at its height */
    uint32_t balance; /* the steps taken on chains, less the checksums that say how many are due */
    uint8_t public_key[2 * SLH_MOST_N];
    uint8_t head[PQM4_SLHDSA_HEAD_BYTES];
    uint8_t held[SLH_MOST_N]; /* a value that has arrived in part */
    uint8_t held_len;
    uint8_t phase;
    uint8_t tree;  /* of FORS, or the layer */
    uint8_t taken; /* how many of that tree's values */
} verifier;

typedef char verifier_fits_stream[sizeof(verifier) <= sizeof(pqm4_slhdsa_stream) ? 1 : -1];

/* One step of an authentication path. */
static void climb(verifier *v, const slh_node *sibling, uint32_t height) {
    uint32_t on_right = v->index & 1;
    v->index >>= 1;
    v->hasher.tweak.at.major = height;
    v->hasher.tweak.at.minor = v->index;
    v->hasher.set->hashes->pair(&v->node, on_right ? sibling : &v->node,
                                on_right ? &v->node : sibling, &v->hasher);
}

static void enter_layer(verifier *v, uint8_t layer) {
    pqm4_slh_enter_layer(&v->route, &v->hasher, layer, &v->node);
    slh_open_wots(&v->hasher, v->route.leaf);
    v->index = v->route.leaf;
    v->phase = IN_LAYERS;
    v->tree = layer;
    v->taken = 0;
}

/* Algorithm 17. */
static void take_in_fors(verifier *v, const slh_node *value) {
    slh_hasher *hasher = &v->hasher;
    const pqm4_slhdsa_set *set = hasher->set;
    uint32_t height = v->taken++;
    if (height == 0) {
        v->index = pqm4_slh_fors_leaf(&v->route, set, v->tree);
        hasher->tweak.at.major = 0;
        hasher->tweak.at.minor = v->index;
        set->chain(&v->node, value, &hasher->tweak, 1);
        return;
    }
    climb(v, value, height);
    if (height == set->fors_height) {
        set->hashes->list_add(hasher, &v->node);
        v->taken = 0;
        if (++v->tree == set->fors_trees) {
            set->hashes->list_close(&v->node, hasher);
            enter_layer(v, 0);
        }
    }
}

/*
 * Takes a value to the end of its chain. A forger who can have a checksum changed, or one of its
 * chains left out, needs only a root whose digits are no lower than those that were signed. So the
 * steps are counted, and the end goes to another place than the value.
 */
static void walk(verifier *v, const slh_node *value, uint32_t chain, uint32_t chains_left) {
    slh_address *at = &v->hasher.tweak.at;
    at->major = chain;
    at->minor = slh_digit(&v->route, chain);
    if (at->minor < SLH_CHAIN_END) {
        v->hasher.set->chain(&v->node, value, &v->hasher.tweak, SLH_CHAIN_END - at->minor);
    } else {
        *(volatile uint32_t *)&at->minor = SLH_CHAIN_END;
        memcpy(&v->node, value, sizeof *value);
    }
    const uint32_t from = PQM4_REREAD(uint32_t, at->minor);
    v->balance +=
        chains_left < SLH_CHECKSUM_DIGITS ? 0 - (from << 4 * chains_left) : SLH_CHAIN_END - from;
    pqm4_progress();
}

/* Algorithms 8, 11 and 13. */
static void take_in_layer(verifier *v, const slh_node *value) {
    slh_hasher *hasher = &v->hasher;
    const pqm4_slhdsa_set *set = hasher->set;
    uint32_t chain = v->taken++, chains = slh_chains(set);
    if (chain < chains) {
        walk(v, value, chain, chains - v->taken);
        set->hashes->list_add(hasher, &v->node);
        if (v->taken == chains) {
            slh_close_wots(&v->node, hasher);
        }
        return;
    }
    climb(v, value, v->taken - chains);
    if (v->taken < chains + set->layer_height) {
        return;
    }
    if (v->tree + 1 < set->layers) {
        enter_layer(v, v->tree + 1);
    } else {
        v->phase = AT_ROOT;
    }
}

static PQM4_NOINLINE void take(verifier *v, const uint8_t *bytes) {
    slh_node value;
    v->hasher.set->hashes->read(&value, bytes, v->hasher.set->n);
    if (v->phase == IN_FORS) {
        take_in_fors(v, &value);
    } else {
        take_in_layer(v, &value);
    }
}

static PQM4_NOINLINE int feed(verifier *v, const uint8_t *part, size_t len) {
    size_t n = v->hasher.set->n;
    while (len > 0 && v->phase != AT_ROOT) {
        size_t step = len < n - v->held_len ? len : n - v->held_len;
        if (step == n) {
            take(v, part);
        } else {
            memcpy(v->held + v->held_len, part, step);
            v->held_len = (uint8_t)((v->held_len + step) % n);
            if (v->held_len == 0) {
                take(v, v->held);
            }
        }
        part += step;
        len -= step;
    }
    return len == 0 ? PQM4_OK : PQM4_ERR_MALFORMED;
}

static void enter_fors(verifier *v) {
    pqm4_slh_enter_fors(&v->route, &v->hasher, v->head, v->public_key);
    v->phase = IN_FORS;
}

/* What the head holds beyond R has had to wait for the end of the message. */
static int close_message(verifier *v) {
    size_t n = v->hasher.set->n;
    enter_fors(v);
    return feed(v, v->head + n, sizeof v->head - n);
}

/* Each vote writes the node out anew: the buffer has held bytes of the signature. */
static PQM4_NOINLINE pqm4_verdict vote(verifier *v) {
    const size_t n = v->hasher.set->n;
    v->hasher.set->hashes->write(v->held, &v->node, n);
    return pqm4_vote_equal(v->held, v->public_key + n, n);
}

static pqm4_verdict judge_root(verifier *v) {
    if (v->phase != AT_ROOT) {
        return PQM4_ERR_MALFORMED;
    }
    const pqm4_verdict first = vote(v);
    return first + vote(v) + pqm4_doubt(v->balance);
}

/* Tells a stream from memory that was never one, whose pointers must not be followed. */
static uint32_t mark_of(const pqm4_slhdsa_set *set) {
    return (uint32_t)(uintptr_t)set ^ UINT32_C(0x51A7ED05);
}

/* The verifier in a stream that is under way and can take that part, or null. */
static verifier *inside(pqm4_slhdsa_stream *stream, const uint8_t *part, size_t len) {
    verifier *v = pqm4_retype(stream);
    return v && v->started == mark_of(v->hasher.set) && (part || len == 0) &&
                   !pqm4_overlap(stream, sizeof *stream, part, len)
               ? v
               : NULL;
}

static int end(pqm4_slhdsa_stream *stream, int status) {
    if (stream) {
        pqm4_wipe(stream, sizeof *stream);
    }
    return status;
}

static PQM4_NOINLINE int admit(pqm4_slhdsa_stream *stream, const uint8_t *head,
                               const pqm4_frame *message, pqm4_buffer public_key) {
    const pqm4_buffer buffers[] = {{stream, sizeof *stream},
                                   {head, PQM4_SLHDSA_HEAD_BYTES},
                                   public_key,
                                   message->parts[PQM4_FRAME_CONTEXT],
                                   message->parts[PQM4_FRAME_BODY]};
    if (!PQM4_SMALL) {
        return pqm4_admit(PQM4_OK, "wiiee", buffers);
    }
    /* No pointer is null by now, and the rest of pqm4_admit is 150 bytes. */
    for (size_t i = 1; i < sizeof buffers / sizeof *buffers; i++) {
        if (pqm4_overlap(stream, sizeof *stream, buffers[i].data, buffers[i].len)) {
            return PQM4_ERR_ARGUMENT;
        }
    }
    return PQM4_OK;
}

/* message is null if it could not be framed. due is its length, from another source. */
static int begin(pqm4_slhdsa_stream *stream, const pqm4_slhdsa_set *set, const uint8_t *head,
                 size_t head_len, const pqm4_frame *message, size_t due, const uint8_t *public_key,
                 size_t public_key_len) {
    if (!stream || !set || !head || !message || !public_key) {
        return end(stream, PQM4_ERR_ARGUMENT);
    }
    if (head_len != PQM4_SLHDSA_HEAD_BYTES || public_key_len != pqm4_slhdsa_public_key_bytes(set) ||
        slh_key_is_blank(set, public_key)) {
        return end(stream, PQM4_ERR_MALFORMED);
    }
    if (admit(stream, head, message, (pqm4_buffer){public_key, public_key_len}) != PQM4_OK) {
        return end(stream, PQM4_ERR_ARGUMENT);
    }
    verifier *v = pqm4_retype(stream);
    v->started = mark_of(set);
    memcpy(v->public_key, public_key, public_key_len);
    memcpy(v->head, head, head_len);
    v->balance = v->held_len = v->tree = v->taken = 0;
    v->phase = IN_MESSAGE;
    pqm4_slh_start(&v->hasher, set, v->public_key);
    pqm4_slh_open_message(&v->hasher, v->head, v->public_key);
    for (const pqm4_buffer *part = message->parts; part != message->parts + PQM4_FRAME_PARTS;
         part++) {
        due -= set->hashes->message_add_checked(&v->hasher, part->data, part->len);
    }
    return due ? end(stream, PQM4_ERR_REJECTED) : PQM4_OK;
}

/*
 * After begin. A skip can leave the signature or the message in the place of the key, so the copy
 * is compared with the key at an address that has been read anew. It can also start the message
 * where R or the key belong, so the hash must stand behind those and all that was due.
 */
static PQM4_NOINLINE int confirm(pqm4_slhdsa_stream *stream, int status, size_t key_address,
                                 size_t due) {
    const verifier *v = pqm4_retype(stream);
    if (status != PQM4_OK) {
        return status;
    }
    const size_t n = v->hasher.set->n, hashed = 3 * n + due;
    const size_t slip = v->hasher.set->sha2
                            ? (size_t)v->hasher.u.sha2.list.length ^ hashed
                            : v->hasher.u.shake.list.offset ^ hashed % PQM4_SHAKE256_RATE;
    return !slip && pqm4_vote_equal(v->public_key, (const uint8_t *)key_address, 2 * n) == PQM4_VOTE
               ? PQM4_OK
               : end(stream, PQM4_ERR_REJECTED);
}

static inline size_t prehashed_due(size_t context_len, size_t digest_len) {
    return slh_due(context_len, digest_len) + sizeof((pqm4_frame *)0)->identifier;
}

int pqm4_slhdsa_verify_init(pqm4_slhdsa_stream *stream, const pqm4_slhdsa_set *set,
                            const uint8_t *head, size_t head_len, const uint8_t *context,
                            size_t context_len, const uint8_t *public_key, size_t public_key_len) {
    pqm4_frame frame;
    int refused = pqm4_frame_pure(&frame, NULL, 0, context, context_len);
    const size_t due = slh_due(PQM4_REREAD(size_t, context_len), 0);
    const int status = begin(stream, set, head, head_len, refused ? NULL : &frame, due, public_key,
                             public_key_len);
    return confirm(stream, status, PQM4_REREAD_ADDRESS(public_key), due);
}

int pqm4_slhdsa_verify_init_prehashed(pqm4_slhdsa_stream *stream, const pqm4_slhdsa_set *set,
                                      const uint8_t *head, size_t head_len, int algorithm,
                                      const uint8_t *digest, size_t digest_len,
                                      const uint8_t *context, size_t context_len,
                                      const uint8_t *public_key, size_t public_key_len) {
    pqm4_frame frame;
    int refused = pqm4_frame_prehashed(&frame, algorithm, digest, digest_len, context, context_len);
    const size_t due =
        prehashed_due(PQM4_REREAD(size_t, context_len), PQM4_REREAD(size_t, digest_len));
    int status = begin(stream, set, head, head_len, refused ? NULL : &frame, due, public_key,
                       public_key_len);
    status = confirm(stream, status, PQM4_REREAD_ADDRESS(public_key), due);
    return status == PQM4_OK ? close_message(pqm4_retype(stream)) : status;
}

int pqm4_slhdsa_absorb(pqm4_slhdsa_stream *stream, const uint8_t *part, size_t part_len) {
    const volatile size_t due = part_len;
    verifier *v = inside(stream, part, part_len);
    if (!v || v->phase != IN_MESSAGE) {
        return end(stream, PQM4_ERR_ARGUMENT);
    }
    const size_t counted = v->hasher.set->hashes->message_add_checked(&v->hasher, part, part_len);
    return counted == due ? PQM4_OK : end(stream, PQM4_ERR_REJECTED);
}

int pqm4_slhdsa_absorb_signature(pqm4_slhdsa_stream *stream, const uint8_t *part, size_t part_len) {
    verifier *v = inside(stream, part, part_len);
    if (!v) {
        return end(stream, PQM4_ERR_ARGUMENT);
    }
    int status = v->phase == IN_MESSAGE ? close_message(v) : PQM4_OK;
    status = status == PQM4_OK ? feed(v, part, part_len) : status;
    return status == PQM4_OK ? status : end(stream, status);
}

int pqm4_slhdsa_verify_final(pqm4_slhdsa_stream *stream) {
    verifier *v = inside(stream, NULL, 0);
    return pqm4_conclude(end(stream, v ? judge_root(v) : PQM4_ERR_ARGUMENT));
}

static PQM4_INLINE pqm4_verdict take_all(pqm4_slhdsa_stream *stream, const pqm4_slhdsa_set *set,
                                         const uint8_t *signature) {
    verifier *v = pqm4_retype(stream);
    for (enter_fors(v); v->phase != AT_ROOT;) {
        take(v, signature += set->n);
    }
    return end(stream, judge_root(v));
}

/* A signature of the wrong length is passed on as having no head, so that nothing is hashed. */
PQM4_NOINLINE pqm4_verdict pqm4_slh_judge(const pqm4_slhdsa_set *set, const uint8_t *signature,
                                          size_t signature_len, const pqm4_frame *message,
                                          size_t due, const uint8_t *public_key,
                                          size_t public_key_len) {
    pqm4_slhdsa_stream stream;
    size_t head_len =
        signature_len == pqm4_slhdsa_signature_bytes(set) ? PQM4_SLHDSA_HEAD_BYTES : 0;
    due -= (uintptr_t)public_key;
    int status = begin(&stream, set, signature, head_len, message, due, public_key, public_key_len);
    status = confirm(&stream, status, PQM4_REREAD_ADDRESS(public_key), due);
    return status == PQM4_OK ? take_all(&stream, set, signature) : status;
}

int pqm4_slhdsa_verify(const pqm4_slhdsa_set *set, const uint8_t *signature, size_t signature_len,
                       const uint8_t *message, size_t message_len, const uint8_t *context,
                       size_t context_len, const uint8_t *public_key, size_t public_key_len) {
    pqm4_frame frame;
    int refused = pqm4_frame_pure(&frame, message, message_len, context, context_len);
    const size_t due = slh_due(PQM4_REREAD(size_t, context_len), PQM4_REREAD(size_t, message_len));
    return pqm4_conclude(pqm4_slh_judge(set, signature, signature_len, refused ? NULL : &frame,
                                        due + PQM4_REREAD_ADDRESS(public_key), public_key,
                                        public_key_len));
}

int pqm4_slhdsa_verify_prehashed(const pqm4_slhdsa_set *set, const uint8_t *signature,
                                 size_t signature_len, int algorithm, const uint8_t *digest,
                                 size_t digest_len, const uint8_t *context, size_t context_len,
                                 const uint8_t *public_key, size_t public_key_len) {
    pqm4_frame frame;
    int refused = pqm4_frame_prehashed(&frame, algorithm, digest, digest_len, context, context_len);
    const size_t due =
        prehashed_due(PQM4_REREAD(size_t, context_len), PQM4_REREAD(size_t, digest_len));
    return pqm4_conclude(pqm4_slh_judge(set, signature, signature_len, refused ? NULL : &frame,
                                        due + PQM4_REREAD_ADDRESS(public_key), public_key,
                                        public_key_len));
}

int pqm4_slhdsa_verify_internal(const pqm4_slhdsa_set *set, const uint8_t *signature,
                                size_t signature_len, const uint8_t *message, size_t message_len,
                                const uint8_t *public_key, size_t public_key_len) {
    pqm4_frame frame;
    int refused = pqm4_slh_frame_bare(&frame, message, message_len);
    const size_t due = PQM4_REREAD(size_t, message_len);
    return pqm4_conclude(pqm4_slh_judge(set, signature, signature_len, refused ? NULL : &frame,
                                        due + PQM4_REREAD_ADDRESS(public_key), public_key,
                                        public_key_len));
}
