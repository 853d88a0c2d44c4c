/* Atoms are taken out of real structures, whose geometry is not the shapes', and built again. */
#include "support/check.h"
#include "support/models.h"

#include "base/math/random.h"
#include "molecule/complete/place.h"
#include "molecule/elements.h"

#include <string.h>

/* The files' own bonds are up to 0.006 nm from the force field's. A ring left open is off by 0.03 nm or more. */
static const double bond_tolerance = 0.013;

static void assert_sound(km_molecules *m)
{
    assert_close(worst_bond(m, "all"), 0, bond_tolerance);
    assert_faultless(m);
    km_molecules_destroy(m);
}

TEST(sugars_bases_and_side_chains_grow_from_a_backbone)
{
    km_molecules *m = load_entry((km_molecule_def){.structure = HAIRPIN_FILE, .select = "backbone"});
    assert_true(closest_contact(m, "all") > 0.2);
    assert_sound(m);
    m = load_entry((km_molecule_def){.structure = PROTEIN_FILE, .select = "backbone"});
    assert_true(closest_contact(m, "all") > 0.2);
    assert_sound(m);
}

TEST(rings_close_whichever_of_their_atoms_are_given)
{
    const char *const paths[] = {HAIRPIN_FILE, PROTEIN_FILE};
    for (int trial = 0; trial < 20; trial++) {
        km_structure whole = read_model(paths[trial % 2], "not element H"), part = {0};
        bool *kept = KM_NEW(&whole.arena, bool, whole.n_atoms);
        km_random random = {.seed = (uint64_t)trial};
        for (int i = 0; i < whole.n_atoms; i++) {
            const char *name = whole.atoms[i].name;
            const bool links = !strcmp(name, "N") || !strcmp(name, "C") || !strcmp(name, "P") || !strcmp(name, "O3'");
            kept[i] = links || km_random_uniform(&random) < 0.3 + 0.03 * trial;
        }
        assert_true(km_structure_append(&part, &whole, kept));
        km_arena_free(&whole.arena);
        assert_sound(complete_model(&part));
    }
}

/* The origins of a complete structure, of which the selected atoms are to be built again. */
static km_atom_origin *origins_of(km_structure *s, bool (*is_missing)(const km_structure *, int))
{
    km_atom_origin *origins = KM_NEW(&s->arena, km_atom_origin, s->n_atoms);
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue_shape *shape = km_find_shape(shipped_shapes(), s->residues[s->atoms[i].residue].name);
        origins[i] =
            (km_atom_origin){.shape = shape, .row = km_find_row(shape, s->atoms[i].name), .missing = is_missing(s, i)};
        if (origins[i].missing)
            s->positions[i] = (km_vec3){0};
    }
    return origins;
}

static bool is_off_the_backbone(const km_structure *s, int atom)
{
    const char *name = s->atoms[atom].name;
    return strcmp(name, "N") != 0 && strcmp(name, "CA") != 0 && strcmp(name, "C") != 0;
}

TEST(mirrored_residues_on_a_mirrored_backbone_are_the_mirror_image)
{
    km_molecules *m = load_text(ideal_chain("ALA THR PRO ILE ALA"));
    km_structure *s = &m->structure;
    km_atom_origin *origins = origins_of(s, is_off_the_backbone);
    for (int i = 0; i < s->n_atoms; i++) {
        origins[i].mirrored = true;
        s->positions[i].x *= -1;
    }
    assert_true(km_place_missing_atoms(s, origins));
    for (int i = 0; i < s->n_atoms; i++)
        s->positions[i].x *= -1;
    assert_sound(m);
}

static bool is_around_third_residue(const km_structure *s, int atom)
{
    return s->atoms[atom].residue != 2 && is_off_the_backbone(s, atom);
}

static bool is_in_cap(const km_structure *s, int atom) { return s->atoms[atom].residue != 1; }

static void forget_shape(const km_structure *s, km_atom_origin origins[], int residue)
{
    for (int i = 0; i < s->n_atoms; i++)
        if (s->atoms[i].residue == residue)
            origins[i] = (km_atom_origin){0};
}

TEST(atoms_beside_a_residue_without_a_shape_keep_the_peptide_flat)
{
    km_molecules *m = load_text(ideal_chain("ALA ALA SER ALA ALA"));
    km_structure *s = &m->structure;
    const km_vec3 hydrogen = position_of(s, 4, "H"), oxygen = position_of(s, 2, "O");
    km_atom_origin *origins = origins_of(s, is_around_third_residue);
    forget_shape(s, origins, 2);
    assert_true(km_place_missing_atoms(s, origins));
    assert_near(position_of(s, 4, "H"), hydrogen, 1e-3);
    assert_near(position_of(s, 2, "O"), oxygen, 1e-3);
    assert_sound(m);

    m = load_entry((km_molecule_def){.structure = sample_file("capped.pdb", ideal_chain("SER")), .caps = true});
    s = &m->structure;
    origins = origins_of(s, is_in_cap);
    forget_shape(s, origins, 1);
    assert_true(km_place_missing_atoms(s, origins));
    assert_angle(named_torsion(s, 1, "-CH3 -C N CA"), 180, 5);
    assert_angle(named_torsion(s, 1, "CA C +N +C"), 180, 5);
    assert_sound(m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(sugars_bases_and_side_chains_grow_from_a_backbone),
                                       cmocka_unit_test(rings_close_whichever_of_their_atoms_are_given),
                                       cmocka_unit_test(mirrored_residues_on_a_mirrored_backbone_are_the_mirror_image),
                                       cmocka_unit_test(atoms_beside_a_residue_without_a_shape_keep_the_peptide_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
