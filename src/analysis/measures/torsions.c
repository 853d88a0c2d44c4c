/* The named torsions of proteins and nucleic acids, and the puckers of their sugars. */
#include "analysis/analysis.h"
#include "base/math/constants.h"
#include "molecule/residues/rows.h"
#include "molecule/residues/suites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* IUPAC's definitions. A leading - or + marks an atom of the residue before or after. The atoms must be bonded
 * in a row, so only one chi fits a base; pseudouridine hangs on its C5. */
typedef struct definition {
    const char *name, *atoms[4];
} definition;

static const definition of_proteins[] = {
    {"phi", {"-C", "N", "CA", "C"}}, {"psi", {"N", "CA", "C", "+N"}}, {"omega", {"CA", "C", "+N", "+CA"}}, {0}};
static const definition of_proline[] = {{"chi1", {"N", "CA", "CB", "CG"}}, {"chi2", {"CA", "CB", "CG", "CD"}}, {0}};
static const definition of_nucleotides[] = {
    {"alpha", {"-O3'", "P", "O5'", "C5'"}},   {"beta", {"P", "O5'", "C5'", "C4'"}},
    {"gamma", {"O5'", "C5'", "C4'", "C3'"}},  {"delta", {"C5'", "C4'", "C3'", "O3'"}},
    {"epsilon", {"C4'", "C3'", "O3'", "+P"}}, {"zeta", {"C3'", "O3'", "+P", "+O5'"}},
    {"chi", {"O4'", "C1'", "N9", "C4"}},      {"chi", {"O4'", "C1'", "N1", "C2"}},
    {"chi", {"O4'", "C1'", "C5", "C4"}},      {0}};

typedef struct torsion {
    int atoms[KM_SUGAR_RING]; /* four, unless it is a pucker */
    int residue, series;
    bool is_pucker;
    double amplitudes;
    int64_t north; /* frames */
} torsion;

typedef struct torsions {
    int count, n_puckers;
    torsion *list;
} torsions;

/* Finding them */

static bool find_chain(const km_structure *s, int residue, const char *const names[], int count, int atoms[])
{
    for (int k = 0; k < count; k++) {
        const int offset = names[k][0] == '+' ? 1 : names[k][0] == '-' ? -1 : 0, r = residue + offset;
        atoms[k] = r >= 0 && r < s->n_residues ? km_find_atom(s, r, names[k] + (offset != 0)) : -1;
        if (atoms[k] < 0 || (k > 0 && !km_are_bonded(s, atoms[k - 1], atoms[k])))
            return false;
    }
    return true;
}

static void try_torsion(km_analysis *analysis, torsions *all, int residue, const char *name, const char *const atoms[],
                        int count)
{
    const km_structure *s = &analysis->trajectory->structure;
    torsion found = {.residue = residue, .is_pucker = count == KM_SUGAR_RING};
    if (!find_chain(s, residue, atoms, count, found.atoms) || !KM_RESERVE(&analysis->arena, all->list, all->count + 1))
        return;
    char label[sizeof(km_label) + 16];
    snprintf(label, sizeof label, "%s[%s]", name, km_short_label(analysis->trajectory, residue).text);
    found.series = km_add_series(analysis, "torsions", label, "deg", true);
    all->list[all->count++] = found;
    all->n_puckers += found.is_pucker;
}

/* The standard residues name these torsions, each by the atom that it places, but for those of proline's ring. */
static void try_side_chain(km_analysis *analysis, torsions *all, int residue)
{
    const km_trajectory *t = analysis->trajectory;
    const km_residue_shape *shape = km_find_shape(&t->shapes, t->structure.residues[residue].parent);
    for (const definition *d = of_proline; shape && strcmp(shape->name, "PRO") == 0 && d->name; d++)
        try_torsion(analysis, all, residue, d->name, d->atoms, 4);
    for (int k = 0; shape && k < shape->n_rows; k++) {
        const km_shape_row *rows = shape->rows, *row = &rows[k];
        if (strncmp(row->turn, "chi", 3) == 0 && !(shape->hydrogens & km_row_bit(k)))
            try_torsion(
                analysis, all, residue, row->turn,
                (const char *[]){rows[row->ref[2]].name, rows[row->ref[1]].name, rows[row->ref[0]].name, row->name}, 4);
    }
}

static void try_residue(km_analysis *analysis, torsions *all, int residue)
{
    const bool is_protein = analysis->trajectory->structure.residues[residue].kind == KM_RESIDUE_PROTEIN;
    for (const definition *d = is_protein ? of_proteins : of_nucleotides; d->name; d++)
        try_torsion(analysis, all, residue, d->name, d->atoms, 4);
    if (is_protein)
        try_side_chain(analysis, all, residue);
    else
        try_torsion(analysis, all, residue, "pucker", km_sugar_ring, KM_SUGAR_RING);
}

static km_status start(km_analysis *analysis, const km_analysis_def *def, void *data, km_error *err)
{
    (void)def;
    const km_structure *s = &analysis->trajectory->structure;
    torsions *all = data;
    for (int k = 0, last = -1; k < analysis->selected.count; k++) {
        const int residue = s->atoms[analysis->selected.atoms[k]].residue;
        if (residue != last && km_is_polymer_residue(&s->residues[residue]))
            try_residue(analysis, all, residue);
        last = residue;
    }
    if (all->count == 0)
        return km_fail(err, KM_ERR_INPUT,
                       "torsions: no selected residue has the atoms of a named torsion; give others as measures");
    return KM_OK;
}

/* Measuring them */

static double torsion_from(const km_vec3 positions[], const int atoms[4])
{
    return km_torsion_of(
               (km_vec3[]){positions[atoms[0]], positions[atoms[1]], positions[atoms[2]], positions[atoms[3]]}) /
           KM_DEGREE;
}

static double measure_pucker(const km_vec3 positions[], torsion *t)
{
    const km_pucker pucker = km_measure_pucker(positions, t->atoms);
    t->amplitudes += pucker.amplitude;
    t->north += pucker.phase < 90 || pucker.phase > 270;
    return pucker.phase;
}

static km_status measure(km_analysis *analysis, void *data, km_error *err)
{
    (void)err;
    const torsions *all = data;
    const km_vec3 *positions = analysis->trajectory->structure.positions;
    for (torsion *t = all->list; t < all->list + all->count; t++)
        analysis->values[t->series] = t->is_pucker ? measure_pucker(positions, t) : torsion_from(positions, t->atoms);
    return KM_OK;
}

static km_status finish(km_analysis *analysis, void *data, km_error *err)
{
    const torsions *all = data;
    if (all->n_puckers == 0)
        return KM_OK;
    km_add_table(analysis, "puckers", all->n_puckers);
    const char **residues = km_add_texts(analysis, "residue"), **names = km_add_texts(analysis, "form");
    double *phases = km_add_numbers(analysis, "phase", "deg"), *errors = km_add_numbers(analysis, "error", "deg");
    double *amplitudes = km_add_numbers(analysis, "amplitude", "deg"), *north = km_add_numbers(analysis, "north", "");
    if (analysis->arena.failed)
        return km_no_memory(err, "the puckers");
    int row = 0;
    for (const torsion *t = all->list; t < all->list + all->count; t++) {
        if (!t->is_pucker)
            continue;
        km_mean *phase = &analysis->means[t->series];
        phase->mean = phases[row] = fmod(phase->mean + 360, 360);
        residues[row] = km_arena_string(&analysis->arena, km_short_label(analysis->trajectory, t->residue).text);
        names[row] = km_pucker_name(phase->mean);
        errors[row] = phase->error;
        amplitudes[row] = t->amplitudes / (double)analysis->done;
        north[row++] = (double)t->north / (double)analysis->done;
    }
    return KM_OK;
}

const km_measurer km_measure_torsions = {"torsions", sizeof(torsions), km_is_one_piece, start, measure, finish};
