/* What the PDB and mmCIF readers share. They collect the sites of a model, in all their alternate locations, and what
 * the file declares about them; read.c then makes the structure. A lack of memory shows in the arenas. */
#ifndef KM_FORMATS_STRUCTURE_SITES_H
#define KM_FORMATS_STRUCTURE_SITES_H

#include "base/text/text.h"
#include "molecule/records.h"
#include "molecule/residue.h"

enum {
    KM_MAX_STRUCTURE_BYTES = 2000 << 20,
    KM_MAX_ANGSTROMS = 10000000,
    KM_MOST_FORMAL_CHARGE = 9,
    KM_MOST_JOINED_MODELS = 1000
};

/* What a file says of a site that the structure does not keep. */
typedef struct km_site_label {
    char segment_id[KM_NAME_SIZE]; /* PDB's segID or mmCIF's label_asym_id; a change of it starts a residue */
    char entity[KM_NAME_SIZE];
    int model;     /* counted from 1 */
    int place;     /* label_seq_id, or 0 */
    char location; /* '\0' unless it is one of several */
    bool is_kept;  /* it is in its residue's chosen location, which starts as the first */
} km_site_label;

typedef struct km_atom_site {
    km_residue residue; /* its name, chain, number, insertion code, segment and is_hetero */
    km_atom atom;       /* the element is 0 if the file does not say */
    km_site_label label;
    km_vec3 angstroms;
} km_atom_site;

/* An atom as a link names it: by the author's chain and number if `has_number`, by mmCIF's labels, or by both. */
typedef struct km_link_end {
    char name[KM_NAME_SIZE], residue_name[KM_NAME_SIZE], chain[KM_NAME_SIZE], segment_id[KM_NAME_SIZE];
    int number, place;
    bool has_number;
    char insertion_code, location;
} km_link_end;

/* SSBOND, LINK, or a row of _struct_conn. */
typedef struct km_declared_link {
    km_link_end ends[2];
    bool is_to_mate; /* its ends have different symmetry operators */
} km_declared_link;

typedef enum km_sequence_kind {
    KM_CHAIN_SEQUENCE,  /* SEQRES or _pdbx_poly_seq_scheme, by segment */
    KM_ENTITY_SEQUENCE, /* _entity_poly_seq, by entity */
    KM_UNOBSERVED       /* REMARK 465, by segment */
} km_sequence_kind;

typedef struct km_listed_residue {
    char name[KM_NAME_SIZE];
    int number;
    char insertion_code;
    bool has_number;
} km_listed_residue;

typedef struct km_listed_sequence {
    int length;
    km_listed_residue *residues;
    bool is_damaged;
} km_listed_sequence;

typedef struct km_site_reader {
    /* What is asked for. */
    int wanted_model;
    bool joins_models;   /* all models are wanted, as the copies in one assembly */
    bool wants_frames;   /* each model is to be a frame */
    bool only_positions; /* every site is kept, in order, whatever its labels */
    bool uses_links;     /* declared links and formal charges count */
    bool skips_damage;   /* a line that hides an atom, or has lost a character, is not refused */
    km_records *records; /* or NULL, and then no links or sequences are read either */

    km_text text;
    km_arena arena;
    km_structure all; /* the sites; a residue here is a run of them, which may be only part of one */
    km_site_label *labels;
    int n_models, n_chain_ends;
    bool chain_ended;
    const char *missing_end; /* or NULL: what shows that a file which stops among its atoms is not whole */
    km_map locations, parents, bonds, sequence_index, assembly_index;
    int n_links, n_sequences;
    km_declared_link *links;
    km_listed_sequence *sequences;
    int n_unread, first_unread_line; /* of the optional records that were passed over as damaged */
} km_site_reader;

static inline bool km_wants_model(const km_site_reader *reader, int model)
{
    return reader->joins_models || model == reader->wanted_model;
}

km_status km_add_site(km_site_reader *reader, const km_atom_site *site, km_error *err);

/* Whether two sites, with their residues, are of one residue if nothing lies between them. */
bool km_is_one_residue(const km_residue *a, const km_site_label *a_label, const km_residue *b,
                       const km_site_label *b_label);
km_status km_refuse_large_residue(const km_structure *structure, int residue, km_error *err);

/* What has one chosen location. The residue's name is no part of it, since locations may differ in that. */
typedef struct km_location_key {
    km_address address;
    int model;
} km_location_key;

km_location_key km_location_key_of(const km_site_reader *reader, int site);

/* The location that is chosen for the residue of a site that has one. It may be changed through the pointer. */
int *km_chosen_location(const km_site_reader *reader, int site);

/* Bonds two sites, unless they are one or are bonded. False if memory runs out. */
bool km_bond_sites(km_site_reader *reader, int a, int b);

/* An occupancy or a B-factor; 0 if it cannot be read. */
float km_optional_real(const char *text);

/* Records that residues of this name are modifications of a standard one. */
void km_add_parent(km_site_reader *reader, const char *name, const char *parent);

/* Takes the edges and angles of a unit cell, unless it is the 1 A cube that stands for none. */
void km_set_cell_in_angstroms(km_site_reader *reader, const double cell[6]);

void km_add_link(km_site_reader *reader, const km_declared_link *link);
void km_pass_over_record(km_site_reader *reader, int line);

/* These find one, and the first two add it if it is new. It stays in place until the next is added. Or NULL. */
km_biological_assembly *km_add_assembly(km_site_reader *reader, int number);
km_listed_sequence *km_add_sequence(km_site_reader *reader, km_sequence_kind kind, const char *owner);
const km_listed_sequence *km_find_sequence(const km_site_reader *reader, km_sequence_kind kind, const char *owner);

void km_extend_sequence(km_site_reader *reader, km_listed_sequence *sequence, km_listed_residue residue);

/* These count every model, and add the sites of the wanted ones. */
km_status km_read_pdb_sites(km_site_reader *reader, km_error *err);
km_status km_read_mmcif_sites(km_site_reader *reader, km_error *err);

#endif
