/* Prepared keys. signer.h and verifier.h give their layouts. */
#include "families/mldsa/signer.h"
#include "families/mldsa/verifier.h"

typedef struct {
    uint8_t *out;
    const uint8_t *key; /* read anew for each row, so that a skip spoils only one */
    pqm4_sponge sponge;
    int32_t poly[MLDSA_SAMPLED_N];
} preparer;

static void append(preparer *p) {
    memcpy(p->out, p->poly, MLDSA_POLY_BYTES);
    p->out += MLDSA_POLY_BYTES;
}

static void append_matrix(preparer *p, const pqm4_mldsa_set *set, const uint8_t *rho) {
    for (size_t row = 0; row < set->rows; row++) {
        for (size_t column = 0; column < set->columns; column++) {
            pqm4_mldsa_sample_entry(p->poly, rho, mldsa_entry_at(row, column), p->sponge.state);
            append(p);
        }
    }
}

static PQM4_INLINE void append_rows(preparer *p, const pqm4_mldsa_set *set, size_t at,
                                    unsigned bits) {
    for (size_t row = 0; row < set->rows; row++) {
        pqm4_mldsa_unpack(p->poly, p->key + at + row * mldsa_packed_bytes(bits), bits, MLDSA_N);
        pqm4_mldsa_ntt(p->poly);
        append(p);
    }
}

/* `status` is the verdict on the key. */
static int admit(int status, void *prepared, size_t prepared_len, size_t wanted_len,
                 const uint8_t *key, size_t key_len) {
    const pqm4_buffer buffers[] = {{prepared, prepared_len}, {key, key_len}};
    return pqm4_admit(!status && prepared_len < wanted_len ? PQM4_ERR_WORKSPACE : status, "oi",
                      buffers);
}

static void seal(uint8_t *prepared, size_t len, uint32_t kind, const pqm4_mldsa_set *set) {
    pqm4_seal(prepared + len - PQM4_SEAL_BYTES, prepared, len - PQM4_SEAL_BYTES, kind | set->rows);
}

int pqm4_mldsa_prepare_public_key(void *prepared, size_t prepared_len, const pqm4_mldsa_set *set,
                                  const uint8_t *public_key, size_t public_key_len) {
    const size_t len = set ? mldsa_prepared_public_bytes(set) : 0;
    const int status = admit(pqm4_mldsa_check_public_key(set, public_key, public_key_len), prepared,
                             prepared_len, len, public_key, public_key_len);
    if (status != PQM4_OK) {
        return status;
    }
    preparer p;
    p.out = (uint8_t *)prepared + MLDSA_HASH_BYTES;
    p.key = public_key;
    mldsa_hash_key(prepared, set, public_key, &p.sponge);
    append_matrix(&p, set, public_key);
    append_rows(&p, set, mldsa_t1_at(0), MLDSA_T1_BITS);
    /* With a skipped call or loop, t1 could be left as zeros, for which anyone can sign. */
    if (p.out + PQM4_SEAL_BYTES != (uint8_t *)prepared + len || p.key != public_key) {
        return pqm4_fail(PQM4_ERR_MALFORMED, prepared, len);
    }
    seal(prepared, len, MLDSA_PUBLIC_KIND, set);
    return PQM4_OK;
}

static PQM4_NOINLINE void prepare_secret(uint8_t *prepared, const pqm4_mldsa_set *set,
                                         const uint8_t *secret_key) {
    preparer p;
    p.out = prepared + mldsa_prepared_matrix_at(set);
    p.key = secret_key;
    PQM4_DECLASSIFY(secret_key, MLDSA_RHO_BYTES, "rho is part of the public key");
    memcpy(prepared, secret_key, mldsa_prepared_matrix_at(set));
    append_matrix(&p, set, secret_key);
    if (PQM4_SMALL) {
        pqm4_wipe(p.out, (size_t)(prepared + mldsa_prepared_secret_bytes(set) - p.out));
        return;
    }
    for (size_t bundle = 0; bundle < mldsa_bundle_count(set); bundle++) {
        pqm4_mldsa_bundle(p.poly, set, secret_key, bundle * set->digits);
        append(&p);
    }
    append_rows(&p, set, mldsa_t0_at(set, 0), MLDSA_T0_BITS);
}

int pqm4_mldsa_prepare_secret_key(void *prepared, size_t prepared_len, const pqm4_mldsa_set *set,
                                  const uint8_t *secret_key, size_t secret_key_len) {
    const size_t len = set ? mldsa_prepared_secret_bytes(set) : 0;
    const int status = admit(pqm4_mldsa_check_secret_key(set, secret_key, secret_key_len), prepared,
                             prepared_len, len, secret_key, secret_key_len);
    if (status == PQM4_OK) {
        prepare_secret(prepared, set, secret_key);
        pqm4_wipe_stack(PQM4_DEPTH(mldsa_prepare_after_prepare_secret, sizeof(preparer)));
        seal(prepared, len, MLDSA_SECRET_KIND, set);
    }
    return status;
}
