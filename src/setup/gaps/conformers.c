#include "setup/gaps/conformers.h"

#include "base/math/constants.h"
#include "molecule/residues/rows.h"

enum { PHI, PSI, CHI1 };
enum { ZETA, ALPHA, BETA, GAMMA, EPSILON, CHI };
static const double spread = 9; /* degrees, of a torsion about its conformer's mean */

/* The backbone from one sugar to the next. */
typedef struct suite {
    double weight;
    double torsions[GAMMA + 1]; /* degrees */
    bool is_south;              /* the second sugar */
} suite;

/* The commoner conformers of Richardson et al. (RNA 14, 465, 2008), after a C3'-endo and after a C2'-endo sugar. The
 * weights are rough, and meant for loops. */
static const suite after_north[] = {{40, {289, 295, 174, 54}, false} /* 1a */,
                                    {6, {291, 153, 194, 179}, false} /* 1c */,
                                    {4, {291, 167, 160, 51}, false} /* 1g */,
                                    {2, {281, 249, 82, 168}, false} /* 1e */,
                                    {3, {222, 303, 161, 49}, false} /* 7a */,
                                    {3, {173, 289, 164, 46}, false} /* 3a */,
                                    {2, {121, 289, 157, 49}, false} /* 9a */,
                                    {2, {257, 69, 170, 53}, false} /* 7d */,
                                    {2, {204, 66, 181, 55}, false} /* 3d */,
                                    {2, {63, 68, 143, 50}, false} /* 5d */,
                                    {8, {289, 300, 177, 58}, true} /* 1b */,
                                    {3, {289, 297, 222, 54}, true} /* 1[ */,
                                    {2, {168, 293, 178, 49}, true} /* 3b */,
                                    {2, {54, 164, 148, 50}, true} /* 5z */,
                                    {2, {220, 68, 200, 54}, true} /* 7p */,
                                    {1, {278, 196, 162, 51}, true} /* 1z */,
                                    {.weight = 0}};
static const suite after_south[] = {{8, {290, 288, 193, 53}, false} /* 2a */, {3, {170, 298, 170, 51}, false} /* 4a */,
                                    {3, {139, 285, 158, 48}, false} /* 0a */, {2, {165, 204, 165, 49}, false} /* 4g */,
                                    {2, {79, 203, 190, 58}, false} /* 6g */,  {2, {188, 80, 198, 61}, false} /* 4d */,
                                    {3, {89, 59, 161, 52}, false} /* 6d */,   {2, {85, 64, 191, 177}, false} /* 6n */,
                                    {3, {291, 292, 210, 54}, true} /* 2[ */,  {2, {163, 294, 172, 46}, true} /* 4b */,
                                    {2, {112, 274, 165, 57}, true} /* 0b */,  {2, {214, 72, 207, 56}, true} /* 4p */,
                                    {3, {90, 68, 173, 56}, true} /* 6p */,    {.weight = 0}};

static double ideal_torsion(const km_residue_shape *shape, const char *const names[4])
{
    km_vec3 at[4];
    for (int k = 0; k < 4; k++)
        at[k] = shape->rows[km_find_row(shape, names[k])].ideal;
    return km_torsion_of(at);
}

/* The mirror image of a C3'-endo ring is a south one, and closes with the same bonds and angles. */
static void flip_pucker(const km_residue_shape *shape, double torsions[])
{
    static const char *const ring[] = {"C1'", "O4'", "C4'", "C3'", "C2'"};
    torsions[km_find_row(shape, "C1'")] -= 2 * ideal_torsion(shape, ring);
    torsions[km_find_row(shape, "O3'")] -= 2 * ideal_torsion(shape, ring + 1);
}

km_conformer_source km_conformers_of(const km_residue_shape *shape, const km_residue_shape *next)
{
    static const char *const names[2][KM_MAX_TURNS] = {{"phi", "psi", "chi1", "chi2", "chi3", "chi4"},
                                                       {"zeta", "alpha", "beta", "gamma", "epsilon", "chi"}};
    const bool is_nucleic = shape->kind == KM_RESIDUE_NUCLEIC;
    km_conformer_source source = {.shape = shape,
                                  .plot = is_nucleic ? NULL : km_ramachandran_of(shape, next),
                                  .is_dna = is_nucleic && km_find_row(shape, "O2'") < 0,
                                  .is_purine = km_find_row(shape, "N9") >= 0};
    for (int k = 0; k < KM_MAX_TURNS; k++)
        source.turns[k] = km_find_turn(shape, names[is_nucleic][k]);
    for (int row = 0; row < shape->n_rows; row++)
        source.south[row] = shape->rows[row].torsion;
    if (is_nucleic && !source.is_dna)
        flip_pucker(shape, source.south);
    return source;
}

static double about(double degrees, km_random *random)
{
    return (degrees + spread * km_random_normal(random)) * KM_DEGREE;
}

static const suite *draw_suite(const suite table[], km_random *random)
{
    double total = 0;
    for (const suite *s = table; s->weight > 0; s++)
        total += s->weight;
    const suite *s = table;
    double left = total * km_random_uniform(random) - s->weight;
    while (left > 0 && s[1].weight > 0)
        left -= (++s)->weight;
    return s;
}

double km_draw_epsilon(const km_conformer_source *source, km_random *random, bool is_south)
{
    if (source->is_dna) /* BI or BII */
        return about(km_random_uniform(random) < 0.6 ? 187 : 250, random);
    return about(is_south ? 257 : 214, random);
}

static void draw_nucleotide(const km_conformer_source *source, km_random *random, bool *is_south, double torsions[])
{
    const double b_form_share = 0.5, syn_share = 0.1;
    const suite *table = *is_south || source->is_dna ? after_south : after_north, *drawn = draw_suite(table, random);
    const bool is_b_form = source->is_dna && km_random_uniform(random) < b_form_share;
    const bool is_syn = source->is_purine && !is_b_form && km_random_uniform(random) < syn_share;
    *is_south = drawn->is_south || source->is_dna;
    for (int row = 0; *is_south && row < source->shape->n_rows; row++)
        torsions[row] = source->south[row];
    for (int k = ZETA; k <= GAMMA; k++)
        torsions[source->turns[k]] =
            about(is_b_form ? torsions[source->turns[k]] / KM_DEGREE : drawn->torsions[k], random);
    torsions[source->turns[EPSILON]] = km_draw_epsilon(source, random, *is_south);
    torsions[source->turns[CHI]] = about(is_syn ? 60 : *is_south ? 238 : 200, random);
}

void km_draw_backbone(const km_conformer_source *source, km_random *random, bool *is_south, double torsions[])
{
    for (int row = 0; row < source->shape->n_rows; row++)
        torsions[row] = source->shape->rows[row].torsion;
    if (!source->plot) {
        draw_nucleotide(source, random, is_south, torsions);
        return;
    }
    double angles[2];
    km_ramachandran_draw(source->plot, random, angles);
    for (int k = PHI; k <= PSI; k++)
        if (source->turns[k] >= 0)
            torsions[source->turns[k]] = angles[k];
}

double km_draw_rotamer(const km_conformer_source *source, km_random *random, double torsions[])
{
    const km_shape_row *rows = source->shape->rows;
    double rarity = 0;
    for (int k = CHI1; k < KM_MAX_TURNS && source->turns[k] >= 0; k++) {
        const km_shape_row *row = &rows[source->turns[k]];
        const bool is_planar = __builtin_popcountll(rows[row->ref[0]].bonded) == 3;
        const int n_wells = is_planar ? 2 : 3, well = (int)(n_wells * km_random_uniform(random));
        torsions[source->turns[k]] = about(row->torsion / KM_DEGREE + 360.0 * well / n_wells, random);
        rarity += well > 0;
    }
    return rarity;
}
