/* Walks the trees once for each page, and then tests each of its clusters against whole pages. */
#include "base/cpu/simd.h"
#include "base/math/box.h"
#include "forces/born_cutoff/neighbours.h"

typedef struct km_near_page {
    const km_cluster_page *page;
    float shift[3];
    int edges[3];
} near_page;

typedef struct search {
    const km_near_list *list;
    km_near_part *part;
    int page, n_pages, most; /* the last is of neighbours */
} search;

KM_INLINE bool is_within(const km_bounds *a, const km_bounds *b, const float shift[3], float reach)
{
    float sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float above = b->low[axis] + shift[axis] - a->high[axis];
        const float below = a->low[axis] - b->high[axis] - shift[axis];
        const float gap = above > below ? above : below;
        sum += (gap + fabsf(gap)) * gap;
    }
    return sum < 2 * reach * reach;
}

static bool walk(search *s, const km_cluster_tree *tree, near_page image)
{
    const km_near_list *list = s->list;
    const km_tree_node *own = &list->tree->leaves[s->page];
    const int first = tree == list->tree ? s->page : 0;
    const bool skips_own_body = list->scope == KM_BETWEEN_BODIES && !list->places->box && own->body != KM_NO_BODY;
    km_span stack[KM_TREE_STACK];
    stack[0] = (km_span){0, tree->n_pages};
    for (int size = 1; size > 0;) {
        const km_span pages = stack[--size];
        const km_tree_node *node = km_node_of(tree, pages);
        if (pages.end <= first || (skips_own_body && node->body == own->body) ||
            !is_within(&own->bounds, &node->bounds, image.shift, list->reach))
            continue;
        if (pages.end - pages.begin > 1) {
            stack[size++] = (km_span){km_split_of(pages), pages.end};
            stack[size++] = (km_span){pages.begin, km_split_of(pages)};
        } else {
            if (s->n_pages % 64 == 0 && !KM_RESERVE(&s->part->arena, s->part->pages, s->n_pages + 64))
                return false;
            image.page = &tree->pages[pages.begin];
            s->part->pages[s->n_pages++] = image;
        }
    }
    return true;
}

/* The numbers of an edge, of this length along an axis, that may bring a tree within reach of the page. */
static km_span images_along(const search *s, const km_cluster_tree *tree, int axis, double length, double shift)
{
    const km_bounds *own = &s->list->tree->leaves[s->page].bounds;
    const km_bounds *all = &km_node_of(tree, (km_span){0, tree->n_pages})->bounds;
    const double low = ceil((own->low[axis] - s->list->reach - all->high[axis] - shift) / length);
    const double high = floor((own->high[axis] + s->list->reach - all->low[axis] - shift) / length);
    s->part->too_crowded |= low < -KM_FARTHEST_IMAGE || high > KM_FARTHEST_IMAGE;
    return s->part->too_crowded ? (km_span){0, 0} : (km_span){(int)low, (int)high + 1};
}

static bool find_pages(search *s, const km_cluster_tree *tree)
{
    const km_mat3 *box = s->list->places->box;
    if (!box)
        return walk(s, tree, (near_page){0});
    const km_vec3 *edge = box->row;
    const km_span cs = images_along(s, tree, 2, edge[2].z, 0);
    for (int c = cs.begin; c < cs.end; c++) {
        const km_span bs = images_along(s, tree, 1, edge[1].y, c * edge[2].y);
        for (int b = bs.begin; b < bs.end; b++) {
            const km_span as = images_along(s, tree, 0, edge[0].x, c * edge[2].x + b * edge[1].x);
            for (int a = as.begin; a < as.end && !s->part->too_crowded; a++) {
                const km_vec3 d = km_box_shift(box, (km_vec3){a, b, c});
                if (!walk(s, tree, (near_page){.shift = {(float)d.x, (float)d.y, (float)d.z}, .edges = {a, b, c}}))
                    return false;
                s->part->too_crowded |= s->n_pages > s->most;
            }
        }
    }
    return true;
}

KM_INLINE int sums_for(km_near_part *part, int cluster)
{
    if (part->sums_of[cluster] == 0) {
        part->touched[part->n_touched++] = cluster;
        part->sums_of[cluster] = part->n_touched;
    }
    return part->sums_of[cluster] - 1;
}

/* Returns -1 if the pair does not count. A body that moves is another body to its own images. */
KM_INLINE int image_of(const km_near_list *list, int row, int column, const int edges[3])
{
    static const int none[3];
    const km_cluster_places *places = list->places;
    const km_born_cutoff_model *model = places->model;
    const km_vec3 wraps = km_sub(places->wraps[column], places->wraps[row]);
    const bool is_unshifted = edges[0] == wraps.x && edges[1] == wraps.y && edges[2] == wraps.z;
    const bool is_rigid = model->body[row] != KM_NO_BODY && model->body[row] == model->body[column] &&
                          (is_unshifted || row >= model->n_moving);
    if ((row == column && km_pack_image(edges) < km_pack_image(none)) ||
        (list->scope != KM_ANY_BODIES && is_rigid != (list->scope == KM_WITHIN_BODIES)))
        return -1;
    return is_unshifted ? 0 : km_pack_image(edges);
}

static bool add_row(const search *s, int lane)
{
    const km_near_list *list = s->list;
    km_near_part *part = s->part;
    const km_cluster_page *own = &list->tree->pages[s->page];
    const int row = own->cluster[lane], body = own->body[lane], first = part->n_neighbours;
    const bool is_periodic = list->places->box != NULL;
    const size_t room = (size_t)s->n_pages * KM_LANES + 1;
    if (!KM_RESERVE(&part->arena, part->neighbours, (size_t)first + room) ||
        !KM_RESERVE(&part->arena, part->touched, (size_t)part->n_touched + room) ||
        !KM_RESERVE(&part->arena, part->rows, part->n_rows + 1))
        return false;
    km_near_cluster *next = part->neighbours + first;
    for (const near_page *near = part->pages; near < part->pages + s->n_pages; near++) {
        km_floats r2 = km_all(0);
        for (int axis = 0; axis < 3; axis++) {
            const km_floats above = km_load(near->page->low[axis]) - (own->high[axis][lane] - near->shift[axis]);
            const km_floats below = (own->low[axis][lane] - near->shift[axis]) - km_load(near->page->high[axis]);
            const km_floats gap = km_max(km_max(above, below), km_all(0));
            r2 = km_fma(gap, gap, r2);
        }
        km_ints counts = r2 < list->reach * list->reach;
        if (!is_periodic && list->scope != KM_ANY_BODIES && body != KM_NO_BODY)
            counts &= (km_load_ints(near->page->body) == body) ^ (list->scope == KM_BETWEEN_BODIES ? -1 : 0);
        uint32_t bits = (uint32_t)km_bits_of_mask(counts) & (near->page == own ? ~0U << lane : ~0U);
        for (; bits; bits &= bits - 1) {
            const int column = near->page->cluster[__builtin_ctz(bits)];
            const int image = is_periodic ? image_of(list, row, column, near->edges) : 0;
            if (image >= 0)
                *next++ = (km_near_cluster){column, sums_for(part, column), image};
        }
    }
    const int count = (int)(next - part->neighbours) - first;
    part->too_crowded |= count > s->most || first > INT32_MAX / 2;
    part->n_neighbours += count;
    part->most_neighbours = count > part->most_neighbours ? count : part->most_neighbours;
    if (count > 0)
        part->rows[part->n_rows++] = (km_row_cluster){row, sums_for(part, row), {first, first + count}};
    return !part->too_crowded;
}

static void search_pages(const km_near_list *list, km_near_part *part, km_span pages)
{
    /* Several times the clusters that the densest matter has within reach, even if each were one atom. */
    search s = {.list = list, .part = part, .most = (int)fmin(UINT16_MAX, 1000 * pow(list->reach + 0.5, 3))};
    for (s.page = pages.begin; s.page < pages.end; s.page++) {
        s.n_pages = 0;
        if (!find_pages(&s, list->tree) || (list->others && !find_pages(&s, list->others)) || part->too_crowded)
            return;
        for (int lane = 0; s.n_pages > 0 && lane < KM_LANES && s.page * KM_LANES + lane < list->tree->n_clusters;
             lane++)
            if (!add_row(&s, lane))
                return;
    }
}

const km_near_search KM_KERNEL(km_search_pages) = search_pages;
