/* Hands each line to the reader of its directive. */
#include "formats/gromacs/top.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

/* The words of a line */

static km_status refuse_word(const km_top *top, int word, const char *what, const char *kind, km_error *err)
{
    const km_top_source *s = &top->source;
    if (word >= s->n_words)
        return km_top_fail(s, err, "this line ends before %s; add that", what);
    return km_top_fail(s, err, "%s is '%.40s'; give %s, or #define that name", what, s->word[word], kind);
}

km_status km_top_real(const km_top *top, int word, const char *what, double *out, km_error *err)
{
    const km_top_source *s = &top->source;
    return word < s->n_words && km_parse_real(s->word[word], out) ? KM_OK
                                                                  : refuse_word(top, word, what, "a number", err);
}

km_status km_top_integer(const km_top *top, int word, const char *what, int *out, km_error *err)
{
    const km_top_source *s = &top->source;
    return word < s->n_words && km_parse_integer(s->word[word], out)
               ? KM_OK
               : refuse_word(top, word, what, "a whole number", err);
}

km_status km_top_atom_type_named(const km_top *top, int word, int *out, km_error *err)
{
    const km_top_source *s = &top->source;
    if (word >= s->n_words)
        return refuse_word(top, word, "an atom type", "", err);
    const int *type = km_map_find(&top->atom_type_names, s->word[word], strlen(s->word[word]));
    if (!type)
        return km_top_fail(s, err, "no [ atomtypes ] above has '%.40s'; include its force field first", s->word[word]);
    *out = *type;
    return KM_OK;
}

km_status km_top_function_at(const km_top *top, km_top_list list, int word, const km_top_function **out, km_error *err)
{
    int number = 1;
    if (word < top->source.n_words)
        KM_TRY(km_top_integer(top, word, "the function type", &number, err));
    *out = km_top_find_function(list, number);
    return *out ? KM_OK
                : km_top_fail(&top->source, err, "[ %s ] has no function type %d; check the columns",
                              km_top_directives[list].name, number);
}

/* martinize.py ends a spring of its network with RUBBER_FC*0.8. GROMACS does no arithmetic, and stops at the star. */
static void drop_factor(km_top *top, int word)
{
    char *star = word < top->source.n_words ? strchr(top->source.word[word], '*') : NULL;
    double factor;
    if (!star || !km_parse_real(star + 1, &factor))
        return;
    *star = '\0';
    top->source.n_words = word + 1;
    top->n_unused_factors += factor != 1;
}

km_status km_top_values(km_top *top, const km_top_function *function, int word, double out[], km_error *err)
{
    const km_top_source *s = &top->source;
    const int wanted = function->n_values;
    int count = 0;
    drop_factor(top, word + wanted - 1);
    for (double value; word + count < s->n_words && km_parse_real(s->word[word + count], &value); count++)
        if (count < wanted)
            out[count] = value;
    if (count < wanted && word + count < s->n_words)
        return refuse_word(top, word + count, "a parameter", "a number", err);
    const bool is_periodic = function->order && !km_top_is_site(function) && function->form == KM_TORSION;
    if (wanted > 0 && count != wanted && count != 2 * wanted && !(is_periodic && count == 5))
        return km_top_fail(s, err, "function %d (%s) of [ %s ] takes %d parameter%s, not %d", function->number,
                           function->name, km_top_directives[function->list].name, wanted, wanted > 1 ? "s" : "",
                           count);
    if (is_periodic && !(out[2] >= -100 && out[2] <= 100 && out[2] == (int)out[2]))
        return km_top_fail(s, err, "the multiplicity is %g; give a whole number up to 100", out[2]);
    return KM_OK;
}

/* Directives */

typedef enum directive {
    PREAMBLE,
    DEFAULTS,
    ATOM_TYPES,
    TYPE_PAIRS,
    BONDED_TYPES,
    UNUSED_TYPES, /* GROMACS ignores them too */
    MOLECULE_TYPE,
    SYSTEM,
    MOLECULES,
    BETWEEN,
    /* These belong to a molecule. */
    ATOMS,
    TERMS,
    EXCLUSIONS,
    NMR_RESTRAINTS,
    UNSUPPORTED
} directive;

static const struct {
    const char *name;
    directive is;
} directives[] = {{"defaults", DEFAULTS},
                  {"atomtypes", ATOM_TYPES},
                  {"nonbond_params", TYPE_PAIRS},
                  {"implicit_genborn_params", UNUSED_TYPES},
                  {"implicit_surface_params", UNUSED_TYPES},
                  {"moleculetype", MOLECULE_TYPE},
                  {"system", SYSTEM},
                  {"molecules", MOLECULES},
                  {"intermolecular_interactions", BETWEEN},
                  {"atoms", ATOMS},
                  {"exclusions", EXCLUSIONS},
                  {"distance_restraints", NMR_RESTRAINTS},
                  {"orientation_restraints", NMR_RESTRAINTS},
                  {"pairs_nb", UNSUPPORTED},
                  {"angle_restraints", UNSUPPORTED},
                  {"angle_restraints_z", UNSUPPORTED},
                  {"polarization", UNSUPPORTED},
                  {"water_polarization", UNSUPPORTED},
                  {"thole_polarization", UNSUPPORTED}};

typedef struct reader {
    km_top *top;
    directive in;
    km_top_list list;
    char name[48];
    km_top_molecule *molecule; /* the one that is open, or NULL */
} reader;

static bool find_directive(reader *r)
{
    for (size_t k = 0; k < sizeof directives / sizeof *directives; k++) {
        r->in = directives[k].is;
        if (km_same_keyword(r->name, directives[k].name))
            return true;
    }
    for (r->list = 0; r->list < KM_N_TOP_LISTS; r->list++) {
        const km_top_directive *d = &km_top_directives[r->list];
        const bool is_other = d->other_name && km_same_keyword(r->name, d->other_name);
        r->in = is_other && r->list < KM_TOP_SITES_1 ? BONDED_TYPES : TERMS;
        if (is_other || km_same_keyword(r->name, d->name))
            return true;
    }
    return false;
}

static km_status enter_directive(reader *r, km_error *err)
{
    const km_top_source *s = &r->top->source;
    r->name[0] = '\0';
    for (int k = 0; k < s->n_words && !strchr(r->name, ']'); k++)
        snprintf(r->name + strlen(r->name), sizeof r->name - strlen(r->name), "%s", s->word[k] + (k == 0));
    r->name[strcspn(r->name, "]")] = '\0';
    if (!find_directive(r))
        return km_top_fail(s, err, "GROMACS has no directive [ %s ]; correct or remove it", r->name);
    if (r->in != DEFAULTS && r->top->combination_rule == 0)
        return km_top_fail(s, err, "[ %s ] comes before [ defaults ]; include the force field first", r->name);
    if (r->in >= MOLECULE_TYPE && r->in <= BETWEEN)
        r->molecule = r->in == BETWEEN ? &r->top->between : NULL;
    if (r->in >= ATOMS && (!r->molecule || (r->in == ATOMS && r->molecule == &r->top->between)))
        return km_top_fail(s, err, "[ %s ] belongs to no [ moleculetype ]; move it under one", r->name);
    return KM_OK;
}

static km_status open_molecule(reader *r, km_error *err)
{
    km_top *top = r->top;
    const km_top_source *s = &top->source;
    km_top_molecule molecule = {.name = km_arena_string(&top->arena, s->word[0])};
    KM_TRY(km_top_integer(top, 1, "nrexcl", &molecule.nrexcl, err));
    if (km_map_find(&top->molecule_names, s->word[0], strlen(s->word[0])))
        return km_top_fail(s, err, "the moleculetype %.60s is defined twice; include it once", s->word[0]);
    if (!molecule.name || !KM_RESERVE(&top->arena, molecule.terms, 1) ||
        !KM_RESERVE(&top->arena, top->molecules, top->n_molecules + 1) ||
        !km_map_put(&top->molecule_names, &top->arena, s->word[0], strlen(s->word[0]), top->n_molecules))
        return km_no_memory(err, "the topology");
    r->molecule = &top->molecules[top->n_molecules++];
    *r->molecule = molecule;
    return KM_OK;
}

/* Letter case counts only where it must. -1 if there is none, or no single one. */
static int find_molecule(const km_top *top, const char *name)
{
    const int *exact = km_map_find(&top->molecule_names, name, strlen(name));
    int found = -1, count = 0;
    for (int k = 0; !exact && k < top->n_molecules; k++)
        if (strcasecmp(top->molecules[k].name, name) == 0)
            found = k, count++;
    return exact ? *exact : count == 1 ? found : -1;
}

static km_status read_block(km_top *top, km_error *err)
{
    const km_top_source *s = &top->source;
    km_top_block block = {find_molecule(top, s->word[0]), 0};
    if (block.molecule < 0)
        return km_top_fail(s, err, "there is no moleculetype %.60s; include its .itp file above", s->word[0]);
    KM_TRY(km_top_integer(top, 1, "the number of molecules", &block.copies, err));
    const km_top_molecule *molecule = &top->molecules[block.molecule];
    if (block.copies == 0)
        return KM_OK;
    if (molecule->fault)
        return km_fail(err, KM_ERR_INPUT, "%s", molecule->fault);
    if (molecule->n_atoms == 0)
        return km_top_fail(s, err, "the moleculetype %.60s has no [ atoms ]; give it some", molecule->name);
    const int most = (INT_MAX - top->between.n_atoms) / molecule->n_atoms;
    if (block.copies < 0 || block.copies > most)
        return km_top_fail(s, err, "the number of molecules is %d; give one from 0 to %d", block.copies, most);
    if (!KM_RESERVE(&top->arena, top->blocks, top->n_blocks + 1))
        return km_no_memory(err, "the topology");
    top->blocks[top->n_blocks++] = block;
    top->between.n_atoms += block.copies * molecule->n_atoms;
    return KM_OK;
}

static km_status read_within_molecule(const reader *r, km_error *err)
{
    const bool is_between = r->molecule == &r->top->between;
    if (r->in == UNSUPPORTED ||
        (is_between && r->in == TERMS && r->list > KM_TOP_DIHEDRALS && r->list != KM_TOP_DIHEDRAL_RESTRAINTS))
        return km_top_fail(&r->top->source, err, "[ %s ] is not supported%s; remove it", r->name,
                           is_between ? " between molecules" : "");
    r->molecule->has_nmr_restraints |= r->in == NMR_RESTRAINTS;
    return r->in == ATOMS        ? km_top_read_atom(r->top, r->molecule, err)
           : r->in == TERMS      ? km_top_read_term(r->top, r->molecule, r->list, err)
           : r->in == EXCLUSIONS ? km_top_read_exclusions(r->top, r->molecule, err)
                                 : KM_OK;
}

/* Force fields come with many molecules, and a fault in one matters only if the system has it. */
static km_status read_or_keep_fault(const reader *r, km_error *err)
{
    km_error fault;
    const km_status status = r->molecule->fault ? KM_OK : read_within_molecule(r, &fault);
    if (status == KM_OK)
        return KM_OK;
    if (status != KM_ERR_INPUT || r->molecule == &r->top->between)
        return km_fail(err, status, "%s", fault.message);
    r->molecule->fault = km_arena_string(&r->top->arena, fault.message);
    return r->molecule->fault ? KM_OK : km_no_memory(err, "the topology");
}

static km_status read_line(reader *r, km_error *err)
{
    km_top *top = r->top;
    if (top->source.word[0][0] == '[')
        return enter_directive(r, err);
    switch (r->in) {
    case PREAMBLE:
    case UNUSED_TYPES:
    case SYSTEM:
        return KM_OK;
    case DEFAULTS:
        return km_top_read_defaults(top, err);
    case ATOM_TYPES:
        return km_top_read_atom_type(top, err);
    case TYPE_PAIRS:
        return km_top_read_type_pair(top, err);
    case BONDED_TYPES:
        return km_top_read_bonded_type(top, r->list, err);
    case MOLECULE_TYPE:
        return open_molecule(r, err);
    case MOLECULES:
        return read_block(top, err);
    case BETWEEN:
        return km_top_fail(&top->source, err, "this line needs a directive above it, such as [ bonds ]");
    default:
        return read_or_keep_fault(r, err);
    }
}

km_status km_top_read(km_top *top, km_error *err)
{
    reader r = {.top = top};
    const char *path = top->source.path;
    for (;;) {
        KM_TRY(km_top_next_line(&top->source, err));
        if (top->source.n_words == 0)
            break;
        KM_TRY(read_line(&r, err));
    }
    return top->n_blocks > 0
               ? KM_OK
               : km_fail(err, KM_ERR_INPUT, "%s lists nothing under [ molecules ]; give the system's .top file", path);
}
