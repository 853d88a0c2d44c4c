/* Prepares the bonded terms, and sorts them into those that move and those that cannot. */
#include "forces/bonded/bonded.h"

#define EVALUATOR_OF_ROW(constant, name, ...) &km_##name##_form,
static const km_evaluator *const evaluators[KM_N_FORMS] = {KM_BONDED_FORMS(EVALUATOR_OF_ROW)};

static bool append(km_term_list *list, km_arena *arena, int term)
{
    if (!KM_RESERVE(arena, list->terms, list->count + 1))
        return false;
    list->terms[list->count++] = term;
    return true;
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

static bool is_within_one_set(const membership *member, const int atom[], int count)
{
    for (int k = member->first[atom[0]]; k < member->first[atom[0] + 1]; k++) {
        int inside = 1;
        while (inside < count && is_member(member, atom[inside], member->sets[k]))
            inside++;
        if (inside == count)
            return true;
    }
    return false;
}

bool km_bonded_create(const km_molecules *molecules, const km_rigid_sets *rigid, double coulomb, km_arena *arena,
                      km_bonded *out)
{
    const km_parameters *p = &molecules->parameters;
    const km_bonded_part whole = {.atoms = {0, molecules->structure.n_atoms}};
    *out = (km_bonded){.moving = whole, .constant = whole};
    km_arena scratch = {0};
    const membership member = find_membership(rigid, whole.atoms.end, &scratch);
    bool ok = !scratch.failed;
    for (km_form form = 0; ok && form < KM_N_FORMS; form++) {
        const km_evaluator *evaluator = evaluators[form];
        out->energy_terms |= (unsigned)(p->forms >> form & 1) << evaluator->energy_term;
        if (p->n_terms[form] == 0 || !evaluator->evaluate || (coulomb == 0 && evaluator->energy_term == KM_TERM_VDW))
            continue;
        km_form_terms *all = &out->forms[form];
        *all = (km_form_terms){p->n_terms[form], km_term_size(form), p->terms[form], NULL};
        ok = !evaluator->prepare || evaluator->prepare(p, coulomb, arena, all);
        for (int term = 0; ok && term < all->count; term++) {
            const bool constant = is_within_one_set(&member, km_atoms_of_term(all, term), km_forms[form].n_atoms);
            ok = append(constant ? &out->constant.lists[form] : &out->moving.lists[form], arena, term);
        }
    }
    km_arena_free(&scratch);
    return ok;
}

bool km_bonded_divide(const km_bonded *bonded, int n_parts, km_arena *arena, km_bonded_part parts[])
{
    const int size = bonded->moving.atoms.end / n_parts + 1;
    for (int p = 0; p < n_parts; p++)
        parts[p] = (km_bonded_part){.atoms = {p * size, (p + 1) * size}};
    for (km_form form = 0; form < KM_N_FORMS; form++)
        for (int k = 0; k < bonded->moving.lists[form].count; k++) {
            const int term = bonded->moving.lists[form].terms[k], *atom = km_atoms_of_term(&bonded->forms[form], term);
            for (int a = 0; a < km_forms[form].n_atoms; a++) {
                km_term_list *list = &parts[atom[a] / size].lists[form];
                const bool listed = list->count > 0 && list->terms[list->count - 1] == term;
                if (!listed && !append(list, arena, term))
                    return false;
            }
        }
    return true;
}

void km_bonded_evaluate(const km_bonded *bonded, const km_bonded_part *part, const km_vec3 positions[],
                        const km_mat3 *box, km_vec3 forces[], double energies[KM_MOST_TERMS])
{
    const unsigned size = (unsigned)(part->atoms.end - part->atoms.begin);
    const km_target to = {positions, box, forces, energies, (unsigned)part->atoms.begin, size, forces ? size : 0};
    for (km_form form = 0; form < KM_N_FORMS; form++)
        if (part->lists[form].count > 0) {
            const double energy = evaluators[form]->evaluate(to, bonded->forms[form], part->lists[form]);
            energies[evaluators[form]->energy_term] += energy;
        }
}
