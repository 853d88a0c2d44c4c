/* Prints a PDB or mmCIF file as the readers take it, for check_readers.py: the atoms of a model or of an assembly, or
 * the residues that its gaps lack. */
#include "base/text/text.h"
#include "formats/structure/files.h"
#include "molecule/assemble/assembly.h"
#include "molecule/complete/complete.h"
#include "setup/shipped.h"

#include <stdio.h>
#include <string.h>

typedef struct reading {
    km_structure structure, assembly;
    km_records records;
    km_shapes shapes;
} reading;

static void print_atoms(const km_structure *s)
{
    for (int i = 0; i < s->n_atoms; i++) {
        const km_residue *r = &s->residues[s->atoms[i].residue];
        const km_vec3 at = s->positions[i];
        printf("%s|%d|%.1s|%s|%s|%s|%.3f|%.3f|%.3f\n", r->chain, r->number, &r->insertion_code, r->name,
               s->atoms[i].name, km_element_symbol(s->atoms[i].element), 10 * at.x, 10 * at.y, 10 * at.z);
    }
}

static void print_gaps(const km_structure *s, const km_records *records)
{
    for (const km_residue *r = s->residues; r < s->residues + s->n_residues; r++) {
        if (r->n_missing == 0)
            continue;
        printf("%s|%d|%.1s", r->chain, r->number, &r->insertion_code);
        for (int k = 0; k < r->n_missing; k++)
            printf("|%s", records->missing[r->first_missing + k].name);
        putchar('\n');
    }
}

static km_status list(reading *r, const char *path, const char *what, int number, km_error *err)
{
    const bool of_assembly = strcmp(what, "assembly") == 0;
    const km_molecule_def entry = {.structure = path, .model = of_assembly ? 1 : number, .ignore_records = true};
    KM_TRY(km_read_deposited(&entry, NULL, &r->structure, &r->records, err));
    if (of_assembly) {
        KM_TRY(km_read_shipped_shapes(&r->shapes, err));
        km_identify_residues(&r->shapes, NULL, &r->structure);
        KM_TRY(km_make_assembly(&r->records, &r->structure, number, NULL, &r->assembly, err));
    }
    if (strcmp(what, "gaps") == 0)
        print_gaps(&r->structure, &r->records);
    else
        print_atoms(of_assembly ? &r->assembly : &r->structure);
    return KM_OK;
}

int main(int argc, char *argv[])
{
    int number;
    if (argc != 4 || !km_parse_integer(argv[3], &number)) {
        fputs("usage: list_atoms FILE model|gaps|assembly NUMBER\n", stderr);
        return 2;
    }
    reading r = {0};
    km_error err;
    const km_status status = list(&r, argv[1], argv[2], number, &err);
    if (status != KM_OK)
        fprintf(stderr, "%s\n", err.message);
    km_arena_free(&r.structure.arena);
    km_arena_free(&r.assembly.arena);
    km_arena_free(&r.records.arena);
    km_arena_free(&r.shapes.arena);
    return status == KM_OK ? 0 : 2;
}
