/* A line is a keyword and its values. */
#include "formats/bead_file.h"

#include "base/text/word_list.h"
#include "base/text/words.h"

#include <ctype.h>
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
} ranges[] = {{'x', -1e6, 1e6},
              {'k', 0, 1e9},
              {'p', 1e-6, 1e6},
              {'l', 0.01, 50},
              {'s', 0.01, 3},
              {'a', 0, 3.1416},
              {'m', 1, KM_MOST_PAIR_EXPONENT},
              {'e', 0, 1000},
              {'r', 1.2, 10},
              {'f', 0, 10}};

/* A line that the file must have once. */
typedef struct setting {
    const char *keyword, *ranges;
    double *values;
    bool seen, is_optional;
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
    const km_bead_family *family = model->family;
    const int most = family->has_pair_lines ? KM_MOST_TABLED_BEADS : KM_MAX_BEAD_TYPES;
    if (model->n_types == most)
        return km_fail(err, KM_ERR_INPUT, "a model of this family may have up to %d beads", most);
    const int charge = family->has_hydropathy ? 3 : 1, n_given = r->line.count - 2 - charge;
    char letters[8];
    snprintf(letters, sizeof letters, "%s%.*s", family->has_hydropathy ? "psx" : "p",
             !family->has_charges ? 0
             : n_given > 1        ? n_given
                                  : 1,
             "xxx");
    double v[6] = {0};
    v[charge + 1] = INFINITY;
    KM_TRY(read_values(r, 2, letters, v, err));
    km_bead_type type = {.mass = v[0], .charge = v[charge], .pka = v[charge + 1], .deprotonated_charge = v[charge + 2]};
    if (family->has_hydropathy)
        type.sigma = v[1], type.lambda = v[2];
    km_copy_name_in_upper_case(type.name, r->line.word[1]);
    if (km_find_bead_type(model, type.name))
        return km_fail(err, KM_ERR_INPUT, "the bead %s is given twice; keep one", type.name);
    model->types[model->n_types++] = type;
    return KM_OK;
}

/* The bead that word k names, as a place among the model's. */
static km_status find_type(const reader *r, int k, int *out, km_error *err)
{
    char name[KM_NAME_SIZE];
    km_copy_name_in_upper_case(name, k < r->line.count ? r->line.word[k] : "");
    const km_bead_type *type = km_find_bead_type(r->model, name);
    if (!type)
        return km_fail(err, KM_ERR_INPUT, "`%s` names '%s', which has no `bead` line above it", r->line.word[0], name);
    *out = (int)(type - r->model->types);
    return KM_OK;
}

static km_status read_pair(const reader *r, km_error *err)
{
    km_bead_model *model = r->model;
    int a = 0, b = 0;
    double v[4] = {0};
    KM_TRY(find_type(r, 1, &a, err));
    KM_TRY(find_type(r, 2, &b, err));
    KM_TRY(read_values(r, 3, r->line.count > 6 ? "esmx" : "esm", v, err));
    if (v[2] != floor(v[2]))
        return km_fail(err, KM_ERR_INPUT, "mu is %g; give a whole number", v[2]);
    if (model->pairs.of[a][b].sigma > 0)
        return km_fail(err, KM_ERR_INPUT, "the pair of %s and %s is given twice; keep one", model->types[a].name,
                       model->types[b].name);
    if (v[3] != 0 && model->types[a].charge * model->types[b].charge == 0)
        return km_fail(err, KM_ERR_INPUT, "a pair with an A is of two charged beads; give %s and %s nominal charges",
                       model->types[a].name, model->types[b].name);
    model->pairs.of[a][b] = model->pairs.of[b][a] = (km_bead_pair){v[0], v[1], v[2], v[3]};
    model->has_yukawa |= r->line.count > 6;
    return KM_OK;
}

static km_status read_letter(const reader *r, km_error *err)
{
    int type = 0;
    KM_TRY(find_type(r, 1, &type, err));
    const char *word = r->line.count == 3 ? r->line.word[2] : "";
    const char letter = (char)toupper((unsigned char)word[0]);
    bool is_free = strlen(word) == 1 && strchr("BJOUXZ", letter) && !r->model->types[type].letter;
    for (int t = 0; t < r->model->n_types; t++)
        is_free &= r->model->types[t].letter != letter;
    if (!is_free)
        return km_fail(err, KM_ERR_INPUT, "give a bead one of the letters B, J, O, U, X and Z, and each letter once");
    r->model->types[type].letter = letter;
    return KM_OK;
}

static km_status read_crowder(const reader *r, km_error *err)
{
    int type = 0;
    double v[2] = {0};
    KM_TRY(find_type(r, 1, &type, err));
    KM_TRY(read_values(r, 2, "lx", v, err));
    if (r->model->crowder.bond_length > 0)
        return km_fail(err, KM_ERR_INPUT, "`crowder` is given twice; keep one");
    r->model->types[type].is_crowder = true;
    r->model->crowder.bond_length = v[0];
    r->model->crowder.lambda = v[1];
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
            *next++ =
                (setting){own->keyword, own->ranges, &r->model->values[own->first], .is_optional = own->is_optional};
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
    if (is_word(r, 0, "pair") && family->has_pair_lines)
        return read_pair(r, err);
    if (is_word(r, 0, "letter") && family->has_domains)
        return read_letter(r, err);
    if (is_word(r, 0, "crowder") && family->has_crowders)
        return read_crowder(r, err);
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
        if (!s->seen && !s->is_optional)
            return s->keyword;
    if (r->model->family->has_site && !r->has_site)
        return "site";
    return r->model->n_types == 0 ? "bead" : NULL;
}

static km_status read_lines(km_text *text, km_bead_model *model, km_error *err)
{
    reader r = {.model = model,
                .settings = {{"timestep", "p", .values = &model->time_step},
                             {"friction", "k", .values = &model->friction},
                             {"clearance", "s", .values = &model->clearance}}};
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
    for (int a = 0; model->family->has_pair_lines && a < model->n_types; a++)
        for (int b = a; b < model->n_types; b++)
            if (model->pairs.of[a][b].sigma == 0)
                return km_fail(err, KM_ERR_INPUT, "%s has no line `pair %s %s`; this family has no mixing rule",
                               text->path, model->types[a].name, model->types[b].name);
    return KM_OK;
}

km_status km_read_bead_model(const char *path, km_bead_model *out, km_error *err)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    *out = (km_bead_model){0};
    snprintf(out->name, sizeof out->name, "%.*s", (int)strcspn(name, "."), name);
    KM_SCRATCH km_arena arena = {0};
    km_text text;
    KM_TRY(km_text_read(path, MAX_BYTES, &arena, &text, err));
    return read_lines(&text, out, err);
}

km_status km_is_bead_file(const char *path, bool *out, km_error *err)
{
    KM_SCRATCH km_arena arena = {0};
    km_text text;
    const km_status status = km_text_read(path, MAX_BYTES, &arena, &text, err);
    *out = status == KM_OK && text.data[strspn(text.data, " \t\r\n")] != '<';
    return status;
}
