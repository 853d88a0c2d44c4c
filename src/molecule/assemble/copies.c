#include "molecule/assemble/copies.h"

#include "base/math/vec3.h"
#include "molecule/assemble/assembly.h"

typedef struct planner {
    km_copies *out;
    km_map segment_index, operator_index;
    int n_listed, *listed; /* the segments of one part */
} planner;

static int find_segment(const planner *p, const char name[KM_NAME_SIZE])
{
    const int *found = km_map_find(&p->segment_index, name, KM_NAME_SIZE);
    return found ? *found : -1;
}

static void count_segments(planner *p, const km_structure *s)
{
    km_copies *c = p->out;
    for (int r = 0; r < s->n_residues; r++) {
        const km_residue *residue = &s->residues[r];
        int k = find_segment(p, residue->segment);
        if (k < 0) {
            k = c->n_segments++;
            km_map_put(&p->segment_index, &c->arena, residue->segment, KM_NAME_SIZE, k);
        }
        c->segment_of[r] = k;
        c->segments[k].n_atoms += residue->n_atoms;
        for (int i = residue->first_atom; i < residue->first_atom + residue->n_atoms; i++)
            c->segments[k].n_heavy_atoms += s->atoms[i].element != KM_HYDROGEN;
    }
}

static void list_segments(planner *p, const km_assembly_part *part)
{
    p->n_listed = 0;
    for (int k = 0; k < part->n_segments; k++) {
        const int segment = find_segment(p, part->segments[k]);
        if (segment >= 0 && KM_RESERVE(&p->out->arena, p->listed, p->n_listed + 1))
            p->listed[p->n_listed++] = segment;
    }
}

static void mark_named_segments(planner *p, const km_records *records)
{
    for (int a = 0; a < records->n_assemblies; a++)
        for (int k = 0; k < records->assemblies[a].n_parts; k++) {
            list_segments(p, &records->assemblies[a].parts[k]);
            for (int m = 0; m < p->n_listed; m++)
                p->out->segments[p->listed[m]].is_named = true;
        }
}

/* Old entries give their matrices to as few as three digits. */
static bool is_rigid_motion(km_pose X)
{
    const double tolerance = 0.02, farthest = 1e5; /* nm */
    const km_mat3 square = km_mat3_multiply(X.R, km_mat3_transpose(X.R)), identity = km_mat3_identity();
    for (int k = 0; k < 3; k++)
        if (!(km_distance(square.row[k], identity.row[k]) < tolerance))
            return false;
    return km_dot(km_cross(X.R.row[0], X.R.row[1]), X.R.row[2]) > 0 && km_norm(X.p) < farthest;
}

/* Operators that agree to four decimals are one. -1 if memory runs out. */
static int copy_for(planner *p, km_pose X)
{
    km_copies *c = p->out;
    long key[4][3];
    for (int k = 0; k < 4; k++) {
        const km_vec3 row = km_scale(1e4, k < 3 ? X.R.row[k] : X.p);
        key[k][0] = lround(row.x);
        key[k][1] = lround(row.y);
        key[k][2] = lround(row.z);
    }
    const int *known = km_map_find(&p->operator_index, key, sizeof key);
    if (known)
        return *known;
    if (!KM_RESERVE(&c->arena, c->operators, c->n_copies + 1) ||
        !km_map_put(&p->operator_index, &c->arena, key, sizeof key, c->n_copies))
        return -1;
    c->operators[c->n_copies] = X;
    return c->n_copies++;
}

static void add_member(km_copies *c, int copy, int segment)
{
    const int key[] = {copy, segment};
    if (km_map_find(&c->members, key, sizeof key))
        return;
    km_map_put(&c->members, &c->arena, key, sizeof key, 0);
    c->segments[segment].is_used = true;
    c->n_atoms += c->segments[segment].n_atoms;
    c->n_heavy_atoms += c->segments[segment].n_heavy_atoms;
    c->moves_atoms |= copy > 0;
}

static const char *add_part(planner *p, const km_assembly_part *part)
{
    km_copies *c = p->out;
    list_segments(p, part);
    if (p->n_listed > 0 && part->n_operators == 0)
        return "some of its chains have no operator";
    if ((double)p->n_listed * part->n_operators > KM_MOST_ASSEMBLY_ATOMS)
        return "it would pass the limit of 5,000,000 atoms";
    for (int k = 0; p->n_listed > 0 && k < part->n_operators; k++) {
        if (!is_rigid_motion(part->operators[k]))
            return "one of its operators is not a rotation and a translation";
        const int copy = copy_for(p, part->operators[k]);
        for (int m = 0; copy >= 0 && m < p->n_listed; m++)
            add_member(c, copy, p->listed[m]);
        if (c->n_copies > KM_MOST_ASSEMBLY_COPIES)
            return "it would pass the limit of 2,000 operators";
        if (c->n_atoms > KM_MOST_ASSEMBLY_ATOMS)
            return "it would pass the limit of 5,000,000 atoms";
    }
    return NULL;
}

void km_plan_copies(const km_records *records, const km_biological_assembly *assembly, const km_structure *source,
                    km_copies *c)
{
    planner p = {.out = c};
    c->segments = KM_NEW(&c->arena, km_segment, source->n_residues);
    c->segment_of = KM_NEW(&c->arena, int, source->n_residues);
    if (!c->segments || !c->segment_of || copy_for(&p, (km_pose){.R = km_mat3_identity()}) < 0)
        return;
    count_segments(&p, source);
    mark_named_segments(&p, records);
    c->fault = assembly->fault;
    for (int k = 0; k < assembly->n_parts && !c->fault; k++)
        c->fault = add_part(&p, &assembly->parts[k]);
    if (!c->fault && c->n_atoms == 0)
        c->fault = "none of its chains is among those selected";
    for (int k = 0; k < c->n_segments; k++) {
        if (!c->segments[k].is_named)
            add_member(c, 0, k);
        c->omits_atoms |= !c->segments[k].is_used;
    }
}

bool km_copy_has(const km_copies *copies, int copy, int residue)
{
    const int key[] = {copy, copies->segment_of[residue]};
    return km_map_find(&copies->members, key, sizeof key) != NULL;
}
