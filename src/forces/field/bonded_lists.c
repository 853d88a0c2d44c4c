/* Prepares the bonded terms, and sorts them into those that move and those that cannot. */
#include "forces/field/bonded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct term_atoms {
    const int *atom;
    int count;
} term_atoms;

static term_atoms atoms_of(const km_bonded *bonded, km_bonded_kind kind, int term)
{
    switch (kind) {
    case KM_BONDS:
        return (term_atoms){bonded->parameters->bonds[term].atom, 2};
    case KM_ANGLES:
        return (term_atoms){bonded->parameters->angles[term].atom, 3};
    case KM_TORSIONS:
        return (term_atoms){bonded->torsions[term].atom, 4};
    case KM_CMAPS:
        return (term_atoms){bonded->parameters->cmaps[term].atom, 5};
    case KM_TIES:
        return (term_atoms){bonded->parameters->ties[term].atom, 2};
    default:
        return (term_atoms){bonded->pairs[term].atom, 2};
    }
}

static bool append(km_term_list *list, km_arena *arena, int term)
{
    if (!KM_RESERVE(arena, list->terms, list->count + 1))
        return false;
    list->terms[list->count++] = term;
    return true;
}

static int compare_periodicities(const void *a, const void *b)
{
    return ((const km_harmonic *)a)->periodicity - ((const km_harmonic *)b)->periodicity;
}

/* Returns the number of torsions. */
static int group_torsions(km_bonded *bonded)
{
    int count = 0, n_harmonics = 0;
    for (int t = 0; t < bonded->parameters->n_torsions; t++) {
        const km_torsion_term *term = &bonded->parameters->torsions[t];
        if (term->k == 0)
            continue;
        if (count == 0 || memcmp(bonded->torsions[count - 1].atom, term->atom, sizeof term->atom) != 0) {
            memcpy(bonded->torsions[count].atom, term->atom, sizeof term->atom);
            bonded->torsions[count++].harmonics.begin = n_harmonics;
        }
        const double phase = term->periodicity < 0 ? -term->phase : term->phase;
        bonded->harmonics[n_harmonics++] =
            (km_harmonic){abs(term->periodicity), term->k, term->k * cos(phase), term->k * sin(phase)};
        bonded->torsions[count - 1].harmonics.end = n_harmonics;
    }
    for (int t = 0; t < count; t++) {
        const km_span span = bonded->torsions[t].harmonics;
        qsort(bonded->harmonics + span.begin, (size_t)(span.end - span.begin), sizeof(km_harmonic),
              compare_periodicities);
    }
    return count;
}

static km_listed_pair mix(const km_parameters *parameters, const km_scaled_pair *pair, double coulomb)
{
    const km_atom_parameters *a = &parameters->atoms[pair->atom[0]], *b = &parameters->atoms[pair->atom[1]];
    const double sigma6 = pow((a->sigma + b->sigma) / 2, 6);
    const double attraction = 4 * pair->vdw_scale * sqrt(a->epsilon * b->epsilon) * sigma6;
    return (km_listed_pair){.atom = {pair->atom[0], pair->atom[1]},
                            .charges = coulomb * pair->coulomb_scale * a->charge * b->charge,
                            .repulsion = attraction * sigma6,
                            .attraction = attraction};
}

/* Atom i is in the rigid sets sets[first[i]] up to first[i + 1]. */
typedef struct membership {
    int *first, *sets;
} membership;

static membership find_membership(const km_rigid_sets *rigid, int n_atoms, km_arena *arena)
{
    const int total = rigid->n_sets > 0 ? rigid->first[rigid->n_sets] : 0;
    const membership member = {KM_NEW(arena, int, n_atoms + 2), KM_NEW(arena, int, total)};
    if (arena->failed)
        return member;
    for (int k = 0; k < total; k++)
        member.first[rigid->atoms[k] + 2]++;
    for (int i = 0; i < n_atoms; i++)
        member.first[i + 2] += member.first[i + 1];
    for (int s = 0; s < rigid->n_sets; s++)
        for (int k = rigid->first[s]; k < rigid->first[s + 1]; k++)
            member.sets[member.first[rigid->atoms[k] + 1]++] = s;
    return member;
}

static bool is_member(const membership *member, int atom, int set)
{
    for (int k = member->first[atom]; k < member->first[atom + 1]; k++)
        if (member->sets[k] == set)
            return true;
    return false;
}

static bool is_within_one_set(const membership *member, term_atoms term)
{
    for (int k = member->first[term.atom[0]]; k < member->first[term.atom[0] + 1]; k++) {
        int inside = 1;
        while (inside < term.count && is_member(member, term.atom[inside], member->sets[k]))
            inside++;
        if (inside == term.count)
            return true;
    }
    return false;
}

static bool sort_terms(km_bonded *bonded, const int counts[], const km_rigid_sets *rigid, km_arena *arena)
{
    km_arena scratch = {0};
    const membership member = find_membership(rigid, bonded->moving.atoms.end, &scratch);
    bool ok = !scratch.failed;
    for (km_bonded_kind kind = KM_BONDS; kind < KM_N_BONDED_KINDS; kind++)
        for (int term = 0; ok && term < counts[kind]; term++) {
            const bool constant = is_within_one_set(&member, atoms_of(bonded, kind, term));
            ok = append(constant ? &bonded->constant.lists[kind] : &bonded->moving.lists[kind], arena, term);
        }
    km_arena_free(&scratch);
    return ok;
}

bool km_bonded_create(const km_molecules *molecules, const km_rigid_sets *rigid, double coulomb, km_arena *arena,
                      km_bonded *out)
{
    const km_parameters *parameters = &molecules->parameters;
    const km_bonded_part whole = {.atoms = {0, molecules->structure.n_atoms}};
    *out = (km_bonded){.parameters = parameters,
                       .torsions = KM_NEW(arena, km_torsion, parameters->n_torsions),
                       .harmonics = KM_NEW(arena, km_harmonic, parameters->n_torsions),
                       .pairs = KM_NEW(arena, km_listed_pair, parameters->n_pairs),
                       .maps = KM_NEW(arena, km_cmap, parameters->n_cmap_grids),
                       .moving = whole,
                       .constant = whole};
    if (arena->failed)
        return false;
    for (int k = 0; k < parameters->n_cmap_grids; k++)
        if (!km_cmap_fit(&parameters->cmap_grids[k], arena, &out->maps[k]))
            return false;
    for (int k = 0; k < parameters->n_pairs; k++)
        out->pairs[k] = mix(parameters, &parameters->pairs[k], coulomb);
    const int counts[KM_N_BONDED_KINDS] = {parameters->n_bonds, parameters->n_angles, group_torsions(out),
                                           parameters->n_cmaps, parameters->n_pairs,  parameters->n_ties};
    return sort_terms(out, counts, rigid, arena);
}

bool km_bonded_divide(const km_bonded *bonded, int n_parts, km_arena *arena, km_bonded_part parts[])
{
    const int size = bonded->moving.atoms.end / n_parts + 1;
    for (int p = 0; p < n_parts; p++)
        parts[p] = (km_bonded_part){.atoms = {p * size, (p + 1) * size}};
    for (km_bonded_kind kind = KM_BONDS; kind < KM_N_BONDED_KINDS; kind++)
        for (int k = 0; k < bonded->moving.lists[kind].count; k++) {
            const int term = bonded->moving.lists[kind].terms[k];
            const term_atoms atoms = atoms_of(bonded, kind, term);
            for (int a = 0; a < atoms.count; a++) {
                km_term_list *list = &parts[atoms.atom[a] / size].lists[kind];
                const bool listed = list->count > 0 && list->terms[list->count - 1] == term;
                if (!listed && !append(list, arena, term))
                    return false;
            }
        }
    return true;
}
