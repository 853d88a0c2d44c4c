/* Built structures are judged from their coordinates alone, by brute force. */
#include "support/check.h"

#include "base/math/constants.h"
#include "base/math/vec3.h"
#include "molecule/check/clashes.h"
#include "molecule/elements.h"
#include "molecule/molecules.h"

#include <string.h>

#define HAIRPIN .rna = "GGCACUUCGGUGCC", .pairs = "(((((....)))))"

static km_status try_to_build(const km_molecule_def entries[], int count, uint64_t seed, km_molecules **out)
{
    km_molecule_def complete[4];
    for (int k = 0; k < count; k++) {
        complete[k] = km_molecule_def_default();
        complete[k].structure = entries[k].structure;
        complete[k].protein = entries[k].protein;
        complete[k].rna = entries[k].rna;
        complete[k].dna = entries[k].dna;
        complete[k].pairs = entries[k].pairs;
        complete[k].secondary = entries[k].secondary;
        complete[k].caps = entries[k].caps;
    }
    km_molecules_def def = km_molecules_def_default();
    def.entries = complete;
    def.n_entries = count;
    def.seed = seed;
    return km_molecules_create(&def, out, &failure);
}

static km_molecules *build(km_molecule_def entry)
{
    km_molecules *molecules;
    assert_ok(try_to_build(&entry, 1, 0, &molecules));
    return molecules;
}

static km_vec3 at(const km_structure *s, int residue, const char *name)
{
    const int atom = km_find_atom(s, residue, name);
    assert_true(atom >= 0);
    return s->positions[atom];
}

static double torsion_in_degrees(km_vec3 a, km_vec3 b, km_vec3 c, km_vec3 d)
{
    const km_vec3 axis = km_sub(c, b), first = km_cross(km_sub(b, a), axis), second = km_cross(axis, km_sub(d, c));
    return atan2(km_dot(km_cross(first, second), km_unit(axis)), km_dot(first, second)) * 180 / KM_PI;
}

static bool share_a_neighbour(const km_structure *s, int a, int b)
{
    for (int k = s->first_neighbour[a]; k < s->first_neighbour[a + 1]; k++)
        if (km_are_bonded(s, s->neighbours[k], b))
            return true;
    return false;
}

static void assert_no_clash(const km_structure *s)
{
    for (int i = 0; i < s->n_atoms; i++)
        for (int j = 0; j < i; j++) {
            const bool heavy = s->atoms[i].element != KM_HYDROGEN && s->atoms[j].element != KM_HYDROGEN;
            if (km_distance(s->positions[i], s->positions[j]) < (heavy ? 0.22 : 0.12) && !km_are_bonded(s, i, j) &&
                !share_a_neighbour(s, i, j))
                fail_msg("%s clashes with %s", km_atom_label(s, i).text, km_atom_label(s, j).text);
        }
}

static double volume(km_vec3 apex, km_vec3 a, km_vec3 b, km_vec3 c)
{
    return km_dot(km_sub(a, apex), km_cross(km_sub(b, apex), km_sub(c, apex)));
}

static bool crosses_triangle(km_vec3 p, km_vec3 q, km_vec3 a, km_vec3 b, km_vec3 c)
{
    const bool turn = volume(p, q, a, b) > 0;
    return volume(p, a, b, c) * volume(q, a, b, c) < 0 && (volume(p, q, b, c) > 0) == turn &&
           (volume(p, q, c, a) > 0) == turn;
}

static void assert_rings_are_empty(const km_structure *s, int r)
{
    static const char *const rings[][6] = {
        {"C1'", "C2'", "C3'", "C4'", "O4'"}, {"N1", "C2", "N3", "C4", "C5", "C6"}, {"N9", "C8", "N7", "C5", "C4"}};
    for (int ring = 0; ring < 3 && km_find_atom(s, r, rings[ring][0]) >= 0; ring++)
        for (int k = 2; k < 6 && rings[ring][k]; k++) {
            const km_vec3 a = at(s, r, rings[ring][0]), b = at(s, r, rings[ring][k - 1]), c = at(s, r, rings[ring][k]);
            for (const km_bond *bond = s->bonds; bond < s->bonds + s->n_bonds; bond++)
                if (s->atoms[bond->atom[0]].residue != r && s->atoms[bond->atom[1]].residue != r)
                    assert_false(crosses_triangle(s->positions[bond->atom[0]], s->positions[bond->atom[1]], a, b, c));
        }
}

/* Every centre of a backbone has the hand that it has in the deposited 2KOC, or for CA that of an L-amino acid. */
static void assert_natural_hands(const km_structure *s, int r, const km_structure *deposited)
{
    static const char *const centres[][4] = {{"C4'", "C5'", "O4'", "C3'"},
                                             {"C3'", "C4'", "O3'", "C2'"},
                                             {"C2'", "C3'", "O2'", "C1'"},
                                             {"C1'", "O4'", "C2'", "H1'"},
                                             {"P", "OP1", "OP2", "O5'"}};
    if (km_find_atom(s, r, "CB") >= 0)
        assert_close(torsion_in_degrees(at(s, r, "C"), at(s, r, "N"), at(s, r, "CA"), at(s, r, "CB")), -122, 6);
    for (int k = 0; k < 5; k++) {
        const char *const *n = centres[k];
        if (km_find_atom(s, r, n[0]) >= 0 && km_find_atom(s, r, n[2]) >= 0)
            assert_true(volume(at(s, r, n[0]), at(s, r, n[1]), at(s, r, n[2]), at(s, r, n[3])) *
                            volume(at(deposited, 2, n[0]), at(deposited, 2, n[1]), at(deposited, 2, n[2]),
                                   at(deposited, 2, n[3])) >
                        0);
    }
}

/* The residues' shapes are minima of the force field, so their strained rings differ a little from its rest values. */
static void assert_sound(const km_molecules *m)
{
    const km_structure *s = &m->structure;
    km_molecules *deposited = build((km_molecule_def){.structure = KM_SOURCE_DIR "/inputs/2koc.pdb"});
    for (const km_bond_term *bond = m->parameters.bonds; bond < m->parameters.bonds + m->parameters.n_bonds; bond++)
        assert_close(km_distance(s->positions[bond->atom[0]], s->positions[bond->atom[1]]), bond->length, 0.005);
    for (const km_angle_term *t = m->parameters.angles; t < m->parameters.angles + m->parameters.n_angles; t++) {
        const km_vec3 centre = s->positions[t->atom[1]];
        const double cosine = km_dot(km_unit(km_sub(s->positions[t->atom[0]], centre)),
                                     km_unit(km_sub(s->positions[t->atom[2]], centre)));
        assert_close(acos(cosine), t->angle, 0.25);
    }
    assert_no_clash(s);
    for (int r = 0; r < s->n_residues; r++) {
        assert_natural_hands(s, r, &deposited->structure);
        if (s->residues[r].kind == KM_RESIDUE_NUCLEIC)
            assert_rings_are_empty(s, r);
    }
    km_molecules_destroy(deposited);
}

static void assert_paired(const km_structure *s, int a, int b)
{
    const int purine = km_find_atom(s, a, "N9") >= 0 ? a : b, pyrimidine = a + b - purine;
    const bool is_g = km_find_atom(s, purine, "O6") >= 0, is_c = km_find_atom(s, pyrimidine, "N4") >= 0;
    const char *inner = is_g && !is_c ? "O2" : "N3", *outer = is_c ? "N4" : is_g ? "N3" : "O4";
    assert_close(km_distance(at(s, purine, "N1"), at(s, pyrimidine, inner)), 0.29, 0.04);
    assert_close(km_distance(at(s, purine, is_g ? "O6" : "N6"), at(s, pyrimidine, outer)), 0.29, 0.04);
}

static void assert_pairs_formed(const km_structure *s, const char *pairs)
{
    int open[2][64] = {{0}}, depth[2] = {0};
    for (int r = 0; *pairs; r += *pairs++ != '&') {
        const int kind = *pairs == '[' || *pairs == ']';
        if (*pairs == '(' || *pairs == '[')
            open[kind][depth[kind]++] = r;
        else if (*pairs == ')' || *pairs == ']')
            assert_paired(s, open[kind][--depth[kind]], r);
        assert_true(*pairs == '&' || (s->residues[r].stem >= 0) == (*pairs != '.'));
    }
}

TEST(every_kind_of_fold_is_sound_and_has_its_pairs)
{
    static const km_molecule_def folds[] = {
        {HAIRPIN},
        {.rna = "GGUGAGCUGAAGGUCGCCA", .pairs = "((((.(((...)))))))."},
        {.rna = "GCGCAA&AAGGCUUCGGCCAGCGC", .pairs = "((((..&..(((....))).))))"},
        {.rna = "GGCGCGGCACCGUCCGCGGAACAAACGG", .pairs = "..(((((..[[[.))))).......]]]"},
        {.rna = "GGCUUGCC&GGUGAGCC&GGGGUCCAAGGGUCCC", .pairs = "(((..)))&(((..)))&(((((((..)))))))"},
        {.dna = "GCATTTGC", .pairs = "(((..)))"},
        {.dna = "GCGTATTTTTACGC", .pairs = "(((((....)))))"},
        {.rna = "GCGGAUUUAGCUCAGUUGGGAGAGCGCCAGACUGAAGAUCUGGAGGUCCUGUGUUCGAUCCACAGAAUUCGCACCA",
         .pairs = "(((((((..((((........)))).(((((.......))))).....(((((.......))))))))))))...."}};
    for (size_t k = 0; k < sizeof folds / sizeof *folds; k++) {
        km_molecules *m = build(folds[k]);
        assert_sound(m);
        assert_pairs_formed(&m->structure, folds[k].pairs);
        km_molecules_destroy(m);
    }
}

static void assert_heavy_atoms_are_clear(const km_structure *s)
{
    KM_SCRATCH km_arena arena = {0};
    km_clashes clashes;
    assert_true(km_find_clashes(s, &arena, &clashes));
    if (clashes.count > 0)
        fail_msg("%s clashes with %s", km_atom_label(s, clashes.list[0].atoms[0]).text,
                 km_atom_label(s, clashes.list[0].atoms[1]).text);
}

TEST(wobble_pairs_in_either_order_leave_room_for_the_backbone)
{
    km_molecules *m = build((km_molecule_def){.rna = "GGUCCUGC&GUGGGGUC", .pairs = "((((((((&))))))))"});
    assert_heavy_atoms_are_clear(&m->structure);
    km_molecules_destroy(m);
}

TEST(a_lone_pair_closes_a_loop_of_two)
{
    km_molecules *m = build((km_molecule_def){.rna = "AGUUCA", .pairs = ".(..)."});
    assert_sound(m);
    assert_paired(&m->structure, 1, 4);
    km_molecules_destroy(m);
}

/* Two arms of four stems each, whose loops kiss: one large block, which is built by parts. */
TEST(a_pseudoknot_between_distant_arms_is_closed)
{
    const char *pairs = "((..((.((.((.((..[[[..)).)).)).))..((.((.((.((..]]]..)).)).)).))..))";
    const char *bases = "GGAAGGAGGAGGAGGAAGGGAACCACCACCACCAAGGAGGAGGAGGAACCCAACCACCACCACCAACC";
    km_molecules *m = build((km_molecule_def){.rna = bases, .pairs = pairs});
    assert_pairs_formed(&m->structure, pairs);
    assert_heavy_atoms_are_clear(&m->structure);
    assert_sound(m);
    km_molecules_destroy(m);
}

/* The RMSD of distances needs no superposition; the hands are checked elsewhere. */
TEST(a_built_stem_has_the_distances_of_the_deposited_one)
{
    km_molecules *built = build((km_molecule_def){HAIRPIN});
    km_molecules *deposited = build((km_molecule_def){.structure = KM_SOURCE_DIR "/inputs/2koc.pdb"});
    const km_structure *a = &built->structure, *b = &deposited->structure;
    double sum = 0;
    int count = 0;
    for (int i = 0; i < a->n_atoms; i++)
        for (int j = 0; j < i && a->residues[a->atoms[i].residue].stem >= 0; j++)
            if (a->residues[a->atoms[j].residue].stem >= 0) {
                const double there = km_distance(at(b, a->atoms[i].residue, a->atoms[i].name),
                                                 at(b, a->atoms[j].residue, a->atoms[j].name));
                sum += pow(km_distance(a->positions[i], a->positions[j]) - there, 2);
                count++;
            }
    assert_close(sqrt(sum / count), 0, 0.15);
    km_molecules_destroy(built);
    km_molecules_destroy(deposited);
}

/* A whole turn is 11 pairs and 3.09 nm in the A form, and about 10 pairs and 3.29 nm in the B form. */
TEST(duplexes_have_the_pitch_of_their_form)
{
    const char *pairs = "((((((((((((((&))))))))))))))";
    km_molecules *rna = build((km_molecule_def){.rna = "GGGGGGGGGGGGGG&CCCCCCCCCCCCCC", .pairs = pairs});
    km_molecules *dna = build((km_molecule_def){.dna = "GGGGGGGGGGGGGG&CCCCCCCCCCCCCC", .pairs = pairs});
    assert_close(km_distance(at(&rna->structure, 1, "C1'"), at(&rna->structure, 12, "C1'")), 3.09, 0.05);
    assert_close(km_distance(at(&dna->structure, 1, "C1'"), at(&dna->structure, 11, "C1'")), 3.29, 0.05);
    assert_int_equal(dna->structure.n_molecules, 2);
    km_molecules_destroy(rna);
    km_molecules_destroy(dna);
}

/* IUPAC's H2'' is the pro-R hydrogen, which stands where RNA has its O2'. */
TEST(deoxyribose_has_its_hydrogens_on_the_sides_that_their_names_say)
{
    km_molecules *dna = build((km_molecule_def){.dna = "ACGT"}), *rna = build((km_molecule_def){.rna = "ACGU"});
    const km_structure *d = &dna->structure, *s = &rna->structure;
    for (int r = 0; r < 4; r++) {
        const double oxygen = volume(at(s, r, "C2'"), at(s, r, "C1'"), at(s, r, "C3'"), at(s, r, "O2'"));
        assert_true(oxygen * volume(at(d, r, "C2'"), at(d, r, "C1'"), at(d, r, "C3'"), at(d, r, "H2''")) > 0);
        assert_true(oxygen * volume(at(d, r, "C2'"), at(d, r, "C1'"), at(d, r, "C3'"), at(d, r, "H2'")) < 0);
    }
    km_molecules_destroy(dna);
    km_molecules_destroy(rna);
}

TEST(a_protein_follows_its_secondary_structure)
{
    km_molecules *m = build(
        (km_molecule_def){.protein = "AEKLMQRAWGNPGVTYIFHDSC", .secondary = "HHHHHHHHH-TT-EEEEEE---", .caps = true});
    const km_structure *s = &m->structure;
    assert_sound(m);
    for (int r = 1; r <= 5; r++)
        assert_close(km_distance(at(s, r, "O"), at(s, r + 4, "N")), 0.3, 0.04);
    for (int r = 14; r <= 17; r++)
        assert_close(km_distance(at(s, r, "CA"), at(s, r + 2, "CA")), 0.68, 0.04);
    km_molecules_destroy(m);
}

TEST(entries_and_loose_chains_keep_apart)
{
    const km_molecule_def entries[] = {
        {HAIRPIN}, {.structure = KM_SOURCE_DIR "/inputs/2koc.pdb"}, {.protein = "ACDC:ACDC"}, {HAIRPIN}};
    km_molecules *m;
    assert_ok(try_to_build(entries, 4, 0, &m));
    assert_no_clash(&m->structure);
    assert_int_equal(m->structure.n_molecules, 5);
    km_molecules_destroy(m);
}

TEST(the_seed_alone_decides_the_coordinates)
{
    const km_molecule_def typed = {.rna = "5'-ggcac ttcg\n11 gugcc-3'", .pairs = "((((( .... )))))"};
    km_molecules *first = build((km_molecule_def){HAIRPIN}), *again = build(typed), *other;
    assert_ok(try_to_build(&typed, 1, 1, &other));
    const size_t size = (size_t)first->structure.n_atoms * sizeof(km_vec3);
    assert_memory_equal(first->structure.positions, again->structure.positions, size);
    assert_memory_not_equal(first->structure.positions, other->structure.positions, size);
    km_molecules_destroy(first);
    km_molecules_destroy(again);
    km_molecules_destroy(other);
}

TEST(what_cannot_be_built_is_refused_with_its_cause)
{
    static const struct {
        km_molecule_def entry;
        const char *words;
    } cases[] = {{{.rna = "GGNCC"}, "'N' at residue 3"},
                 {{.protein = "AAXA"}, "'X' at residue 3"},
                 {{.rna = "3'-GGCC-5'"}, "from its 5'"},
                 {{.rna = "GG&&CC"}, "chain 2"},
                 {{.rna = ""}, "no residues"},
                 {{.rna = "GGAAACC", .pairs = "((..))"}, "6 characters"},
                 {{.rna = "GGAAAAC", .pairs = "((...))"}, "G-A is neither"},
                 {{.rna = "GGACC", .pairs = "((.))"}, "a hairpin needs"},
                 {{.rna = "GGCC", .pairs = "((&))"}, "starts a strand"},
                 {{.protein = "AAAA", .secondary = "HHH"}, "4 amino acids"},
                 {{.protein = "AAAA", .secondary = "HHHZ"}, "residue 4"},
                 {{.rna = "GG", .dna = "GG"}, "just one"}};
    for (size_t k = 0; k < sizeof cases / sizeof *cases; k++) {
        km_molecules *m;
        assert_fails(try_to_build(&cases[k].entry, 1, 0, &m), KM_ERR_INPUT, cases[k].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_fold_is_sound_and_has_its_pairs),
        cmocka_unit_test(wobble_pairs_in_either_order_leave_room_for_the_backbone),
        cmocka_unit_test(a_lone_pair_closes_a_loop_of_two),
        cmocka_unit_test(a_pseudoknot_between_distant_arms_is_closed),
        cmocka_unit_test(a_built_stem_has_the_distances_of_the_deposited_one),
        cmocka_unit_test(duplexes_have_the_pitch_of_their_form),
        cmocka_unit_test(deoxyribose_has_its_hydrogens_on_the_sides_that_their_names_say),
        cmocka_unit_test(a_protein_follows_its_secondary_structure),
        cmocka_unit_test(entries_and_loose_chains_keep_apart),
        cmocka_unit_test(the_seed_alone_decides_the_coordinates),
        cmocka_unit_test(what_cannot_be_built_is_refused_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
