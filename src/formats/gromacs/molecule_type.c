/* The lines of a [ moleculetype ]. */
#include "formats/gromacs/top.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* An insertion code may follow the number. */
static km_status read_residue_number(const km_top *top, km_top_atom *atom, km_error *err)
{
    char *word = top->source.word[2], *end = word + (*word == '-');
    while (isdigit((unsigned char)*end))
        end++;
    if (end > word && isalpha((unsigned char)end[0]) && !end[1]) {
        atom->insertion_code = *end;
        *end = '\0';
    }
    return km_top_integer(top, 2, "the residue's number", &atom->residue_number, err);
}

km_status km_top_read_atom(km_top *top, km_top_molecule *molecule, km_error *err)
{
    const km_top_source *s = &top->source;
    if (s->n_words < 5)
        return km_top_fail(s, err, "an atom needs its number, its type, its residue's number and name, and its name");
    km_top_atom atom = {0};
    int number;
    KM_TRY(km_top_integer(top, 0, "the atom's number", &number, err));
    if (number != molecule->n_atoms + 1)
        return km_top_fail(s, err, "this is atom %d of %.60s, but its number is %d; number the atoms in order from 1",
                           molecule->n_atoms + 1, molecule->name, number);
    KM_TRY(km_top_atom_type_named(top, 1, &atom.type, err));
    KM_TRY(read_residue_number(top, &atom, err));
    km_copy_name(atom.residue, s->word[3]);
    km_copy_name(atom.name, s->word[4]);
    const km_top_atom_type *type = &top->atom_types[atom.type];
    atom.charge = type->charge;
    atom.mass = type->mass;
    if (s->n_words > 6)
        KM_TRY(km_top_real(top, 6, "the charge", &atom.charge, err));
    if (s->n_words > 7)
        KM_TRY(km_top_real(top, 7, "the mass", &atom.mass, err));
    if (type->is_shell)
        return km_top_fail(s, err, "%.40s is a shell particle, and polarization by shells is not supported",
                           s->word[1]);
    if (!KM_RESERVE(&top->arena, molecule->atoms, molecule->n_atoms + 1))
        return km_no_memory(err, "the atoms");
    molecule->atoms[molecule->n_atoms++] = atom;
    return KM_OK;
}

/* *out counts from 0. */
static km_status read_atom_number(const km_top *top, const km_top_molecule *molecule, int word, int *out, km_error *err)
{
    KM_TRY(km_top_integer(top, word, "an atom's number", out, err));
    if (*out < 1 || *out > molecule->n_atoms)
        return km_top_fail(&top->source, err, "there is no atom %d: %.60s has %d; see that this belongs to it", *out,
                           molecule->name ? molecule->name : "the system", molecule->n_atoms);
    --*out;
    return KM_OK;
}

km_status km_top_read_exclusions(km_top *top, km_top_molecule *molecule, km_error *err)
{
    km_bond pair;
    KM_TRY(read_atom_number(top, molecule, 0, &pair.atom[0], err));
    for (int word = 1; word < top->source.n_words; word++) {
        KM_TRY(read_atom_number(top, molecule, word, &pair.atom[1], err));
        if (!KM_RESERVE(&top->arena, molecule->exclusions, molecule->n_exclusions + 1))
            return km_no_memory(err, "the exclusions");
        if (pair.atom[0] != pair.atom[1])
            molecule->exclusions[molecule->n_exclusions++] = pair;
    }
    return KM_OK;
}

km_status km_top_add(km_top *top, km_top_molecule *molecule, km_top_term term, km_error *err)
{
    const bool is_length = term.function->list == KM_TOP_CONSTRAINTS;
    if (is_length && !(term.value[0] > 0))
        return km_top_fail(
            &top->source, err,
            "this constraint's length is %g; give a positive one, as flexible constraints are not supported",
            term.value[0]);
    if (!KM_RESERVE(&top->arena, molecule->terms, molecule->n_terms + 1))
        return km_no_memory(err, "the terms");
    molecule->terms[molecule->n_terms++] = term;
    return KM_OK;
}

static km_status add_centre(km_top *top, km_top_molecule *molecule, km_top_term term, km_error *err)
{
    const int number = term.function->number;
    term.index = molecule->n_parents;
    for (int word = 2; word < top->source.n_words || term.count == 0; word += number == 3 ? 2 : 1, term.count++) {
        if (!KM_RESERVE(&top->arena, molecule->parents, molecule->n_parents + 1) ||
            !KM_RESERVE(&top->arena, molecule->weights, molecule->n_parents + 1))
            return km_no_memory(err, "the virtual sites");
        int *parent = &molecule->parents[molecule->n_parents];
        double *weight = &molecule->weights[molecule->n_parents++];
        KM_TRY(read_atom_number(top, molecule, word, parent, err));
        *weight = number == 2 ? molecule->atoms[*parent].mass : 1;
        if (number == 3)
            KM_TRY(km_top_real(top, word + 1, "a weight", weight, err));
    }
    return km_top_add(top, molecule, term, err);
}

/* It becomes three constraints that make no exclusions. */
static km_status add_settle(km_top *top, km_top_molecule *molecule, km_top_term settle, km_error *err)
{
    const int oxygen = settle.atom[0];
    if (oxygen + 2 >= molecule->n_atoms || !(settle.value[1] < 2 * settle.value[0]))
        return km_top_fail(&top->source, err, "SETTLE needs an atom that two more follow, and the sides of a triangle");
    for (int side = 0; side < 3; side++) {
        const km_top_term term = {.function = km_top_find_function(KM_TOP_CONSTRAINTS, 2),
                                  .atom = {oxygen + side / 2, oxygen + (side == 0 ? 1 : 2)},
                                  .value = {settle.value[side / 2]}};
        KM_TRY(km_top_add(top, molecule, term, err));
    }
    return KM_OK;
}

static km_status add_with_own_values(km_top *top, km_top_molecule *molecule, km_top_term term, km_error *err)
{
    const km_top_source *s = &top->source;
    const km_top_function *function = term.function;
    const int first = km_top_directives[function->list].n_atoms + 1;
    term.is_generated = km_top_is_site(function) && function->n_values > 0 && s->n_words <= first;
    if (term.is_generated)
        return km_top_add(top, molecule, term, err);
    KM_TRY(km_top_values(top, function, first, term.value, err));
    if (function->list == KM_TOP_SETTLES)
        return add_settle(top, molecule, term, err);
    const double shape = term.value[0];
    if (function->list == KM_TOP_POSITIONS && function->number == 2 &&
        !(shape >= 1 && shape <= 8 && shape == (int)shape))
        return km_top_fail(s, err, "the geometry of a flat-bottomed restraint is %g; give one from 1 to 8", shape);
    return function->list == KM_TOP_DIHEDRALS && molecule != &top->between
               ? km_top_add_by_types(top, molecule, term, true, err)
               : km_top_add(top, molecule, term, err);
}

km_status km_top_read_term(km_top *top, km_top_molecule *molecule, km_top_list list, km_error *err)
{
    const km_top_source *s = &top->source;
    const km_top_directive *directive = &km_top_directives[list];
    km_top_term term = {0};
    for (int a = 0; a < directive->n_atoms; a++) {
        KM_TRY(read_atom_number(top, molecule, a, &term.atom[a], err));
        for (int earlier = 0; earlier < a; earlier++)
            if (term.atom[earlier] == term.atom[a])
                return km_top_fail(s, err, "this line has atom %d twice; check its columns", term.atom[a] + 1);
    }
    char **number = &s->word[directive->n_atoms];
    term.is_mirrored = list == KM_TOP_SITES_3 && s->n_words > directive->n_atoms &&
                       (strcmp(*number, "-3") == 0 || strcmp(*number, "-4") == 0);
    if (term.is_mirrored)
        ++*number;
    KM_TRY(km_top_function_at(top, list, directive->n_atoms, &term.function, err));
    const km_top_function *function = term.function;
    const bool has_values = s->n_words > directive->n_atoms + 1, is_between = molecule == &top->between;
    if (function->flags & KM_TOP_UNSUPPORTED || (is_between && function->flags & KM_TOP_CONNECTS))
        return km_top_fail(s, err, "function %d (%s) of [ %s ] is not supported%s", function->number, function->name,
                           directive->name, function->flags & KM_TOP_UNSUPPORTED ? "" : " between molecules; use 6");
    if (list == KM_TOP_SITES_N)
        return add_centre(top, molecule, term, err);
    if (list == KM_TOP_CMAP && has_values)
        return km_top_fail(s, err, "a CMAP is found by its atoms' types; remove what follows the function type");
    const bool has_types = list <= KM_TOP_CMAP && !is_between && (function->n_values > 0 || list == KM_TOP_CMAP);
    return has_types && !has_values ? km_top_add_by_types(top, molecule, term, false, err)
                                    : add_with_own_values(top, molecule, term, err);
}
