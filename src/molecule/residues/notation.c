#include "molecule/residues/notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r\n";

static size_t count_letters(const char *text)
{
    size_t count = 0;
    while (isalpha((unsigned char)text[count]))
        count++;
    return count;
}

/* Each of these three writes to `out`, unless that is NULL, and returns the length; or 0 if the text is not its kind.
 */

static size_t spell_names(const km_shapes *shapes, const char *text, char *out)
{
    size_t length = 0;
    for (; *(text += strspn(text, " \t\r\n-")); length++) {
        char letter = *text;
        if (!strchr("&+:", letter)) {
            char name[KM_NAME_SIZE] = "";
            if (count_letters(text) == 3)
                km_copy_name_in_upper_case(name, (const char[]){text[0], text[1], text[2], '\0'});
            const km_residue_shape *shape = km_find_shape(shapes, name);
            if (!shape || shape->kind != KM_RESIDUE_PROTEIN || !isalpha((unsigned char)shape->letter))
                return 0;
            letter = shape->letter;
            text += 2;
        }
        text++;
        if (out)
            out[length] = letter;
    }
    return length > 1 ? length : 0;
}

/* A count after several letters could be of the last or of all, so it needs parentheses. */
static size_t spell_repeats(const char *text, char *out)
{
    size_t length = 0;
    bool has_count = false;
    while (*(text += strspn(text, blanks))) {
        const bool is_group = *text == '(';
        const char *unit = text + is_group;
        const size_t size = strchr("&+:", *text) ? 1 : count_letters(unit);
        if (size == 0 || (is_group && unit[size] != ')'))
            return 0;
        char *end = (char *)unit + size + is_group;
        const bool is_counted = isdigit((unsigned char)*end);
        const long count = is_counted ? strtol(end, &end, 10) : 1;
        if ((is_counted && !is_group && (size > 1 || !isalpha((unsigned char)*unit))) || count < 1 ||
            count > KM_MAX_SEQUENCE || length > KM_MAX_SEQUENCE || size * (size_t)count > 2 * (size_t)KM_MAX_SEQUENCE)
            return 0;
        for (long k = 0; k < count; k++, length += size)
            if (out)
                memcpy(out + length, unit, size);
        has_count |= is_counted;
        text = end;
    }
    return has_count ? length : 0;
}

static size_t part_strands(const char *text, char *out)
{
    size_t length = 0;
    for (const char *c = text; *c; c++) {
        const bool ends_strand =
            c > text && strncmp(c - 1, "3'", 2) == 0 && strncmp(c + 1 + strspn(c + 1, blanks), "5'", 2) == 0;
        if (out)
            memcpy(out + length, (const char[]){*c, '&'}, 1 + (size_t)ends_strand);
        length += 1 + (size_t)ends_strand;
    }
    return length > strlen(text) ? length : 0;
}

static size_t spell(const km_shapes *shapes, km_polymer polymer, const char *text, char *out)
{
    if (polymer == KM_PROTEIN && spell_names(shapes, text, NULL))
        return spell_names(shapes, text, out);
    if (spell_repeats(text, NULL))
        return spell_repeats(text, out);
    return part_strands(text, out);
}

const char *km_plain_sequence(const km_shapes *shapes, km_polymer polymer, const char *text, km_arena *arena)
{
    const size_t length = spell(shapes, polymer, text, NULL);
    if (length == 0)
        return text;
    char *plain = KM_NEW(arena, char, length + 1);
    if (plain)
        spell(shapes, polymer, text, plain);
    return plain;
}
