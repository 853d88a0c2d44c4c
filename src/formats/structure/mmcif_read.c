/* The syntax is CIF 1.1's, and the items are those of the wwPDB's PDBx dictionary. Only the first block with atoms is
 * read. Where the author's name or number is given, it is preferred to the archive's label. */
#include "formats/structure/mmcif_tables.h"
#include "molecule/elements.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef enum item {
    ELEMENT,
    LABEL_ATOM,
    AUTHOR_ATOM,
    LOCATION,
    LABEL_RESIDUE,
    AUTHOR_RESIDUE,
    LABEL_CHAIN,
    AUTHOR_CHAIN,
    LABEL_NUMBER,
    AUTHOR_NUMBER,
    INSERTION,
    X,
    Y,
    Z,
    MODEL,
    GROUP,
    ENTITY,
    OCCUPANCY,
    B_FACTOR,
    CHARGE,
    MODIFIED,
    PARENT,
    LISTED_CHAIN,
    DICTIONARY,
    CELL,
    OTHER_ITEM = CELL + 6
} item;

static const char *const item_names[OTHER_ITEM] = {"_atom_site.type_symbol",
                                                   "_atom_site.label_atom_id",
                                                   "_atom_site.auth_atom_id",
                                                   "_atom_site.label_alt_id",
                                                   "_atom_site.label_comp_id",
                                                   "_atom_site.auth_comp_id",
                                                   "_atom_site.label_asym_id",
                                                   "_atom_site.auth_asym_id",
                                                   "_atom_site.label_seq_id",
                                                   "_atom_site.auth_seq_id",
                                                   "_atom_site.pdbx_PDB_ins_code",
                                                   "_atom_site.Cartn_x",
                                                   "_atom_site.Cartn_y",
                                                   "_atom_site.Cartn_z",
                                                   "_atom_site.pdbx_PDB_model_num",
                                                   "_atom_site.group_PDB",
                                                   "_atom_site.label_entity_id",
                                                   "_atom_site.occupancy",
                                                   "_atom_site.B_iso_or_equiv",
                                                   "_atom_site.pdbx_formal_charge",
                                                   "_pdbx_struct_mod_residue.label_comp_id",
                                                   "_pdbx_struct_mod_residue.parent_comp_id",
                                                   "_struct_asym.id",
                                                   "_audit_conform.dict_name",
                                                   "_cell.length_a",
                                                   "_cell.length_b",
                                                   "_cell.length_c",
                                                   "_cell.angle_alpha",
                                                   "_cell.angle_beta",
                                                   "_cell.angle_gamma"};

typedef struct cif_reader {
    km_site_reader *sites;
    km_cif_tokens in;
    km_mmcif_tables tables;
    const char *value[OTHER_ITEM + 1]; /* the latest of each item */
    km_map models;

    /* What may show that the file is cut short. */
    bool atoms_follow_comment, ends_in_atoms;
    km_map listed_chains; /* 1 once a chain has an atom */
    size_t n_chains_found;
    int n_first_atoms, n_last_atoms; /* of the first model, and of the last */
    km_error *err;
} cif_reader;

static km_status advance(cif_reader *r) { return km_cif_advance(&r->in, r->err); }

/* Rows */

static const char *either(const cif_reader *r, item preferred, item fallback)
{
    return r->value[preferred] ? r->value[preferred] : r->value[fallback] ? r->value[fallback] : "";
}

static km_status read_name(const cif_reader *r, item author, item label, char out[KM_NAME_SIZE])
{
    const char *name = either(r, author, label);
    if (strlen(name) >= KM_NAME_SIZE)
        return km_fail(r->err, KM_ERR_INPUT, "the name '%.40s' is longer than %d characters; shorten it", name,
                       KM_NAME_SIZE - 1);
    if (!name[0] && label != LABEL_CHAIN)
        return km_fail(r->err, KM_ERR_INPUT, "this atom has no %s", item_names[label]);
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c < ' ')
            return km_fail(r->err, KM_ERR_INPUT, "this atom's %s holds a control character", item_names[label]);
    km_copy_name(out, name);
    return KM_OK;
}

static km_status read_site(const cif_reader *r, km_atom_site *site)
{
    double *coordinate[] = {&site->angstroms.x, &site->angstroms.y, &site->angstroms.z};
    for (item axis = X; axis <= Z; axis++)
        if (!km_cif_number(either(r, axis, axis), coordinate[axis - X]) ||
            fabs(*coordinate[axis - X]) > KM_MAX_ANGSTROMS)
            return km_fail(r->err, KM_ERR_INPUT, "%s should be a coordinate, but is '%.40s'", item_names[axis],
                           either(r, axis, axis));
    const char *number = either(r, AUTHOR_NUMBER, LABEL_NUMBER);
    if (number[0] && (!km_parse_integer(number, &site->residue.number) || strlen(number) > 9))
        return km_fail(r->err, KM_ERR_INPUT, "the residue's number should be an integer, but is '%.40s'", number);
    KM_TRY(read_name(r, AUTHOR_ATOM, LABEL_ATOM, site->atom.name));
    KM_TRY(read_name(r, AUTHOR_RESIDUE, LABEL_RESIDUE, site->residue.name));
    KM_TRY(read_name(r, AUTHOR_CHAIN, LABEL_CHAIN, site->residue.chain));
    km_copy_name(site->label.segment_id, either(r, LABEL_CHAIN, LABEL_CHAIN));
    if (either(r, INSERTION, INSERTION)[0] > ' ')
        site->residue.insertion_code = r->value[INSERTION][0];
    site->label.location = either(r, LOCATION, LOCATION)[0];
    site->atom.element = km_element_from_symbol(either(r, ELEMENT, ELEMENT));
    return KM_OK;
}

/* One of these that cannot be read counts as not given. */
static void read_optional_items(const cif_reader *r, km_atom_site *site)
{
    int charge;
    if (r->value[CHARGE] && km_parse_integer(r->value[CHARGE], &charge) && abs(charge) <= KM_MOST_FORMAL_CHARGE)
        site->atom.charge = (signed char)charge;
    site->atom.occupancy = km_optional_real(either(r, OCCUPANCY, OCCUPANCY));
    site->atom.b_factor = km_optional_real(either(r, B_FACTOR, B_FACTOR));
    site->residue.is_hetero = strcasecmp(either(r, GROUP, GROUP), "HETATM") == 0;
    km_copy_name(site->residue.segment, either(r, LABEL_CHAIN, AUTHOR_CHAIN));
    km_copy_name(site->label.entity, either(r, ENTITY, ENTITY));
    km_parse_integer(either(r, LABEL_NUMBER, LABEL_NUMBER), &site->label.place);
}

static void count_atom(cif_reader *r, bool starts_model)
{
    r->n_last_atoms = starts_model ? 1 : r->n_last_atoms + 1;
    if (r->sites->n_models == 1)
        r->n_first_atoms = r->n_last_atoms;
    const char *chain = either(r, LABEL_CHAIN, LABEL_CHAIN);
    int *found = km_map_find(&r->listed_chains, chain, strlen(chain));
    if (found && !*found) {
        *found = 1;
        r->n_chains_found++;
    }
}

static km_status on_atom(cif_reader *r)
{
    km_site_reader *sites = r->sites;
    const char *model = either(r, MODEL, MODEL);
    int number;
    if (model[0] && !km_parse_integer(model, &number))
        return km_fail(r->err, KM_ERR_INPUT,
                       "%s should be an integer, but is '%.40s'; this row may have a value too few or too many",
                       item_names[MODEL], model);
    const int *known = km_map_find(&r->models, model, strlen(model));
    if (!known)
        km_map_put(&r->models, &sites->arena, model, strlen(model), ++sites->n_models);
    count_atom(r, !known);
    const int ordinal = known ? *known : sites->n_models;
    if (!km_wants_model(sites, ordinal))
        return KM_OK;
    km_atom_site site = {.label.model = ordinal};
    KM_TRY(read_site(r, &site));
    read_optional_items(r, &site);
    return km_add_site(sites, &site, r->err);
}

static void on_other_row(cif_reader *r)
{
    const char *chain = r->value[LISTED_CHAIN];
    if (chain && !km_map_find(&r->listed_chains, chain, strlen(chain)))
        km_map_put(&r->listed_chains, &r->sites->arena, chain, strlen(chain), 0);
    r->value[LISTED_CHAIN] = NULL;
    if (r->value[MODIFIED] && r->value[PARENT])
        km_add_parent(r->sites, r->value[MODIFIED], r->value[PARENT]);
}

/* The document */

static item item_named(const char *tag)
{
    item found = ELEMENT;
    while (found < OTHER_ITEM && strcasecmp(tag, item_names[found]) != 0)
        found++;
    return found;
}

/* The table in which an item's values are kept for later, or NULL. */
static km_cif_table *table_for(cif_reader *r, const char *tag)
{
    return r->sites->records ? km_mmcif_table_of(&r->tables, tag) : NULL;
}

static km_status read_rows(cif_reader *r, const item columns[], int n_columns, bool of_atoms, km_cif_table *table)
{
    while (r->in.kind == KM_CIF_VALUE) {
        const int first_line = r->sites->text.line; /* a row that lacks a value ends on the next row's line */
        for (int column = 0; column < n_columns; column++) {
            r->sites->text.line = first_line;
            if (r->in.kind != KM_CIF_VALUE)
                return km_fail(r->err, KM_ERR_INPUT,
                               "this row has only %d of its table's %d values; the file may be cut short", column,
                               n_columns);
            r->value[columns[column]] = r->in.token;
            if (table && !km_cif_add_value(table, &r->sites->arena, r->in.token, first_line))
                return km_no_memory(r->err, "a table");
            if (column == n_columns - 1 && of_atoms)
                KM_TRY(on_atom(r));
            else if (column == n_columns - 1)
                on_other_row(r);
            KM_TRY(advance(r));
        }
    }
    return KM_OK;
}

static km_status read_loop(cif_reader *r)
{
    item *columns = NULL;
    int n_columns = 0;
    bool of_atoms = false;
    const bool follows_comment = r->in.follows_comment;
    KM_TRY(advance(r));
    km_cif_table *table = r->in.kind == KM_CIF_TAG ? table_for(r, r->in.token) : NULL;
    if (table)
        *table = (km_cif_table){.is_loop = true};
    while (r->in.kind == KM_CIF_TAG) {
        if (!KM_RESERVE(&r->sites->arena, columns, n_columns + 1) ||
            (table && !km_cif_add_column(table, &r->sites->arena, r->in.token)))
            return km_no_memory(r->err, "a table");
        columns[n_columns] = item_named(r->in.token);
        of_atoms = of_atoms || columns[n_columns] <= MODEL;
        n_columns++;
        KM_TRY(advance(r));
    }
    if (n_columns == 0)
        return km_fail(r->err, KM_ERR_INPUT, "loop_ is not followed by the names of its columns");
    KM_TRY(read_rows(r, columns, n_columns, of_atoms, table));
    r->atoms_follow_comment = follows_comment;
    r->ends_in_atoms = of_atoms && r->in.kind == KM_CIF_END && !r->in.follows_comment;
    return KM_OK;
}

static km_status read_pair(cif_reader *r)
{
    const char *tag = r->in.token;
    KM_TRY(advance(r));
    if (r->in.kind != KM_CIF_VALUE)
        return km_fail(r->err, KM_ERR_INPUT, "%.80s has no value; the file may be cut short", tag);
    r->value[item_named(tag)] = r->in.token;
    km_cif_table *table = table_for(r, tag);
    if (table && !table->is_loop &&
        !(km_cif_add_column(table, &r->sites->arena, tag) &&
          km_cif_add_value(table, &r->sites->arena, r->in.token, r->sites->text.line)))
        return km_no_memory(r->err, "a table");
    return advance(r);
}

/* Items hold only within their block. The dictionary's default for an angle of the cell is 90 degrees. */
static void start_block(cif_reader *r)
{
    for (item k = ELEMENT; k < OTHER_ITEM; k++)
        r->value[k] = k >= CELL + 3 ? "90" : NULL;
    r->tables = (km_mmcif_tables){0};
}

static void read_cell(const cif_reader *r)
{
    double cell[6];
    for (int k = 0; k < 6; k++)
        if (!r->value[CELL + k] || !km_cif_number(r->value[CELL + k], &cell[k]))
            return;
    km_set_cell_in_angstroms(r->sites, cell);
}

/* CIF has no mark for its end, so a cut between two rows shows only against what the file has said before. The
 * archive's writers and ours put a line of # after every table; others put it only before. */
static const char *find_missing_end(const cif_reader *r)
{
    if (!r->ends_in_atoms)
        return NULL;
    if (r->n_last_atoms < r->n_first_atoms)
        return "with fewer in its last model than in its first";
    if (r->n_chains_found > 0 && r->n_chains_found < r->listed_chains.count)
        return "without all the chains that _struct_asym lists";
    const bool closes_tables = r->in.is_ours || (r->value[DICTIONARY] && r->atoms_follow_comment);
    return closes_tables ? "without the # that ends its other tables" : NULL;
}

km_status km_read_mmcif_sites(km_site_reader *reader, km_error *err)
{
    cif_reader r = {.sites = reader, .in = km_cif_start(reader->text.data, &reader->text.line), .err = err};
    KM_TRY(advance(&r));
    while (r.in.kind != KM_CIF_END && !(r.in.kind == KM_CIF_BLOCK && (reader->n_models > 0 || r.value[X]))) {
        if (r.in.kind == KM_CIF_BLOCK)
            start_block(&r);
        if (r.in.kind == KM_CIF_VALUE)
            return km_fail(err, KM_ERR_INPUT, "the value '%.40s' belongs to no item", r.in.token ? r.in.token : "?");
        KM_TRY(r.in.kind == KM_CIF_LOOP ? read_loop(&r) : r.in.kind == KM_CIF_TAG ? read_pair(&r) : advance(&r));
    }
    /* A table of one row may be written as pairs. */
    on_other_row(&r);
    if (reader->n_models == 0 && r.value[X])
        KM_TRY(on_atom(&r));
    read_cell(&r);
    if (reader->records)
        km_read_mmcif_tables(reader, &r.tables);
    reader->missing_end = find_missing_end(&r);
    return KM_OK;
}
