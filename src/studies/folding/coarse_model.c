#include "studies/folding/coarse_model.h"

#include "studies/folding/context.h"

#include <stdlib.h>

/* Relations */

typedef enum relation_kind { STEM_STEP, STEP, SECOND_NEXT, THIRD_NEXT, STEM_PAIR, PAIR, STACK } relation_kind;

typedef struct relation_rule {
    double width; /* nm: the RMS miss at which d is 1 */
    double strength;
    int most_poses;
} relation_rule;

static const relation_rule rules[] = {
    [STEM_STEP] = {0.3, 2.2, 1},   [STEP] = {0.48, 1, KM_MOST_POSES}, [SECOND_NEXT] = {0.7, 0.4, 48},
    [THIRD_NEXT] = {0.9, 0.2, 32}, [STEM_PAIR] = {0.3, 2, 1},         [PAIR] = {0.32, 1.5, 8},
    [STACK] = {0.45, 1.5, 32}};

typedef struct example {
    km_relative_pose pose;
    double likeness;
    int number; /* which decides ties */
} example;

typedef struct maker {
    km_coarse_model *model;
    const km_library *library;
    km_arena *arena, scratch;
    km_contexts wanted, known;
    int n_stacked, (*stacked)[2]; /* the library's bases that lie on each other */

    /* The relation in hand */
    relation_kind kind;
    km_relation relation;
    int n_examples;
    example *examples;
} maker;

static void begin_relation(maker *m, relation_kind kind, int a, int b)
{
    const double lever = 0.3; /* nm: what a turn of one radian counts as */
    const relation_rule rule = rules[kind];
    const bool is_step = kind == STEM_STEP || kind == STEP;
    m->kind = kind;
    m->n_examples = 0;
    m->relation = (km_relation){.a = a,
                                .b = b,
                                .metric = {(float)(sqrt(0.5) / rule.width), is_step ? (float)(0.55 / rule.width) : 0,
                                           (float)(2 * lever / rule.width)},
                                .strength = (float)rule.strength,
                                .onset = -1};
}

static void add_example(maker *m, km_relative_pose pose, double likeness)
{
    if (!KM_RESERVE(&m->scratch, m->examples, m->n_examples + 1))
        return;
    m->examples[m->n_examples] = (example){pose, likeness, m->n_examples};
    m->n_examples++;
}

/* The likeness was fitted along strands. Pairs and stacks have fewer examples, and trust it half as far. */
static void add_from_library(maker *m, int k, int l)
{
    const km_coarse_nucleotide *known = m->library->nucleotides;
    const km_place wanted = {&m->wanted, m->relation.a, m->relation.b};
    add_example(m, km_pose_between(&known[k], &known[l], m->relation.metric),
                (m->kind >= STEM_PAIR ? 0.5 : 1) * km_likeness(wanted, (km_place){&m->known, k, l}));
}

static int by_likeness(const void *first, const void *second)
{
    const example *a = first, *b = second;
    return a->likeness != b->likeness ? (a->likeness < b->likeness) - (a->likeness > b->likeness)
                                      : a->number - b->number;
}

static int by_weight(const void *first, const void *second)
{
    const km_weighted_pose *a = first, *b = second;
    const float x = a->pose.coordinates[0], y = b->pose.coordinates[0];
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight) : (x < y) - (x > y);
}

/* Each example, from the most alike down, joins the first cluster that is near, or starts one. Returns their number. */
static int cluster_examples(maker *m, km_weighted_pose clusters[], int room)
{
    const float near = m->kind == STEM_STEP || m->kind == STEM_PAIR ? 1 : 0.15F;
    int count = 0;
    qsort(m->examples, (size_t)m->n_examples, sizeof *m->examples, by_likeness);
    for (const example *e = m->examples; e < m->examples + m->n_examples; e++) {
        const float weight = (float)exp(e->likeness - m->examples[0].likeness);
        if (weight < 1e-5F)
            break;
        int k = 0;
        while (k < count && km_squared_pose_distance(&clusters[k].pose, &e->pose, m->relation.metric, near) > near)
            k++;
        if (k < count) {
            clusters[k].weight += weight;
            km_blend_poses(&clusters[k].pose, &e->pose, weight / clusters[k].weight);
        } else if (count < room) {
            clusters[count++] = (km_weighted_pose){.pose = e->pose, .weight = weight};
        }
    }
    qsort(clusters, (size_t)count, sizeof *clusters, by_weight);
    return count;
}

static void finish_relation(maker *m)
{
    enum { ROOM = 4 * KM_MOST_POSES };
    km_weighted_pose clusters[ROOM];
    km_relation *r = &m->relation;
    if (m->n_examples == 0)
        return;
    const int count = cluster_examples(m, clusters, ROOM), most = rules[m->kind].most_poses;
    float total = 0;
    while (r->n_poses < count && r->n_poses < most && clusters[r->n_poses].weight > 1e-4F * total)
        total += clusters[r->n_poses++].weight;
    km_weighted_pose *poses = KM_NEW(m->arena, km_weighted_pose, r->n_poses);
    if (!poses || !KM_RESERVE(m->arena, m->model->relations, m->model->n_relations + 1))
        return;
    for (int k = 0; k < r->n_poses; k++) {
        poses[k] = clusters[k];
        poses[k].weight /= total;
        for (int c = 0; c < KM_POSE_COORDINATES; c++)
            poses[k].square += poses[k].pose.coordinates[c] * poses[k].pose.coordinates[c];
        const km_coarse_nucleotide b =
            km_place_by_pose(&(km_coarse_nucleotide){.rotation.w = 1}, &poses[k].pose, r->metric);
        r->reach = fmaxf(r->reach, (float)km_norm(b.origin) + 0.1F);
    }
    r->poses = poses;
    m->model->relations[m->model->n_relations++] = *r;
}

static bool lie_on_each_other(const km_library *library, int k, int l)
{
    km_vec3 centres[2], normals[2];
    for (int side = 0; side < 2; side++) {
        const int n = side ? l : k;
        const km_pose X_GB = km_coarse_frame(&library->nucleotides[n]);
        centres[side] = km_pose_apply(X_GB, km_sub(km_base_form_of(library->rna.letters[n])->centre, KM_COARSE_ORIGIN));
        normals[side] = km_mat3_column(X_GB.R, 2);
    }
    const km_vec3 line = km_sub(centres[1], centres[0]);
    return km_norm(line) < 0.58 && fabs(km_dot(normals[0], normals[1])) > 0.85 &&
           fabs(km_dot(line, normals[0])) + fabs(km_dot(line, normals[1])) > 0.55;
}

static void list_stacked_bases(maker *m)
{
    const km_library *library = m->library;
    for (int k = 0; k < library->rna.length; k++)
        for (int l = k + 1; l < library->rna.length; l++) {
            const km_vec3 line = km_sub(library->nucleotides[k].origin, library->nucleotides[l].origin);
            if (km_dot(line, line) < 1 && lie_on_each_other(library, k, l) &&
                KM_RESERVE(&m->scratch, m->stacked, m->n_stacked + 1)) {
                m->stacked[m->n_stacked][0] = k;
                m->stacked[m->n_stacked++][1] = l;
            }
        }
}

static bool is_stem(const km_contexts *in, int first, int last)
{
    while (first < last && in->of[first].continues_stem[1])
        first++;
    return first == last;
}

static void relate_along_strand(maker *m, int a, int span)
{
    const km_context *first = &m->wanted.of[a];
    const int b = a + span;
    const bool in_stem = is_stem(&m->wanted, a, b), is_stacked = first->stacked[0] == b || first->stacked[1] == b;
    if (in_stem && span > 1)
        return;
    begin_relation(m, in_stem ? STEM_STEP : (relation_kind)(STEP + span - 1), a, b);
    for (int k = 0, l = span; l < m->known.length; k++, l++)
        if (m->known.of[k].strand == m->known.of[l].strand && (!in_stem || is_stem(&m->known, k, l)) &&
            (!is_stacked || lie_on_each_other(m->library, k, l)))
            add_from_library(m, k, l);
    finish_relation(m);
}

static km_relative_pose ideal_pair(const maker *m, km_family family)
{
    const char *letters = m->model->rna->letters;
    const km_pose X_AB = km_ideal_pair(family, letters[m->relation.a], letters[m->relation.b]);
    const km_coarse_nucleotide a = {.origin = KM_COARSE_ORIGIN, .rotation.w = 1};
    const km_coarse_nucleotide b = {.origin = km_pose_apply(X_AB, KM_COARSE_ORIGIN),
                                    .rotation = km_quat_from_matrix(X_AB.R)};
    return km_pose_between(&a, &b, m->relation.metric);
}

/* The library's pairs of these letters and this family, and the ideal, which weighs as much as a middling one. */
static void add_pairs(maker *m, const km_base_contact *wanted)
{
    const km_rna *known = &m->library->rna;
    const char *letters = m->model->rna->letters, *family = wanted->family.text;
    for (const km_base_contact *c = known->contacts; c < known->contacts + known->n_contacts; c++)
        for (int side = 0; side < 2 && c->family.text[0] == family[0]; side++) {
            const int k = side ? c->b : c->a, l = side ? c->a : c->b;
            if (c->family.text[1 + side] == family[1] && c->family.text[2 - side] == family[2] &&
                known->letters[k] == letters[wanted->a] && known->letters[l] == letters[wanted->b])
                add_from_library(m, k, l);
        }
    double mean = 0;
    for (int k = 0; k < m->n_examples; k++)
        mean += m->examples[k].likeness / m->n_examples;
    add_example(m, ideal_pair(m, wanted->family), mean);
    /* Like bases that meet by like edges may do so askew either way, and a contact need not say which. */
    if (letters[wanted->a] == letters[wanted->b] && family[1] == family[2]) {
        const km_relative_pose one = ideal_pair(m, wanted->family);
        km_relative_pose other = {.rotation = {-one.rotation[0], one.rotation[1], one.rotation[2], one.rotation[3]}};
        for (int c = 0; c < KM_ORIGIN_COORDINATES; c++)
            other.coordinates[c] = one.coordinates[(c + 3) % KM_ORIGIN_COORDINATES];
        add_example(m, other, mean);
    }
}

static void relate_contact(maker *m, const km_base_contact *contact)
{
    const km_context *a = &m->wanted.of[contact->a];
    const bool in_stem = a->partner == contact->b && (a->continues_stem[0] || a->continues_stem[1]);
    begin_relation(m, km_is_stack(contact) ? STACK : in_stem ? STEM_PAIR : PAIR, contact->a, contact->b);
    if (m->kind != STACK)
        add_pairs(m, contact);
    for (int k = 0; m->kind == STACK && k < m->n_stacked; k++) {
        add_from_library(m, m->stacked[k][0], m->stacked[k][1]);
        add_from_library(m, m->stacked[k][1], m->stacked[k][0]);
    }
    m->relation.onset = sqrtf((float)abs(contact->b - contact->a) / (float)m->wanted.length);
    finish_relation(m);
}

/* Beads */

enum { BASE, ADENINE, HYDROXYL, RIBOSE, PHOSPHATE };

static km_coarse_form form_of(char letter)
{
    /* In the standard frame. The sugar is C3'-endo and anti. */
    static const km_vec3 purine[] = {{-0.03, 0.41, 0}, {0.05, 0.14, 0}, {-0.17, 0.14, 0}};
    static const km_vec3 pyrimidine[] = {{0.02, 0.46, 0}, {0.10, 0.27, 0}, {-0.16, 0.31, 0}};
    static const km_vec3 sugar[] = {{-0.35, 0.56, 0.09}, {-0.24, 0.76, 0.09}};
    km_coarse_form form = {.centre = km_sub(km_base_form_of(letter)->centre, KM_COARSE_ORIGIN),
                           .kinds = {BASE, BASE, letter == 'A' ? ADENINE : BASE, HYDROXYL, RIBOSE, PHOSPHATE}};
    const km_vec3 *base = letter == 'A' || letter == 'G' ? purine : pyrimidine;
    for (int k = 0; k < KM_PHOSPHATE_BEAD; k++)
        form.beads[k] = km_sub(k < KM_BASE_BEADS ? base[k] : sugar[k - KM_BASE_BEADS], KM_COARSE_ORIGIN);
    return form;
}

static void set_tail(km_coarse_model *model, int a, int b, km_bump tail)
{
    model->tails[a][b] = model->tails[b][a] = tail;
}

static void set_bumps(km_coarse_model *model)
{
    /* In nm. In the library, beads seldom come nearer than nine tenths of these. */
    static const float ranges[KM_BEAD_KINDS][KM_BEAD_KINDS] = {{0.353F},
                                                               {0.353F, 0.353F},
                                                               {0.41F, 0.41F, 0.39F},
                                                               {0.43F, 0.43F, 0.43F, 0.47F},
                                                               {0.46F, 0.46F, 0.43F, 0.45F, 0.61F}};
    for (int a = 0; a < KM_BEAD_KINDS; a++)
        for (int b = 0; b <= a; b++)
            model->cores[a][b] = model->cores[b][a] = (km_bump){ranges[a][b], 12};
    set_tail(model, HYDROXYL, HYDROXYL, (km_bump){0.9F, -0.5F}); /* ribose zippers */
    set_tail(model, HYDROXYL, ADENINE, (km_bump){0.8F, -1.2F});  /* A-minor contacts */
    set_tail(model, RIBOSE, RIBOSE, (km_bump){1.1F, -0.4F});
    set_tail(model, PHOSPHATE, PHOSPHATE, (km_bump){1.1F, 0.5F});
}

bool km_make_coarse_model(const km_rna *rna, const km_library *library, km_arena *arena, km_coarse_model *out)
{
    const int n = rna->length;
    *out = (km_coarse_model){.rna = rna,
                             .forms = KM_NEW(arena, km_coarse_form, n),
                             .partners = KM_NEW(arena, int, n),
                             .may_stack = KM_NEW(arena, bool, n),
                             .stacking = 2.5F,
                             .radius = (float)(0.45 * cbrt(n)),
                             .compaction = (float)(0.1 * n)};
    maker m = {.model = out, .library = library, .arena = arena};
    if (!arena->failed && km_find_contexts(rna, &m.scratch, &m.wanted) &&
        km_find_contexts(&library->rna, &m.scratch, &m.known)) {
        set_bumps(out);
        list_stacked_bases(&m);
        for (int i = 0; i < n; i++) {
            out->forms[i] = form_of(rna->letters[i]);
            out->partners[i] = m.wanted.of[i].partner;
            out->may_stack[i] = !m.wanted.of[i].continues_stem[0] || !m.wanted.of[i].continues_stem[1];
            for (int span = 1; span <= 3 && i + span < n && rna->follows[i + span]; span++)
                relate_along_strand(&m, i, span);
        }
        for (int k = 0; k < rna->n_contacts; k++)
            relate_contact(&m, &rna->contacts[k]);
    }
    const bool succeeded = !arena->failed && !m.scratch.failed;
    km_arena_free(&m.scratch);
    return succeeded;
}
