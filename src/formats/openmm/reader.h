/* What the parts of the reader of OpenMM's force fields share. */
#ifndef KM_FORMATS_OPENMM_READER_H
#define KM_FORMATS_OPENMM_READER_H

#include "formats/openmm/xml.h"
#include "molecule/forcefield/tables.h"

enum { KM_MOST_XML_FILES = 256 };

typedef struct km_xml_reader {
    km_forcefield_tables *tables;
    km_arena arena;
    const char *shipped_folder, *paths[KM_MOST_XML_FILES];
    int n_paths, current;
    km_map files_seen;
    char charmm_version[32]; /* that a script has asked for, or "" */

    km_error *err;
    km_xml_cursor at;
    km_map atom_named; /* its place in the last residue that had an atom of this name */

    km_template template;    /* of the open <Residue>; or the name of the open <Patch> */
    km_improper_order order; /* of the open force of torsions */
    km_pair_rule scales;     /* of the open <NonbondedForce> or <LennardJonesForce> */
    int first_grid;          /* of the open <CMAPTorsionForce> */
} km_xml_reader;

#define km_ff_no_memory(r) km_no_memory((r)->err, "the force field")

typedef struct km_ff_key {
    char text[24];
} km_ff_key;

/* type1, phase2 and the like; the bare stem for 0. */
km_ff_key km_ff_numbered(const char *stem, int number);

/* The first returns NULL for an attribute that is absent, and the others fail. */
const char *km_ff_attribute(const km_xml_reader *r, const char *name);
km_status km_ff_need_text(const km_xml_reader *r, const char *name, const char **out);
km_status km_ff_need_number(const km_xml_reader *r, const char *name, double *out);
km_status km_ff_need_index(const km_xml_reader *r, const char *name, int count, int *out);
km_status km_ff_need_symbol(const km_xml_reader *r, const char *name, bool is_class, int *out);
km_status km_ff_need_type_or_class(const km_xml_reader *r, int number, int *out);

km_status km_ff_append_rule(const km_xml_reader *r, km_rule_kind kind, km_rule rule);

/* The handlers of templates.c and scripts.c. Each takes the reader. */
km_status km_ff_on_residue(void *user);
km_status km_ff_after_residue(void *user);
km_status km_ff_on_template_atom(void *user);
km_status km_ff_on_template_bond(void *user);
km_status km_ff_on_external_bond(void *user);
km_status km_ff_on_virtual_site(void *user);
km_status km_ff_on_allowed_patch(void *user);
km_status km_ff_on_patch(void *user);
km_status km_ff_on_patch_edit(void *user);
km_status km_ff_on_patch_site(void *user);
km_status km_ff_on_patched_residue(void *user);
km_status km_ff_after_script(void *user);

#endif
