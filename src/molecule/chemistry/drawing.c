#include "molecule/chemistry/drawing.h"

#include "base/text/text.h"
#include "molecule/chemistry/open_babel.h"
#include "molecule/chemistry/overlay.h"
#include "molecule/chemistry/perceive.h"
#include "molecule/chemistry/valence.h"

#include <string.h>

enum { MOST_FILE_BYTES = 1 << 20, MOST_SMILES = 5000 };

typedef enum source { USER, TABLE, FILES_SMILES, SHIPPED, GEOMETRY, N_SOURCES } source;
static const char *const source_names[] = {"`ligands`", "the file's tables", "the file's SMILES", "kinemol's table",
                                           "its geometry"};

/* Leaves out the hydrogens, and the bonds to metals. With `infer`, the hydrogens that are listed tell the charges. */
static bool strip(const km_compound *full, bool infer, km_arena *arena, km_compound *out)
{
    KM_SCRATCH km_arena scratch = {0};
    int *place = KM_NEW(&scratch, int, full->n_atoms), *valence = KM_NEW(&scratch, int, full->n_atoms);
    for (int i = 0; !scratch.failed && i < full->n_atoms; i++) {
        place[i] = full->atoms[i].element == KM_HYDROGEN ? -1 : out->n_atoms;
        if (place[i] >= 0)
            km_compound_add_atom(out, arena, full->atoms[i]);
    }
    for (int b = 0; !scratch.failed && b < full->n_bonds; b++) {
        const int i = full->bonds[b].atom[0], j = full->bonds[b].atom[1];
        if (km_is_metal(full->atoms[i].element) || km_is_metal(full->atoms[j].element))
            continue;
        valence[i] += full->bonds[b].order;
        valence[j] += full->bonds[b].order;
        if (place[i] >= 0 && place[j] >= 0)
            km_compound_add_bond(out, arena, place[i], place[j], full->bonds[b].order);
    }
    const bool done = !scratch.failed && !arena->failed;
    for (int i = 0; done && infer && out->n_atoms < full->n_atoms && i < full->n_atoms; i++)
        if (place[i] >= 0 && !km_is_metal(full->atoms[i].element))
            out->atoms[place[i]].charge = km_charge_of_valence(full->atoms[i].element, valence[i]);
    return done;
}

static bool is_usable(const km_compound *c)
{
    bool usable = c->n_atoms <= 4 * KM_MOST_LIGAND_ATOMS;
    for (int i = 0; i < c->n_atoms; i++)
        usable &= c->atoms[i].element > 0 && c->atoms[i].element < KM_N_ELEMENTS && c->atoms[i].charge >= -4 &&
                  c->atoms[i].charge <= 8;
    for (int b = 0; b < c->n_bonds; b++)
        usable &= c->bonds[b].order >= 1 && c->bonds[b].order <= 3;
    return usable;
}

static km_status read_smiles(const char *smiles, km_arena *arena, km_compound *out, km_error *err)
{
    smiles += strspn(smiles, " \t\r\n");
    const km_status status = strlen(smiles) > MOST_SMILES
                                 ? km_fail(err, KM_ERR_INPUT, "it is longer than %d characters", MOST_SMILES)
                                 : km_read_compound(smiles, "smi", arena, out, err);
    if (status == KM_ERR_INPUT)
        km_error_prefix(err, "the SMILES %.200s: ", smiles);
    return status;
}

static km_status read_users(const km_ligand_def *user, km_arena *arena, km_compound *out, km_error *err)
{
    if (user->smiles)
        return read_smiles(user->smiles, arena, out, err);
    km_text text;
    KM_TRY(km_text_read(user->file, MOST_FILE_BYTES, arena, &text, err));
    char *trimmed = KM_NEW(arena, char, text.size + 2), *end = trimmed; /* Open Babel misses a tag before a blank */
    if (!trimmed)
        return km_no_memory(err, "a ligand");
    for (const char *line; (line = km_text_next_line(&text)); *end++ = '\n') {
        end = stpcpy(end, line);
        while (line[0] == '@' && strchr(" \t", end[-1]))
            end--;
    }
    const km_status status = km_read_compound(trimmed, strstr(trimmed, "@<TRIPOS>") ? "mol2" : "sdf", arena, out, err);
    if (status == KM_ERR_INPUT) {
        km_error_prefix(err, "%s: ", user->file);
        km_error_append(err, "; give an SDF, MOL or MOL2 file");
    }
    return status;
}

/* Leaves `out` empty if the source says nothing of the residue, or nothing that can be used. */
static km_status read_source(km_drawings *d, source from, int residue, const km_ligand_def *user, km_arena *scratch,
                             km_drawing *out, km_error *err)
{
    const km_chemistry_tables *tables = d->chemistry->tables;
    const char *name = d->structure->residues[residue].name;
    const km_component *component = km_find_component(d->chemistry->records, name);
    const int *shipped = km_find_by_name(&tables->smiles_index, name);
    km_compound full = {0};
    if (from == USER)
        KM_TRY(read_users(user, scratch, &full, err));
    else if (from == TABLE && component && component->table.n_bonds > 0)
        full = component->table;
    else if (from == FILES_SMILES && component && component->smiles &&
             read_smiles(component->smiles, scratch, &full, NULL) == KM_ERR_MEMORY)
        return km_no_memory(err, "a ligand");
    else if (from == SHIPPED && shipped)
        KM_TRY(read_smiles(tables->smiles[*shipped], scratch, &full, err));
    else if (from == GEOMETRY)
        KM_TRY(km_perceive_residue(d->structure, residue, component, scratch, &full, &out->misses_formula, err));
    out->source = source_names[from];
    out->is_users = from == USER;
    return !is_usable(&full) || strip(&full, from == TABLE, &d->arena, &out->compound) ? KM_OK
                                                                                       : km_no_memory(err, "a ligand");
}

/* A geometry is read once for all residues of one name, size and charge, unless that reading missed the formula. */
static km_status find_drawing(km_drawings *d, source from, int residue, const km_ligand_def *user, km_arena *scratch,
                              km_drawing *out, km_error *err)
{
    const km_residue *r = &d->structure->residues[residue];
    struct {
        char name[KM_NAME_SIZE];
        int from, variant, charge;
    } key = {.from = (int)from, .variant = from == USER ? (int)(user - d->chemistry->entry->ligands) : 0};
    for (int i = r->first_atom; from == GEOMETRY && i < r->first_atom + r->n_atoms; i++) {
        key.variant++;
        key.charge += d->structure->atoms[i].charge;
    }
    km_copy_name(key.name, r->name);
    const int *known = km_map_find(&d->index, &key, sizeof key);
    *out = known ? d->known[*known] : (km_drawing){0};
    if (known)
        return KM_OK;
    KM_TRY(read_source(d, from, residue, user, scratch, out, err));
    if (!out->misses_formula && KM_RESERVE(&d->arena, d->known, d->count + 1) &&
        km_map_put(&d->index, &d->arena, &key, sizeof key, d->count))
        d->known[d->count++] = *out;
    return d->arena.failed ? km_no_memory(err, "a ligand") : KM_OK;
}

static km_formula_text heavy_formula(const km_compound *c)
{
    int count[KM_N_ELEMENTS] = {0};
    for (int i = 0; i < c->n_atoms; i++)
        count[c->atoms[i].element]++;
    return km_write_formula(count);
}

/* A short name may stand for another molecule than the wwPDB's, so ours must be borne out by the file. */
static bool is_borne_out(const km_drawings *d, int residue, const km_compound *seen, const km_compound *drawing)
{
    const km_component *component = km_find_component(d->chemistry->records, d->structure->residues[residue].name);
    if (!component || !component->has_formula)
        return 2 * seen->n_atoms > drawing->n_atoms;
    int heavy = 0;
    for (int element = KM_HYDROGEN + 1; element < KM_N_ELEMENTS; element++)
        heavy += component->formula[element];
    return heavy == drawing->n_atoms || seen->n_atoms + 1 >= drawing->n_atoms;
}

km_status km_draw_residue(km_drawings *drawings, int residue, const km_ligand_def *user, km_drawing *out, int image[],
                          km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    km_compound full = {0}, seen = {0};
    if (!km_compound_of_residue(drawings->structure, residue, &scratch, &full) || !strip(&full, false, &scratch, &seen))
        return km_no_memory(err, "a ligand");
    for (source from = user && (user->smiles || user->file) ? USER : TABLE; from < N_SOURCES; from++) {
        KM_TRY(find_drawing(drawings, from, residue, user, &scratch, out, err));
        if ((from != SHIPPED || is_borne_out(drawings, residue, &seen, &out->compound)) &&
            km_overlay(&seen, &out->compound, &scratch, image))
            return KM_OK;
        if (scratch.failed)
            return km_no_memory(err, "a ligand");
        if (from == USER)
            return km_fail(err, KM_ERR_INPUT,
                           "its heavy atoms (%s, with %d bonds) do not fit the molecule in `ligands` (%s, with %d); "
                           "correct that molecule or its `select`",
                           heavy_formula(&seen).text, seen.n_bonds, heavy_formula(&out->compound).text,
                           out->compound.n_bonds);
    }
    *out = (km_drawing){0}; /* another molecule has its name and size */
    KM_TRY(read_source(drawings, GEOMETRY, residue, user, &scratch, out, err));
    for (int i = 0; i < seen.n_atoms; i++)
        image[i] = i;
    return out->compound.n_atoms == seen.n_atoms ? KM_OK : km_fail(err, KM_ERR_INPUT, "an atom's charge is impossible");
}
