#include "simulation/model/warnings.h"

#include "base/math/spatial.h"
#include "molecule/molecules.h"
#include "molecule/selection/selection.h"

#include <string.h>

static bool is_named(const km_node *node, const char *name) { return node->name && strcmp(node->name, name) == 0; }

/* As scalars, `a` and `b` are nucleotides. */
static bool is_selection(const km_node *node)
{
    return node->shape == KM_SCALAR &&
           (is_named(node, "select") || is_named(node, "against") || is_named(node, "atom") ||
            is_named(node, "centre") || is_named(node, "a") || is_named(node, "b"));
}

/* An entry of `molecules` speaks of its own file. */
static km_status review_selections(km_atom_index *index, const km_node *node, const km_notes *notes, km_error *err)
{
    if (is_selection(node))
        return km_note_unmatched_in(index, node->text, notes, err);
    KM_EACH (child, node)
        if (!is_named(child, "molecules"))
            KM_TRY(review_selections(index, child, notes, err));
    return KM_OK;
}

km_status km_warn_of_selections(const km_model *model, const km_notes *notes, km_error *err)
{
    km_atom_index index = {.structure = &model->molecules->structure};
    const km_status status = review_selections(&index, model->input->root, notes, err);
    km_arena_free(&index.arena);
    return status;
}

/* The second moments of the mass are half the trace less the inertia, and cannot be negative in any direction. The
 * margin is for a plate or a rod whose moments were rounded to three digits. */
static bool is_possible(km_sym3 inertia)
{
    const double margin = 1.005;
    km_mat3 root;
    return km_sym3_root(km_sym3_sub(km_sym3_diagonal(margin * km_sym3_trace(inertia) / 2), inertia), &root);
}

void km_warn_of_inertias(const km_node *root, const km_notes *notes)
{
    KM_EACH (entry, km_node_find(root, "bodies")) {
        double I[6] = {0};
        km_get_numbers(entry, "inertia", I);
        if (!is_possible((km_sym3){I[0], I[1], I[2], I[3], I[4], I[5]}))
            km_note(notes, KM_NOTE_WARNING,
                    "body \"%.100s\": no real body has this inertia, since one principal moment exceeds the sum of the "
                    "other two; check it, in the order xx yy zz xy xz yz and about the centre of mass",
                    km_get_text(entry, "name", ""));
    }
}
