#include "formats/pae.h"

#include "base/text/text.h"
#include "molecule/residue.h"

#include <jansson.h>
#include <string.h>

enum { MAX_BYTES = 256 << 20 };

/* The file is in angstroms. */
static km_status read_matrix(const json_t *record, km_arena *arena, km_aligned_errors *out, km_error *err)
{
    const json_t *rows = json_object_get(record, "predicted_aligned_error");
    rows = rows ? rows : json_object_get(record, "pae");
    const size_t size = json_array_size(rows);
    if (size == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "it has no matrix named predicted_aligned_error or pae; give the predictor's file of aligned "
                       "errors, which AlphaFold 3 calls full_data or confidences");
    for (size_t i = 0; i < size; i++)
        if (json_array_size(json_array_get(rows, i)) != size)
            return km_fail(err, KM_ERR_INPUT, "row %zu does not have %zu values, so the matrix is not square", i + 1,
                           size);
    *out = (km_aligned_errors){.size = (int)size, .values = KM_NEW(arena, float, size *size)};
    if (!out->values)
        return km_no_memory(err, "the aligned errors");
    for (size_t k = 0; k < size * size; k++) {
        const json_t *value = json_array_get(json_array_get(rows, k / size), k % size);
        if (!json_is_number(value) || !(json_number_value(value) >= 0 && json_number_value(value) < 1e6))
            return km_fail(err, KM_ERR_INPUT, "value %zu of row %zu is not a distance", k % size + 1, k / size + 1);
        out->values[k] = (float)(json_number_value(value) / 10);
    }
    return KM_OK;
}

/* AlphaFold 3 names its rows, and has one for each atom of a ligand or a modified residue. */
static int row_by_token(const json_t *record, const km_residue *residue)
{
    const json_t *chains = json_object_get(record, "token_chain_ids"),
                 *numbers = json_object_get(record, "token_res_ids");
    for (size_t k = 0; k < json_array_size(chains); k++) {
        const char *chain = json_string_value(json_array_get(chains, k));
        if (json_integer_value(json_array_get(numbers, k)) == residue->number && chain &&
            strcmp(chain, residue->chain) == 0)
            return (int)k;
    }
    return -1;
}

static bool are_same(const km_residue *a, const km_residue *b)
{
    return a->number == b->number && a->insertion_code == b->insertion_code && strcmp(a->chain, b->chain) == 0;
}

/* Otherwise the rows are the residues in order. */
static km_status match_rows(const json_t *record, const km_structure *whole, const km_structure *selected,
                            km_aligned_errors *errors, km_error *err)
{
    const bool has_tokens = json_object_get(record, "token_chain_ids") != NULL;
    int length = 0;
    for (int r = 0; r < whole->n_residues; r++)
        length += km_is_polymer_residue(&whole->residues[r]);
    if (!has_tokens && length != errors->size)
        return km_fail(err, KM_ERR_INPUT,
                       "it has %d rows, and the structure has %d residues; give the two files of one prediction, and "
                       "trim that with `select`",
                       errors->size, length);
    for (int r = 0, w = 0, place = 0; r < selected->n_residues; r++) {
        for (; w < whole->n_residues && !are_same(&whole->residues[w], &selected->residues[r]); w++)
            place += km_is_polymer_residue(&whole->residues[w]);
        const int row = has_tokens ? row_by_token(record, &selected->residues[r]) : place;
        if (row < 0 || row >= errors->size)
            return km_fail(err, KM_ERR_INPUT, "it has no row for %s; give the two files of one prediction",
                           km_residue_label(selected, r).text);
        errors->row_of_residue[r] = row;
    }
    return KM_OK;
}

static km_status read_record(const json_t *record, const km_structure *whole, const km_structure *selected,
                             km_arena *arena, km_aligned_errors *out, km_error *err)
{
    KM_TRY(read_matrix(record, arena, out, err));
    out->row_of_residue = KM_NEW(arena, int, selected->n_residues);
    return out->row_of_residue ? match_rows(record, whole, selected, out, err)
                               : km_no_memory(err, "the aligned errors");
}

km_status km_read_pae(const char *path, const km_structure *whole, const km_structure *selected, km_arena *arena,
                      km_aligned_errors *out, km_error *err)
{
    km_text text;
    KM_TRY(km_text_read(path, MAX_BYTES, arena, &text, err));
    json_error_t fault;
    json_t *root = json_loadb(text.data, text.size, 0, &fault);
    if (!root && json_error_code(&fault) == json_error_out_of_memory)
        return km_no_memory(err, path);
    if (!root)
        return km_fail(err, KM_ERR_INPUT, "%s:%d: %s; `pae` takes the predictor's JSON file", path, fault.line,
                       fault.text);
    const km_status status =
        read_record(json_is_array(root) ? json_array_get(root, 0) : root, whole, selected, arena, out, err);
    json_decref(root);
    if (status != KM_OK)
        km_error_prefix(err, "%s: ", path);
    return status;
}
