/* What the PDB and mmCIF readers share: atom sites become residues, of one model and one alternate location. */
#ifndef KM_FORMATS_STRUCTURE_SITES_H
#define KM_FORMATS_STRUCTURE_SITES_H

#include "base/map.h"
#include "base/text/text.h"
#include "molecule/structure.h"

enum { KM_MAX_STRUCTURE_BYTES = 2000 << 20, KM_MAX_ANGSTROMS = 10000000 };

#define KM_MMCIF_SIGNATURE "# Written by kinemol"

typedef struct km_atom_site {
    km_residue residue; /* its name, chain, number and insertion code */
    char name[KM_NAME_SIZE];
    char segment[KM_NAME_SIZE]; /* a change of this starts a residue too */
    char location;              /* '\0' unless it is one of several */
    int element;                /* 0 if the file does not say */
    km_vec3 angstroms;
} km_atom_site;

typedef struct km_site_reader {
    km_text text;
    km_arena arena;
    km_structure *structure;
    int wanted_model, n_models, n_dropped_locations, n_chain_ends;
    bool only_positions; /* every site is kept, in order, whatever its labels */
    bool chain_ended;
    const char *missing_end; /* or NULL: what shows that a file which stops among its atoms is not whole */
    char segment[KM_NAME_SIZE];
    km_map kept_locations, parents;
} km_site_reader;

/* Adds the site, unless its residue has another location that came first. */
km_status km_add_site(km_site_reader *reader, const km_atom_site *site, km_error *err);

/* Records that residues of this name are modifications of a standard one. */
void km_add_parent(km_site_reader *reader, const char *name, const char *parent);

/* Takes the edges and angles of a unit cell, unless it is the 1 A cube that stands for none. */
void km_set_cell_in_angstroms(km_site_reader *reader, const double cell[6]);

/* These count every model, and add the sites of the wanted one. */
km_status km_read_pdb_sites(km_site_reader *reader, km_error *err);
km_status km_read_mmcif_sites(km_site_reader *reader, km_error *err);

#endif
