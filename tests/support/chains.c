#include "support/chains.h"

#include "support/check.h"
#include "support/geometry.h"
#include "support/samples.h"

#include "base/math/constants.h"

#include <stdio.h>

static km_vec3 place_in_angstroms(int i, int length, bool ring)
{
    const double half = 1.5 / sqrt(2), turn = 2 * KM_PI * i / length, radius = half / (2 * sin(KM_PI / length));
    if (!ring)
        return (km_vec3){half * i, half * (i % 2), 0};
    return (km_vec3){radius * cos(turn), radius * sin(turn), half * (i % 2) + 0.2 * sin(2 * turn + 1)};
}

static const char *write_structure(int length, bool ring)
{
    const char *path = sample_path("chain.pdb");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    for (int i = 0; i < length; i++) {
        const km_vec3 x = place_in_angstroms(i, length, ring);
        fprintf(file, "HETATM%5d  C%-2d CHN A   1    %8.3f%8.3f%8.3f  1.00  0.00           C\n", i + 1, i + 1, x.x, x.y,
                x.z);
    }
    for (int i = 0; i < length - !ring; i++)
        fprintf(file, "CONECT%5d%5d\n", i + 1, (i + 1) % length + 1);
    assert_int_equal(fclose(file), 0);
    return path;
}

static const char *write_forcefield(int length, bool ring, const char *terms)
{
    const char *path = sample_path("chain.xml");
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs("<ForceField><AtomTypes><Type name='C' class='C' element='C' mass='14'/></AtomTypes>\n"
          "<Residues><Residue name='CHN'>\n",
          file);
    for (int i = 0; i < length; i++)
        fprintf(file, "<Atom name='C%d' type='C'/>\n", i + 1);
    for (int i = 0; i < length - !ring; i++)
        fprintf(file, "<Bond atomName1='C%d' atomName2='C%d'/>\n", i + 1, (i + 1) % length + 1);
    fprintf(file,
            "</Residue></Residues>\n"
            "<HarmonicBondForce><Bond class1='C' class2='C' length='0.15' k='20000'/></HarmonicBondForce>\n%s\n"
            "<NonbondedForce coulomb14scale='0' lj14scale='0'><Atom type='C' charge='0' sigma='0.3' epsilon='0'/>"
            "</NonbondedForce></ForceField>\n",
            terms);
    assert_int_equal(fclose(file), 0);
    return path;
}

km_molecules *united_chain(int length, bool ring, const char *terms)
{
    km_molecules *molecules;
    assert_ok(try_entry((km_molecule_def){.structure = write_structure(length, ring)},
                        write_forcefield(length, ring, terms), &molecules));
    return molecules;
}

mechanism molecular_model(const km_molecules *molecules, km_mobility_def mobility, bool with_field, double fixman)
{
    mechanism m = empty_mechanism();
    const km_forcefield_def field = km_forcefield_def_default();
    assert_ok(km_system_add_molecules(m.system, molecules, &mobility, with_field ? &field : NULL, &failure));
    if (fixman > 0)
        assert_ok(km_system_add_fixman(m.system, fixman, &failure));
    finish(&m);
    return m;
}

double cartesian_energy(const km_molecules *molecules, km_forcefield_def field, double terms[], km_vec3 forces[])
{
    mechanism m = empty_mechanism();
    assert_ok(km_system_add_molecules(m.system, molecules, &(km_mobility_def){.base = KM_MOBILITY_CARTESIAN}, &field,
                                      &failure));
    finish(&m);
    double energy;
    assert_ok(km_state_realize(m.state, KM_STAGE_DYNAMICS, &failure));
    assert_ok(km_state_potential_energy(m.state, &energy, terms, &failure));
    if (forces)
        assert_ok(km_state_atom_forces(m.state, forces, &failure));
    discard(&m);
    return energy;
}

double cosine_of_angle(const km_vec3 x[3]) { return km_dot(km_unit(km_sub(x[0], x[1])), km_unit(km_sub(x[2], x[1]))); }

double torsion_of(const km_vec3 x[4]) { return torsion_between(x[0], x[1], x[2], x[3]); }

estimate estimate_mean(const double values[], int count)
{
    enum { BLOCKS = 20 };
    const int size = count / BLOCKS;
    double sum = 0, squares = 0;
    for (int block = 0; block < BLOCKS; block++) {
        double mean = 0;
        for (int i = 0; i < size; i++)
            mean += values[block * size + i] / size;
        sum += mean;
        squares += mean * mean;
    }
    return (estimate){sum / BLOCKS, sqrt((squares - sum * sum / BLOCKS) / (BLOCKS * (BLOCKS - 1)))};
}
