#include "base/math/constants.h"
#include "formats/structure/amber.h"
#include "formats/structure/extra_points.h"
#include "formats/structure/sections.h"
#include "molecule/elements.h"

#include <math.h>
#include <stdio.h>

/* Places in POINTERS */
enum {
    N_ATOMS = 0,
    N_TYPES = 1,
    N_BONDS_H = 2,
    N_BONDS = 3,
    N_ANGLES_H = 4,
    N_ANGLES = 5,
    N_TORSIONS_H = 6,
    N_TORSIONS = 7,
    N_RESIDUES = 11,
    N_LISTED_BONDS = 12, /* these three count constraint terms too */
    N_LISTED_ANGLES = 13,
    N_LISTED_TORSIONS = 14,
    N_BOND_TYPES = 15,
    N_ANGLE_TYPES = 16,
    N_TORSION_TYPES = 17,
    PERTURBED = 20,
    CAPPED = 29,
    N_EXTRA_POINTS = 30,
    N_POINTERS = 31
};
enum { MAX_COUNT = 1 << 28, MAX_TYPES = 10000, MAX_NEIGHBOURS = 16, MAX_PERIODICITY = 100, MAX_WAVES = 100 };

static const double charge_unit = 18.2223;

typedef struct reader {
    km_arena arena;
    km_sections file;
    km_map pairs_seen;
    int count[N_POINTERS];
    km_structure *structure;
    km_parameters *parameters;
    const km_notes *notes;
    km_error *err;
} reader;

static km_status refuse(const reader *r, const char *what)
{
    return km_fail(r->err, KM_ERR_INPUT, "it has %s; that is not supported, and the energies would be wrong without it",
                   what);
}

static km_status read_counts(reader *r)
{
    static const char *const unsupported[][2] = {{"CHARMM_UREY_BRADLEY_COUNT", "CHARMM's terms"},
                                                 {"CHARMM_NUM_IMPROPERS", "CHARMM's terms"},
                                                 {"LENNARD_JONES_14_ACOEF", "CHARMM's terms"},
                                                 {"AMOEBA_FORCEFIELD", "the AMOEBA force field"},
                                                 {"IPOL", "polarizable atoms"},
                                                 {"LENNARD_JONES_CCOEF", "12-6-4 potentials"},
                                                 {"HBOND_ACOEF", "10-12 potentials"},
                                                 {"HBOND_BCOEF", "10-12 potentials"},
                                                 {"LES_NTYP", "locally enhanced sampling"}};
    for (size_t k = 0; k < sizeof unsupported / sizeof *unsupported; k++)
        if (km_section_has_nonzero(&r->file, unsupported[k][0]))
            return refuse(r, unsupported[k][1]);
    const km_section *pointers;
    KM_TRY(km_need_section(&r->file, "POINTERS", N_EXTRA_POINTS, false, &pointers));
    for (int k = 0; k < N_POINTERS && k < pointers->numbers.count; k++)
        KM_TRY(km_section_index(&r->file, "POINTERS", pointers->numbers.values[k] + 1,
                                k == N_TYPES ? MAX_TYPES : MAX_COUNT, &r->count[k]));
    static const int totals[][2] = {
        {N_BONDS, N_LISTED_BONDS}, {N_ANGLES, N_LISTED_ANGLES}, {N_TORSIONS, N_LISTED_TORSIONS}};
    for (int k = 0; k < 3; k++)
        if (r->count[totals[k][1]] > r->count[totals[k][0]])
            r->count[totals[k][0]] = r->count[totals[k][1]];
    if (r->count[CAPPED])
        km_note(r->notes, KM_NOTE_WARNING, "%s has a cap of water, whose restraint is not applied", r->file.text.path);
    if (r->count[PERTURBED])
        return refuse(r, "perturbed atoms");
    return r->count[N_ATOMS] && r->count[N_RESIDUES] ? KM_OK : km_fail(r->err, KM_ERR_INPUT, "it has no atoms");
}

/* Atoms */

/* An optional section with a name for each residue. Blanks at its end may have been trimmed. */
static const char *optional_label(const reader *r, const char *flag, int residue)
{
    const km_section *labels = km_find_section(&r->file, flag);
    return labels && labels->is_text && residue < labels->numbers.count ? labels->words[residue] : "";
}

static km_status read_residue(reader *r, int residue)
{
    const int count = r->count[N_RESIDUES];
    const km_section *labels;
    const double *numbers;
    KM_TRY(km_need_section(&r->file, "RESIDUE_LABEL", count, true, &labels));
    KM_TRY(km_optional_numbers(&r->file, "RESIDUE_NUMBER", count, &numbers));
    km_residue added = {.number = numbers && fabs(numbers[residue]) < MAX_COUNT ? (int)numbers[residue] : residue + 1};
    km_copy_name(added.name, labels->words[residue]);
    km_copy_name(added.chain, optional_label(r, "RESIDUE_CHAINID", residue));
    added.insertion_code = optional_label(r, "RESIDUE_ICODE", residue)[0];
    return km_structure_add_residue(r->structure, added) ? KM_OK : km_no_memory(r->err, "the atoms");
}

static km_status read_atoms(reader *r)
{
    km_structure *s = r->structure;
    const km_section *names;
    const double *starts, *elements;
    KM_TRY(km_need_section(&r->file, "ATOM_NAME", r->count[N_ATOMS], true, &names));
    KM_TRY(km_need_numbers(&r->file, "RESIDUE_POINTER", r->count[N_RESIDUES], &starts));
    KM_TRY(km_optional_numbers(&r->file, "ATOMIC_NUMBER", r->count[N_ATOMS], &elements));
    for (int i = 0; i < r->count[N_ATOMS]; i++) {
        if (s->n_residues < r->count[N_RESIDUES] && starts[s->n_residues] == i + 1)
            KM_TRY(read_residue(r, s->n_residues));
        const int element = elements && elements[i] > 0 && elements[i] < 119 ? (int)elements[i] : 0;
        if (s->n_residues > 0 && !km_structure_add_atom(s, names->words[i], element, (km_vec3){0}))
            return km_no_memory(r->err, "the atoms");
    }
    if (s->n_atoms != r->count[N_ATOMS] || s->n_residues != r->count[N_RESIDUES])
        return km_fail(r->err, KM_ERR_INPUT,
                       "its section RESIDUE_POINTER does not rise from 1 through the atoms, so the file is damaged");
    return KM_OK;
}

/* The coefficients A and B of a pair of types; zeros for a 10-12 pair. */
static km_status read_coefficients(const reader *r, int first, int second, double out[2])
{
    const int n = r->count[N_TYPES], n_pairs = n * (n + 1) / 2;
    const double *index, *a, *b;
    KM_TRY(km_need_numbers(&r->file, "NONBONDED_PARM_INDEX", n * n, &index));
    KM_TRY(km_need_numbers(&r->file, "LENNARD_JONES_ACOEF", n_pairs, &a));
    KM_TRY(km_need_numbers(&r->file, "LENNARD_JONES_BCOEF", n_pairs, &b));
    out[0] = out[1] = 0;
    if (index[first * n + second] < 0)
        return KM_OK;
    int pair;
    KM_TRY(km_section_index(&r->file, "NONBONDED_PARM_INDEX", index[first * n + second], n_pairs, &pair));
    out[0] = a[pair];
    out[1] = b[pair];
    return KM_OK;
}

static km_status read_pair(const reader *r, int first, int second, km_lj_pair *out)
{
    double given[2];
    KM_TRY(read_coefficients(r, first, second, given));
    *out = (km_lj_pair){KM_KJ_PER_KCAL * 1e-6 * given[1], KM_KJ_PER_KCAL * 1e-12 * given[0]};
    return KM_OK;
}

/* For the types that are marked as having pairs that depart from the mixing rule (NBFIX). */
static km_status tabulate_types(reader *r, km_atom_parameters types[])
{
    km_atom_parameters *listed = KM_NEW(&r->arena, km_atom_parameters, r->count[N_TYPES]);
    int count = 0;
    for (int i = 0; listed && i < r->count[N_TYPES]; i++)
        if (types[i].type) {
            types[i].type = count + 1;
            listed[count++] = types[i];
        }
    if (count > 0)
        km_pair_table_start(r->parameters, count, listed);
    if (!listed || r->parameters->arena.failed)
        return km_no_memory(r->err, "the pair table");
    for (int i = 0; i < r->count[N_TYPES]; i++)
        for (int j = 0; types[i].type && j <= i; j++) {
            km_lj_pair pair;
            KM_TRY(read_pair(r, i, j, &pair));
            if (types[j].type)
                km_pair_table_set(&r->parameters->table, types[i].type, types[j].type, pair);
        }
    return KM_OK;
}

/* Finds each type's sigma and epsilon, and the pairs that do not follow from them. */
static km_status read_types(reader *r, km_atom_parameters types[])
{
    const double rounding = 1e-4;
    for (int i = 0; i < r->count[N_TYPES]; i++)
        for (int j = i; j >= 0; j--) {
            km_lj_pair given;
            KM_TRY(read_pair(r, i, j, &given));
            if (j == i && given.c12 > 0 && given.c6 > 0)
                types[i] = (km_atom_parameters){.sigma = pow(given.c12 / given.c6, 1.0 / 6),
                                                .epsilon = given.c6 * given.c6 / (4 * given.c12)};
            const km_lj_pair mixed = km_lj_mixed(&types[i], &types[j]);
            if (fabs(mixed.c12 - given.c12) > rounding * fabs(given.c12) ||
                fabs(mixed.c6 - given.c6) > rounding * fabs(given.c6))
                types[i].type = types[j].type = 1;
        }
    return tabulate_types(r, types);
}

static km_status read_atom_parameters(reader *r)
{
    const int n = r->count[N_ATOMS];
    const double *masses, *charges, *type_numbers, *radii, *screens = NULL;
    KM_TRY(km_need_numbers(&r->file, "MASS", n, &masses));
    KM_TRY(km_need_numbers(&r->file, "CHARGE", n, &charges));
    KM_TRY(km_need_numbers(&r->file, "ATOM_TYPE_INDEX", n, &type_numbers));
    KM_TRY(km_optional_numbers(&r->file, "RADII", n, &radii));
    if (radii)
        KM_TRY(km_need_numbers(&r->file, "SCREEN", n, &screens));
    km_atom_parameters *types = KM_NEW(&r->arena, km_atom_parameters, r->count[N_TYPES]);
    if (!types || !KM_RESERVE(&r->parameters->arena, r->parameters->atoms, n))
        return km_no_memory(r->err, "the atoms");
    KM_TRY(read_types(r, types));
    for (int i = 0; i < n; i++) {
        int type;
        KM_TRY(km_section_index(&r->file, "ATOM_TYPE_INDEX", type_numbers[i], r->count[N_TYPES], &type));
        if (masses[i] < 0 || (radii && radii[i] < 0))
            return km_fail(r->err, KM_ERR_INPUT, "%s has a negative mass or radius",
                           km_atom_label(r->structure, i).text);
        r->parameters->atoms[i] = (km_atom_parameters){.mass = masses[i],
                                                       .charge = charges[i] / charge_unit,
                                                       .sigma = types[type].sigma,
                                                       .epsilon = types[type].epsilon,
                                                       .type = types[type].type,
                                                       .born_radius = radii ? radii[i] / 10 : 0,
                                                       .born_screen = screens ? screens[i] : 0};
        r->structure->atoms[i].is_virtual = masses[i] == 0 && r->structure->atoms[i].element == 0;
    }
    return KM_OK;
}

/* Bonded terms */

enum { MAX_TABLES = 5 };

typedef struct term {
    int atom[4];
    bool marked;              /* by a negative index: a torsion whose ends make no 1-4 pair */
    double value[MAX_TABLES]; /* of its type, from each of the kind's tables */
} term;

typedef struct term_kind {
    const char *lists[2];
    int counts[2], n_types, width;
    const char *tables[MAX_TABLES];
    double defaults[MAX_TABLES]; /* 0 for a table that must be there */
    km_status (*add)(reader *r, const term *t);
    int chaining; /* if not 0, the table in which a negative value says that the next type acts too */
} term_kind;

static bool is_hydrogen(const reader *r, int atom)
{
    const km_atom *a = &r->structure->atoms[atom];
    return (a->element ? a->element : km_element_from_name(a->name, false)) == KM_HYDROGEN;
}

static km_status add_bond(reader *r, const term *t)
{
    const int i = t->atom[0], j = t->atom[1];
    km_parameters_add_bond(r->parameters, (km_bond_term){{i, j}, 200 * KM_KJ_PER_KCAL * t->value[0], t->value[1] / 10});
    const km_residue *residue = &r->structure->residues[r->structure->atoms[i].residue];
    const bool in_triatomic =
        residue->n_atoms <= 5 && km_count_real_atoms(r->structure, residue->first_atom, residue->n_atoms) == 3;
    if (!(in_triatomic && is_hydrogen(r, i) && is_hydrogen(r, j)))
        km_structure_add_bond(r->structure, i, j);
    return KM_OK;
}

static km_status add_angle(reader *r, const term *t)
{
    km_parameters_add_angle(
        r->parameters,
        (km_angle_term){{t->atom[0], t->atom[1], t->atom[2]}, 2 * KM_KJ_PER_KCAL * t->value[0], t->value[1]});
    return KM_OK;
}

static km_status add_torsion(reader *r, const term *t)
{
    const int *at = t->atom, ends[] = {at[0] < at[3] ? at[0] : at[3], at[0] < at[3] ? at[3] : at[0]};
    const int periodicity = (int)lround(fmin(fabs(t->value[1]), MAX_COUNT));
    if (t->value[0] != 0 && (periodicity > MAX_PERIODICITY || fabs(fabs(t->value[1]) - periodicity) > 1e-3))
        return km_fail(r->err, KM_ERR_INPUT, "a torsion's periodicity is %g, not a whole number up to %d", t->value[1],
                       MAX_PERIODICITY);
    if (t->value[0] != 0)
        km_parameters_add_torsion(
            r->parameters,
            (km_torsion_term){{at[0], at[1], at[2], at[3]}, periodicity, KM_KJ_PER_KCAL * t->value[0], t->value[2]});
    if (t->marked || km_map_find(&r->pairs_seen, ends, sizeof ends))
        return KM_OK;
    km_map_put(&r->pairs_seen, &r->arena, ends, sizeof ends, 0);
    /* Amber takes a divisor of 0 to mean no interaction. */
    km_parameters_add(r->parameters, KM_PAIR, ends,
                      (double[]){t->value[3] != 0 ? 1 / t->value[3] : 0, t->value[4] != 0 ? 1 / t->value[4] : 0});
    return KM_OK;
}

static km_status add_types(reader *r, const term_kind *kind, term t, int first, const double *const tables[])
{
    for (int type = first; type < r->count[kind->n_types] && type < first + MAX_WAVES; type++) {
        for (int k = 0; k < MAX_TABLES; k++)
            t.value[k] = tables[k] ? tables[k][type] : kind->defaults[k];
        KM_TRY(kind->add(r, &t));
        if (!kind->chaining || t.value[kind->chaining] >= 0)
            return KM_OK;
    }
    return km_fail(r->err, KM_ERR_INPUT, "its section %s ends a torsion on a negative value, so the file is damaged",
                   kind->tables[kind->chaining]);
}

/* A row holds the atoms, as offsets of their x coordinates, and then the type. */
static km_status read_term(reader *r, const term_kind *kind, const char *flag, const double row[],
                           const double *const tables[])
{
    term t = {0};
    int type;
    KM_TRY(km_section_index(&r->file, flag, row[kind->width], r->count[kind->n_types], &type));
    for (int k = 0; k < kind->width; k++) {
        KM_TRY(km_section_index(&r->file, flag, fabs(row[k]) / 3 + 1, r->count[N_ATOMS], &t.atom[k]));
        t.marked = t.marked || row[k] < 0;
        for (int earlier = 0; earlier < k; earlier++)
            if (t.atom[earlier] == t.atom[k])
                return km_fail(r->err, KM_ERR_INPUT, "its section %s joins atom %d to itself, so the file is damaged",
                               flag, t.atom[k] + 1);
    }
    return add_types(r, kind, t, type, tables);
}

static km_status read_terms(reader *r, const term_kind *kind)
{
    const double *tables[MAX_TABLES] = {0};
    for (int k = 0; k < MAX_TABLES && kind->tables[k]; k++)
        KM_TRY((kind->defaults[k] != 0 ? km_optional_numbers : km_need_numbers)(&r->file, kind->tables[k],
                                                                                r->count[kind->n_types], &tables[k]));
    for (int list = 0; list < 2; list++) {
        const int size = r->count[kind->counts[list]] * (kind->width + 1);
        const double *rows;
        KM_TRY(km_need_numbers(&r->file, kind->lists[list], size, &rows));
        for (int start = 0; start < size; start += kind->width + 1)
            KM_TRY(read_term(r, kind, kind->lists[list], rows + start, tables));
    }
    return KM_OK;
}

static km_status read_cmap_grid(reader *r, int grid, double resolution)
{
    enum { MAX_RESOLUTION = 1000 };
    char flag[32];
    const double *values;
    if (resolution < 4 || resolution > MAX_RESOLUTION)
        return km_fail(r->err, KM_ERR_INPUT, "its CMAP_RESOLUTION of %g is not from 4 to %d", resolution,
                       MAX_RESOLUTION);
    const int size = (int)resolution;
    snprintf(flag, sizeof flag, "CMAP_PARAMETER_%02d", grid + 1);
    KM_TRY(km_need_numbers(&r->file, flag, size * size, &values));
    double *energy = KM_NEW(&r->arena, double, size *size);
    if (!energy)
        return km_no_memory(r->err, flag);
    for (int k = 0; k < size * size; k++)
        energy[k] = KM_KJ_PER_KCAL * values[k];
    km_parameters_add_cmap_grid(r->parameters, size, energy);
    return KM_OK;
}

static km_status read_cmaps(reader *r)
{
    if (km_section_has_nonzero(&r->file, "CHARMM_CMAP_COUNT"))
        return refuse(r, "CHARMM's terms");
    const double *counts, *resolutions, *rows;
    int n_terms, n_grids;
    KM_TRY(km_optional_numbers(&r->file, "CMAP_COUNT", 2, &counts));
    if (!counts)
        return KM_OK;
    KM_TRY(km_section_index(&r->file, "CMAP_COUNT", counts[0] + 1, MAX_COUNT, &n_terms));
    KM_TRY(km_section_index(&r->file, "CMAP_COUNT", counts[1] + 1, MAX_COUNT, &n_grids));
    KM_TRY(km_need_numbers(&r->file, "CMAP_RESOLUTION", n_grids, &resolutions));
    for (int grid = 0; grid < n_grids; grid++)
        KM_TRY(read_cmap_grid(r, grid, resolutions[grid]));
    KM_TRY(km_need_numbers(&r->file, "CMAP_INDEX", 6 * n_terms, &rows));
    for (int t = 0; t < n_terms; t++, rows += 6) {
        int atoms[5], grid;
        for (int k = 0; k < 5; k++)
            KM_TRY(km_section_index(&r->file, "CMAP_INDEX", rows[k], r->count[N_ATOMS], &atoms[k]));
        KM_TRY(km_section_index(&r->file, "CMAP_INDEX", rows[5], n_grids, &grid));
        km_parameters_add(r->parameters, KM_CMAP, atoms, (double[]){grid});
    }
    return KM_OK;
}

/* Exclusions. We derive them from the bonds, so the file's own list has to say the same. */

/* Marks the atoms within three bonds, and returns how many of them come later. */
static int mark_near(const km_structure *s, int atom, int marks[], int queue[])
{
    int end = 0, n_later = 0;
    queue[end++] = atom;
    marks[atom] = atom + 1;
    for (int depth = 0, next = 0; depth < 3; depth++)
        for (const int level_end = end; next < level_end; next++)
            for (int k = s->first_neighbour[queue[next]]; k < s->first_neighbour[queue[next] + 1]; k++)
                if (marks[s->neighbours[k]] != atom + 1) {
                    marks[s->neighbours[k]] = atom + 1;
                    queue[end++] = s->neighbours[k];
                    n_later += s->neighbours[k] > atom;
                }
    return n_later;
}

static km_status check_exclusions(reader *r)
{
    const km_structure *s = r->structure;
    const double *counts, *list;
    int *marks = KM_NEW(&r->arena, int, s->n_atoms), *queue = KM_NEW(&r->arena, int, s->n_atoms);
    if (!marks || !queue)
        return km_no_memory(r->err, "the exclusions");
    for (int i = 0; i < s->n_atoms; i++)
        if (km_count_bonds(s, i) > MAX_NEIGHBOURS)
            return km_fail(r->err, KM_ERR_INPUT, "%s has more than %d bonds", km_atom_label(s, i).text, MAX_NEIGHBOURS);
    KM_TRY(km_need_numbers(&r->file, "NUMBER_EXCLUDED_ATOMS", s->n_atoms, &counts));
    for (int i = 0, start = 0, count = 0; i < s->n_atoms; i++, start += count) {
        KM_TRY(km_section_index(&r->file, "NUMBER_EXCLUDED_ATOMS", counts[i] + 1, MAX_COUNT, &count));
        KM_TRY(km_need_numbers(&r->file, "EXCLUDED_ATOMS_LIST", start + count, &list));
        int unlisted = mark_near(s, i, marks, queue), foreign = 0;
        for (int k = start; k < start + count; k++) {
            int other; /* counted from 1; 0 fills an empty list */
            KM_TRY(km_section_index(&r->file, "EXCLUDED_ATOMS_LIST", list[k] + 1, s->n_atoms + 1, &other));
            foreign += other > 0 && marks[other - 1] != i + 1;
            unlisted -= other - 1 > i;
        }
        if (foreign > 0 || unlisted > 0)
            return refuse(r, "exclusions other than the atoms within three bonds");
    }
    return KM_OK;
}

static km_status interpret(reader *r)
{
    static const term_kind kinds[] = {{{"BONDS_INC_HYDROGEN", "BONDS_WITHOUT_HYDROGEN"},
                                       {N_BONDS_H, N_BONDS},
                                       N_BOND_TYPES,
                                       2,
                                       {"BOND_FORCE_CONSTANT", "BOND_EQUIL_VALUE"},
                                       {0},
                                       add_bond,
                                       0},
                                      {{"ANGLES_INC_HYDROGEN", "ANGLES_WITHOUT_HYDROGEN"},
                                       {N_ANGLES_H, N_ANGLES},
                                       N_ANGLE_TYPES,
                                       3,
                                       {"ANGLE_FORCE_CONSTANT", "ANGLE_EQUIL_VALUE"},
                                       {0},
                                       add_angle,
                                       0},
                                      {{"DIHEDRALS_INC_HYDROGEN", "DIHEDRALS_WITHOUT_HYDROGEN"},
                                       {N_TORSIONS_H, N_TORSIONS},
                                       N_TORSION_TYPES,
                                       4,
                                       {"DIHEDRAL_FORCE_CONSTANT", "DIHEDRAL_PERIODICITY", "DIHEDRAL_PHASE",
                                        "SCEE_SCALE_FACTOR", "SCNB_SCALE_FACTOR"},
                                       {0, 0, 0, 1.2, 2},
                                       add_torsion,
                                       1}};
    KM_TRY(read_counts(r));
    KM_TRY(read_atoms(r));
    KM_TRY(read_atom_parameters(r));
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        KM_TRY(read_terms(r, &kinds[k]));
    KM_TRY(read_cmaps(r));
    if (r->arena.failed || r->parameters->arena.failed || r->structure->arena.failed ||
        !km_structure_connect(r->structure))
        return km_no_memory(r->err, "the terms");
    KM_TRY(km_construct_extra_points(r->structure, r->parameters, r->err));
    return check_exclusions(r);
}

static km_status read_file(reader *r, const char *path)
{
    KM_TRY(km_read_sections(path, &r->file, r->err));
    const km_status status = interpret(r);
    if (status != KM_OK)
        km_error_prefix(r->err, "%s: ", path);
    return status;
}

km_status km_read_prmtop(const char *path, const km_notes *notes, km_structure *structure, km_parameters *parameters,
                         km_error *err)
{
    reader r = {.notes = notes, .structure = structure, .parameters = parameters, .err = err};
    const km_status status = read_file(&r, path);
    km_arena_free(&r.file.arena);
    km_arena_free(&r.arena);
    return status;
}
