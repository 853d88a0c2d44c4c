/* No script is run. Two that OpenMM ships are known by the hash of their code, and their data are read. */
#include "base/text/text.h"
#include "formats/openmm/reader.h"

#include <stdio.h>
#include <string.h>

/* That of CHARMM's files only checks that all are of one version. That of Lipid21 gives 1-4 pairs their own scales. */
#define CHARMM_HASH UINT64_C(0x2a63892c815f172a)
#define LIPID_HASH UINT64_C(0x3be495128398ad36)

static void drop_blanks(char *text)
{
    char *to = text;
    for (; *text; text++)
        if (!strchr(" \t\r\n", *text))
            *to++ = *text;
    *to = '\0';
}

/* Moves what lies between `opening` and `closing` out of the text, and returns false if they are not there. */
static bool cut_out(char *text, const char *opening, char closing, km_arena *arena, char **part)
{
    char *begin = strstr(text, opening), *end = begin ? strchr(begin += strlen(opening), closing) : NULL;
    if (!end || !(*part = KM_NEW(arena, char, end - begin + 1)))
        return false;
    memcpy(*part, begin, (size_t)(end - begin));
    memmove(begin, end, strlen(end) + 1);
    return true;
}

static uint64_t hash_of(const char *text)
{
    uint64_t hash = UINT64_C(0xcbf29ce484222325); /* FNV-1a */
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    return hash;
}

/* Entries such as ('A','B','C','D'):6.0, whose number divides the pair's energy. */
static km_status read_divisors(const km_xml_reader *r, km_rule_kind kind, char *text)
{
    char *rest = NULL;
    km_rule rule = {0};
    int count = 0;
    bool is_sound = true;
    for (char *word = strtok_r(text, "(),:'", &rest); word && is_sound; word = strtok_r(NULL, "(),:'", &rest)) {
        if (count < 4) {
            if ((rule.slot[count++] = km_forcefield_symbol(r->tables, word, false)) < 0)
                return km_ff_no_memory(r);
        } else if ((is_sound = km_parse_real(word, &rule.k) && rule.k > 0)) {
            rule.k = 1 / rule.k;
            KM_TRY(km_ff_append_rule(r, kind, rule));
            count = 0;
        }
    }
    if (count > 0)
        return km_fail(r->err, KM_ERR_INPUT,
                       "each entry of the script's tables needs four types and a positive number");
    return KM_OK;
}

static km_status check_version(km_xml_reader *r, const char *version)
{
    if (r->charmm_version[0] && strncmp(r->charmm_version, version, sizeof r->charmm_version - 1) != 0)
        return km_fail(r->err, KM_ERR_INPUT, "this file is for %.40s, and an earlier one for %s; take all from one",
                       version, r->charmm_version);
    snprintf(r->charmm_version, sizeof r->charmm_version, "%s", version);
    return KM_OK;
}

km_status km_ff_after_script(void *user)
{
    km_xml_reader *r = user;
    char *text = r->at.content, *first = NULL, *second = NULL;
    drop_blanks(text);
    if (cut_out(text, "EXPECTED_VERSION=\"", '"', &r->arena, &first) && hash_of(text) == CHARMM_HASH)
        return check_version(r, first);
    if (!first && cut_out(text, "scee_table={", '}', &r->arena, &first) &&
        cut_out(text, "scnb_table={", '}', &r->arena, &second) && hash_of(text) == LIPID_HASH) {
        KM_TRY(read_divisors(r, KM_RULE_COULOMB_SCALE, first));
        return read_divisors(r, KM_RULE_VDW_SCALE, second);
    }
    if (r->arena.failed)
        return km_ff_no_memory(r);
    return km_fail(r->err, KM_ERR_INPUT,
                   "this <%s> is not supported, and the energies could be wrong without it; use a force field that "
                   "does not need it. For implicit solvent, leave its file out and give `solvent`",
                   r->at.tag);
}
