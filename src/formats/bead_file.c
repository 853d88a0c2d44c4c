/* A line is a keyword and its values. */
#include "formats/bead_file.h"

#include "base/text/word_list.h"
#include "base/text/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_BYTES = 64 << 20, VERSION = 1, N_COMMON = 3 };

#define FAMILY_OF_ROW(name) &km_##name##_family,
static const km_bead_family *const families[] = {KM_BEAD_FAMILIES(FAMILY_OF_ROW) NULL};

/* What a value may be, by its letter in a setting's `ranges`. The limits keep every term within a float's range. */
static const struct range {
    char letter;
    double least, most;
} ranges[] = {{'x', -1e6, 1e6}, {'k', 0, 1e9}, {'p', 1e-6, 1e6}, {'l', 0.01, 50}, {'s', 0.01, 3}, {'a', 0, 3.1416}};

/* A line that the file must have once. */
typedef struct setting {
    const char *keyword, *ranges;
    double *values;
    bool seen;
} setting;

typedef struct reader {
    km_bead_model *model;
    int n_lines; /* that were not blank */
    km_line_words line;
    setting settings[N_COMMON + KM_MAX_BEAD_VALUES + 1]; /* up to one without a keyword */
    bool has_site;
} reader;

static bool is_word(const reader *r, int k, const char *word)
{
    return k < r->line.count && strcasecmp(r->line.word[k], word) == 0;
}

static km_status read_values(const reader *r, int first_word, const char *values, double out[], km_error *err)
{
    if (r->line.count != first_word + (int)strlen(values))
        return km_fail(err, KM_ERR_INPUT, "`%s` takes %zu numbers here", r->line.word[0], strlen(values));
    for (int k = 0; values[k]; k++) {
        const struct range *range = ranges;
        while (range->letter != values[k])
            range++;
        const char *word = r->line.word[first_word + k];
        if (!km_parse_real(word, &out[k]) || out[k] < range->least || out[k] > range->most)
            return km_fail(err, KM_ERR_INPUT, "`%s` has '%.40s' where it takes a number from %g to %g", r->line.word[0],
                           word, range->least, range->most);
    }
    return KM_OK;
}

static km_status read_bead(const reader *r, km_error *err)
{
    km_bead_model *model = r->model;
    if (r->line.count < 2 || strlen(r->line.word[1]) >= KM_NAME_SIZE)
        return km_fail(err, KM_ERR_INPUT, "a bead needs a residue's name, of up to %d characters", KM_NAME_SIZE - 1);
    if (model->n_types == KM_MAX_BEAD_TYPES)
        return km_fail(err, KM_ERR_INPUT, "a model may have up to %d beads", KM_MAX_BEAD_TYPES);
    double v[] = {0, 0, 0, 0, INFINITY};
    KM_TRY(read_values(r, 2, !model->family->has_bead_parameters ? "p" : r->line.count > 6 ? "psxxx" : "psxx", v, err));
    km_bead_type type = {.mass = v[0], .sigma = v[1], .lambda = v[2], .charge = v[3], .pka = v[4]};
    km_copy_name_in_upper_case(type.name, r->line.word[1]);
    if (km_find_bead_type(model, type.name))
        return km_fail(err, KM_ERR_INPUT, "the bead %s is given twice; keep one", type.name);
    model->types[model->n_types++] = type;
    return KM_OK;
}

static km_status read_version(const reader *r, km_error *err)
{
    int version;
    if (!is_word(r, 0, "kinemol-beads") || r->line.count != 2 || !km_parse_integer(r->line.word[1], &version))
        return km_fail(err, KM_ERR_INPUT,
                       "a force field is either OpenMM's XML or a bead model, which starts with `kinemol-beads %d`",
                       VERSION);
    if (version != VERSION)
        return km_fail(err, KM_ERR_INPUT, "this file has version %d, and this release of kinemol reads version %d",
                       version, VERSION);
    return KM_OK;
}

static km_status read_family(reader *r, km_error *err)
{
    km_word_list names = {0};
    for (const km_bead_family *const *family = families; *family; family++) {
        km_list_word(&names, family[1] ? "`, `family " : "` or `family ", (*family)->name);
        if (r->line.count != 2 || !is_word(r, 0, "family") || !is_word(r, 1, (*family)->name))
            continue;
        r->model->family = *family;
        setting *next = r->settings + N_COMMON;
        for (const km_bead_setting *own = (*family)->settings; own->keyword; own++)
            *next++ = (setting){own->keyword, own->ranges, &r->model->values[own->first], false};
        return KM_OK;
    }
    return km_fail(err, KM_ERR_INPUT, "after the version comes `family %s`", names.text);
}

static km_status read_site(reader *r, km_error *err)
{
    r->model->at_centre_of_mass = is_word(r, 1, "centre-of-mass") || is_word(r, 1, "center-of-mass");
    if (r->has_site || r->line.count != 2 || !(r->model->at_centre_of_mass || is_word(r, 1, "CA")))
        return km_fail(err, KM_ERR_INPUT, "give `site` once, as CA or centre-of-mass");
    r->has_site = true;
    return KM_OK;
}

static km_status read_line(reader *r, km_error *err)
{
    const km_bead_family *family = r->model->family;
    if (++r->n_lines <= 2)
        return r->n_lines == 1 ? read_version(r, err) : read_family(r, err);
    if (is_word(r, 0, "bead"))
        return read_bead(r, err);
    if (is_word(r, 0, "site") && family->has_site)
        return read_site(r, err);
    for (setting *s = r->settings; s->keyword; s++) {
        if (!is_word(r, 0, s->keyword))
            continue;
        if (s->seen)
            return km_fail(err, KM_ERR_INPUT, "`%s` is given twice; keep one", s->keyword);
        s->seen = true;
        return read_values(r, 1, s->ranges, s->values, err);
    }
    return km_fail(err, KM_ERR_INPUT, "the family %s has no keyword `%.40s`; compare with a shipped model",
                   family->name, r->line.word[0]);
}

/* Or NULL. */
static const char *find_missing(const reader *r)
{
    if (r->n_lines < 2)
        return "family";
    for (const setting *s = r->settings; s->keyword; s++)
        if (!s->seen)
            return s->keyword;
    if (r->model->family->has_site && !r->has_site)
        return "site";
    return r->model->n_types == 0 ? "bead" : NULL;
}

static km_status read_lines(km_text *text, km_bead_model *model, km_error *err)
{
    reader r = {.model = model,
                .settings = {{"timestep", "p", &model->time_step, false},
                             {"friction", "k", &model->friction, false},
                             {"clearance", "s", &model->clearance, false}}};
    while (km_text_next_words(text, &r.line)) {
        if (read_line(&r, err) != KM_OK) {
            km_error_prefix(err, "%s, line %d: ", text->path, text->line);
            return KM_ERR_INPUT;
        }
    }
    if (r.n_lines == 0)
        return km_fail(err, KM_ERR_INPUT, "%s is empty; give OpenMM's XML or a bead model", text->path);
    const char *missing = find_missing(&r);
    if (missing)
        return km_fail(err, KM_ERR_INPUT, "%s has no line `%s`; compare with a shipped model", text->path, missing);
    return KM_OK;
}

km_status km_read_bead_model(const char *path, km_bead_model *out, km_error *err)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    *out = (km_bead_model){0};
    snprintf(out->name, sizeof out->name, "%.*s", (int)strcspn(name, "."), name);
    km_arena arena = {0};
    km_text text;
    km_status status = km_text_read(path, MAX_BYTES, &arena, &text, err);
    if (status == KM_OK)
        status = read_lines(&text, out, err);
    km_arena_free(&arena);
    return status;
}

km_status km_is_bead_file(const char *path, bool *out, km_error *err)
{
    km_arena arena = {0};
    km_text text;
    const km_status status = km_text_read(path, MAX_BYTES, &arena, &text, err);
    *out = status == KM_OK && text.data[strspn(text.data, " \t\r\n")] != '<';
    km_arena_free(&arena);
    return status;
}
