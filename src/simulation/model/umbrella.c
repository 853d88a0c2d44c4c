#include "simulation/model/umbrella.h"

#include "base/math/constants.h"
#include "simulation/model/restraints.h"
#include "system/restraints/umbrella.h"
#include "system/restraints/well.h"

#include <string.h>

/* A variable of sites has the value of its km_measure. */
enum { RMSD = KM_MEASURE_TORSION + 1, GYRATION, CONTACTS };
enum { MOST_WINDOWS = 1000 };

#define TYPED_ROUNDING 1e-4 /* rad */

/* clang-format off */

#define SITE_KEY(name, help) {name, KM_SECTION, KM_REQUIRED, help, .keys = km_site_keys}
#define SELECT_KEY {"select", KM_TEXT, 0, "the atoms; default all but hydrogens, water and ions"}
#define WINDOW_KEYS(unit, per_square) \
    {"range", KM_NUMBER, KM_REQUIRED | KM_MANY, "the first window's centre and the last's", unit, {2}, \
        .needs = "windows", .alternative = "centres"}, \
    {"windows", KM_INTEGER, KM_POSITIVE, "how many, evenly spaced", .needs = "range"}, \
    {"centres", KM_NUMBER, KM_MANY, "of each window, rising", unit}, \
    {"stiffness", KM_NUMBER, KM_POSITIVE | KM_ONE_OR_MANY, "of all windows or of each; default 3 kT/spacing^2", per_square}

static const km_choice variables[] = {
    {"distance", KM_MEASURE_DISTANCE, "between two sites", (const km_key[]){
        SITE_KEY("a", "one end"), SITE_KEY("b", "the other end"),
        {"direction", KM_NUMBER, KM_MANY, "in ground, along which it is measured; default from a to b", NULL, {3}},
        WINDOW_KEYS("nm", "kJ/mol/nm^2"),
        {0}}},
    {"angle", KM_MEASURE_ANGLE, "of three sites", (const km_key[]){
        SITE_KEY("a", "one end"), SITE_KEY("b", "the corner"), SITE_KEY("c", "the other end"),
        WINDOW_KEYS("rad", "kJ/mol/rad^2"),
        {0}}},
    {"torsion", KM_MEASURE_TORSION, "of four sites", (const km_key[]){
        SITE_KEY("a", "one end"), SITE_KEY("b", "the start of the axis"), SITE_KEY("c", "the end of the axis"),
        SITE_KEY("d", "the other end"),
        WINDOW_KEYS("rad", "kJ/mol/rad^2"),
        {0}}},
    {"rmsd", RMSD, "from a reference, after the best fit", (const km_key[]){
        SELECT_KEY,
        {"structure", KM_TEXT, 0, "a PDB or mmCIF file with the reference; default as the atoms start"},
        {"model", KM_INTEGER, KM_POSITIVE, "which of the file's models; default the first", .needs = "structure"},
        {"residues", KM_TEXT, 0, "the file's that stand for the selected ones, in order", .needs = "structure"},
        WINDOW_KEYS("nm", "kJ/mol/nm^2"),
        {0}}},
    {"gyration", GYRATION, "the radius of gyration", (const km_key[]){SELECT_KEY, WINDOW_KEYS("nm", "kJ/mol/nm^2"), {0}}},
    {"contacts", CONTACTS, "a smooth count of the heavy atoms that touch", (const km_key[]){
        SELECT_KEY,
        {"against", KM_TEXT, 0, "the other side of the contacts; default `select`"},
        {"cutoff", KM_NUMBER, KM_POSITIVE, "at which a pair counts half; default 0.45, or 0.8 for beads", "nm"},
        WINDOW_KEYS(NULL, "kJ/mol"),
        {0}}},
    {0}};

const km_key km_umbrella_keys[] = {
    {"variable", KM_CHOICE, KM_REQUIRED, "the collective variable", .choices = variables},
    {"approach", KM_NUMBER, KM_NOT_NEGATIVE,
        "the time in which each window is drawn to its centre; default a tenth of the run, up to 1 ns", "ps"},
    {0}};

/* clang-format on */

static const km_node *section_of(const km_model *model) { return km_node_find(model->input->root, "umbrella"); }
static int variable_of(const km_node *section) { return km_get_choice(section, "variable", KM_MEASURE_DISTANCE); }

/* Windows */

/* On a whole turn, the last window would be the first again. */
static void space_evenly(const km_node *section, km_windows *windows)
{
    double ends[2];
    km_node_ends(km_node_find(section, "range"), ends);
    const double span = ends[1] - ends[0];
    const bool is_closed = variable_of(section) == KM_MEASURE_TORSION && fabs(span - 2 * KM_PI) < TYPED_ROUNDING;
    for (int k = 0; k < windows->count; k++)
        windows->centres[k] = ends[0] + span * k / (windows->count - !is_closed);
}

static km_status check_centres(const km_node *section, const km_node *given, const km_windows *windows, km_error *err)
{
    const double first = windows->centres[0], last = windows->centres[windows->count - 1];
    for (int k = 1; k < windows->count; k++)
        if (!(windows->centres[k] > windows->centres[k - 1]))
            return km_node_fail(given, err, "each centre must be above the one before it");
    const int variable = variable_of(section);
    if (variable == KM_MEASURE_TORSION && last - first > 2 * KM_PI - TYPED_ROUNDING)
        return km_node_fail(given, err, "centres from %g to %g rad go round a whole turn; for degrees, write `60 deg`",
                            first, last);
    if (variable == KM_MEASURE_ANGLE && last > KM_PI + TYPED_ROUNDING)
        return km_node_fail(given, err, "an angle of %g rad is more than pi; for degrees, write `60 deg`", last);
    if (first < 0 && variable != KM_MEASURE_TORSION && !km_node_find(section, "direction"))
        return km_node_fail(given, err, "this variable is never negative; begin at 0 or more");
    return KM_OK;
}

/* Where the free energy is flat, a window then spreads by 0.58 of the spacing, and a fifth of the swaps succeed. */
static km_status read_stiffnesses(const km_node *section, double kT, km_windows *windows, km_error *err)
{
    const km_node *given = km_node_find(section, "stiffness");
    const int n = windows->count;
    if (given && given->shape == KM_LIST && given->count != n)
        return km_node_fail(given, err, "there are %d windows; give one stiffness, or one for each", n);
    for (int k = 0; k < n; k++) {
        const int below = k > 0 ? k - 1 : k, above = k + 1 < n ? k + 1 : k;
        const double spacing = (windows->centres[above] - windows->centres[below]) / (above - below);
        windows->stiffnesses[k] = given && given->shape != KM_LIST ? given->value.number : 3 * kT / (spacing * spacing);
    }
    km_get_numbers(section, "stiffness", windows->stiffnesses);
    return KM_OK;
}

/* Binding partners */

/* Gives `side` to the molecules that have an atom of the site. A site on a body has none. */
static km_status mark_partner(const km_model *model, const km_node *site, int side, int sides[], km_error *err)
{
    const km_structure *s = &model->molecules->structure;
    const char *selection = km_get_text(site, "centre", km_get_text(site, "atom", NULL));
    if (!selection)
        return KM_OK;
    KM_TRY(km_node_blame(site, km_molecules_select(model->molecules, selection, model->chosen, err), err));
    for (int i = 0; i < s->n_atoms; i++)
        sides[s->molecule[i]] |= model->chosen[i] ? side : 0;
    return KM_OK;
}

static int next_atom(const km_structure *s, const int sides[], int side, int atom)
{
    while (atom < s->n_atoms && sides[s->molecule[atom]] != side)
        atom++;
    return atom;
}

static int symmetry_of(const km_structure *s, const int sides[])
{
    int a = next_atom(s, sides, 1, 0), b = next_atom(s, sides, 2, 0);
    if (a == s->n_atoms || b == s->n_atoms || next_atom(s, sides, 1 | 2, 0) < s->n_atoms)
        return 0;
    while (a < s->n_atoms && b < s->n_atoms && strcmp(s->atoms[a].name, s->atoms[b].name) == 0 &&
           strcmp(s->residues[s->atoms[a].residue].name, s->residues[s->atoms[b].residue].name) == 0) {
        a = next_atom(s, sides, 1, a + 1);
        b = next_atom(s, sides, 2, b + 1);
    }
    return a == s->n_atoms && b == s->n_atoms ? 2 : 1;
}

static km_status find_partners(km_model *model, const km_node *section, km_error *err)
{
    KM_SCRATCH km_arena scratch = {0};
    int *sides = KM_NEW(&scratch, int, model->molecules->structure.n_molecules);
    if (!sides)
        return km_no_memory(err, "the windows");
    KM_TRY(mark_partner(model, km_node_find(section, "a"), 1, sides, err));
    KM_TRY(mark_partner(model, km_node_find(section, "b"), 2, sides, err));
    model->windows.symmetry = symmetry_of(&model->molecules->structure, sides);
    return KM_OK;
}

km_status km_load_windows(km_model *model, km_error *err)
{
    const km_node *section = section_of(model), *centres = km_node_find(section, "centres");
    if (!section)
        return KM_OK;
    const double kT = KM_BOLTZMANN * km_get_number(model->input->root, "temperature", 0);
    if (model->input->units->system == KM_UNITS_SI)
        return km_node_fail(section, err, "this is not supported with `units: si`; give numbers their units instead");
    if (!(kT > 0))
        return km_node_fail(section, err, "free energies need a `temperature` above zero");
    km_windows *windows = &model->windows;
    windows->count = centres ? centres->count : (int)km_get_integer(section, "windows", 0);
    if (windows->count < 2 || windows->count > MOST_WINDOWS)
        return km_node_fail(centres ? centres : km_node_find(section, "windows"), err, "give from 2 to %d windows",
                            MOST_WINDOWS);
    windows->centres = KM_NEW(&model->arena, double, windows->count);
    windows->stiffnesses = KM_NEW(&model->arena, double, windows->count);
    if (model->arena.failed)
        return km_no_memory(err, "the windows");
    if (centres)
        km_get_numbers(section, "centres", windows->centres);
    else
        space_evenly(section, windows);
    KM_TRY(check_centres(section, centres ? centres : km_node_find(section, "range"), windows, err));
    KM_TRY(read_stiffnesses(section, kT, windows, err));
    const bool is_radial = variable_of(section) == KM_MEASURE_DISTANCE && !km_node_find(section, "direction");
    return is_radial && model->molecules ? find_partners(model, section, err) : KM_OK;
}

/* The force */

static km_status read_sites(const km_builder *in, const km_node *section, km_colvar *out, km_error *err)
{
    static const char *const names[] = {"a", "b", "c", "d"};
    const int count = variable_of(section);
    const km_vec3 direction = km_get_vector(section, "direction");
    km_site sites[KM_MEASURE_TORSION];
    for (int k = 0; k < count && k < KM_MEASURE_TORSION; k++)
        KM_TRY(km_read_site(in, km_node_find(section, names[k]), &sites[k], err));
    if (km_node_find(section, "direction") && km_norm(direction) == 0)
        return km_node_fail(km_node_find(section, "direction"), err, "this points nowhere; give one that is not zero");
    KM_TRY(km_node_blame(section, km_colvar_of_sites(in->system, count, sites, direction, out, err), err));
    return km_node_blame(section, km_check_distinct_sites(out, err), err);
}

static km_status read_atoms(const km_builder *in, const km_node *section, km_colvar *out, km_error *err)
{
    const char *select = km_get_text(section, "select", NULL);
    if (variable_of(section) == GYRATION)
        return km_colvar_of_gyration(in->system, select, out, err);
    if (variable_of(section) == CONTACTS) {
        const bool is_coarse = in->model->molecules && in->model->molecules->is_coarse;
        return km_colvar_of_contacts(in->system, select, km_get_text(section, "against", NULL),
                                     km_get_number(section, "cutoff", is_coarse ? 0.8 : 0.45), out, err);
    }
    km_reference_def def = km_reference_def_default();
    def.select = select;
    def.positions = km_loaded_positions(in->model, section);
    km_reference reference;
    KM_TRY(km_select_reference(in->system, &def, &reference, err));
    if (reference.set.count < 3)
        return km_fail(err, KM_ERR_INPUT, "an RMSD needs at least 3 atoms, and this has %d", reference.set.count);
    return km_colvar_of_rmsd(in->system, reference.set, reference.positions, out, err);
}

km_status km_add_umbrella(const km_builder *to, km_error *err)
{
    const km_node *section = section_of(to->model);
    if (!section)
        return KM_OK;
    if (km_system_find_force_group(to->system, "umbrella") >= 0)
        return km_node_fail(section, err, "an entry of `forces` has the name umbrella too; give that another");
    km_umbrella_def def = {.stiffness = to->model->windows.stiffnesses[0],
                           .target = to->model->windows.centres[0],
                           .approach = km_get_number(section, "approach", 0)};
    KM_TRY(variable_of(section) <= KM_MEASURE_TORSION
               ? read_sites(to, section, &def.variable, err)
               : km_node_blame(section, read_atoms(to, section, &def.variable, err), err));
    KM_TRY(km_system_name_forces(to->system, "umbrella", err));
    KM_TRY(km_system_add_umbrella(to->system, &def, err));
    return km_system_name_forces(to->system, NULL, err);
}
