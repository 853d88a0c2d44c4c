from dataclasses import replace

import kinemol
import numpy as np
import pytest

COULOMB = 138.935458  # kJ nm / (mol e^2)
CHAIN = kinemol.Topology(
    positions=[[0, 0.1, 0], [0, 0, 0], [0.15, 0, 0], [0.15, 0, 0.2], [0.15, 0.5, 0.2]],
    masses=[12, 12, 12, 16, 40],
    charges=[0.3, 0, 0, 0, -0.3],
    names=["C1", "C2", "C3", "O", "AR"],
    residue_numbers=[1, 1, 1, 1, 2],
    types=[0, 1, 1, 1, 2],
    sigmas=[0.3, 0.3, 0.3],
    epsilons=[0.5, 0, 0.5],
    type_pairs={(0, 2): (0.35, 2.0)},
    bonds=[[0, 1], [1, 2], [2, 3]],
    terms={
        "bond": ([[0, 1], [1, 2], [2, 3]], [[1000, 0.12], [1000, 0.15], [2000, 0.17]]),
        "angle": ([[0, 1, 2]], [[50, 2.0]]),
        "torsion": ([[0, 1, 2, 3]], [[1, 3.0, 0.5]]),
        "exclusion": ([[1, 4]], []),
    },
)


def study(topology, **entry):
    return {
        "molecules": [{"arrays": topology, **entry}],
        "mobility": {"default": "cartesian", "constrain": "none"},
        "temperature": 300,
        "seed": 3,
        "protocol": [{"do": "dynamics", "timestep": "1 fs", "steps": 20}],
    }


def test_the_energy_is_that_of_the_formulas():
    simulation = kinemol.Simulation(study(CHAIN))
    r = np.linalg.norm(np.subtract(CHAIN.positions[0], CHAIN.positions[4]))
    expected = {
        "bond": 500 * 0.02**2 + 1000 * 0.03**2,
        "angle": 25 * (np.pi / 2 - 2) ** 2,
        "torsion": 3 * (1 + np.cos(np.pi / 2 - 0.5)),
        "vdw": 8 * ((0.35 / r) ** 12 - (0.35 / r) ** 6),
        "electrostatic": -COULOMB * 0.09 / r,
    }
    found = {name: simulation.energy_terms[name] for name in expected}
    assert found == pytest.approx(expected, rel=1e-5)  # pairs are summed in single precision
    assert np.array_equal(simulation.positions, CHAIN.positions)
    assert simulation.atoms.bonds.tolist() == CHAIN.bonds
    assert simulation.select("resid 2").tolist() == [4]


def test_copies_run_beside_a_built_peptide():
    source = study(CHAIN, copies=2) | {"output": {"trajectory": "run.h5md", "every": 0.01}}
    source["molecules"].append({"protein": "G", "caps": True})
    simulation = kinemol.Simulation(source)
    simulation.run()
    assert simulation.atoms.masses[:10].tolist() == 2 * CHAIN.masses
    assert len(simulation.select("protein")) == 19
    assert np.allclose(kinemol.Trajectory("run.h5md")[-1].positions, simulation.positions, atol=1e-5)


def test_a_run_resumes_only_with_the_same_arrays():
    output = {"output": {"checkpoint": "run.h5"}}
    first = kinemol.Simulation(study(CHAIN) | output)
    first.run()
    positions = first.positions
    first.close()
    with pytest.raises(kinemol.InputError, match="the topology from arrays"):
        kinemol.Simulation(study(replace(CHAIN, charges=[0.2, 0, 0, 0, -0.2])) | output, resume=True).run()
    again = kinemol.Simulation(study(CHAIN) | output, resume=True)
    again.run()
    assert np.array_equal(again.positions, positions)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"positions": 1.0}, "positions must be an array"),
        ({"masses": [12, 12]}, r"masses must have the shape \(5,\)"),
        ({"names": "CCCOA"}, "names must be 5 strings"),
        ({"types": [0, 1, 1, 1, 3]}, "atom 4 has type 3"),
        ({"epsilons": None}, "both sigmas and epsilons"),
        ({"bonds": [[0, 1.5]]}, "bonds must be whole numbers"),
        ({"bonds": [[0, 5]]}, "bond 0 has atom 5"),
        ({"terms": {"spring": ([], [])}}, "the forms are bond, "),
        ({"terms": {"bond": ([[0, 1]], [[1000]])}}, r"parameters of bond \(k length\)"),
        ({"cmap_grids": [np.zeros((4, 5))]}, "a CMAP grid must have the shape"),
    ],
)
def test_bad_arrays_are_refused(change, words):
    with pytest.raises(kinemol.InputError, match=words):
        kinemol.Simulation(study(replace(CHAIN, **change)))


def test_an_entry_of_arrays_takes_no_other_source():
    with pytest.raises(kinemol.InputError, match="just one"):
        kinemol.Simulation(study(CHAIN, protein="G"))
    with pytest.raises(kinemol.InputError, match="complete and fixed"):
        kinemol.Simulation(study(CHAIN, caps=True))
    with pytest.raises(kinemol.InputError, match="no such topology"):
        kinemol.Simulation(study(0))
