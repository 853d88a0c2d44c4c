/* An oper_expression is a list of operators, such as 1,2,5-8, or a product of lists in brackets, such as (X0)(1-60),
 * whose last factor acts first. */
#include "base/math/vec3.h"
#include "formats/structure/mmcif_tables.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OPERATORS = 100000, LONGEST_ID = 31 }; /* the first counts all that a file's expressions name and make */

typedef struct pose_list {
    int count;
    km_pose *poses;
} pose_list;

typedef struct expander {
    km_arena *arena;
    pose_list listed;
    km_map index; /* into `listed`, by id */
    int n_made;
    const char *fault;
} expander;

static bool fail(expander *e, const char *fault)
{
    e->fault = fault;
    return false;
}

static bool append(expander *e, pose_list *list, km_pose pose)
{
    if (!KM_RESERVE(e->arena, list->poses, list->count + 1))
        return fail(e, "memory ran out");
    list->poses[list->count++] = pose;
    return true;
}

static bool make(expander *e, pose_list *list, km_pose pose)
{
    if (e->n_made == MOST_OPERATORS)
        return fail(e, "the file's assemblies pass 100,000 operators");
    e->n_made++;
    return append(e, list, pose);
}

static bool read_operator(km_cif_row row, km_pose *out)
{
    double m[3][4];
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 4; j++) {
            char item[40];
            if (j < 3)
                snprintf(item, sizeof item, "matrix[%d][%d]", i + 1, j + 1);
            else
                snprintf(item, sizeof item, "vector[%d]", i + 1);
            if (!km_cif_number(km_cif_text(row, item), &m[i][j]))
                return false;
        }
    for (int i = 0; i < 3; i++)
        out->R.row[i] = (km_vec3){m[i][0], m[i][1], m[i][2]};
    out->p = (km_vec3){m[0][3] / 10, m[1][3] / 10, m[2][3] / 10};
    return true;
}

static bool add_named(expander *e, const char *id, pose_list *list)
{
    const int *found = km_map_find(&e->index, id, strlen(id));
    return found ? make(e, list, e->listed.poses[*found])
                 : fail(e, "oper_expression names an operator that is absent or damaged");
}

/* An id, or a range of numbers. */
static bool add_term(expander *e, char *term, pose_list *list)
{
    char *dash = strchr(term, '-');
    if (!dash || km_map_find(&e->index, term, strlen(term)))
        return add_named(e, term, list);
    *dash = '\0';
    int first, last;
    if (!km_parse_integer(term, &first) || !km_parse_integer(dash + 1, &last) || last < first)
        return fail(e, "oper_expression has a range that cannot be read");
    for (long long k = first; k <= last; k++) {
        char id[LONGEST_ID + 1];
        snprintf(id, sizeof id, "%lld", k);
        if (!add_named(e, id, list))
            return false;
    }
    return true;
}

/* Reads up to the next bracket. */
static bool read_factor(expander *e, const char **text, pose_list *list)
{
    static const char separators[] = ", \t\r\n";
    for (*text += strspn(*text, separators); **text && !strchr("()", **text); *text += strspn(*text, separators)) {
        const size_t length = strcspn(*text, "(), \t\r\n");
        char term[LONGEST_ID + 1] = {0};
        memcpy(term, *text, length < LONGEST_ID ? length : LONGEST_ID);
        *text += length;
        if (!add_term(e, term, list))
            return false;
    }
    return list->count > 0 || fail(e, "oper_expression has an empty list");
}

static bool multiply(expander *e, pose_list *product, const pose_list *factor)
{
    pose_list result = {0};
    for (int i = 0; i < product->count; i++)
        for (int j = 0; j < factor->count; j++)
            if (!make(e, &result, km_pose_multiply(product->poses[i], factor->poses[j])))
                return false;
    *product = product->count > 0 ? result : *factor;
    return true;
}

static bool expand(expander *e, const char *text, pose_list *product)
{
    static const char blanks[] = " \t\r\n";
    text += strspn(text, blanks);
    do {
        pose_list factor = {0};
        const bool is_bracketed = *text == '(';
        text += is_bracketed;
        if (!read_factor(e, &text, &factor))
            return false;
        if (is_bracketed != (*text == ')'))
            return fail(e, "the brackets of oper_expression do not match");
        if (!multiply(e, product, &factor))
            return false;
        text += is_bracketed;
        text += strspn(text, blanks);
    } while (*text);
    return true;
}

/* The archive's other ids, PAU and XAU, are for asymmetric units. */
static void read_generator(km_site_reader *reader, expander *e, km_cif_row row)
{
    km_records *records = reader->records;
    int number;
    if (!km_parse_integer(km_cif_text(row, "assembly_id"), &number) || number < 1)
        return;
    km_biological_assembly *assembly = km_add_assembly(reader, number);
    km_assembly_part *part = assembly ? km_add_assembly_part(records, assembly) : NULL;
    if (!part || !km_add_segments(records, part, km_cif_text(row, "asym_id_list")))
        return;
    pose_list product = {0};
    if (!expand(e, km_cif_text(row, "oper_expression"), &product)) {
        km_set_assembly_fault(records, assembly, km_cif_line(row), e->fault);
    } else if (product.poses && KM_RESERVE(&records->arena, part->operators, product.count)) {
        memcpy(part->operators, product.poses, (size_t)product.count * sizeof *product.poses);
        part->n_operators = product.count;
    }
}

void km_read_mmcif_assemblies(km_site_reader *reader, const km_cif_table *generators, const km_cif_table *operators)
{
    expander e = {.arena = &reader->arena};
    for (km_cif_row row = {operators, 0}; km_cif_has_row(row); row.index++) {
        const char *id = km_cif_text(row, "id");
        km_pose pose;
        if (read_operator(row, &pose) && append(&e, &e.listed, pose))
            km_map_put(&e.index, e.arena, id, strlen(id), e.listed.count - 1);
    }
    for (km_cif_row row = {generators, 0}; km_cif_has_row(row); row.index++)
        read_generator(reader, &e, row);
}
