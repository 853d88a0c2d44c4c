#include "formats/gromacs/mdp_keys.h"

#include "formats/gromacs/source.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES = 4 << 20, MOST_KEYS = 2000 };

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]); end--)
        text[end - 1] = '\0';
    return text;
}

static km_mdp_key *look_up(const km_mdp_keys *keys, const char *name)
{
    for (km_mdp_key *key = keys->keys; key && key < keys->keys + keys->count; key++)
        if (km_same_keyword(key->name, name))
            return key;
    return NULL;
}

km_status km_mdp_keys_read(const char *path, km_arena *arena, km_mdp_keys *out, km_error *err)
{
    enum { LONGEST_NAME = 100 };
    *out = (km_mdp_keys){.path = path, .err = err};
    km_text text;
    KM_TRY(km_text_read(path, MOST_BYTES, arena, &text, err));
    for (char *line; (line = km_text_next_line(&text));) {
        line[strcspn(line, ";")] = '\0';
        char *equals = strchr(line, '=');
        if (!equals && !*trimmed(line))
            continue;
        if (equals)
            *equals = '\0';
        const km_mdp_key key = {trimmed(line), equals ? trimmed(equals + 1) : "", text.line, false};
        if (!equals || !*key.name || strlen(key.name) > LONGEST_NAME)
            return km_fail(err, KM_ERR_INPUT, "%s, line %d: write a key, =, and its value; a comment starts with ;",
                           path, text.line);
        if (!*key.value)
            continue;
        const km_mdp_key *earlier = look_up(out, key.name);
        if (earlier)
            return km_fail(err, KM_ERR_INPUT, "%s, line %d: %s was given on line %d; keep one", path, text.line,
                           key.name, earlier->line);
        if (out->count == MOST_KEYS)
            return km_fail(err, KM_ERR_INPUT, "%s, line %d: the limit is %d keys", path, text.line, MOST_KEYS);
        if (!KM_RESERVE(arena, out->keys, out->count + 1))
            return km_no_memory(err, path);
        out->keys[out->count++] = key;
    }
    return out->count > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "%s sets nothing; give the run's .mdp file", path);
}

const km_mdp_key *km_mdp_find(km_mdp_keys *keys, const char *name)
{
    km_mdp_key *key = keys->status == KM_OK ? look_up(keys, name) : NULL;
    if (key)
        key->is_read = true;
    return key;
}

void km_mdp_refuse(km_mdp_keys *keys, const char *name, const char *format, ...)
{
    if (keys->status != KM_OK)
        return;
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const km_mdp_key *key = look_up(keys, name);
    keys->status = key ? km_fail(keys->err, KM_ERR_INPUT, "%s, line %d: %s = %.60s %s", keys->path, key->line,
                                 key->name, key->value, text)
                       : km_fail(keys->err, KM_ERR_INPUT, "%s: %s, which it leaves out, %s", keys->path, name, text);
}

/* Copies the next word, cut to fit, and moves past it. False at the end. */
static bool next_word(const char **text, char word[64])
{
    *text += strspn(*text, " \t");
    const size_t length = strcspn(*text, " \t");
    snprintf(word, 64, "%.*s", (int)(length < 64 ? length : 63), *text);
    *text += length;
    return length > 0;
}

int km_mdp_numbers(km_mdp_keys *keys, const char *name, int most, double out[])
{
    const km_mdp_key *key = km_mdp_find(keys, name);
    int count = 0;
    char word[64];
    for (const char *rest = key ? key->value : ""; next_word(&rest, word); count++) {
        double value;
        if (count == most || !km_parse_real(word, &value)) {
            km_mdp_refuse(keys, name, most > 1 ? "is no list of up to %d numbers" : "is not %d number", most);
            break;
        }
        out[count] = value;
    }
    return count;
}

double km_mdp_number(km_mdp_keys *keys, const char *name, double fallback)
{
    km_mdp_numbers(keys, name, 1, &fallback);
    return fallback;
}

int km_mdp_choice(km_mdp_keys *keys, const char *name, const char *const values[])
{
    const km_mdp_key *key = km_mdp_find(keys, name);
    if (!key)
        return 0;
    char list[300] = "";
    for (int k = 0; values[k]; k++) {
        if (km_same_keyword(key->value, values[k]))
            return k;
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s",
                 !k              ? ""
                 : values[k + 1] ? ", "
                                 : " or ",
                 values[k]);
    }
    km_mdp_refuse(keys, name, "is not supported; give %s", list);
    return 0;
}

/* Keys that switch on what kinemol does not take from an .mdp, and what to do instead. */
static const struct {
    const char *names, *cure;
} switches[] = {
    {"freezegrps", "give those atoms a region `as: fixed` in the input's `mobility`"},
    {"pull awh", "use the input's `pull` and restraints"},
    {"annealing", "give the step `temperature: [from, to]`"},
    {"density-guided-simulation-active", "use the input's `map` force"},
    {"periodic-molecules", "a molecule cannot be bonded to its own image"},
    {"free-energy simulated-tempering rotation swapcoords adress QMMM qmmm-cp2k-active colvars-active nnpot-active "
     "fmm-backend implicit-solvent nwall disre orire morse energygrp-excl energygrp-table accelerate cos-acceleration "
     "deform epsilon-surface",
     "switch it off, if the study can do without it"}};

/* Output, neighbour lists, the constraint solver, minimizers, the keys of what is switched off, and obsolete ones. A *
 * stands for any ending. */
static const char harmless[] =
    "title cpp init-* simulation-part mts* comm-* nst* bd-* ld-seed emstep niter fcstep nbfgscorr rtpi "
    "compressed-x-* xtc* energygrps ns-type rlist* verlet-buffer-* rcoulomb-switch table-extension ewald-rtol-lj "
    "lj-pme-comb-rule optimize-fft domain-decomposition ensemble-temperature* nh-chain-length print-nose-hoover-* "
    "tc-grps tau-p andersen-seed gen-seed constraint-algorithm continuation unconstrained-start shake-* "
    "lincs-* "
    "wall-* pull* awh* rot-* IMD-group disre-* orire-* dihre* couple-* delta-lambda foreign-lambda fep-lambdas "
    "mass-lambdas coul-lambdas vdw-lambdas bonded-lambdas restraint-lambdas temperature-lambdas calc-lambda-neighbors "
    "dhdl-* dh-hist-* separate-dhdl-file sc-* lmc-* wl-* mc-temperature weight-* mininum-var-min symmetrized-* "
    "acc-grps freezedim deform-init-flow annealing-* simulated-tempering-* sim-temp-* user* QM* MMChargeScaleFactor "
    "SH CAS* SA* bOPT bTS gb-* rgbradii adress-* density-guided-simulation-* colvars-* nnpot-* fmm-*";

static bool is_among(const char *name, const char *list)
{
    char word[64], start[128];
    while (next_word(&list, word)) {
        char *star = strchr(word, '*');
        if (star)
            *star = '\0';
        for (int length = star ? 1 : (int)strlen(name); length <= (int)strlen(name); length++) {
            snprintf(start, sizeof start, "%.*s", length, name);
            if (km_same_keyword(start, word))
                return true;
        }
    }
    return false;
}

/* A list is off if each of its words is. */
static bool is_off(const char *value)
{
    char word[64];
    double number;
    while (next_word(&value, word))
        if (!is_among(word, "no false inactive") && !(km_parse_real(word, &number) && number == 0))
            return false;
    return true;
}

/* The field's strength is its first number, or in old files the second, after the number of cosines. */
static bool has_field(const km_mdp_key *key)
{
    const char *rest = key->value;
    char word[64];
    next_word(&rest, word);
    return !is_off(word) && (is_among(key->name, "electric-field-*") || !is_off(rest));
}

void km_mdp_refuse_unread(km_mdp_keys *keys)
{
    for (const km_mdp_key *key = keys->keys; key < keys->keys + keys->count; key++) {
        const char *cure = NULL;
        for (size_t k = 0; k < sizeof switches / sizeof *switches; k++)
            cure = is_among(key->name, switches[k].names) ? switches[k].cure : cure;
        const bool is_field = is_among(key->name, "electric-field-* E-x E-y E-z E-xt E-yt E-zt");
        if (cure && !is_off(key->value))
            km_mdp_refuse(keys, key->name, "is not supported; %s", cure);
        else if (is_field && has_field(key))
            km_mdp_refuse(keys, key->name, "is not supported; switch the electric field off");
        else if (!cure && !is_field && !key->is_read && !is_among(key->name, harmless))
            km_mdp_refuse(keys, key->name, "sets no key that is known; correct or remove it");
    }
}
