/* Open Babel decides by thresholds on lengths and angles, which a deposited ligand often lies close to. So it is also
 * shown the atoms shaken by about their error, and the best of its readings is taken. */
#include "molecule/chemistry/perceive.h"

#include "base/math/frames.h"
#include "base/math/random.h"
#include "molecule/chemistry/open_babel.h"
#include "molecule/chemistry/overlay.h"
#include "molecule/chemistry/valence.h"

#include <stdlib.h>
#include <string.h>

enum { READINGS = 400 };
static const double widest_shake = 0.007, to_hydrogen = 0.105; /* nm */

bool km_compound_of_residue(const km_structure *s, int residue, km_arena *arena, km_compound *out)
{
    const int first = s->residues[residue].first_atom, end = first + s->residues[residue].n_atoms;
    for (int i = first; i < end; i++) {
        km_compound_atom atom = {
            .element = s->atoms[i].element, .charge = s->atoms[i].charge, .position = s->positions[i]};
        km_copy_name(atom.name, s->atoms[i].name);
        km_compound_add_atom(out, arena, atom);
    }
    for (int i = first; i < end; i++)
        for (int k = s->first_neighbour[i]; k < s->first_neighbour[i + 1]; k++) {
            const int j = s->neighbours[k];
            const bool is_outside = j < first || j >= end;
            if (km_is_metal(s->atoms[i].element) || km_is_metal(s->atoms[j].element) || (!is_outside && j < i))
                continue;
            const km_vec3 outwards = km_unit_or(km_sub(s->positions[j], s->positions[i]), (km_vec3){1, 0, 0});
            if (is_outside)
                km_compound_add_atom(
                    out, arena,
                    (km_compound_atom){.element = KM_HYDROGEN,
                                       .position = km_add_scaled(s->positions[i], to_hydrogen, outwards)});
            km_compound_add_bond(out, arena, i - first, is_outside ? out->n_atoms - 1 : j - first, 1);
        }
    return !arena->failed;
}

/* Hydrogens less charge, which no protonation changes. */
static int count_saturation(const km_compound *c)
{
    int count = 0;
    for (int i = 0; i < c->n_atoms; i++)
        if (!km_is_metal(c->atoms[i].element))
            count += (c->atoms[i].element == KM_HYDROGEN) + c->atoms[i].n_hydrogens - c->atoms[i].charge;
    return count;
}

/* The formula can judge a residue that has all its heavy atoms, but for a hydroxyl at each bond to another. */
static bool can_judge(const km_component *component, const km_compound *c, int n_links)
{
    int count[KM_N_ELEMENTS] = {0};
    for (int i = 0; i < c->n_atoms; i++)
        count[c->atoms[i].element]++;
    bool can = component && component->has_formula;
    for (int element = KM_HYDROGEN + 1; can && element < KM_N_ELEMENTS; element++) {
        const int absent = component->formula[element] - count[element];
        can =
            absent >= 0 && absent <= (element == KM_OXYGEN ? n_links : 0) && !(count[element] && km_is_metal(element));
    }
    return can;
}

static bool has_hydrogen_on_carbon(const km_compound *c, int n_own)
{
    for (int b = 0; b < c->n_bonds; b++) {
        const int *atom = c->bonds[b].atom;
        if (atom[1] < n_own && c->atoms[atom[0]].element * c->atoms[atom[1]].element == KM_CARBON * KM_HYDROGEN)
            return true;
    }
    return false;
}

/* Hydrogens that a reading adds, where the file lists those that there are. It may have left some off N and O. */
static double count_unlisted(const km_compound *c)
{
    double count = 0;
    for (int i = 0; i < c->n_atoms; i++)
        count += c->atoms[i].n_hydrogens * (c->atoms[i].element == KM_CARBON ? 1 : 0.1);
    return count;
}

/* Odd readings make flat rings aromatic, and the later ones try a hydrogen on some of the nitrogens. */
static km_status take_reading(const km_compound *given, int k, bool by_hydrogens, km_random *random, km_compound *out,
                              km_error *err)
{
    const double shake = k < 4 || k % 4 == 3 ? 0 : widest_shake * sqrt((double)k / READINGS);
    for (int b = 0; b < given->n_bonds; b++)
        out->bonds[b] = given->bonds[b];
    for (int i = 0; i < given->n_atoms; i++) {
        km_compound_atom *atom = &out->atoms[i];
        *atom = given->atoms[i];
        atom->position = km_add_scaled(atom->position, shake, km_random_vector(random));
        atom->n_hydrogens = k > 1 && atom->element == KM_NITROGEN && km_bond_order_sum(given, i) == 2 &&
                            km_random_uniform(random) < 0.3;
    }
    KM_TRY(km_perceive_bond_orders(out,
                                   k % 2                    ? KM_WITH_AROMATIC_RINGS
                                   : by_hydrogens && k == 0 ? KM_BY_HYDROGENS
                                                            : KM_BY_GEOMETRY,
                                   err));
    for (int i = 0; i < given->n_atoms; i++) {
        out->atoms[i].position = given->atoms[i].position;
        km_fill_valence(out, i);
    }
    return KM_OK;
}

typedef struct surroundings {
    int n_neighbours, n_extra_bonds;
    km_vec3 sum; /* of the bonds' directions: 0 long at a flat or straight atom, and 1 or more at a tetrahedral one */
} surroundings;

static void survey(const km_compound *c, surroundings around[])
{
    memset(around, 0, (size_t)c->n_atoms * sizeof *around);
    for (int end = 0; end < 2 * c->n_bonds; end++) {
        const int atom = c->bonds[end / 2].atom[end % 2], other = c->bonds[end / 2].atom[1 - end % 2];
        around[atom].n_neighbours++;
        around[atom].n_extra_bonds += c->bonds[end / 2].order - 1;
        around[atom].sum = km_add(around[atom].sum,
                                  km_unit_or(km_sub(c->atoms[other].position, c->atoms[atom].position), (km_vec3){0}));
    }
}

/* How badly a reading suits the geometry, as a sum of squares in nm^2. A single bond is shorter at an unsaturated
 * carbon, and shorter still if it is conjugated. */
static double misfit_of(const km_compound *c, surroundings around[])
{
    const double per_fault = 2e-4;
    double sum = 0;
    survey(c, around);
    for (const km_compound_bond *b = c->bonds; b < c->bonds + c->n_bonds; b++) {
        const km_compound_atom *ends[] = {&c->atoms[b->atom[0]], &c->atoms[b->atom[1]]};
        const int n_unsaturated = (around[b->atom[0]].n_extra_bonds > 0) + (around[b->atom[1]].n_extra_bonds > 0);
        const bool has_nitrogen = ends[0]->element == KM_NITROGEN || ends[1]->element == KM_NITROGEN;
        const bool has_lone_pair = ends[0]->element != KM_CARBON || ends[1]->element != KM_CARBON;
        const bool is_conjugated = n_unsaturated == 2 || (n_unsaturated && has_lone_pair);
        const double shortening = is_conjugated ? (has_nitrogen ? 0.011 : 0.009) : n_unsaturated * 0.002;
        const double excess = km_length_excess(ends[0], ends[1], b->order) + (b->order == 1 ? shortening : -0.002);
        sum += ends[0]->element == KM_HYDROGEN || ends[1]->element == KM_HYDROGEN ? 0 : excess * excess;
    }
    for (int i = 0; i < c->n_atoms; i++) {
        const bool is_imine =
            c->atoms[i].element == KM_NITROGEN && around[i].n_extra_bonds == 1 && around[i].n_neighbours == 1;
        sum += is_imine * per_fault / 2; /* the rarer tautomer */
        const double expected = around[i].n_extra_bonds ? 0 : 1, bend = km_norm(around[i].sum) - expected;
        if (c->atoms[i].element == KM_CARBON && around[i].n_neighbours == 3)
            sum += 2 * per_fault * bend * bend;
        sum += per_fault * ((c->atoms[i].charge != 0) + (around[i].n_extra_bonds > 1 && around[i].n_neighbours == 2 &&
                                                         km_norm(around[i].sum) > 0.5));
    }
    return sum;
}

static bool reserve_like(const km_compound *c, km_arena *arena, km_compound *out)
{
    *out = (km_compound){c->n_atoms, c->n_bonds, KM_NEW(arena, km_compound_atom, c->n_atoms),
                         KM_NEW(arena, km_compound_bond, c->n_bonds)};
    return !arena->failed;
}

km_status km_perceive_residue(const km_structure *s, int residue, const km_component *component, km_arena *arena,
                              km_compound *out, bool *misses_formula, km_error *err)
{
    km_compound given = {0}, reading;
    if (!km_compound_of_residue(s, residue, arena, &given) || !reserve_like(&given, arena, &reading) ||
        !reserve_like(&given, arena, out))
        return km_no_memory(err, "a ligand");
    const int n_own = s->residues[residue].n_atoms;
    const bool by_formula = can_judge(component, &given, given.n_atoms - n_own);
    const bool by_hydrogens = has_hydrogen_on_carbon(&given, n_own);
    surroundings *around = KM_NEW(arena, surroundings, given.n_atoms);
    if (!around)
        return km_no_memory(err, "a ligand");
    km_random random = {.seed = 1};
    double least = INFINITY; /* hydrogens that are wrong, and then the misfit, which is far below 1 */
    for (int k = 0; k < (least < 1 ? READINGS / 4 : READINGS); k++) {
        KM_TRY(take_reading(&given, k, by_hydrogens, &random, &reading, err));
        const int off =
            by_formula ? count_saturation(&reading) - component->formula[KM_HYDROGEN] + component->charge : 0;
        const double score =
            100 * abs(off) + (by_hydrogens ? count_unlisted(&reading) : 0) + misfit_of(&reading, around);
        if (k == 0 || score < least) {
            const km_compound spare = *out;
            *out = reading;
            reading = spare;
            least = score;
            *misses_formula = off != 0;
        }
    }
    return KM_OK;
}
