#include "formats/openmm/forcefield_xml.h"

#include "base/text/text.h"
#include "formats/openmm/reader.h"
#include "molecule/elements.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAX_PERIODICITY = 12 };

typedef km_xml_reader reader;

static km_status queue_file(reader *r, const char *path)
{
    struct stat file;
    if (stat(path, &file) == 0) { /* a missing file is reported when it is read */
        const uint64_t identity[] = {file.st_dev, file.st_ino};
        if (km_map_find(&r->files_seen, identity, sizeof identity))
            return KM_OK;
        km_map_put(&r->files_seen, &r->arena, identity, sizeof identity, 0);
    }
    if (r->n_paths == KM_MOST_XML_FILES)
        return km_fail(r->err, KM_ERR_INPUT, "a force field may have at most %d files", KM_MOST_XML_FILES);
    r->paths[r->n_paths++] = km_arena_string(&r->arena, path);
    return r->arena.failed ? km_ff_no_memory(r) : KM_OK;
}

/* Files and types */

static km_status on_include(void *user)
{
    reader *r = user;
    const char *file, *including = r->paths[r->current], *slash = strrchr(including, '/');
    KM_TRY(km_ff_need_text(r, "file", &file));
    char path[PATH_MAX];
    struct stat found;
    snprintf(path, sizeof path, "%.*s%s", slash && file[0] != '/' ? (int)(slash + 1 - including) : 0, including, file);
    if (stat(path, &found) != 0 && r->shipped_folder)
        snprintf(path, sizeof path, "%s/%s", r->shipped_folder, file);
    if (stat(path, &found) != 0)
        return km_fail(r->err, KM_ERR_INPUT, "the included file %s is neither beside this one nor shipped", file);
    return queue_file(r, path);
}

static km_status on_type(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    km_atom_type type = {0};
    KM_TRY(km_ff_need_symbol(r, "name", false, &type.name));
    KM_TRY(km_ff_need_symbol(r, "class", true, &type.class_name));
    KM_TRY(km_ff_need_number(r, "mass", &type.mass));
    const char *element = km_ff_attribute(r, "element");
    type.element = element ? km_element_from_symbol(element) : 0;
    if (element && !type.element)
        return km_fail(r->err, KM_ERR_INPUT, "'%.40s' is not the symbol of an element", element);
    km_symbol *name = &t->symbols[type.name];
    if (type.mass < 0)
        return km_fail(r->err, KM_ERR_INPUT, "the type %s has a negative mass", name->text);
    if (name->type >= 0) {
        const km_atom_type *old = &t->types[name->type];
        const bool same = old->class_name == type.class_name && old->element == type.element && old->mass == type.mass;
        return same ? KM_OK : km_fail(r->err, KM_ERR_INPUT, "the type %s was defined otherwise before", name->text);
    }
    if (!KM_RESERVE(&t->arena, t->types, t->n_types + 1))
        return km_ff_no_memory(r);
    name->type = t->n_types;
    t->types[t->n_types++] = type;
    return KM_OK;
}

/* Bonded terms */

km_status km_ff_append_rule(const reader *r, km_rule_kind kind, km_rule rule)
{
    km_forcefield_tables *t = r->tables;
    if (!KM_RESERVE(&t->arena, t->rules[kind], t->n_rules[kind] + 1))
        return km_ff_no_memory(r);
    t->rules[kind][t->n_rules[kind]++] = rule;
    return KM_OK;
}

static km_status add_rule(reader *r, km_rule_kind kind, km_rule rule)
{
    for (int k = 0; k < km_rule_width(kind); k++) {
        KM_TRY(km_ff_need_type_or_class(r, k + 1, &rule.slot[k]));
        rule.has_wildcard = rule.has_wildcard || rule.slot[k] == KM_ANY_TYPE;
    }
    return km_ff_append_rule(r, kind, rule);
}

static km_status add_harmonic(reader *r, km_rule_kind kind, const char *rest)
{
    km_rule rule = {.order = r->order};
    KM_TRY(km_ff_need_number(r, "k", &rule.k));
    if (kind == KM_RULE_UREY_BRADLEY || kind == KM_RULE_HARMONIC_IMPROPER) /* their formulas have no half */
        rule.k *= 2;
    KM_TRY(km_ff_need_number(r, rest, &rule.rest));
    return add_rule(r, kind, rule);
}

static km_status add_torsion(reader *r, km_rule_kind kind)
{
    km_forcefield_tables *t = r->tables;
    km_rule rule = {.first = t->n_waves, .order = r->order};
    for (int n = 1; n == 1 || km_ff_attribute(r, km_ff_numbered("phase", n).text) ||
                    km_ff_attribute(r, km_ff_numbered("k", n).text);
         n++) {
        if (!KM_RESERVE(&t->arena, t->waves, t->n_waves + 1))
            return km_ff_no_memory(r);
        km_wave *wave = &t->waves[t->n_waves++];
        KM_TRY(km_ff_need_index(r, km_ff_numbered("periodicity", n).text, MAX_PERIODICITY + 1, &wave->periodicity));
        KM_TRY(km_ff_need_number(r, km_ff_numbered("phase", n).text, &wave->phase));
        KM_TRY(km_ff_need_number(r, km_ff_numbered("k", n).text, &wave->k));
        rule.count++;
    }
    return add_rule(r, kind, rule);
}

static km_status on_bond(void *user) { return add_harmonic(user, KM_RULE_BOND, "length"); }
static km_status on_angle(void *user) { return add_harmonic(user, KM_RULE_ANGLE, "angle"); }
static km_status on_urey_bradley(void *user) { return add_harmonic(user, KM_RULE_UREY_BRADLEY, "d"); }
static km_status on_harmonic_improper(void *user) { return add_harmonic(user, KM_RULE_HARMONIC_IMPROPER, "theta0"); }
static km_status on_proper(void *user) { return add_torsion(user, KM_RULE_PROPER); }
static km_status on_improper(void *user) { return add_torsion(user, KM_RULE_IMPROPER); }

static km_status on_torsion_force(void *user)
{
    reader *r = user;
    static const char *const names[] = {"default", "charmm", "amber", "smirnoff"};
    const char *name = km_ff_attribute(r, "ordering");
    for (r->order = KM_ORDER_DEFAULT; r->order <= KM_ORDER_SMIRNOFF; r->order++)
        if (!name || strcmp(name, names[r->order]) == 0)
            return KM_OK;
    return km_fail(r->err, KM_ERR_INPUT, "the ordering '%.40s' is none of default, charmm, amber and smirnoff", name);
}

/* The two ways in which files write CHARMM's improper. */
static km_status on_custom_torsion_force(void *user)
{
    reader *r = user;
    static const char wrapped[] = "k*min(dtheta,2*pi-dtheta)^2;dtheta=abs(theta-theta0);pi=3.1415";
    const char *energy;
    char packed[128] = "";
    KM_TRY(km_ff_need_text(r, "energy", &energy));
    for (size_t k = 0, length = 0; energy[k] && length + 1 < sizeof packed; k++)
        if (energy[k] != ' ')
            packed[length++] = energy[k];
    const char *rest = packed + strlen(wrapped);
    const bool is_wrapped = !strncmp(packed, wrapped, strlen(wrapped)) && !rest[strspn(rest, "0123456789;")];
    if (!is_wrapped && strcmp(packed, "k*(theta-theta0)^2") != 0)
        return km_fail(r->err, KM_ERR_INPUT,
                       "<CustomTorsionForce> is supported only as the improper k*(theta-theta0)^2, and this one is "
                       "'%.80s'; take it out, and give it among the input's `forces` as a `custom-torsion`",
                       energy);
    r->order = KM_ORDER_CHARMM;
    return km_ff_attribute(r, "ordering") ? on_torsion_force(user) : KM_OK;
}

static km_status on_cmap_force(void *user)
{
    reader *r = user;
    r->first_grid = r->tables->n_grids;
    return KM_OK;
}

static km_status after_map(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    double *values = NULL;
    int count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(r->at.content, " \t\r\n", &rest); word; word = strtok_r(NULL, " \t\r\n", &rest)) {
        if (!KM_RESERVE(&r->arena, values, count + 1))
            return km_ff_no_memory(r);
        if (!km_parse_real(word, &values[count++]))
            return km_fail(r->err, KM_ERR_INPUT, "'%.40s' in <Map> is not a number", word);
    }
    const int size = (int)lround(sqrt(count));
    if (count < 16 || size * size != count || size % 2)
        return km_fail(r->err, KM_ERR_INPUT, "<Map> holds %d values, not the square of an even number from 4 up",
                       count);
    double *energy = KM_NEW(&t->arena, double, count);
    if (!energy || !KM_RESERVE(&t->arena, t->grids, t->n_grids + 1))
        return km_ff_no_memory(r);
    /* The file's angles start at 0 and its first runs fastest. */
    for (int phi = 0; phi < size; phi++)
        for (int psi = 0; psi < size; psi++)
            energy[phi * size + psi] = values[(psi + size / 2) % size * size + (phi + size / 2) % size];
    t->grids[t->n_grids++] = (km_cmap_grid){size, energy};
    return KM_OK;
}

static km_status on_cmap_torsion(void *user)
{
    reader *r = user;
    int map;
    KM_TRY(km_ff_need_index(r, "map", r->tables->n_grids - r->first_grid, &map));
    return add_rule(r, KM_RULE_CMAP, (km_rule){.first = r->first_grid + map});
}

/* Pairs */

static km_status on_nonbonded_force(void *user)
{
    reader *r = user;
    r->scales = (km_pair_rule){0};
    KM_TRY(km_ff_need_number(r, "coulomb14scale", &r->scales.coulomb_scale));
    return km_ff_need_number(r, "lj14scale", &r->scales.vdw_scale);
}

static km_status on_attribute_from_residue(void *user)
{
    reader *r = user;
    const char *name;
    KM_TRY(km_ff_need_text(r, "name", &name));
    for (int v = 0; v < KM_N_PAIR_VALUES; v++)
        if (strcmp(name, km_pair_value_names[v]) == 0) {
            r->scales.value[v] = NAN;
            return KM_OK;
        }
    return km_fail(r->err, KM_ERR_INPUT, "<%s> names '%.40s', not charge, sigma or epsilon", r->at.tag, name);
}

static km_status on_pair_atom(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    km_pair_rule rule = r->scales;
    int symbol;
    KM_TRY(km_ff_need_type_or_class(r, 0, &symbol));
    for (int v = 0; v < KM_N_PAIR_VALUES; v++) {
        if (!isnan(rule.value[v]))
            KM_TRY(km_ff_need_number(r, km_pair_value_names[v], &rule.value[v]));
        else if (km_ff_attribute(r, km_pair_value_names[v]))
            return km_fail(r->err, KM_ERR_INPUT,
                           "<Atom> gives a %s, which <UseAttributeFromResidue> leaves to the residues",
                           km_pair_value_names[v]);
    }
    if (!KM_RESERVE(&t->arena, t->pair_rules, t->n_pair_rules + 1))
        return km_ff_no_memory(r);
    t->symbols[symbol].pair_rule = t->n_pair_rules;
    t->pair_rules[t->n_pair_rules++] = rule;
    return KM_OK;
}

static km_status on_lj_force(void *user)
{
    reader *r = user;
    const char *correction = km_ff_attribute(r, "useDispersionCorrection");
    r->tables->omits_dispersion |= correction && (strcasecmp(correction, "false") == 0 || strcmp(correction, "0") == 0);
    return km_ff_need_number(r, "lj14scale", &r->scales.vdw_scale);
}

/* Reads a sigma or an epsilon. An optional one keeps the value that it has. */
static km_status read_lj_value(const reader *r, const char *name, bool is_optional, double *out)
{
    if (!is_optional || km_ff_attribute(r, name))
        KM_TRY(km_ff_need_number(r, name, out));
    return *out >= 0 ? KM_OK : km_fail(r->err, KM_ERR_INPUT, "<%s> has a negative %s", r->at.tag, name);
}

static km_status on_lj_atom(void *user)
{
    reader *r = user;
    km_forcefield_tables *t = r->tables;
    km_lj_rule rule = {.scale = r->scales.vdw_scale};
    int symbol;
    KM_TRY(km_ff_need_type_or_class(r, 0, &symbol));
    KM_TRY(read_lj_value(r, "sigma", false, &rule.sigma));
    KM_TRY(read_lj_value(r, "epsilon", false, &rule.epsilon));
    rule.sigma14 = rule.sigma, rule.epsilon14 = rule.epsilon;
    KM_TRY(read_lj_value(r, "sigma14", true, &rule.sigma14));
    KM_TRY(read_lj_value(r, "epsilon14", true, &rule.epsilon14));
    if (t->n_lj_rules > 0 && fabs(t->lj_rules->scale - rule.scale) > 1e-5)
        return km_fail(r->err, KM_ERR_INPUT,
                       "this lj14scale differs from an earlier <LennardJonesForce>'s; make them agree");
    if (!KM_RESERVE(&t->arena, t->lj_rules, t->n_lj_rules + 1))
        return km_ff_no_memory(r);
    t->symbols[symbol].lj_rule = t->n_lj_rules;
    t->lj_rules[t->n_lj_rules++] = rule;
    return KM_OK;
}

static km_status on_nbfix(void *user)
{
    reader *r = user;
    km_rule rule = {0};
    KM_TRY(read_lj_value(r, "sigma", false, &rule.rest));
    KM_TRY(read_lj_value(r, "epsilon", false, &rule.k));
    return add_rule(r, KM_RULE_NBFIX, rule);
}

/* The document */

static const km_xml_element elements[] = {
    {.parent = "", .tag = "ForceField"},
    {.parent = "ForceField", .tag = "Info", .is_opaque = true},
    {.parent = "ForceField", .tag = "Include", .on_open = on_include},
    {.parent = "ForceField", .tag = "AtomTypes"},
    {.parent = "AtomTypes", .tag = "Type", .on_open = on_type},
    {.parent = "ForceField", .tag = "Residues"},
    {.parent = "Residues", .tag = "Residue", .on_open = km_ff_on_residue, .on_close = km_ff_after_residue},
    {.parent = "Residue", .tag = "Atom", .on_open = km_ff_on_template_atom},
    {.parent = "Residue", .tag = "Bond", .on_open = km_ff_on_template_bond},
    {.parent = "Residue", .tag = "ExternalBond", .on_open = km_ff_on_external_bond},
    {.parent = "Residue", .tag = "VirtualSite", .on_open = km_ff_on_virtual_site},
    {.parent = "Residue", .tag = "AllowPatch", .on_open = km_ff_on_allowed_patch},
    {.parent = "ForceField", .tag = "Patches"},
    {.parent = "Patches", .tag = "Patch", .on_open = km_ff_on_patch},
    {.parent = "Patch", .tag = "RemoveAtom", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "AddAtom", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "ChangeAtom", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "RemoveBond", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "AddBond", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "RemoveExternalBond", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "AddExternalBond", .on_open = km_ff_on_patch_edit},
    {.parent = "Patch", .tag = "VirtualSite", .on_open = km_ff_on_patch_site},
    {.parent = "Patch", .tag = "ApplyToResidue", .on_open = km_ff_on_patched_residue},
    {.parent = "ForceField", .tag = "HarmonicBondForce"},
    {.parent = "HarmonicBondForce", .tag = "Bond", .on_open = on_bond},
    {.parent = "ForceField", .tag = "HarmonicAngleForce"},
    {.parent = "HarmonicAngleForce", .tag = "Angle", .on_open = on_angle},
    {.parent = "ForceField", .tag = "PeriodicTorsionForce", .on_open = on_torsion_force},
    {.parent = "PeriodicTorsionForce", .tag = "Proper", .on_open = on_proper},
    {.parent = "PeriodicTorsionForce", .tag = "Improper", .on_open = on_improper},
    {.parent = "ForceField", .tag = "CMAPTorsionForce", .on_open = on_cmap_force},
    {.parent = "CMAPTorsionForce", .tag = "Map", .on_close = after_map, .has_content = true},
    {.parent = "CMAPTorsionForce", .tag = "Torsion", .on_open = on_cmap_torsion},
    {.parent = "ForceField", .tag = "NonbondedForce", .on_open = on_nonbonded_force},
    {.parent = "NonbondedForce", .tag = "UseAttributeFromResidue", .on_open = on_attribute_from_residue},
    {.parent = "NonbondedForce", .tag = "Atom", .on_open = on_pair_atom},
    {.parent = "ForceField", .tag = "LennardJonesForce", .on_open = on_lj_force},
    {.parent = "LennardJonesForce", .tag = "Atom", .on_open = on_lj_atom},
    {.parent = "LennardJonesForce", .tag = "NBFixPair", .on_open = on_nbfix},
    {.parent = "ForceField", .tag = "AmoebaUreyBradleyForce"},
    {.parent = "AmoebaUreyBradleyForce", .tag = "UreyBradley", .on_open = on_urey_bradley},
    {.parent = "ForceField", .tag = "CustomTorsionForce", .on_open = on_custom_torsion_force},
    {.parent = "CustomTorsionForce", .tag = "PerTorsionParameter"},
    {.parent = "CustomTorsionForce", .tag = "Improper", .on_open = on_harmonic_improper},
    {.parent = "ForceField", .tag = "Script", .on_close = km_ff_after_script, .has_content = true},
    {.parent = "ForceField", .tag = "InitializationScript", .on_close = km_ff_after_script, .has_content = true},
};

static km_status refuse_element(void *user, const char *parent)
{
    const reader *r = user;
    if (!parent[0])
        return km_fail(r->err, KM_ERR_INPUT, "it starts with <%.60s>, so it is not an OpenMM <ForceField>", r->at.tag);
    return km_fail(r->err, KM_ERR_INPUT,
                   "<%.60s> in <%s> is not supported, and the energies would be wrong without it; use a force field "
                   "that does not need it",
                   r->at.tag, parent);
}

static const km_xml_grammar grammar = {elements, sizeof elements / sizeof *elements, refuse_element};

static km_status read_files(reader *r, const char *const paths[], int n_paths)
{
    for (int k = 0; k < n_paths; k++)
        KM_TRY(queue_file(r, paths[k]));
    for (r->current = 0; r->current < r->n_paths; r->current++)
        KM_TRY(km_read_xml(r->paths[r->current], &grammar, r, &r->at, r->err));
    const km_status status = km_forcefield_finish(r->tables, r->err);
    if (status != KM_OK && n_paths > 0)
        km_error_prefix(r->err, "%s%s: ", paths[0], r->n_paths > 1 ? " or a file read with it" : "");
    return status;
}

km_status km_read_forcefield_xml(const char *const paths[], int n_paths, const char *shipped_folder,
                                 km_forcefield_tables *out, km_error *err)
{
    reader r = {.tables = out, .shipped_folder = shipped_folder, .err = err};
    const km_status status = read_files(&r, paths, n_paths);
    km_arena_free(&r.arena);
    return status;
}
