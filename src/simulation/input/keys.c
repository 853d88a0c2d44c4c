/* A row is a name, a kind, flags and a line of help, then whatever else applies. A number's unit is also its
 * dimension. docs/input.md describes the same keys, and a test holds the two together. */
#include "simulation/input/keys.h"

#include <kinemol/studies.h>

/* clang-format off */

/* Points, frames, bodies and constraints */

#define AT_KEY(...) {"at", KM_NUMBER, KM_MANY, "a place in the body's frame; default its origin", "nm", {3}, __VA_ARGS__}
#define POINT_KEYS \
    {"body", KM_TEXT, KM_REQUIRED, "the name of a body, or ground", .alternative = "atom"}, \
    {"atom", KM_TEXT, 0, "a selection of exactly one atom"}, \
    AT_KEY(.needs = "body")
#define ROTATION_KEYS \
    {"quat", KM_NUMBER, KM_MANY, "the frame's rotation as w x y z; default none", NULL, {4}, .alternative = "axis"}, \
    {"axis", KM_NUMBER, KM_MANY, "the axis of the frame's rotation", NULL, {3}, .needs = "angle"}, \
    {"angle", KM_NUMBER, 0, "the angle about that axis", "rad", .needs = "axis"}
#define END_KEYS(kind) \
    {"a", KM_SECTION, KM_REQUIRED, "one end", .keys = (kind)}, \
    {"b", KM_SECTION, KM_REQUIRED, "the other end", .keys = (kind)}

const km_key km_point_keys[] = {POINT_KEYS, {0}};
static const km_key frame_keys[] = {POINT_KEYS, ROTATION_KEYS, {0}};
static const km_key joint_frame_keys[] = {AT_KEY(), ROTATION_KEYS, {0}};

static const km_choice mobilizers[] = {
    {"free", KM_MOBILIZER_FREE, "a quaternion, then shifts in F"},
    {"weld", KM_MOBILIZER_WELD, "no motion"},
    {"pin", KM_MOBILIZER_PIN, "an angle about z"},
    {"slider", KM_MOBILIZER_SLIDER, "a shift along x"},
    {"cylinder", KM_MOBILIZER_CYLINDER, "an angle about z and a shift along it"},
    {"bend-stretch", KM_MOBILIZER_BEND_STRETCH, "an angle about z, then a shift along M's x"},
    {"universal", KM_MOBILIZER_UNIVERSAL, "an angle about x, then one about the new y"},
    {"planar", KM_MOBILIZER_PLANAR, "an angle about z, and shifts along F's x and y"},
    {"ball", KM_MOBILIZER_BALL, "a quaternion"},
    {"translation", KM_MOBILIZER_TRANSLATION, "shifts along F's x, y and z"},
    {0}};

static const km_key body_keys[] = {
    {"name", KM_TEXT, KM_REQUIRED, "what the rest of the input calls this body"},
    {"mass", KM_NUMBER, KM_REQUIRED | KM_NOT_NEGATIVE, "the body's mass", "Da"},
    {"com", KM_NUMBER, KM_MANY, "the centre of mass in the body's frame; default its origin", "nm", {3}},
    {"inertia", KM_NUMBER, KM_MANY, "about com: xx yy zz, or xx yy zz xy xz yz; default none", "Da nm^2", {3, 6}},
    {"parent", KM_TEXT, 0, "the body that this one moves on; default ground"},
    {"mobilizer", KM_CHOICE, 0, "how frame M moves in frame F", .choices = mobilizers},
    {"in_parent", KM_SECTION, 0, "frame F, fixed on the parent", .keys = joint_frame_keys},
    {"in_body", KM_SECTION, 0, "frame M, fixed on this body", .keys = joint_frame_keys},
    {"q", KM_JOINT_NUMBER, KM_MANY, "the initial coordinates; by default F and M coincide"},
    {"u", KM_JOINT_NUMBER, KM_MANY, "the initial velocities; default zero"},
    {0}};

static const km_choice constraint_types[] = {
    {"distance", KM_CONSTRAINT_DISTANCE, "two points keep their distance", (const km_key[]){
        END_KEYS(km_point_keys),
        {"length", KM_NUMBER, KM_POSITIVE, "the distance; default as in the initial state", "nm"},
        {0}}},
    {"ball", KM_CONSTRAINT_BALL, "two points coincide", (const km_key[]){END_KEYS(km_point_keys), {0}}},
    {"weld", KM_CONSTRAINT_WELD, "two frames coincide", (const km_key[]){END_KEYS(frame_keys), {0}}},
    {0}};

static const km_key constraint_keys[] = {
    {"type", KM_CHOICE, KM_REQUIRED, "the kind of constraint", .choices = constraint_types},
    {0}};

static const km_key force_keys[] = {
    {"type", KM_CHOICE, KM_REQUIRED, "the kind of force", .choices = km_force_choices},
    {"name", KM_TEXT, 0, "by which a step's `strengths` scale it; several forces may share one"},
    {0}};

/* Molecules */

static const km_choice switches[] = {{"false", false, "off"}, {"true", true, "on"}, {0}};

static const km_key state_keys[] = {
    {"select", KM_TEXT, KM_REQUIRED, "the residues"},
    {"as", KM_TEXT, KM_REQUIRED, "ASP, ASH, GLU, GLH, HID, HIE, HIP, LYS, LYN, CYS, CYM or CYX"},
    {0}};

static const km_key ligand_keys[] = {
    {"select", KM_TEXT, KM_REQUIRED, "the residues"},
    {"smiles", KM_TEXT, 0, "their chemistry, with its protonation", .alternative = "file"},
    {"file", KM_TEXT, 0, "the same, as an SDF, MOL or MOL2 file"},
    {"charge", KM_NUMBER, 0, "the net charge of each; default as drawn, or that of pH 7"},
    {0}};

static const km_key mutation_keys[] = {
    {"select", KM_TEXT, KM_REQUIRED, "the residues"},
    {"to", KM_TEXT, KM_REQUIRED, "a standard residue's name or letter"},
    {0}};

static const km_key thread_keys[] = {
    {"protein", KM_TEXT, 0, "the sequence, with & between chains; default the other of an alignment's two rows"},
    {"rna", KM_TEXT, 0, "the same, of an RNA"},
    {"dna", KM_TEXT, 0, "the same, of a DNA"},
    {"fasta", KM_TEXT, 0, "the same, as a FASTA or Vienna file"},
    {"pairs", KM_TEXT, 0, "its base pairs in dot-bracket form; default the template's, and stems that continue them"},
    {"alignment", KM_TEXT, KM_ONE_OR_MANY, "a FASTA, PIR, Clustal or Stockholm file, or two rows; default one is made", NULL, {2}},
    {0}};

static const km_key molecule_keys[] = {
    {"structure", KM_TEXT, 0, "a file of atoms and coordinates", .alternative = "prmtop"},
    {"select", KM_TEXT, 0, "the atoms to keep; default all", .needs = "structure"},
    {"model", KM_INTEGER, KM_POSITIVE, "which of the file's models, from 1; default the first", .needs = "structure"},
    {"pairs", KM_TEXT, 0, "base pairs in dot-bracket form; default as found in the coordinates"},
    {"states", KM_SECTION, KM_MANY, "protonation; a later entry wins", .keys = state_keys},
    {"caps", KM_CHOICE, 0, "end proteins in ACE and NME", .choices = switches},
    {"five_prime_phosphate", KM_CHOICE, 0, "start strands with a phosphate", .choices = switches},
    {"prmtop", KM_TEXT, 0, "an Amber topology, which brings its own parameters", .needs = "coordinates"},
    {"top", KM_TEXT, 0, "a GROMACS topology, which is a whole system with its own parameters"},
    {"mdp", KM_TEXT, 0, "its run parameters; default the file beside it", .needs = "top"},
    {"reference", KM_TEXT, 0, "what its position restraints hold to; default `coordinates`", .needs = "top"},
    {"coordinates", KM_TEXT, 0, "a prmtop's rst7 file, a top's .gro file, or a PDB file of the beads' starting positions"},
    {"arrays", KM_INTEGER, KM_NOT_NEGATIVE, "in C or Python: which of the program's own topologies, from 0"},
    {"rna", KM_TEXT, 0, "the sequence of an RNA to build, with & between strands"},
    {"dna", KM_TEXT, 0, "the same, of a DNA"},
    {"protein", KM_TEXT, 0, "the same, of a protein"},
    {"fasta", KM_TEXT, 0, "a FASTA or Vienna file of sequences to build"},
    {"polymer", KM_TEXT, 0, "what it holds: protein, rna or dna; default as its letters tell", .needs = "fasta"},
    {"secondary", KM_TEXT, 0, "a DSSP letter for each amino acid of a sequence; default extended"},
    {"copies", KM_INTEGER, KM_POSITIVE, "how many of it there are; default 1"},
    {"charged_termini", KM_CHOICE, 0, "the ends of a CALVADOS protein", .choices = (const km_choice[]){
        {"both", KM_TERMINI_BOTH, "+1 on the first bead, and -1 on the last"},
        {"amino", KM_TERMINI_AMINO, "only the first"},
        {"carboxyl", KM_TERMINI_CARBOXYL, "only the last"},
        {"none", KM_TERMINI_NONE, "neither"},
        {0}}},
    {"domains", KM_TEXT, KM_ONE_OR_MANY, "a selection for each folded domain in a bead model, or none"},
    {"pae", KM_TEXT, 0, "a predictor's aligned errors, by which domains are found", .needs = "structure"},
    {"assembly", KM_TEXT, 0, "the biological assembly to make: its number, auto or none; default none"},
    {"additives", KM_CHOICE, 0, "buffers, cryoprotectants and precipitants", .choices = (const km_choice[]){
        {"drop", false, "are left out, unless the force field has them"},
        {"keep", true, "get generic parameters"},
        {0}}},
    {"ions", KM_CHOICE, 0, "those that are kept in an implicit solvent", .choices = (const km_choice[]){
        {"bound", KM_IONS_BOUND, "those in a site; `salt` stands for the rest"},
        {"all", KM_IONS_ALL, "all"},
        {"none", KM_IONS_NONE, "none"},
        {0}}},
    {"metals", KM_CHOICE, 0, "metal ions and their ligands", .choices = (const km_choice[]){
        {"bonded", false, "a metal keeps its ligands, and sets their protonation"},
        {"free", true, "only the pair terms hold them"},
        {0}}},
    {"gaps", KM_CHOICE, 0, "residues missing inside a chain", .choices = (const km_choice[]){
        {"build", false, "are built; where they cannot be, the ends are neutral"},
        {"open", true, "stay missing, between ordinary ends"},
        {0}}},
    {"modified", KM_CHOICE, 0, "modified residues", .choices = (const km_choice[]){
        {"keep", false, "run as what they are"},
        {"parent", true, "are replaced by their parents"},
        {0}}},
    {"records", KM_CHOICE, 0, "a file's links, formal charges and FASTA headers", .choices = (const km_choice[]){
        {"read", false, "count"},
        {"ignore", true, "do not"},
        {0}}},
    {"repair", KM_CHOICE, 0, "wrapped, reversed and doubled chains", .choices = (const km_choice[]){
        {"true", false, "are mended"},
        {"false", true, "are taken as listed"},
        {0}}},
    {"overlap", KM_CHOICE, 0, "if this entry interpenetrates an earlier one", .choices = (const km_choice[]){
        {"move", false, "it is placed clear"},
        {"keep", true, "it stays"},
        {0}}},
    {"ligands", KM_SECTION, KM_MANY, "overrules the chemistry that kinemol finds", .keys = ligand_keys},
    {"mutate", KM_SECTION, KM_MANY, "swaps side chains or bases", .keys = mutation_keys},
    {"thread", KM_SECTION, 0, "a sequence to model on it (homology modelling)", .keys = thread_keys, .needs = "structure"},
    {0}};

#define SCREENING_KEYS \
    {"salt", KM_NUMBER, KM_NOT_NEGATIVE, "the ionic strength; default none", "mol/L"}, \
    {"dielectric", KM_NUMBER, KM_POSITIVE, "the solvent's relative permittivity; default 78.5"}

#define BORN_KEYS \
    SCREENING_KEYS, \
    {"surface", KM_CHOICE, 0, "the nonpolar term", .choices = (const km_choice[]){ \
        {"ace", true, "the ACE approximation"}, \
        {"none", false, "no nonpolar term"}, \
        {0}}}

static const km_key solvent_keys[] = {
    {"model", KM_CHOICE, 0, "the implicit solvent", .choices = (const km_choice[]){
        {"vacuum", KM_SOLVENT_VACUUM, "none, beyond what a bead model has built in", (const km_key[]){
            {"salt", KM_NUMBER, KM_NOT_NEGATIVE, "the ionic strength, for a bead model", "mol/L"},
            {"ph", KM_NUMBER, KM_NOT_NEGATIVE, "the pH, for a bead model; default 7"},
            {0}}},
        {"obc2", KM_SOLVENT_OBC2, "generalized Born, as Amber's igb=5", (const km_key[]){BORN_KEYS, {0}}},
        {"gbn2", KM_SOLVENT_GBN2, "generalized Born with necks, as Amber's igb=8", (const km_key[]){
            BORN_KEYS,
            {"parameters", KM_CHOICE, 0, "where the two programs differ", .choices = (const km_choice[]){
                {"amber", false, "as sander"},
                {"openmm", true, "as OpenMM"},
                {0}}},
            {0}}},
        {"screened", KM_SOLVENT_SCREENED, "Debye-Hueckel, with a cutoff", (const km_key[]){
            SCREENING_KEYS,
            {"cutoff", KM_NUMBER, KM_POSITIVE, "where pairs stop interacting; default 1.2", "nm"},
            {0}}},
        {0}}},
    {0}};

#define VDW_CHOICE(constant, name, key, is_switched, help) {key, constant, help},
#define CUTOFF_KEYS \
    {"cutoff", KM_NUMBER, KM_POSITIVE, "where pairs stop; default 1 nm, or 2 nm with generalized Born", "nm"}, \
    {"dispersion_correction", KM_CHOICE, 0, "the Lennard-Jones tail, in a box", .choices = (const km_choice[]){ \
        {"true", true, "is added to vdw, and so to the pressure"}, \
        {"false", false, "is left out"}, \
        {0}}}, \
    {"vdw_cutoff", KM_NUMBER, KM_POSITIVE, "where Lennard-Jones stops; default `cutoff`", "nm"}, \
    {"vdw_modifier", KM_CHOICE, 0, "how Lennard-Jones ends there", .choices = (const km_choice[]){ \
        KM_VDW_MODIFIERS(VDW_CHOICE) \
        {0}}}, \
    {"vdw_switch", KM_NUMBER, KM_NOT_NEGATIVE, "where force-switch or potential-switch begins; default 0", "nm"}, \
    {"coulomb_modifier", KM_CHOICE, 0, "how a pair's electrostatic energy ends", .choices = (const km_choice[]){ \
        {"auto", KM_COULOMB_AS_METHOD, "shifted, except under pme"}, \
        {"potential-shift", KM_COULOMB_SHIFTED, "a constant brings it to zero"}, \
        {"none", KM_COULOMB_UNSHIFTED, "it stops with a step"}, \
        {0}}}, \
    {"epsilon_r", KM_NUMBER, KM_POSITIVE, "the permittivity that divides all electrostatics; default 1"}, \
    {"conventions", KM_CHOICE, 0, "of the reaction field and the dispersion correction", .choices = (const km_choice[]){ \
        {"openmm", false, "as OpenMM"}, \
        {"gromacs", true, "as GROMACS"}, \
        {0}}}

#define TOLERANCE_KEY \
    {"tolerance", KM_NUMBER, KM_POSITIVE, "about the relative error of the forces of pme, obc2 or gbn2; default 5e-4"}

static const km_key nonbonded_keys[] = {
    {"method", KM_CHOICE, 0, "which pairs of atoms interact", .choices = (const km_choice[]){
        {"auto", KM_NONBONDED_AUTO, "all pairs; in obc2 or gbn2, the cutoff where that is faster", (const km_key[]){
            TOLERANCE_KEY,
            {0}}},
        {"all-pairs", KM_NONBONDED_ALL_PAIRS, "every pair, with no periodic box"},
        {"cutoff", KM_NONBONDED_CUTOFF, "those within a cutoff; periodic if `box` is given", (const km_key[]){
            CUTOFF_KEYS,
            TOLERANCE_KEY,
            {"epsilon_rf", KM_NUMBER, KM_NOT_NEGATIVE, "the reaction field's permittivity, or 0 for infinity; default 78.3"},
            {0}}},
        {"pme", KM_NONBONDED_PME, "particle-mesh Ewald, in `box` or else the file's box", (const km_key[]){
            CUTOFF_KEYS,
            TOLERANCE_KEY,
            {"ewald_rtol", KM_NUMBER, KM_POSITIVE, "erfc(alpha cutoff); by default `tolerance` sets alpha"},
            {"mesh_spacing", KM_NUMBER, KM_POSITIVE, "the grid's, at most; by default `tolerance` sets it", "nm"},
            {0}}},
        {0}}},
    {0}};

static const km_key solvate_keys[] = {
    {"padding", KM_NUMBER, KM_POSITIVE, "from the molecules to the box's faces; default 1", "nm"},
    {"salt", KM_NUMBER, KM_NOT_NEGATIVE, "beyond the ions that cancel the charge; default none", "mol/L"},
    {"shape", KM_CHOICE, 0, "of the box", .choices = (const km_choice[]){
        {"cube", false, "a cube"},
        {"dodecahedron", true, "a rhombic dodecahedron, with 71% of the volume"},
        {0}}},
    {"cation", KM_CHOICE, 0, "the anion is chloride", .choices = (const km_choice[]){
        {"sodium", false, "Na+"},
        {"potassium", true, "K+"},
        {0}}},
    {0}};

static const km_choice mobilities[] = {
    {"internal", KM_MOBILITY_INTERNAL, "the flexible ensemble: bonds turn, angles bend and rings pucker"},
    {"torsion", KM_MOBILITY_TORSION, "bonds turn; lengths and angles are frozen"},
    {"cartesian", KM_MOBILITY_CARTESIAN, "every atom is free"},
    {"rigid", KM_MOBILITY_RIGID, "one free body"},
    {"fixed", KM_MOBILITY_FIXED, "welded to ground"},
    {"bending", KM_MOBILITY_BENDING, "as torsion, and the angles between an atom's turning bonds are free"},
    {0}};

static const km_key region_keys[] = {
    {"select", KM_TEXT, KM_REQUIRED, "the region's atoms"},
    {"as", KM_CHOICE, KM_REQUIRED, "how they move", .choices = mobilities},
    {"per", KM_CHOICE, 0, "how a rigid region is divided", .choices = (const km_choice[]){
        {"copy", KM_PER_COPY, "one body in each of an entry's copies, connected or not"},
        {"region", KM_PER_REGION, "one body for all the copies"},
        {"molecule", KM_PER_MOLECULE, "a body in each molecule"},
        {"chain", KM_PER_CHAIN, "a body in each chain"},
        {0}}},
    {0}};

const km_key km_mobility_keys[] = {
    {"default", KM_CHOICE, 0, "how atoms in no region move; rigid makes a body of each molecule", .choices = mobilities},
    {"regions", KM_SECTION, KM_MANY, "parts that move otherwise; a later entry wins", .keys = region_keys},
    {"angles", KM_CHOICE, 0, "bond angles in torsion space", .choices = (const km_choice[]){
        {"rigid", false, "are frozen, except in regions that are bending"},
        {"backbone", true, "are free at N, CA and C of proteins"},
        {0}}},
    {"fixman", KM_CHOICE, 0, "takes out the weight that the masses give each conformation, as an energy term; false also stops internal's own", .choices = switches},
    {"rings", KM_CHOICE, 0, "sugars and prolines", .choices = (const km_choice[]){
        {"auto", KM_AS_MOBILITY_HAS, "pucker where they are internal"},
        {"rigid", false, "keep their shape"},
        {"puckering", true, "are opened, and closed by forces"},
        {0}}},
    {"loops", KM_CHOICE, 0, "what closes disulfides, and loops made by rigid regions", .choices = (const km_choice[]){
        {"auto", KM_AS_MOBILITY_HAS, "forces if some atoms are internal, and else constraints"},
        {"constraints", false, "exact constraints"},
        {"forces", true, "the force field's own terms"},
        {0}}},
    {"constrain", KM_CHOICE, 0, "bonds held at their length in Cartesian parts", .choices = (const km_choice[]){
        {"none", KM_CONSTRAIN_NONE, "none"},
        {"h-bonds", KM_CONSTRAIN_H_BONDS, "those to hydrogen; water is then rigid"},
        {"all-bonds", KM_CONSTRAIN_ALL_BONDS, "all"},
        {0}}},
    {"hydrogen_mass", KM_NUMBER, KM_NOT_NEGATIVE, "repartitioned from the bonded heavy atom (HMR); 0 for none", "Da"},
    {"added_inertia", KM_NUMBER, KM_NOT_NEGATIVE, "added to each principal moment of each group of atoms", "Da nm^2"},
    {0}};

/* Protocol and output */

const km_choice km_screening_choices[] = {
    {"own", false, "that of the bath, unless it is ramped"},
    {"shared", true, "the one at the top of the input"},
    {0}};

const km_key km_step_keys[] = {
    {"do", KM_CHOICE, KM_REQUIRED, "what this step does", .choices = km_step_choices},
    {"mobility", KM_SECTION, 0, "for this step alone; only the masses are inherited", .keys = km_mobility_keys},
    {"interactions", KM_CHOICE, 0, "between the atoms, for this step alone", .choices = (const km_choice[]){
        {"full", false, "the force field and the solvent"},
        {"soft", true, "bonded terms, and a bounded force named `repulsion` between heavy atoms"},
        {0}}},
    {"strengths", KM_NUMBER, KM_BY_NAME | KM_ONE_OR_MANY | KM_NOT_NEGATIVE,
        "for this step alone: a factor on each named force, or [from, to] for a ramp; default 1", NULL, {2}},
    {0}};

static const km_key output_keys[] = {
    {"trajectory", KM_TEXT, 0, "an H5MD file, NAME.h5md; it brings the other files with it"},
    {"topology", KM_TEXT, 0, "the first frame as a structure; default NAME-topology.pdb", .needs = "trajectory"},
    {"final", KM_TEXT, 0, "the final structure; default NAME-final.pdb"},
    {"energies", KM_TEXT, 0, "a CSV file with a row for each frame; default NAME-energies.csv"},
    {"modes", KM_TEXT, 0, "a CSV file of frequencies, which brings the animations; default NAME-modes.csv"},
    {"every", KM_NUMBER, KM_POSITIVE, "the time between frames; default about a hundredth of the run", "ps"},
    {"select", KM_TEXT, 0, "the atoms of the trajectory and its topology; default all", .needs = "trajectory"},
    {"compress", KM_CHOICE, 0, "how positions are stored", .needs = "trajectory", .choices = (const km_choice[]){
        {"false", false, "as they are"},
        {"true", true, "deflated, with nothing lost"},
        {0}}},
    {"precision", KM_NUMBER, KM_POSITIVE, "round positions this finely, and compress them", "nm", .needs = "trajectory"},
    {"checkpoint", KM_TEXT, 0, "the file that --resume goes on from; default NAME-checkpoint.h5"},
    {"checkpoint_every", KM_NUMBER, KM_POSITIVE, "the simulated time between checkpoints; default no limit", "ps"},
    {"checkpoint_minutes", KM_NUMBER, KM_POSITIVE, "the minutes of the clock between checkpoints; default 10"},
    {0}};

static const km_key exchange_keys[] = {
    {"temperatures", KM_NUMBER, KM_POSITIVE | KM_MANY, "one for each replica, rising", "K", .alternative = "solute"},
    {"parameters", KM_JOINT_NUMBER, KM_BY_NAME | KM_MANY, "Hamiltonian exchange: each replica's value of a named parameter"},
    {"solute", KM_SECTION, 0, "solute tempering (REST2)", .keys = (const km_key[]){
        {"temperatures", KM_NUMBER, KM_REQUIRED | KM_POSITIVE | KM_MANY, "effective ones, rising from `temperature`", "K"},
        {"select", KM_TEXT, 0, "the atoms to heat; default proteins and nucleic acids"},
        {0}}},
    {"every", KM_NUMBER, KM_POSITIVE, "the time between attempts; default 1 ps", "ps"},
    {"screening", KM_CHOICE, 0, "the temperature of each replica's solvent model", .needs = "temperatures", .choices = km_screening_choices},
    {0}};

const km_key km_input_keys[] = {
    {"units", KM_CHOICE, 0, "what bare numbers and results are in", .choices = (const km_choice[]){
        {"molecular", KM_UNITS_MOLECULAR, "nm, ps, Da and kJ/mol"},
        {"si", KM_UNITS_SI, "m, s, kg and J"},
        {0}}},
    {"bodies", KM_SECTION, KM_MANY, "rigid bodies, each on a mobilizer", .keys = body_keys},
    {"constraints", KM_SECTION, KM_MANY, "conditions that close loops", .keys = constraint_keys},
    {"forces", KM_SECTION, KM_MANY, "forces beside the force field", .keys = force_keys},
    {"molecules", KM_SECTION, KM_MANY, "where the atoms come from", .keys = molecule_keys},
    {"forcefield", KM_TEXT, KM_ONE_OR_MANY, "shipped names or OpenMM XML files; default amber14", .needs = "molecules"},
    {"temperature", KM_NUMBER, KM_NOT_NEGATIVE, "for the thermostat, initial velocities and salt screening", "K"},
    {"solvent", KM_SECTION, 0, "what surrounds the molecules", .keys = solvent_keys, .needs = "molecules"},
    {"nonbonded", KM_SECTION, 0, "how pairs of atoms are summed", .keys = nonbonded_keys, .needs = "molecules"},
    {"solvate", KM_SECTION, 0, "adds water and ions", .keys = solvate_keys, .needs = "molecules"},
    {"mobility", KM_SECTION, 0, "how the molecules may move", .keys = km_mobility_keys, .needs = "molecules"},
    {"reservoir", KM_SECTION, 0, "lets molecules come and go", .keys = km_reservoir_keys, .needs = "molecules"},
    {"plumed", KM_TEXT, 0, "PLUMED's input file, for metadynamics, OPES and other biases", .needs = "molecules"},
    {"seed", KM_INTEGER, KM_WIDE, "of the random numbers; by default one is chosen and printed"},
    {"build_seed", KM_INTEGER, KM_WIDE, "of building and placing molecules; default `seed`, or 0 without one"},
    {"replicas", KM_INTEGER, KM_POSITIVE, "independent runs, each with its own seed and files", .alternative = "exchange"},
    {"exchange", KM_SECTION, 0, "replica exchange (REMD) between temperatures, energies or windows", .keys = exchange_keys, .needs = "temperature"},
    {"umbrella", KM_SECTION, 0, "umbrella sampling: a replica for each window", .keys = km_umbrella_keys, .needs = "temperature"},
    {"protocol", KM_SECTION, KM_MANY, "the steps that `run` carries out", .keys = km_step_keys},
    {"output", KM_SECTION, 0, "the files that `run` writes", .keys = output_keys},
    {"box", KM_JOINT_NUMBER, KM_MANY, "a periodic box: a b c, or a b c alpha beta gamma", NULL, {3, 6},
        .needs = "molecules"},
    {"images", KM_CHOICE, 0, "what restraints and pulls measure to, in a box", .choices = (const km_choice[]){
        {"nearest", false, "the image that is nearest at the start"},
        {"direct", true, "the atoms where they are"},
        {0}}},
    {"placement", KM_SECTION, 0, "where molecules without coordinates start", .needs = "box", .keys = (const km_key[]){
        {"slab", KM_NUMBER, KM_POSITIVE, "the thickness of a layer across the middle of z; default anywhere", "nm"},
        {0}}},
    {"go", KM_SECTION, 0, "the settings of a Go model", .needs = "molecules", .keys = (const km_key[]){
        {"epsilon", KM_NUMBER, KM_POSITIVE, "the depth of a native contact; default 3", "kJ/mol"},
        {"contact_cutoff", KM_NUMBER, KM_POSITIVE, "between the heavy atoms of one; default 0.45", "nm"},
        {0}}},
    {0}};

/* clang-format on */
