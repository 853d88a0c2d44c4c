/* Cuts a spanning tree of the bonds into clusters, from the leaves inwards. What does not fill a cluster is handed to
 * the parent, so only the last cluster of a molecule or a body has spare slots. */
#include "forces/born_cutoff/model.h"

enum { NONE = -1, UNSEEN = -2 };
enum { LOOSE, MOVING, FIXED };

/* The atoms below one that are in no cluster yet. */
typedef struct pending {
    int first, last, count;
} pending;

typedef struct cutter {
    km_born_cutoff_model *model;
    km_arena *arena;
    const int *body;
    int *order, *parent, *next;
    pending *pending;
} cutter;

bool km_find_bodies(const km_rigid_sets *rigid, int n_atoms, int body[])
{
    km_arena scratch = {0};
    int *size = KM_NEW(&scratch, int, rigid->n_sets);
    for (int i = 0; size && rigid->n_sets > 0 && i < n_atoms; i++)
        if (rigid->owner[i] >= 0)
            size[rigid->owner[i]]++;
    for (int i = 0; size && i < n_atoms; i++) {
        const int owner = rigid->n_sets > 0 ? rigid->owner[i] : -1;
        body[i] = owner >= 0 && size[owner] >= KM_SMALLEST_BODY ? owner : KM_NO_BODY;
    }
    const bool ok = size != NULL;
    km_arena_free(&scratch);
    return ok;
}

static void append(const cutter *c, pending *to, pending more)
{
    if (more.count == 0)
        return;
    if (to->count == 0)
        to->first = more.first;
    else
        c->next[to->last] = more.first;
    to->last = more.last;
    to->count += more.count;
}

static bool make_cluster(const cutter *c, pending *from)
{
    km_born_cutoff_model *m = c->model;
    const int cluster = m->n_clusters++, count = from->count < m->lanes ? from->count : m->lanes;
    if (!KM_RESERVE(c->arena, m->count, m->n_clusters) || !KM_RESERVE(c->arena, m->body, m->n_clusters) ||
        !KM_RESERVE(c->arena, m->atom_of, (size_t)m->n_clusters * (size_t)m->lanes))
        return false;
    m->count[cluster] = count;
    m->body[cluster] = c->body[from->first];
    for (int lane = 0; lane < m->lanes; lane++) {
        const int slot = cluster * m->lanes + lane;
        m->atom_of[slot] = lane < count ? from->first : NONE;
        if (lane < count) {
            m->slot_of[from->first] = slot;
            from->first = c->next[from->first];
        }
    }
    from->count -= count;
    return true;
}

static bool cut_tree(const cutter *c, int root)
{
    const km_structure *s = &c->model->molecules->structure;
    int count = 0;
    c->order[count++] = root;
    c->parent[root] = NONE;
    for (int k = 0; k < count; k++)
        for (int b = s->first_neighbour[c->order[k]]; b < s->first_neighbour[c->order[k] + 1]; b++) {
            const int other = s->neighbours[b];
            if (c->parent[other] == UNSEEN && c->body[other] == c->body[root]) {
                c->parent[other] = c->order[k];
                c->order[count++] = other;
            }
        }
    while (count > 0) {
        const int atom = c->order[--count], least = atom == root ? 1 : c->model->lanes;
        pending *own = &c->pending[atom];
        append(c, own, (pending){atom, atom, 1});
        while (own->count >= least)
            if (!make_cluster(c, own))
                return false;
        if (atom == root)
            break;
        /* The larger remainder goes first, so that it stays in one cluster. */
        pending *above = &c->pending[c->parent[atom]];
        if (own->count > above->count) {
            append(c, own, *above);
            *above = *own;
        } else {
            append(c, above, *own);
        }
    }
    return true;
}

bool km_cluster_along_bonds(km_born_cutoff_model *model, const km_rigid_sets *rigid, const int body[], km_arena *arena)
{
    const int n = model->molecules->structure.n_atoms;
    km_arena scratch = {0};
    const cutter c = {.model = model,
                      .arena = arena,
                      .body = body,
                      .order = KM_NEW(&scratch, int, n),
                      .parent = KM_NEW(&scratch, int, n),
                      .next = KM_NEW(&scratch, int, n),
                      .pending = KM_NEW(&scratch, pending, n)};
    model->slot_of = KM_NEW(arena, int, n);
    bool ok = !scratch.failed && model->slot_of;
    for (int i = 0; ok && i < n; i++)
        c.parent[i] = UNSEEN;
    for (int kind = LOOSE; kind <= FIXED; kind++) {
        for (int i = 0; ok && i < n; i++)
            if (c.parent[i] == UNSEEN && kind == (body[i] == KM_NO_BODY   ? LOOSE
                                                  : km_is_fixed(rigid, i) ? FIXED
                                                                          : MOVING))
                ok = cut_tree(&c, i);
        if (kind == LOOSE)
            model->n_loose = model->n_clusters;
        if (kind == MOVING)
            model->n_moving = model->n_clusters;
    }
    km_arena_free(&scratch);
    return ok;
}
