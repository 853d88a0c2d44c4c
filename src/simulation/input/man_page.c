/* The table of keys in roff. */
#include "simulation/input/keys.h"

#include <kinemol/input.h>

#include <string.h>

static void put_line(FILE *to, const char *text) { fprintf(to, "%s\n", text); }

/* Writes a line of text, or of a heading, so that roff takes none of it for markup. */
static void write_escaped(FILE *to, const char *text)
{
    enum { WIDTH = 60 }; /* after which the source's line is broken at the next space */
    int column = 0;
    for (const char *c = text; *c; c++) {
        static const char special[] = "-\\'`^~";
        static const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(ga", "\\(ha", "\\(ti"};
        const char *found = strchr(special, *c);
        if (column == 0 && *c == '.')
            fputs("\\&", to);
        if (*c == ' ' && column > WIDTH)
            column = fprintf(to, "\n") - 1;
        else
            column += found ? fprintf(to, "%s", escapes[found - special]) : fprintf(to, "%c", *c);
    }
    fputc('\n', to);
}

void km_man_write_entry(FILE *to, const char *heading, const char *text)
{
    if (!heading) {
        write_escaped(to, text);
        return;
    }
    fputs(".TP\n\\fB", to);
    for (const char *c = heading; *c; c++)
        fprintf(to, *c == '-' ? "\\%c" : "%c", *c);
    put_line(to, "\\fR");
    char sentence[512];
    snprintf(sentence, sizeof sentence, "%s.", text);
    write_escaped(to, sentence);
}

static void write_rules(FILE *to, const km_key *key)
{
    if (key->unit) {
        put_line(to, "A bare number is in");
        char unit[64];
        snprintf(unit, sizeof unit, "%s.", key->unit);
        write_escaped(to, unit);
    }
    if (key->flags & KM_BY_NAME)
        put_line(to, "A mapping from names to values, each of them as follows.");
    if (key->flags & KM_ONE_OR_MANY && key->lengths[0] && !key->lengths[1])
        fprintf(to, "One, or a list of %d.\n", key->lengths[0]);
    else if (key->lengths[1])
        fprintf(to, "A list of %d or %d.\n", key->lengths[0], key->lengths[1]);
    else if (key->lengths[0])
        fprintf(to, "A list of %d.\n", key->lengths[0]);
    else if (key->flags & (KM_MANY | KM_ONE_OR_MANY))
        put_line(to, key->flags & KM_MANY ? "A list." : "One, or a list.");
    if (key->flags & KM_REQUIRED && key->alternative)
        fprintf(to, "Give this or \\fB%s\\fR.\n", key->alternative);
    else if (key->flags & KM_REQUIRED)
        put_line(to, "Required.");
    else if (key->alternative)
        fprintf(to, "Not with \\fB%s\\fR.\n", key->alternative);
    if (key->needs)
        fprintf(to, "Only with \\fB%s\\fR.\n", key->needs);
}

static void write_keys(FILE *to, const km_key keys[]);

static void write_inner_keys(FILE *to, const km_key keys[])
{
    if (!keys)
        return;
    if (keys == km_point_keys) {
        put_line(to, "A POINT.");
        return;
    }
    put_line(to, ".RS");
    write_keys(to, keys);
    put_line(to, ".RE");
}

static void write_choices(FILE *to, const km_key *key)
{
    put_line(to, ".RS");
    for (const km_choice *choice = key->choices; choice->name; choice++) {
        char heading[128];
        snprintf(heading, sizeof heading, "%s: %s", key->name, choice->name);
        km_man_write_entry(to, heading, choice->help);
        if (choice == key->choices && !(key->flags & KM_REQUIRED))
            put_line(to, "The default.");
        write_inner_keys(to, choice->keys);
    }
    put_line(to, ".RE");
}

static void write_keys(FILE *to, const km_key keys[])
{
    for (const km_key *key = keys; key->name; key++) {
        km_man_write_entry(to, key->name, key->help);
        write_rules(to, key);
        if (key->choices)
            write_choices(to, key);
        write_inner_keys(to, key->keys);
    }
}

void km_man_write_keys(FILE *to)
{
    put_line(to, ".SH INPUT\nThe input is a YAML mapping of the keys below.\nA number may carry a unit, as in 8 fs.\n"
                 "Keys that are listed under a choice stand beside it, in the same mapping.");
    write_keys(to, km_input_keys);
    put_line(to, ".SS POINT");
    write_keys(to, km_point_keys);
}
