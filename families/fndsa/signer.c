/* One signature. README.md has the mathematics. */
#include "families/fndsa/signer.h"

#include "families/fndsa/fixed.h"
#include "families/fndsa/modq.h"

enum { MOST_ATTEMPTS = 27, LABEL_BYTES = 8 };

/*
 * Two different signatures of one point give the key away, and two arithmetics now and then make
 * just that from the same seed. So the seed and the nonce depend on a label that names this
 * arithmetic. Change the last letter of both with any change to a rounding.
 */
static const uint8_t whole_label[LABEL_BYTES] = {'p', 'q', 'm', '4', '-', 'f', 'w', 'a'};
static const uint8_t stream_label[LABEL_BYTES] = {'p', 'q', 'm', '4', '-', 'f', 's', 'a'};

typedef struct {
    fndsa_job *job;
    fndsa_room room;
    const uint8_t *key, *prepared; /* the latter may be null */
    uint8_t mu[PQM4_FNDSA_MU_BYTES], seed[FNDSA_SEED_BYTES];
    fndsa_source source;
} signer;

void pqm4_fndsa_stream_nonce(uint8_t *nonce, const uint8_t *draw, pqm4_sponge *sponge) {
    fndsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, stream_label, LABEL_BYTES);
    pqm4_sponge_absorb(sponge, draw, FNDSA_SEED_BYTES);
    pqm4_sponge_finish(nonce, FNDSA_NONCE_BYTES, sponge);
    PQM4_DECLASSIFY(nonce, FNDSA_NONCE_BYTES, "the nonce is part of the signature");
}

static int keeps_nonce(const fndsa_job *job) {
    return job->set->falcon && job->message.stream;
}

/* mu, and seed = H(label || H(f || g) || mu || draw). */
static PQM4_NOINLINE int derive_seed(signer *s) {
    const fndsa_job *job = s->job;
    const fndsa_message *m = &job->message;
    const pqm4_buffer *body = m->frame.parts + PQM4_FRAME_BODY;
    pqm4_sponge *sponge = &s->source.sponge;
    uint8_t *draw = s->source.bytes, *key_hash = draw + FNDSA_SEED_BYTES;
    if (m->stream) {
        memcpy(draw, m->stream->draw, FNDSA_SEED_BYTES);
    } else if (job->random(job->random_context, draw, FNDSA_SEED_BYTES) != 0) {
        return PQM4_ERR_RNG;
    }
    if (!job->set->falcon) {
        const uint8_t *tr = s->key + fndsa_tr_at(job->set);
        if (m->is_mu) {
            memcpy(s->mu, body->data, sizeof s->mu);
        } else {
            pqm4_fndsa_find_mu(sponge, m, tr);
            pqm4_keccak_get_lanes(s->mu, (m->stream ? &m->stream->hash : sponge)->state,
                                  sizeof s->mu / 8);
        }
        PQM4_DECLASSIFY(s->mu, sizeof s->mu, "mu is a hash of the public key and the message");
    } else if (m->stream) {
        pqm4_fndsa_stream_nonce(job->nonce, draw, sponge);
        *sponge = m->stream->hash;
        pqm4_sponge_finish(s->mu, sizeof s->mu, sponge);
    } else {
        pqm4_fndsa_hash(s->mu, sizeof s->mu, body->data, body->len, sponge);
    }
    if (s->prepared) {
        memcpy(key_hash, s->prepared + FNDSA_KEY_HASH_AT, FNDSA_SEED_BYTES);
    } else {
        fndsa_hash_secret(key_hash, job->set, s->key, sponge);
    }
    fndsa_start_hash(sponge);
    pqm4_sponge_absorb(sponge, keeps_nonce(job) ? stream_label : whole_label,
                       job->unlabelled ? 0 : LABEL_BYTES);
    pqm4_sponge_absorb(sponge, key_hash, FNDSA_SEED_BYTES);
    pqm4_sponge_absorb(sponge, s->mu, sizeof s->mu);
    pqm4_sponge_absorb(sponge, draw, FNDSA_SEED_BYTES);
    pqm4_sponge_finish(s->seed, sizeof s->seed, sponge);
    return PQM4_OK;
}

/* Opens the attempt's source, takes the nonce from it, and finds the transform of the point. */
static PQM4_NOINLINE void find_point(signer *s, uint8_t attempt) {
    const fndsa_job *job = s->job;
    fndsa_start_hash(&s->source.sponge);
    pqm4_sponge_absorb(&s->source.sponge, s->seed, sizeof s->seed);
    pqm4_sponge_absorb(&s->source.sponge, &attempt, 1);
    fndsa_open_source(&s->source);
    for (size_t at = 0; !keeps_nonce(job) && at < FNDSA_NONCE_BYTES; at += 8) {
        memcpy(job->nonce + at, fndsa_take(&s->source, 8), 8);
    }
    PQM4_DECLASSIFY(job->nonce, FNDSA_NONCE_BYTES, "the nonce is part of the signature");
    int16_t *c = pqm4_retype(fndsa_at(&s->room, FNDSA_SCRATCH));
    memset(c, 0, 2 * fndsa_n(job->set) + FNDSA_POINT_SLACK_BYTES);
    struct {
        pqm4_sponge sponge;
        pqm4_fndsa_stream stream; /* a copy, since the next attempt needs it too */
    } *work = fndsa_at(&s->room, FNDSA_SCRATCH + 3);
    fndsa_message message = job->message;
    if (message.stream) {
        work->stream = *message.stream;
        message.stream = &work->stream;
    }
    pqm4_fndsa_subtract(c, job->set, job->nonce, &message, s->mu, &work->sponge);
    pqm4_fndsa_transform(fndsa_at(&s->room, FNDSA_C), c, job->set->logn);
}

/* w1 = c f mod q, or w0 = -c F mod q. */
static int16_t *find_w(const signer *s, size_t unit, fndsa_part part) {
    const pqm4_fndsa_set *set = s->room.set;
    int16_t *w = fndsa_at(&s->room, unit);
    pqm4_fndsa_read_secret(w, set, s->key, part);
    fndsa_to_values(w, set->logn);
    pqm4_fndsa_product(w, fndsa_at(&s->room, FNDSA_C), set->logn, part == FNDSA_LARGE_F);
    return w;
}

static PQM4_NOINLINE void sample(signer *s) {
    const fndsa_room *room = &s->room;
    const size_t n = fndsa_n(room->set);
    uint64_t *target = fndsa_at(room, FNDSA_SCRATCH), *other = target + n;
    fndsa_walk walk = {.logn = room->set->logn,
                       .dual = 1,
                       .target = target,
                       .gram = other,
                       .path = other + n / 2,
                       .tree = s->prepared ? s->prepared + fndsa_tree_at(room->set) : NULL,
                       .w = find_w(s, FNDSA_W1, FNDSA_SMALL_F),
                       .z = fndsa_at(room, FNDSA_Z1),
                       .source = &s->source};
    memset(pqm4_retype(target), 0, n * sizeof *target);
    if (!s->prepared) {
        memcpy(walk.gram, fndsa_at(room, FNDSA_A), n / 2 * sizeof *walk.gram);
    }
    pqm4_fndsa_sample(&walk);

    /* The second target is U b / a. */
    if (s->prepared) {
        memcpy(other, s->prepared + fndsa_ratio_at(room->set), n * sizeof *other);
    } else {
        pqm4_fndsa_find_ratio(other, room, FNDSA_CROSS_BITS);
    }
    enum { SHIFT = FNDSA_OFFSET_BITS + FNDSA_RATIO_BITS - FNDSA_TARGET_BITS };
    for (size_t i = 0; i < n; i += 2) {
        const uint64_t x = target[i], y = target[i + 1], c = other[i], d = other[i + 1];
        target[i] = fixed_multiply_exactly(x, c, SHIFT) - fixed_multiply_exactly(y, d, SHIFT);
        target[i + 1] = fixed_multiply_exactly(x, d, SHIFT) + fixed_multiply_exactly(y, c, SHIFT);
    }
    walk.dual = 0;
    walk.gram = fndsa_at(room, FNDSA_A);
    walk.w = find_w(s, FNDSA_W0, FNDSA_LARGE_F);
    walk.z = fndsa_at(room, FNDSA_Z0);
    pqm4_fndsa_sample(&walk);
}

/* s2 = (f (q z0 - w0) + F (q z1 - w1)) / q, in the place of w1. */
static PQM4_NOINLINE int16_t *find_s2(const signer *s) {
    const fndsa_room *room = &s->room;
    const unsigned logn = room->set->logn;
    const size_t n = fndsa_n(room->set);
    int32_t *v0 = pqm4_retype(fndsa_at(room, FNDSA_SCRATCH)), *v1 = v0 + n, *basis = v1 + n;
    const int16_t *w0 = fndsa_at(room, FNDSA_W0), *z0 = fndsa_at(room, FNDSA_Z0);
    const int8_t *z1 = fndsa_at(room, FNDSA_Z1);
    int16_t *w1 = fndsa_at(room, FNDSA_W1), *s2 = w1;
    for (size_t i = 0; i < n; i++) {
        v0[i] = FNDSA_Q * z0[i] - w0[i];
        v1[i] = FNDSA_Q * z1[i] - w1[i];
    }
    for (size_t i = 0; i < 2; i++) {
        pqm4_fndsa_wide_ntt(v0 + i * n, logn);
        pqm4_fndsa_read_secret(s2, room->set, s->key, i ? FNDSA_LARGE_F : FNDSA_SMALL_F);
        pqm4_fndsa_transform_wide(basis + i * n, s2, logn);
    }
    for (size_t i = 0; i < n; i++) {
        const int32_t sum = fndsa_reduce(pqm4_multiply_signed(v0[i], basis[i]) +
                                         pqm4_multiply_signed(v1[i], basis[n + i]));
        v0[i] = fndsa_reduce(pqm4_multiply_signed(sum, FNDSA_P_OVER_Q));
    }
    pqm4_fndsa_wide_inverse_ntt(v0, logn);
    for (size_t i = 0; i < n; i++) {
        s2[i] = (int16_t)fndsa_centred((int16_t)v0[i]);
    }
    return s2;
}

/* s1 comes from verifying, so no fault in the sampling makes a signature that does not verify. */
static PQM4_NOINLINE int finish(const signer *s, const int16_t *s2) {
    const fndsa_room *room = &s->room;
    const pqm4_fndsa_set *set = room->set;
    const uint32_t unscale = fndsa_unscale(set->logn), unscale_once = fndsa_over_n(set->logn);
    int16_t *s1 = fndsa_at(room, FNDSA_SCRATCH), *c = fndsa_at(room, FNDSA_C);
    pqm4_fndsa_transform(s1, s2, set->logn);
    pqm4_fndsa_multiply(s1, fndsa_at(room, FNDSA_H), set->logn);
    for (size_t i = 0; i < fndsa_n(set); i++) {
        s1[i] = (int16_t)fndsa_residue((uint32_t)c[i] * unscale_once - (uint32_t)s1[i] * unscale);
    }
    fndsa_from_values(s1, set->logn);
    pqm4_fndsa_scale(s1, set->logn, FNDSA_ONE);
    const uint32_t norm = pqm4_fndsa_norm(s1, set->logn, FNDSA_MOST_COEFFICIENT) +
                          pqm4_fndsa_norm(s2, set->logn, FNDSA_MOST_COEFFICIENT);
    if (PQM4_DECLASSIFIED((set->bound - norm) >> 31, "the number of attempts")) {
        return 0;
    }
    PQM4_DECLASSIFY(s2, sizeof *s2 << set->logn, "s2 is the signature, or as harmless as one");
    s->job->body_len = pqm4_fndsa_write_body(s->job->body, set, s2);
    return s->job->body_len != 0;
}

static PQM4_NOINLINE int sign(fndsa_job *job, uint8_t *memory) {
    const pqm4_fndsa_set *set = job->set;
    signer s;
    s.job = job;
    s.room = (fndsa_room){set, memory};
    s.prepared = job->prepared ? job->key : NULL;
    s.key = job->prepared ? job->key + fndsa_key_at(set) : job->key;
    if (s.prepared && PQM4_DECLASSIFIED(pqm4_nonzero_mask(pqm4_fndsa_sum_prepared(set, s.prepared) ^
                                                          pqm4_load32(s.prepared + FNDSA_SUM_AT)),
                                        "the caller is told of a damaged key")) {
        return PQM4_ERR_ARGUMENT;
    }
    if (!set->falcon && pqm4_has_blank(s.key + fndsa_tr_at(set), FNDSA_TR_BYTES)) {
        return PQM4_ERR_MALFORMED;
    }
    /* An attempt spends a and b. Fewer than one in 800 fails, so the next just starts over. */
    for (uint8_t attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (s.prepared) {
            memcpy(fndsa_at(&s.room, FNDSA_H), s.prepared + FNDSA_KEPT_H_AT, 2 * fndsa_n(set));
        } else if (!pqm4_fndsa_open_key(&s.room, s.key)) {
            break;
        }
        if (attempt == 0 && derive_seed(&s) != PQM4_OK) {
            return PQM4_ERR_RNG;
        }
        find_point(&s, attempt);
        sample(&s);
        if (finish(&s, find_s2(&s))) {
            return PQM4_OK;
        }
    }
    return PQM4_ERR_MALFORMED;
}

int pqm4_fndsa_run(fndsa_job *job, void *workspace) {
    uint8_t *memory = pqm4_workspace(workspace);
    const int status = sign(job, memory);
    pqm4_wipe(memory, (size_t)FNDSA_SIGN_UNITS << job->set->logn);
    pqm4_wipe_stack(PQM4_DEPTH(fndsa_run, sizeof(signer)));
    return status;
}
