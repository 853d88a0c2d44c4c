#include "setup/builder/conformation.h"

#include "base/math/constants.h"
#include "molecule/residues/rows.h"
#include "molecule/residues/stems.h"
#include "molecule/residues/suites.h"

#include <string.h>

typedef struct grower {
    const km_structure_draft *draft;
    km_linker_choice choice;
} grower;

/* Proteins and DNA */

static const km_backbone_form *choose_backbone(grower *g, int residue)
{
    static const char coil[] = "PPEHT";
    const km_backbone_form *forms = g->draft->shapes->backbones;
    const km_sequence *sequence = g->draft->sequence;
    char secondary = sequence->monomers[residue].secondary;
    const bool before_proline = residue + 1 < sequence->length && sequence->monomers[residue + 1].shape->letter == 'P';
    const bool may_choose =
        strchr("-ST", secondary) || (before_proline && g->choice.disorder > 0.3); /* it breaks a helix */
    if (may_choose && km_random_uniform(&g->choice.random) < g->choice.disorder)
        secondary = coil[(int)(km_random_uniform(&g->choice.random) * (sizeof coil - 1))];
    return secondary != '-' && forms[secondary - 'A'].is_given ? &forms[secondary - 'A'] : NULL;
}

/* How readily a torsion takes one of its other two staggered values. */
static double restlessness(const char *turn)
{
    if (strcmp(turn, "alpha") == 0 || strcmp(turn, "zeta") == 0 || strcmp(turn, "chi1") == 0 ||
        strcmp(turn, "chi2") == 0)
        return 1;
    return strcmp(turn, "gamma") == 0 ? 0.3 : 0;
}

static void choose_torsions(grower *g, int residue, double torsions[])
{
    const km_monomer *monomer = &g->draft->sequence->monomers[residue];
    const km_backbone_form *backbone = monomer->polymer == KM_PROTEIN ? choose_backbone(g, residue) : NULL;
    for (int k = 0; k < monomer->shape->n_rows; k++) {
        const km_shape_row *row = &monomer->shape->rows[k];
        torsions[k] = row->torsion;
        if (backbone && strcmp(row->turn, "phi") == 0)
            torsions[k] = backbone->phi;
        else if (backbone && strcmp(row->turn, "psi") == 0)
            torsions[k] = backbone->psi;
        else if (row->turn[0] && km_random_uniform(&g->choice.random) < g->choice.disorder * restlessness(row->turn))
            torsions[k] += (km_random_uniform(&g->choice.random) < 0.5 ? 2 : -2) * KM_PI / 3;
    }
}

/* RNA */

/* The sugar's rows in a C2'-endo ribose, in nm and degrees: medians over the 112 in the 16S rRNA of E. coli, after
 * minimization in OL3. They close the ring at 0.152 nm. */
static const struct {
    char name[KM_NAME_SIZE];
    double length, angle, torsion;
} south_rows[] = {{"C3'", 0.1541, 112.2, 57.7},  {"O4'", 0.1428, 110.6, -119.8}, {"O3'", 0.1428, 111.5, 147.1},
                  {"C2'", 0.1535, 100.9, 118.7}, {"C1'", 0.1421, 108.9, 116.5},  {"O2'", 0.1420, 113.3, -121.3}};
static const double south_chi = -125;

static const km_residue_shape *turn_south(const km_residue_shape *north, km_residue_shape *out)
{
    *out = *north;
    for (size_t k = 0; k < sizeof south_rows / sizeof *south_rows; k++) {
        km_shape_row *row = &out->rows[km_find_row(north, south_rows[k].name)];
        row->length = south_rows[k].length;
        row->angle = south_rows[k].angle * KM_DEGREE;
        row->torsion = south_rows[k].torsion * KM_DEGREE;
    }
    out->rows[km_find_turn(north, "chi")].torsion = south_chi * KM_DEGREE;
    return out;
}

/* The mean torsions of a conformer that joins these puckers; or NULL for the shapes' own, which are the A form's. */
static const double *choose_suite(grower *g, bool from_south, bool to_south)
{
    const double least_south_delta = 115;
    if (!from_south && !to_south && !(km_random_uniform(&g->choice.random) < 1.5 * g->choice.disorder))
        return NULL;
    const double *fitting[KM_SUITE_CONFORMERS];
    int count = 0;
    for (const km_suite_conformer *c = km_suite_conformers; c < km_suite_conformers + KM_SUITE_CONFORMERS; c++)
        if ((c->torsions[KM_SUITE_FIRST_DELTA] > least_south_delta) == from_south &&
            (c->torsions[KM_SUITE_DELTA] > least_south_delta) == to_south)
            fitting[count++] = c->torsions;
    return count > 0 ? fitting[(int)(km_random_uniform(&g->choice.random) * count)] : NULL;
}

static void follow_suites(const km_residue_shape *shape, const double *before, const double *after, double torsions[])
{
    static const char *const turns[KM_SUITE_TORSIONS] = {"", "epsilon", "zeta", "alpha", "beta", "gamma"};
    for (int k = 0; k < shape->n_rows; k++) {
        torsions[k] = shape->rows[k].torsion;
        for (int t = KM_SUITE_EPSILON; t <= KM_SUITE_GAMMA && shape->rows[k].turn[0]; t++) {
            const double *suite = t == KM_SUITE_EPSILON ? after : before;
            if (suite && strcmp(shape->rows[k].turn, turns[t]) == 0)
                torsions[k] = suite[t] * KM_DEGREE;
        }
    }
}

/* Chains */

void km_grow_chain(const km_structure_draft *draft, int start, int end, km_linker_choice choice,
                   km_vec3 rows[][KM_MAX_SHAPE_ROWS])
{
    grower g = {draft, choice};
    const double *suite = NULL;
    bool is_south = false;
    for (int k = 0; k < 3; k++)
        rows[0][k] = km_shape_at(draft, start)->rows[k].ideal;
    for (int r = start; r <= end; r++) {
        km_residue_shape south;
        const km_residue_shape *shape = is_south ? turn_south(km_shape_at(draft, r), &south) : km_shape_at(draft, r);
        double torsions[KM_MAX_SHAPE_ROWS];
        if (draft->sequence->monomers[r].polymer == KM_RNA) {
            const km_monomer *monomer = &draft->sequence->monomers[r];
            const bool next_is_south =
                r + 1 < end && monomer[1].partner == KM_UNPAIRED && km_random_uniform(&g.choice.random) < choice.south;
            const bool stacks =
                r < end && monomer[1].partner != KM_UNPAIRED && monomer[1].partner + 1 == monomer->partner;
            const double *next = r < end && !stacks ? choose_suite(&g, is_south, next_is_south) : NULL;
            follow_suites(shape, suite, next, torsions);
            suite = next;
            is_south = next_is_south;
        } else {
            choose_torsions(&g, r, torsions);
        }
        km_shape_positions(shape, torsions, rows[r - start]);
        const int link[] = {shape->rows[shape->next].ref[1], shape->tail, shape->next};
        for (int k = 0; k < 3 && r < end; k++)
            rows[r - start + 1][k] = rows[r - start][link[k]];
    }
}
