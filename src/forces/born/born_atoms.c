/* OBC2 is from Onufriev, Bashford and Case, Proteins 55, 383 (2004). GBn2 is from Nguyen, Roe and Simmerling, J. Chem.
 * Theory Comput. 9, 2020 (2013), and for nucleic acids Nguyen, Perez, Bermeo and Simmerling, ibid. 11, 3714 (2015). */
#include "forces/born/born_atoms.h"

#include "base/error.h"
#include "molecule/elements.h"
#include "molecule/residue.h"

#include <math.h>
#include <string.h>

enum { OTHER = 0 }; /* the row for any other element */

typedef struct gbn2_row {
    double screen, alpha, beta, gamma;
} gbn2_row;

typedef struct element_row {
    int element;
    double radius, obc2_screen;
    gbn2_row gbn2, gbn2_nucleic;
} element_row;

static const element_row elements[] = {
    {KM_HYDROGEN, 0.12, 0.85, {1.425952, 0.788440, 0.798699, 0.437334}, {1.696538, 0.537050, 0.362861, 0.116704}},
    {KM_CARBON, 0.17, 0.72, {1.058554, 0.733756, 0.506378, 0.205844}, {1.268902, 0.331670, 0.196842, 0.093422}},
    {KM_NITROGEN, 0.155, 0.79, {0.733599, 0.503364, 0.316828, 0.192915}, {1.4259728, 0.686311, 0.463189, 0.138722}},
    {KM_OXYGEN, 0.15, 0.85, {1.061039, 0.867814, 0.876635, 0.387882}, {0.1840098, 0.606344, 0.463006, 0.142262}},
    {KM_FLUORINE, 0.15, 0.88, {0.5, 1, 0.8, 4.851}, {0.5, 1, 0.8, 4.851}},
    {KM_SILICON, 0.21, 0.8, {0.5, 1, 0.8, 4.851}, {0.5, 1, 0.8, 4.851}},
    {KM_PHOSPHORUS, 0.185, 0.86, {0.5, 0.418365, 0.290054, 0.1064245}, {1.5450597, 0.418365, 0.290054, 0.1064245}},
    {KM_SULFUR, 0.18, 0.96, {-0.703469, 0.867814, 0.876635, 0.387882}, {0.05, 0.606344, 0.463006, 0.142262}},
    {KM_CHLORINE, 0.17, 0.8, {0.5, 1, 0.8, 4.851}, {0.5, 1, 0.8, 4.851}},
    {OTHER, 0.15, 0.8, {0.5, 1, 0.8, 4.851}, {0.5, 1, 0.8, 4.851}},
};

static const element_row *row_of(int element)
{
    const element_row *row = elements;
    while (row->element != element && row->element != OTHER)
        row++;
    return row;
}

static int neighbour(const km_structure *structure, int atom, int k)
{
    return structure->neighbours[structure->first_neighbour[atom] + k];
}

static int count_neighbours(const km_structure *structure, int atom, int element)
{
    int count = 0;
    for (int k = 0; k < km_count_bonds(structure, atom); k++)
        count += structure->atoms[neighbour(structure, atom, k)].element == element;
    return count;
}

static int count_covalent_bonds(const km_structure *structure, int atom)
{
    int count = 0;
    for (int k = 0; k < km_count_bonds(structure, atom); k++)
        count += !km_is_coordination(structure, atom, neighbour(structure, atom, k));
    return count;
}

/* For OpenMM the carbonyl oxygen of an acid or an ester counts too; Amber's mbondi3 leaves those as they are. */
static bool is_carboxylate_oxygen(const km_structure *structure, int atom, bool as_openmm)
{
    if (structure->atoms[atom].element != KM_OXYGEN || count_covalent_bonds(structure, atom) != 1)
        return false;
    const int carbon = neighbour(structure, atom, 0);
    int n_oxygens = 0;
    for (int k = 0; k < km_count_bonds(structure, carbon); k++) {
        const int other = neighbour(structure, carbon, k);
        n_oxygens +=
            structure->atoms[other].element == KM_OXYGEN && (as_openmm || count_covalent_bonds(structure, other) == 1);
    }
    return structure->atoms[carbon].element == KM_CARBON && count_covalent_bonds(structure, carbon) == 3 &&
           n_oxygens >= 2;
}

static bool is_guanidinium_hydrogen(const km_structure *structure, int atom)
{
    const km_atom *a = &structure->atoms[atom];
    return strcmp(structure->residues[a->residue].name, "ARG") == 0 &&
           (strncmp(a->name, "HE", 2) == 0 || strncmp(a->name, "HH", 2) == 0);
}

/* mbondi2 for OBC2, and mbondi3 for GBn2. */
static double standard_radius(const km_structure *structure, km_solvent solvent, bool as_openmm, int atom)
{
    const int element = structure->atoms[atom].element;
    if (solvent == KM_SOLVENT_GBN2 && is_carboxylate_oxygen(structure, atom, as_openmm))
        return 0.14;
    if (solvent == KM_SOLVENT_GBN2 && is_guanidinium_hydrogen(structure, atom))
        return 0.117;
    if (element == KM_HYDROGEN && count_neighbours(structure, atom, KM_NITROGEN) > 0)
        return 0.13;
    return row_of(element)->radius;
}

/* By its site, or within a ligand. */
static bool is_held_metal(const km_structure *s, int atom)
{
    return s->atoms[atom].is_coordinated ||
           (km_is_metal(s->atoms[atom].element) && s->residues[s->atoms[atom].residue].is_generic &&
            km_count_bonds(s, atom) > 0);
}

/* GBn2 has no fit for metals, and the OBC rescaling that Amber leaves them is so steep beside GBn2's large screening
 * factors that a buried ion's radius, and its force, jump within a vibration. A bonded metal, which Amber does not
 * have, takes the rescaling of oxygen, whose radius it shares. */
static gbn2_row fit_for_bonded_metal(const km_structure *s, int atom)
{
    bool in_protein = false;
    for (int k = 0; k < km_count_bonds(s, atom); k++)
        in_protein |= s->residues[s->atoms[neighbour(s, atom, k)].residue].kind == KM_RESIDUE_PROTEIN;
    gbn2_row fit = in_protein ? row_of(KM_OXYGEN)->gbn2 : row_of(KM_OXYGEN)->gbn2_nucleic;
    fit.screen = row_of(OTHER)->gbn2.screen;
    return fit;
}

km_born_atom km_born_atom_of(const km_molecules *molecules, const km_forcefield_def *def, int atom)
{
    const km_solvent solvent = def->solvent;
    const km_structure *structure = &molecules->structure;
    const km_atom_parameters *given = &molecules->parameters.atoms[atom];
    const element_row *row = row_of(structure->atoms[atom].element);
    const bool brings_its_own = given->born_radius != 0;
    const double radius =
        brings_its_own ? given->born_radius : standard_radius(structure, solvent, def->gbn2_as_openmm, atom);

    if (solvent == KM_SOLVENT_OBC2) {
        const double inner = radius - 0.009, screen = brings_its_own ? given->born_screen : row->obc2_screen;
        return (km_born_atom){radius, inner, screen * inner, 1, 0.8, 4.85};
    }
    const bool nucleic = structure->residues[structure->atoms[atom].residue].kind == KM_RESIDUE_NUCLEIC;
    const gbn2_row fit = is_held_metal(structure, atom)                         ? fit_for_bonded_metal(structure, atom)
                         : nucleic                                              ? row->gbn2_nucleic
                         : def->gbn2_as_openmm && row->element == KM_PHOSPHORUS ? row_of(OTHER)->gbn2
                                                                                : row->gbn2;
    const double inner = radius - 0.0195141;
    return (km_born_atom){radius, inner, fit.screen * inner, fit.alpha, fit.beta, fit.gamma};
}

/* Only hydrogens tell the sets apart reliably: programs disagree on which oxygens are a carboxylate's, and
 * tleap may give that radius to a hydrogen of the residue with OXT. */
static int find_other_radius(const km_molecules *molecules, km_solvent solvent)
{
    const km_structure *s = &molecules->structure;
    for (int i = 0; i < s->n_atoms; i++) {
        const double given = molecules->parameters.atoms[i].born_radius;
        const int residue = s->atoms[i].residue;
        if (given != 0 && s->atoms[i].element == KM_HYDROGEN && km_is_polymer_residue(&s->residues[residue]) &&
            fabs(given - standard_radius(s, solvent, false, i)) >= 1e-4 && !km_has_atom(s, residue, "OXT"))
            return i;
    }
    return -1;
}

km_solvent km_choose_born_model(const km_molecules *molecules)
{
    const km_structure *s = &molecules->structure;
    for (int i = 0; i < s->n_atoms; i++) {
        const bool is_acidic =
            is_carboxylate_oxygen(s, i, false) && km_is_polymer_residue(&s->residues[s->atoms[i].residue]);
        if (is_acidic &&
            molecules->parameters.atoms[i].born_radius > standard_radius(s, KM_SOLVENT_GBN2, false, i) + 1e-4 &&
            !km_has_atom(s, s->atoms[i].residue, "OXT"))
            return KM_SOLVENT_OBC2;
    }
    return find_other_radius(molecules, KM_SOLVENT_GBN2) < 0 ? KM_SOLVENT_GBN2 : KM_SOLVENT_OBC2;
}

void km_warn_of_other_radii(const km_molecules *molecules, km_solvent solvent, const km_notes *notes)
{
    const km_structure *s = &molecules->structure;
    const char *fitted = solvent == KM_SOLVENT_GBN2 ? "mbondi3" : "mbondi2";
    const int i = solvent == KM_SOLVENT_OBC2 || solvent == KM_SOLVENT_GBN2 ? find_other_radius(molecules, solvent) : -1;
    if (i >= 0) {
        const double given = molecules->parameters.atoms[i].born_radius;
        km_note(notes, KM_NOTE_WARNING,
                "the prmtop's Born radii are used, but are not %s, which this solvent model expects: %s has %g nm, not "
                "%g nm; to change them, give tleap `set default PBRadii %s`",
                fitted, km_atom_label(s, i).text, given, standard_radius(s, solvent, false, i), fitted);
    }
}
