/* The first half of an attempt to sign: FIPS 204, algorithm 7, lines 11 to 15. */
#include "families/mldsa/signer.h"

static void transform_mask(int32_t out[MLDSA_N], const mldsa_signer *s, unsigned column) {
    uint8_t *packed = s->signature + mldsa_z_at(s->set, column);
    pqm4_mldsa_sample_mask(packed, s->set, s->work->seed, s->nonce + column, s->work->sponge.state);
    pqm4_mldsa_unpack(out, packed, s->set->mask_bits, MLDSA_N);
    pqm4_mldsa_ntt(out);
}

static PQM4_OWN_FRAME void multiply_by_rows(const mldsa_signer *s) {
    const size_t rows = s->set->rows, columns = s->set->columns;
    int32_t *vector = mldsa_poly(s, rows - 1);
    for (unsigned column = 0; column < columns; column++) {
        transform_mask(vector + column * MLDSA_N, s, column);
    }
    for (size_t row = 0; row < rows; row++) {
        pqm4_mldsa_dot(mldsa_poly(s, row), s->matrix + row * columns * MLDSA_POLY_BYTES, vector,
                       columns);
    }
}

/* The first attempt fills the cache. */
static void add_entry(const mldsa_signer *s, size_t row, size_t column) {
    const size_t index = column * s->set->rows + row;
    const size_t cache_at = (s->set->rows + index) * MLDSA_NARROW_BYTES;
    uint8_t *sum = mldsa_rows(s) + row * MLDSA_NARROW_BYTES;
    int32_t *entry = mldsa_borrowed(s);
    if (PQM4_SMALL && s->matrix) {
        memcpy(entry, s->matrix + (row * s->set->columns + column) * MLDSA_POLY_BYTES,
               MLDSA_POLY_BYTES);
    } else if (!PQM4_SMALL && index < s->cached && s->nonce > 0) {
        pqm4_mldsa_accumulate_mixed(sum, s->work->first.poly, mldsa_rows(s) + cache_at, MLDSA_N);
        return;
    } else {
        pqm4_mldsa_sample_entry(entry, s->key, mldsa_entry_at(row, column), s->work->sponge.state);
        if (!PQM4_SMALL && index < s->cached) {
            pqm4_mldsa_narrow(mldsa_rows(s) + cache_at, entry, MLDSA_N);
        }
    }
    pqm4_mldsa_accumulate_narrow(sum, entry, s->work->first.poly, MLDSA_N);
}

static PQM4_OWN_FRAME void multiply_by_columns(const mldsa_signer *s) {
    pqm4_wipe(mldsa_rows(s), (size_t)s->set->rows * MLDSA_NARROW_BYTES);
    for (unsigned column = 0; column < s->set->columns; column++) {
        transform_mask(s->work->first.poly, s, column);
        for (size_t row = 0; row < s->set->rows; row++) {
            add_entry(s, row, column);
        }
    }
}

/* Takes a row of w out of the transformed domain, and returns it in 32 bits. */
static const int32_t *finish_row(const mldsa_signer *s, size_t row) {
    pqm4_progress();
    if (mldsa_is_roomy(s)) {
        pqm4_mldsa_inverse_ntt(mldsa_poly(s, row));
        return mldsa_poly(s, row);
    }
    int32_t *w = s->work->first.poly;
    pqm4_mldsa_widen(w, mldsa_rows(s) + row * MLDSA_NARROW_BYTES, MLDSA_N);
    pqm4_mldsa_inverse_ntt(w);
    pqm4_mldsa_narrow(mldsa_rows(s) + row * MLDSA_NARROW_BYTES, w, MLDSA_N);
    return w;
}

static PQM4_OWN_FRAME void hash_rows(const mldsa_signer *s) {
    mldsa_sign_work *work = s->work;
    uint8_t *w1 = (uint8_t *)work->first.poly;
    mldsa_start_hash(&work->sponge);
    pqm4_sponge_absorb(&work->sponge, work->mu, sizeof work->mu);
    for (size_t row = 0; row < s->set->rows; row++) {
        pqm4_mldsa_high_bits(w1, finish_row(s, row), s->set->buckets);
        pqm4_sponge_absorb(&work->sponge, w1, s->set->w1_bytes);
    }
    pqm4_sponge_finish(s->signature, s->set->commitment_bytes, &work->sponge);
    PQM4_DECLASSIFY(s->signature, s->set->commitment_bytes,
                    "c~ is a hash of the unpredictable w1, so it is independent of the key even in "
                    "a rejected attempt (families/mldsa/README.md)");
}

void pqm4_mldsa_commit(const mldsa_signer *s) {
    if (mldsa_is_roomy(s)) {
        multiply_by_rows(s);
    } else if (mldsa_looks_ahead(s)) {
        pqm4_mldsa_multiply_ahead(s);
    } else {
        multiply_by_columns(s);
    }
    hash_rows(s);
}
