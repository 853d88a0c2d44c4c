/* Molecules: atoms, bonds and their force-field parameters, before anything says how they may move. */
#ifndef KINEMOL_MOLECULES_H
#define KINEMOL_MOLECULES_H

#include <kinemol/base.h>

/* Read-only once built. Systems that differ in mobility share one. */
typedef struct km_molecules km_molecules;

/* The protonation of the chosen residues: ASP, ASH, GLU, GLH, HID, HIE, HIP, LYS, LYN, CYS, CYM or CYX. */
typedef struct km_residue_state_def {
    const char *select;
    const char *state;
} km_residue_state_def;

/* Which ends of a chain of CALVADOS beads carry a charge. */
typedef enum km_termini { KM_TERMINI_BOTH, KM_TERMINI_AMINO, KM_TERMINI_CARBOXYL, KM_TERMINI_NONE } km_termini;

/* The chemistry of the chosen residues, in place of what kinemol would find. Give `smiles`, `file` or `charge`. */
typedef struct km_ligand_def {
    const char *select;
    const char *smiles; /* its protonation is kept */
    const char *file;   /* an SDF, MOL or MOL2 file, likewise */
    bool has_charge;
    int charge; /* the net charge of each residue */
} km_ligand_def;

/* Gives the chosen residues another side chain or base: a standard residue's name, or its letter. */
typedef struct km_mutation_def {
    const char *select;
    const char *to;
} km_mutation_def;

/* Threading (homology modelling): a sequence that takes the place of a structure's chains. See docs/threading.md. */
typedef struct km_thread_def {
    const char *protein, *rna, *dna, *fasta; /* as in km_molecule_def; default: the other of an alignment's two rows */
    const char *pairs;     /* of the sequence; default: the template's, and stems that continue them */
    const char *alignment; /* an aligned FASTA, PIR, Clustal or Stockholm file; default: one is made */
    const char *rows[2];   /* in place of that: the sequence and the template, with - for a gap */
} km_thread_def;

/* Which of a structure's ions are kept in an implicit solvent. */
typedef enum km_ions { KM_IONS_BOUND, KM_IONS_ALL, KM_IONS_NONE } km_ions;

enum { KM_ASSEMBLY_NONE = 0, KM_ASSEMBLY_AUTO = -1 }; /* auto: the first, if there is one of up to 300,000 atoms */

/* One source of molecules. Give `structure`, a sequence, `prmtop` with `coordinates`, or `top` with `coordinates` and
 * `mdp`. Any file may be gzipped. */
typedef struct km_molecule_def {
    const char *structure;   /* a PDB or mmCIF file */
    const char *prmtop;      /* an Amber topology, which brings its own parameters */
    const char *coordinates; /* its rst7 file; or, for beads, a PDB file with every bead of every copy */
    const char *select;      /* the atoms of `structure` to keep, before any are added; default all */
    int model;               /* from 1; default 1 */
    const char *pairs;       /* dot-bracket, a character per nucleotide; default: found in the coordinates */

    const char *protein, *rna, *dna; /* a sequence of one-letter codes, with & between chains */
    const char *fasta;               /* a FASTA or Vienna file of sequences */
    const char *polymer;             /* what that holds: "protein", "rna" or "dna"; default: told by its letters */
    const char *secondary;           /* a DSSP letter per amino acid of a sequence; default extended */

    const km_residue_state_def *states; /* a later one wins; default: the file's hydrogens and names, then pH 7 */
    int n_states;
    bool caps;                 /* end proteins in ACE and NME; default: charged ends */
    bool five_prime_phosphate; /* start strands with a phosphate; default: a hydroxyl */

    int copies;                 /* default 1 */
    km_termini charged_termini; /* CALVADOS only; default both */
    const char *const *domains; /* CALVADOS only: a selection for each folded domain of `structure` */
    int n_domains;
    bool no_domains; /* with no `domains`, find none */
    const char *pae; /* a predictor's JSON file of aligned errors, by which domains are found */

    /* docs/deposited.md describes these. Each default is zero. */
    int assembly; /* the number of the biological assembly to make */
    km_ions ions;
    bool keep_additives;   /* buffers, cryoprotectants and precipitants */
    bool free_metals;      /* default: a metal is bonded to its ligands, and sets their protonation */
    bool open_gaps;        /* default: missing residues are built, or the gap gets neutral ends */
    bool replace_modified; /* by their parents; default: modified residues run as what they are */
    bool ignore_records;   /* default: declared links, formal charges and FASTA headers count */
    bool skip_repairs;     /* default: wrapped, reversed and doubled chains are mended */
    bool keep_overlap;     /* default: an entry that interpenetrates an earlier one is moved clear */
    const km_ligand_def *ligands;
    int n_ligands;
    const km_mutation_def *mutations;
    int n_mutations;

    /* docs/gromacs.md describes these. Such an entry is the only one, and `coordinates` is its .gro or PDB file. */
    const char *top, *mdp;
    const char *reference; /* the coordinates that its position restraints hold to; default `coordinates` */

    /* In place of any file or sequence: see topology.h. Its box counts as a file's does. */
    const struct km_topology_def *arrays;

    const km_thread_def *thread; /* makes `structure` the template of another sequence; default none */
} km_molecule_def;

/* Water and ions to add around the molecules. */
typedef struct km_solvate_def {
    double padding;    /* nm from the molecules to the box's faces, unless a box is given; default 1 */
    double salt;       /* mol/L, beyond the ions that cancel the molecules' charge; default 0 */
    bool dodecahedron; /* a rhombic one, with 71% of the volume; default: a cube */
    bool potassium;    /* default: sodium. The anion is chloride */
} km_solvate_def;

typedef struct km_molecules_def {
    const km_molecule_def *entries;
    int n_entries;
    const char *const
        *forcefields; /* shipped names, or paths of OpenMM XML files or a bead model; none means amber14 */
    int n_forcefields;
    uint64_t seed; /* for what is built from a sequence, and for placing copies; default 0 */
    km_notes notes;
    /* Periodic molecules are made whole as they are read, and make periodic any system that they join. */
    bool periodic;
    km_mat3 box; /* rows a, b and c, with a along x and b in the xy plane; all zeros, the default, means the file's */
    double
        slab;  /* nm: what is placed starts in a layer this thick, across the middle of the box's z; default anywhere */
    double ph; /* for the charges of CALVADOS beads; default 7 */
    double go_epsilon, go_contact_cutoff; /* of a Go model; 0, the default, means as its file says */
    const km_solvate_def *solvate;        /* default none; it needs `periodic`, and ignores the file's box */
    bool implicit_solvent;                /* they will run in one, so each entry's `ions` applies; default false */
    /* With neither that nor `periodic`: a cell that is full of water is periodic, and otherwise proteins and nucleic
     * acids are in an implicit solvent. Default false. */
    bool choose_surroundings;
} km_molecules_def;

/* The strings belong to the km_molecules. */
typedef struct km_atom_info {
    const char *name, *element, *residue_name, *chain;
    int residue_number;  /* the file's own */
    char insertion_code; /* '\0' for none */
    double mass, charge; /* the force field's */
    km_vec3 position;    /* as loaded */
} km_atom_info;

/* How a bead model is meant to be run. Its mobility is Cartesian. */
typedef struct km_bead_model_info {
    const char *name;
    double time_step, friction;
    bool uses_salt; /* whether it reads the salt and the temperature of a km_forcefield_def */
} km_bead_model_info;

KM_API km_molecule_def km_molecule_def_default(void);
KM_API km_solvate_def km_solvate_def_default(void);
KM_API km_molecules_def km_molecules_def_default(void);
KM_API km_status km_molecules_create(const km_molecules_def *def, km_molecules **out, km_error *err);
KM_API void km_molecules_destroy(km_molecules *molecules);

KM_API int km_molecules_atom_count(const km_molecules *molecules);
KM_API const km_mat3 *km_molecules_box(const km_molecules *molecules);       /* NULL unless they are periodic */
KM_API bool km_molecules_in_implicit_solvent(const km_molecules *molecules); /* as prepared */
/* Whether the "atoms" are beads. If so it fills in *out, unless that is NULL. */
KM_API bool km_molecules_bead_model(const km_molecules *molecules, km_bead_model_info *out);
KM_API km_status km_molecules_atom(const km_molecules *molecules, int atom, km_atom_info *out, km_error *err);

/* Sets chosen[i] for every atom i. The language is described in docs/molecules.md. */
KM_API km_status km_molecules_select(const km_molecules *molecules, const char *selection, bool chosen[],
                                     km_error *err);

/* Writes a PDB or mmCIF file, by the path's ending, with the user's chains and numbering.
 * `positions` has a row per atom; NULL means as loaded. */
KM_API km_status km_molecules_write(const km_molecules *molecules, const km_vec3 positions[], const char *path,
                                    km_error *err);
/* The same with a state's box, which a barostat changes; NULL means as loaded. */
KM_API km_status km_molecules_write_in_box(const km_molecules *molecules, const km_vec3 positions[], const km_mat3 *box,
                                           const char *path, km_error *err);

/* Whether all names, numbers and coordinates fit PDB's standard columns. If not, write mmCIF: a .pdb path then gets
 * hybrid-36 numbers where those suffice, and is otherwise refused. */
KM_API bool km_molecules_fit_pdb(const km_molecules *molecules, const km_vec3 positions[]);

#endif
