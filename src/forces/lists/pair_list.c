#include "forces/lists/pair_list.h"

#include "base/cpu/simd.h"
#include "base/error.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { PARTS_PER_THREAD = 6, CLUSTERS_IN_CACHE = 8192 };

bool km_pair_list_create(const km_cluster_plan *plan, km_pair_scope scope, int threads, km_pair_list *out)
{
    *out = (km_pair_list){.scope = scope, .threads = threads};
    const int for_threads = threads > 1 ? PARTS_PER_THREAD * threads : 1,
              for_cache = plan->n_clusters / CLUSTERS_IN_CACHE;
    const int n_parts = for_threads > for_cache ? for_threads : for_cache;
    out->parts = KM_NEW(&out->arena, km_list_part, n_parts);
    out->uses_page = KM_NEW(&out->arena, bool, plan->n_pages);
    if (!km_clusters_create(plan, &out->arena, &out->clusters))
        return false;
    out->n_parts = n_parts;
    for (int k = 0; k < n_parts; k++) {
        km_list_part *part = &out->parts[k];
        part->clusters = km_part_of(plan->n_clusters, k, n_parts);
        part->first = KM_NEW(&out->arena, int, part->clusters.end - part->clusters.begin + 1);
        part->page_number = KM_NEW(&out->arena, int, plan->n_pages);
    }
    return !out->arena.failed;
}

void km_pair_list_free(km_pair_list *list)
{
    for (int k = 0; k < list->n_parts; k++)
        km_arena_free(&list->parts[k].arena);
    km_arena_free(&list->arena);
}

static inline bool within_reach(const km_bounds *a, const km_bounds *b, float reach)
{
    float square = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float above = a->low[axis] - b->high[axis], below = b->low[axis] - a->high[axis];
        const float gap = above > below ? above : below, twice = gap + fabsf(gap); /* 0 if they overlap */
        square += twice * twice;
    }
    return square <= 4 * reach * reach;
}

/* A bit for each of a page's clusters that is within reach. */
static inline unsigned near_in_page(const km_bounds *own, const km_page *page, float reach)
{
    unsigned near = 0;
    for (int first = 0; first < KM_PAGE; first += KM_LANES) {
        km_floats square = km_all(0);
        for (int axis = 0; axis < 3; axis++) {
            const km_floats gap = km_max(km_max(own->low[axis] - km_load(page->high[axis] + first),
                                                km_load(page->low[axis] + first) - own->high[axis]),
                                         km_all(0));
            square += gap * gap;
        }
        near |= (unsigned)km_bits_of_mask(square <= reach * reach) << first;
    }
    return near;
}

/* A node of the tree, and a bit for each of its images that may be within reach. */
typedef struct visit {
    km_span pages;
    uint64_t images;
} visit;

/* The search for the neighbours of one page's clusters. It moves them the opposite way to each image. */
typedef struct search {
    const km_pair_list *list;
    km_list_part *part;
    km_arena arena;
    visit *found; /* pages, in rising order */
    int n_found, n_images_found;
    uint64_t images_found;
    km_bounds moved[KM_MAX_IMAGES];
} search;

/* Whether the list holds the pairs of a segment with itself. */
static bool wants_own(const km_pair_list *list, int segment)
{
    const bool across = list->scope == KM_ACROSS_GROUPS;
    return segment == KM_LOOSE ? across || list->clusters.plan->has_fellows
                               : across != (!list->is_group || list->is_group[segment]);
}

/* Either may be KM_SEVERAL. */
static bool wants_pairs(const km_pair_list *list, int a, int b)
{
    return a == KM_SEVERAL || b == KM_SEVERAL || (a == b ? wants_own(list, a) : list->scope == KM_ACROSS_GROUPS);
}

static km_bounds moved_back(km_bounds bounds, km_vec3 shift)
{
    const double along[3] = {shift.x, shift.y, shift.z};
    for (int axis = 0; axis < 3; axis++) {
        bounds.low[axis] = (float)(bounds.low[axis] - along[axis]);
        bounds.high[axis] = (float)(bounds.high[axis] - along[axis]);
    }
    return km_round_outwards(bounds);
}

static uint64_t images_within_reach(const search *s, int page, visit node)
{
    const km_clusters *tree = &s->list->clusters;
    const bool leaf = node.pages.end - node.pages.begin == 1;
    const km_bounds *bounds = leaf ? &tree->page_bounds[node.pages.begin] : &tree->node_bounds[km_split_of(node.pages)];
    const int segment = leaf ? tree->page_segments[node.pages.begin] : tree->node_segments[km_split_of(node.pages)];
    if (node.pages.end <= page || !wants_pairs(s->list, tree->page_segments[page], segment))
        return 0;
    uint64_t near = 0;
    for (uint64_t left = node.images; left; left &= left - 1) {
        const int image = __builtin_ctzll(left);
        near |= (uint64_t)within_reach(&s->moved[image], bounds, s->list->reach) << image;
    }
    return near;
}

static bool find_pages(search *s, int page)
{
    const km_pair_list *list = s->list;
    for (int image = 0; image < list->n_images; image++)
        s->moved[image] = moved_back(list->clusters.page_bounds[page], list->shifts[image]);
    s->n_found = s->n_images_found = 0, s->images_found = 0;
    visit stack[KM_TREE_STACK] = {{{0, list->clusters.plan->n_pages}, UINT64_MAX >> (64 - list->n_images)}};
    for (int size = 1; size > 0;) {
        const km_span pages = stack[--size].pages;
        const uint64_t images = images_within_reach(s, page, stack[size]);
        if (!images)
            continue;
        if (pages.end - pages.begin > 1) {
            stack[size++] = (visit){{km_split_of(pages), pages.end}, images};
            stack[size++] = (visit){{pages.begin, km_split_of(pages)}, images};
            continue;
        }
        if (!KM_RESERVE(&s->arena, s->found, s->n_found + 1))
            return false;
        s->found[s->n_found++] = (visit){pages, images};
        s->n_images_found += __builtin_popcountll(images);
        s->images_found |= images;
    }
    return true;
}

/* A bit for each of a page's clusters, from this one on, whose pairs with it the list holds. */
static inline unsigned wanted_in_page(const km_pair_list *list, int cluster, int page)
{
    const km_clusters *tree = &list->clusters;
    const int first = page * KM_PAGE, left = tree->plan->n_clusters - first, segment = tree->clusters[cluster].segment;
    unsigned wanted = (1U << (left < KM_PAGE ? left : KM_PAGE)) - 1;
    wanted &= ~0U << (cluster > first ? cluster - first : 0);
    if (tree->page_segments[page] != KM_SEVERAL)
        return wants_pairs(list, segment, tree->page_segments[page]) ? wanted : 0;
    for (int k = 0; k < KM_PAGE && k < left; k++)
        wanted &= ~((unsigned)!wants_pairs(list, segment, tree->clusters[first + k].segment) << k);
    return wanted;
}

/* These return how many neighbours they write. The first has no branch that depends on which are near. */
static inline int put_one_image(km_neighbour out[], int first, int image, unsigned near)
{
    int count = 0;
#pragma GCC unroll 8
    for (int k = 0; k < KM_PAGE; k++) {
        out[count] = (km_neighbour){first + k, image, KM_NO_MASK};
        count += (int)(near >> k & 1);
    }
    return count;
}

static int put_images(const search *s, km_neighbour out[], visit page, unsigned wanted)
{
    unsigned near[KM_MAX_IMAGES], any = 0;
    for (uint64_t left = page.images; left; left &= left - 1) {
        const int image = __builtin_ctzll(left);
        any |= near[image] = near_in_page(&s->moved[image], &s->list->clusters.pages[page.pages.begin], s->list->reach);
    }
    int count = 0;
    for (any &= wanted; any; any &= any - 1)
        for (uint64_t left = page.images; left; left &= left - 1)
            if (near[__builtin_ctzll(left)] >> __builtin_ctz(any) & 1)
                out[count++] =
                    (km_neighbour){page.pages.begin * KM_PAGE + __builtin_ctz(any), __builtin_ctzll(left), KM_NO_MASK};
    return count;
}

static bool add_neighbours(search *s, int cluster)
{
    const km_pair_list *list = s->list;
    km_list_part *part = s->part;
    if (s->n_found == 0)
        return true;
    if (!KM_RESERVE(&part->arena, part->neighbours, (size_t)part->n_neighbours + KM_PAGE * (size_t)s->n_images_found))
        return false;
    for (uint64_t left = s->images_found; left; left &= left - 1)
        s->moved[__builtin_ctzll(left)] =
            moved_back(list->clusters.clusters[cluster].bounds, list->shifts[__builtin_ctzll(left)]);
    km_neighbour *const begin = part->neighbours + part->n_neighbours, *end = begin;
    for (const visit *found = s->found; found < s->found + s->n_found; found++) {
        const int page = found->pages.begin, image = __builtin_ctzll(found->images);
        const unsigned wanted = wanted_in_page(list, cluster, page);
        const int count =
            found->images & (found->images - 1)
                ? put_images(s, end, *found, wanted)
                : put_one_image(end, page * KM_PAGE, image,
                                wanted & near_in_page(&s->moved[image], &list->clusters.pages[page], list->reach));
        part->page_number[page] &= count > 0 ? 0 : KM_NO_PAGE;
        end += count;
    }
    if (end > begin)
        part->page_number[cluster / KM_PAGE] = 0;
    part->n_neighbours += (int)(end - begin);
    return true;
}

enum { MEMO = 64, QUEUE = 256 };

/* The making of the masks for one cluster's neighbours, which are the last in the part. */
typedef struct masking {
    const km_clusters *tree;
    km_list_part *part;
    int cluster, first;
    bool counts_by_default;
    int memo[MEMO]; /* guesses at where a cluster is among the neighbours: partners tend to share a few */

    /* Pairs wait here, so that those which belong to an earlier cluster are dropped without a branch. */
    int n_queued, queued_row[QUEUE], queued_slot[QUEUE];
} masking;

/* Returns NULL if the cluster is not a neighbour. */
static km_neighbour *find_neighbour(masking *m, int cluster)
{
    km_neighbour *all = m->part->neighbours + m->first;
    int found = m->memo[cluster % MEMO];
    if (all[found].cluster != cluster) {
        found = 0;
        for (int count = m->part->n_neighbours - m->first; count > 1; count -= count / 2)
            found += all[found + count / 2].cluster <= cluster ? count / 2 : 0;
        m->memo[cluster % MEMO] = found;
    }
    return all[found].cluster == cluster ? &all[found] : NULL;
}

/* Returns NULL if memory runs out. */
static km_pair_mask *mask_of(const masking *m, km_neighbour *neighbour)
{
    km_list_part *part = m->part;
    if (neighbour->mask == KM_NO_MASK) {
        if (!KM_RESERVE(&part->arena, part->masks, part->n_masks + 1))
            return NULL;
        const km_neighbour *begin = part->neighbours + m->first, *end = part->neighbours + part->n_neighbours;
        km_neighbour *image = neighbour;
        while (image > begin && image[-1].cluster == neighbour->cluster)
            image--;
        for (; image < end && image->cluster == neighbour->cluster; image++)
            image->mask = part->n_masks;
        part->n_masks++;
        memset(&part->masks[neighbour->mask], m->counts_by_default ? 0xff : 0, sizeof *part->masks);
    }
    return &part->masks[neighbour->mask];
}

static void mark_queued(masking *m, bool counts)
{
    for (int k = 0; k < m->n_queued; k++) {
        const unsigned slot = (unsigned)m->queued_slot[k], bit = 1U << (slot % KM_MAX_LANES);
        km_neighbour *neighbour = find_neighbour(m, (int)(slot / KM_MAX_LANES));
        km_pair_mask *mask = neighbour ? mask_of(m, neighbour) : NULL;
        if (mask) {
            uint16_t *counted = &mask->counted[m->queued_row[k]];
            *counted = (uint16_t)(counts ? *counted | bit : *counted & ~bit);
        }
    }
    m->n_queued = 0;
}

static inline void queue(masking *m, int row, int partner, bool counts)
{
    const int slot = m->tree->slot[partner], place = m->n_queued;
    m->queued_row[place] = row;
    m->queued_slot[place] = slot;
    m->n_queued = place + (slot > m->cluster * KM_MAX_LANES + row);
    if (m->n_queued == QUEUE)
        mark_queued(m, counts);
}

static void drop_unmasked(km_list_part *part, int first)
{
    const int end = part->n_neighbours;
    part->n_neighbours = first;
    for (int k = first; k < end; k++)
        if (part->neighbours[k].mask != KM_NO_MASK)
            part->neighbours[part->n_neighbours++] = part->neighbours[k];
}

/* A failure shows in the part's arena. */
static void add_masks(const km_pair_list *list, km_list_part *part, int cluster, int first)
{
    const km_cluster *own = &list->clusters.clusters[cluster];
    const km_cluster_plan *plan = list->clusters.plan;
    const bool within = list->scope == KM_WITHIN_GROUPS;
    const km_sort_point *rows = list->clusters.points + own->first;
    masking m = {.tree = &list->clusters, .part = part, .cluster = cluster, .first = first};
    m.counts_by_default = !within || own->segment != KM_LOOSE;

    km_pair_mask *own_mask = part->neighbours[first].cluster == cluster ? mask_of(&m, &part->neighbours[first]) : NULL;
    for (int row = 0; own_mask && row < own->count; row++)
        own_mask->counted[row] &= (uint16_t)(0xfffeU << row);

    for (int row = 0; row < own->count; row++)
        for (int fellow = plan->next_fellow[rows[row].id]; fellow != rows[row].id; fellow = plan->next_fellow[fellow])
            queue(&m, row, fellow, within);
    mark_queued(&m, within);

    const km_exclusions *bonded = plan->exclusions;
    for (int row = 0; row < own->count; row++)
        for (int k = bonded->first[rows[row].id]; k < bonded->first[rows[row].id + 1]; k++)
            queue(&m, row, bonded->partners[k], false);
    mark_queued(&m, false);
    if (!m.counts_by_default)
        drop_unmasked(part, first);
}

static void build_part(void *context, int k)
{
    const km_pair_list *list = context;
    const km_cluster_plan *plan = list->clusters.plan;
    km_list_part *part = &list->parts[k];
    /* Several times the neighbours that the densest matter has, so that a collapse cannot fill the memory. */
    const double per_cluster = 2000 * pow(list->reach + 1.0, 3) / plan->lanes;
    const double limit =
        fmin(per_cluster * (part->clusters.end - part->clusters.begin) + plan->n_clusters, INT_MAX / 2.0);

    part->n_neighbours = part->n_masks = part->n_pages = 0;
    for (int page = 0; page < plan->n_pages; page++)
        part->page_number[page] = KM_NO_PAGE;
    search s = {.list = list, .part = part};
    bool ok = true;
    for (int cluster = part->clusters.begin; ok && cluster < part->clusters.end; cluster++) {
        const int first = part->n_neighbours;
        const bool starts_page = cluster == part->clusters.begin || cluster % KM_PAGE == 0;
        part->too_crowded = first > limit;
        ok = !part->too_crowded && (!starts_page || find_pages(&s, cluster / KM_PAGE)) && add_neighbours(&s, cluster);
        if (ok && part->n_neighbours > first)
            add_masks(list, part, cluster, first);
        part->first[cluster - part->clusters.begin + 1] = part->n_neighbours;
    }
    part->arena.failed |= s.arena.failed;
    km_arena_free(&s.arena);
    for (int page = 0; page < plan->n_pages; page++)
        if (part->page_number[page] != KM_NO_PAGE)
            part->page_number[page] = part->n_pages++;
}

static void find_pages_in_use(km_pair_list *list)
{
    memset(list->uses_page, 0, (size_t)list->clusters.plan->n_pages * sizeof *list->uses_page);
    for (int k = 0; k < list->n_parts; k++)
        for (int page = 0; page < list->clusters.plan->n_pages; page++)
            list->uses_page[page] |= list->parts[k].page_number[page] != KM_NO_PAGE;
}

km_status km_pair_list_build(km_pair_list *list, const km_vec3 positions[], const km_mat3 *box, double reach,
                             km_error *err)
{
    list->reach = (float)reach;
    list->n_images = km_box_images(box, reach, list->images);
    for (int k = 1; box && k < list->n_images; k++)
        list->shifts[k] = km_box_shift(box, list->images[k]);
    km_clusters_sort(&list->clusters, positions, box, list->threads);
    km_run_tasks(list->threads, list->n_parts, build_part, list);
    for (int k = 0; k < list->n_parts; k++) {
        if (list->parts[k].arena.failed)
            return km_no_memory(err, "the list of neighbours");
        if (list->parts[k].too_crowded)
            return km_fail(err, KM_ERR_NUMERIC,
                           "too many atoms lie within the cutoff of each other; check that the coordinates are "
                           "complete, or shorten the cutoff");
    }
    find_pages_in_use(list);
    return KM_OK;
}
