#include "molecule/records.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

km_mate_atom km_mate_atom_of(const km_structure *s, int atom)
{
    const km_residue *residue = &s->residues[s->atoms[atom].residue];
    km_mate_atom out = {.number = residue->number, .insertion_code = (unsigned char)residue->insertion_code};
    km_copy_name(out.name, s->atoms[atom].name);
    km_copy_name(out.residue_name, residue->name);
    return out;
}

int km_likely_element(const km_structure *s, int atom)
{
    const km_atom *a = &s->atoms[atom];
    return a->element ? a->element : km_element_from_name(a->name, strcmp(a->name, s->residues[a->residue].name) == 0);
}

km_component *km_add_component(km_records *records, const char *name)
{
    const km_component *known = km_find_component(records, name);
    if (known)
        return &records->components[known - records->components];
    char key[KM_NAME_SIZE];
    km_copy_name(key, name);
    if (!KM_RESERVE(&records->arena, records->components, records->n_components + 1) ||
        !km_map_put(&records->component_index, &records->arena, key, sizeof key, records->n_components))
        return NULL;
    km_component *component = &records->components[records->n_components++];
    km_copy_name(component->name, name);
    return component;
}

km_assembly_part *km_add_assembly_part(km_records *records, km_biological_assembly *assembly)
{
    if (!KM_RESERVE(&records->arena, assembly->parts, assembly->n_parts + 1))
        return NULL;
    return &assembly->parts[assembly->n_parts++];
}

bool km_add_segments(km_records *records, km_assembly_part *part, const char *list)
{
    static const char separators[] = ", \t\r\n";
    for (list += strspn(list, separators); *list; list += strspn(list, separators)) {
        const size_t length = strcspn(list, separators);
        if (!KM_RESERVE(&records->arena, part->segments, part->n_segments + 1))
            return false;
        memcpy(part->segments[part->n_segments++], list, length < KM_NAME_SIZE ? length : KM_NAME_SIZE - 1);
        list += length;
    }
    return true;
}

void km_set_assembly_fault(km_records *records, km_biological_assembly *assembly, int line, const char *fault)
{
    if (assembly->fault)
        return;
    char text[160];
    snprintf(text, sizeof text, "at line %d, %s", line, fault);
    assembly->fault = km_arena_string(&records->arena, text);
}

/* Formulas. Each reader gives the text after what it has read, or NULL. */

static const char *read_count(const char *text, int *count)
{
    enum { MOST_DIGITS = 4 };
    const size_t length = strspn(text, "0123456789");
    if (length > MOST_DIGITS)
        return NULL;
    *count = length > 0 ? (int)strtol(text, NULL, 10) : 1;
    return text + length;
}

/* PDB's "CL" is chlorine, since its words hold one element each. */
static const char *read_element(const char *text, int formula[])
{
    const bool has_two_letters = isalpha((unsigned char)text[1]);
    const int element = km_element_from_symbol((char[]){text[0], (char)(has_two_letters ? text[1] : '\0'), '\0'});
    int count;
    text = element ? read_count(text + 1 + has_two_letters, &count) : NULL;
    if (!text || formula[element] > KM_MAX_RESIDUE_ATOMS)
        return NULL;
    formula[element] += count;
    return text;
}

/* "2-", "-2", "2" or "--". */
static const char *read_charge(const char *text, int *charge)
{
    const size_t length = strspn(text, "+-0123456789"), n_signs = strspn(text, "+-");
    if (length == 0 || length > 3)
        return NULL;
    const int size = n_signs == length ? (int)length : (int)strtol(text + n_signs, NULL, 10);
    *charge = memchr(text, '-', length) ? -size : size;
    return text + length;
}

void km_set_formula(km_component *component, const char *text)
{
    const char *open = strchr(text, '(');
    const char last = open ? ')' : '\0';
    const bool is_counted = open && text + strspn(text, " *0123456789") == open;
    km_component read = {0};
    for (text = is_counted ? open + 1 : text; text && *text != last;) {
        read.has_formula |= isalpha((unsigned char)*text) != 0;
        text = isspace((unsigned char)*text)   ? text + 1
               : isalpha((unsigned char)*text) ? read_element(text, read.formula)
                                               : read_charge(text, &read.charge);
    }
    if (!text || !read.has_formula)
        read = (km_component){0};
    component->has_formula = read.has_formula;
    component->charge = read.charge;
    memcpy(component->formula, read.formula, sizeof read.formula);
}
