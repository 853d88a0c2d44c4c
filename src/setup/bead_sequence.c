#include "setup/bead_sequence.h"

#include "base/error.h"
#include "setup/sequence_entry.h"

#include <string.h>

/* The standard shapes, and after them one for each bead that has a letter. */
static bool add_own_shapes(const km_bead_model *model, km_arena *arena, km_shapes *shapes)
{
    int count = shapes->n_shapes;
    for (int t = 0; t < model->n_types; t++)
        count += model->types[t].letter != '\0';
    km_residue_shape *all = KM_NEW(arena, km_residue_shape, count);
    if (!all)
        return false;
    shapes->shapes = memcpy(all, shapes->shapes, (size_t)shapes->n_shapes * sizeof *all);
    for (const km_bead_type *type = model->types; type < model->types + model->n_types; type++)
        if (type->letter) {
            km_residue_shape *own = &all[shapes->n_shapes++];
            km_copy_name(own->name, type->name);
            own->kind = KM_RESIDUE_PROTEIN;
            own->letter = type->letter;
        }
    return true;
}

/* Puts a letter in place of each name in brackets. */
static km_status spell_brackets(const km_bead_model *model, const km_shapes *shapes, char *text, km_error *err)
{
    char *to = text;
    for (char *from = text; *from; from++) {
        char *end = *from == '[' ? strchr(from, ']') : NULL, name[KM_NAME_SIZE];
        *to++ = *from;
        if (!end)
            continue;
        *end = '\0';
        km_copy_name_in_upper_case(name, from + 1);
        const km_residue_shape *shape = shapes->shapes, *last = shape + shapes->n_shapes;
        while (shape < last && !(shape->kind == KM_RESIDUE_PROTEIN && shape->letter && !strcmp(shape->name, name)))
            shape++;
        if (shape == last)
            return km_fail(err, KM_ERR_INPUT,
                           "the sequence has [%.40s], for which %s has no %s; calvados2 has SEP, TPO and PEG", from + 1,
                           model->name, km_find_bead_type(model, name) ? "line `letter`" : "bead");
        to[-1] = shape->letter;
        from = end;
    }
    *to = '\0';
    return KM_OK;
}

/* Other programs mean other things by these letters. */
static km_status note_own_beads(const km_sequence *sequence, const km_residue_shape *own, const km_notes *notes,
                                km_error *err)
{
    int count = 0;
    bool is_shaped = false;
    for (const km_monomer *m = sequence->monomers; m < sequence->monomers + sequence->length; m++) {
        count += m->shape == own;
        is_shaped |= m->secondary != '-' || m->partner >= 0;
    }
    if (count > 0 && is_shaped)
        return km_fail(err, KM_ERR_INPUT,
                       "a sequence with %s cannot be given a shape; leave out `secondary` and `pairs`", own->name);
    if (count > 0)
        km_note(notes, KM_NOTE_INFO, "the sequence has %d %s, whose letter is %c", count, own->name, own->letter);
    return KM_OK;
}

km_status km_read_bead_sequence(const km_molecule_def *entry, const km_bead_model *model, const km_shapes *shapes,
                                const km_notes *notes, km_sequence *out, km_error *err)
{
    km_shapes all = *shapes;
    km_molecule_def spelled = *entry;
    char *protein = entry->protein ? km_arena_string(&out->arena, entry->protein) : NULL;
    if (!add_own_shapes(model, &out->arena, &all) || out->arena.failed)
        return km_no_memory(err, "the sequence");
    if (protein)
        KM_TRY(spell_brackets(model, &all, protein, err));
    spelled.protein = protein;
    KM_TRY((model->family->has_calvados_letters ? km_read_calvados_sequence : km_read_sequence_entry)(&spelled, &all,
                                                                                                      notes, out, err));
    for (int k = shapes->n_shapes; k < all.n_shapes; k++)
        KM_TRY(note_own_beads(out, &all.shapes[k], notes, err));
    return KM_OK;
}
