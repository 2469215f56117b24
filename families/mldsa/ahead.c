/*
 * A y for a signer that has no room for the matrix, and so samples it again and again.
 *
 * The y of the next attempt does not depend on this one, so an entry can serve both. The signature
 * has room for half the rows of the next w. So an attempt finds one half of its w made, samples the
 * other half of the matrix, and leaves that half of w for the next. Only the first samples it all.
 * The price is that y is sampled twice, and once more for z.
 */
#include "families/mldsa/signer.h"

/* Where a polynomial of y waits, packed, for its own attempt. Null if there is no room. */
static uint8_t *kept_mask(const mldsa_signer *s, size_t column) {
    const pqm4_mldsa_set *set = s->set;
    const size_t bytes = mldsa_packed_bytes(set->mask_bits);
    if (column < s->cached) {
        return mldsa_rows(s) + (size_t)set->rows * MLDSA_NARROW_BYTES + column * bytes;
    }
    return column == s->cached && mldsa_ahead_end(set) + bytes <= set->signature_bytes
               ? s->signature + mldsa_ahead_end(set)
               : NULL;
}

/* Into the first polynomial. `nonce` is that of this attempt or of the next. */
static PQM4_NOINLINE void transform_mask(const mldsa_signer *s, unsigned column, unsigned nonce) {
    int32_t *y = s->work->first.poly;
    uint8_t *packed = kept_mask(s, column);
    if (!packed || nonce != s->nonce || nonce == 0) {
        packed = packed ? packed : (uint8_t *)(y + MLDSA_N) - mldsa_packed_bytes(s->set->mask_bits);
        pqm4_mldsa_sample_mask(packed, s->set, s->work->seed, nonce + column,
                               s->work->sponge.state);
    }
    pqm4_mldsa_unpack(y, packed, s->set->mask_bits, MLDSA_N);
    pqm4_mldsa_ntt(y);
}

static uint8_t *next_rows(const mldsa_signer *s) {
    return mldsa_narrow_factor(s) + MLDSA_NARROW_BYTES;
}

/* The first row of the half that this attempt shares with the next. */
static size_t shared_row(const mldsa_signer *s) {
    return s->nonce / s->set->columns % 2u * (s->set->rows / 2u);
}

static PQM4_NOINLINE void add_entry(const mldsa_signer *s, size_t row, size_t column) {
    uint64_t *state = s->work->sponge.state;
    const size_t place = row - shared_row(s);
    const mldsa_pair pair = {mldsa_rows(s) + row * MLDSA_NARROW_BYTES,
                             place < s->set->rows / 2u ? next_rows(s) + place * MLDSA_NARROW_BYTES
                                                       : NULL,
                             mldsa_narrow_factor(s), s->work->first.poly};
    if (!pair.next_sum && s->nonce > 0) {
        return;
    }
    pqm4_mldsa_start_entry(state, s->key, mldsa_entry_at(row, column));
    pqm4_progress();
    for (size_t done = 0; done < MLDSA_N;) {
        pqm4_keccak_permute(state);
        done = pqm4_mldsa_accumulate_pair(&pair, state, done);
    }
}

void pqm4_mldsa_multiply_ahead(const mldsa_signer *s) {
    const size_t half = s->set->rows / 2u * (size_t)MLDSA_NARROW_BYTES;
    pqm4_wipe(mldsa_rows(s), 2 * half);
    if (s->nonce > 0) {
        memcpy(mldsa_rows(s) + (shared_row(s) ? 0 : half), next_rows(s), half);
    }
    pqm4_wipe(next_rows(s), half);
    for (unsigned column = 0; column < s->set->columns; column++) {
        transform_mask(s, column, s->nonce);
        pqm4_mldsa_reduce_narrow(mldsa_narrow_factor(s), s->work->first.poly, MLDSA_N);
        transform_mask(s, column, s->nonce + s->set->columns);
        for (size_t row = 0; row < s->set->rows; row++) {
            add_entry(s, row, column);
        }
    }
}
