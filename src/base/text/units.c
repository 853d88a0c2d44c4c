#include "base/text/units.h"

#include "base/error.h"
#include "base/math/constants.h"
#include "base/plain_locale.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A mole is a pure number, so kJ/mol and J measure the same thing, and so do Da and kg. */
#define AVOGADRO 6.02214076e23L

enum { LENGTH, TIME, MASS, TEMPERATURE, CHARGE, ANGLE, DIMENSIONS };
enum { LONGEST_UNIT = 100 };

typedef struct unit {
    long double size; /* in SI; long, so that "8 fs" rounds to the double that "0.008" does */
    int power[DIMENSIONS];
} unit;

static const struct {
    const char *names; /* each between spaces. Unicode has two spellings of the angstrom, and two of micro */
    unit unit;
} known_units[] = {
    {" pm ", {1e-12L, {1}}},
    {" A \u00C5 \u212B angstrom Angstrom ", {1e-10L, {1}}},
    {" nm ", {1e-9L, {1}}},
    {" um \u00B5m \u03BCm ", {1e-6L, {1}}},
    {" mm ", {1e-3L, {1}}},
    {" cm ", {1e-2L, {1}}},
    {" m ", {1, {1}}},
    {" km ", {1e3L, {1}}},
    {" L ", {1e-3L, {3}}},
    {" fs ", {1e-15L, {0, 1}}},
    {" ps ", {1e-12L, {0, 1}}},
    {" ns ", {1e-9L, {0, 1}}},
    {" us \u00B5s \u03BCs ", {1e-6L, {0, 1}}},
    {" ms ", {1e-3L, {0, 1}}},
    {" s ", {1, {0, 1}}},
    {" min ", {60, {0, 1}}},
    {" h ", {3600, {0, 1}}},
    {" Da amu ", {1e-3L / AVOGADRO, {0, 0, 1}}},
    {" kDa ", {1 / AVOGADRO, {0, 0, 1}}},
    {" g ", {1e-3L, {0, 0, 1}}},
    {" kg ", {1, {0, 0, 1}}},
    {" J ", {1, {2, -2, 1}}},
    {" kJ ", {1e3L, {2, -2, 1}}},
    {" cal ", {4.184L, {2, -2, 1}}},
    {" kcal ", {4184, {2, -2, 1}}},
    {" eV ", {1.602176634e-19L, {2, -2, 1}}},
    {" pN ", {1e-12L, {1, -2, 1}}},
    {" nN ", {1e-9L, {1, -2, 1}}},
    {" mN ", {1e-3L, {1, -2, 1}}},
    {" N ", {1, {1, -2, 1}}},
    {" Pa ", {1, {-1, -2, 1}}},
    {" bar ", {1e5L, {-1, -2, 1}}},
    {" atm ", {101325, {-1, -2, 1}}},
    {" mol ", {AVOGADRO, {0}}},
    {" M ", {1e3L * AVOGADRO, {-3}}},
    {" mM ", {AVOGADRO, {-3}}},
    {" uM \u00B5M \u03BCM ", {1e-3L * AVOGADRO, {-3}}},
    {" K ", {1, {[TEMPERATURE] = 1}}},
    {" e ", {1.602176634e-19L, {[CHARGE] = 1}}},
    {" rad ", {1, {[ANGLE] = 1}}},
    {" deg degrees \u00B0 ", {KM_PI / 180.0L, {[ANGLE] = 1}}},
};

/* Moves the cursor past the word, if it is there. */
static bool take(const char **cursor, const char *word)
{
    const bool found = strncmp(*cursor, word, strlen(word)) == 0;
    if (found)
        *cursor += strlen(word);
    return found;
}

static bool take_space(const char **cursor)
{
    return take(cursor, " ") || take(cursor, "\t") || take(cursor, "\u00A0");
}
static bool take_times(const char **cursor)
{
    return take_space(cursor) || take(cursor, "*") || take(cursor, "\u00B7");
}

/* "^2", "^-1", "2", "-1", or a raised 2 or 3; otherwise 1. */
static int take_power(const char **cursor)
{
    if (take(cursor, "\u00B2"))
        return 2;
    if (take(cursor, "\u00B3"))
        return 3;
    const char *digit = *cursor;
    take(&digit, "^");
    const int sign = take(&digit, "-") ? -1 : 1;
    if (!isdigit((unsigned char)*digit))
        return 1;
    *cursor = digit + 1;
    return sign * (*digit - '0');
}

static bool ends_name(const char *text)
{
    return strchr("/()^-0123456789", *text) || take_times(&text) || take_power(&text) != 1;
}

static bool take_name(const char **cursor, unit *out)
{
    char name[LONGEST_UNIT + 3] = " ";
    size_t length = 1;
    while (!ends_name(*cursor))
        name[length++] = *(*cursor)++;
    name[length] = ' ';
    for (size_t i = 0; i < sizeof known_units / sizeof *known_units; i++)
        if (strstr(known_units[i].names, name)) {
            *out = known_units[i].unit;
            return true;
        }
    return false;
}

/* Factors up to the closing character. A slash divides by the next factor alone. */
static bool take_product(const char **cursor, char closer, unit *out)
{
    *out = (unit){.size = 1};
    while (true) {
        while (take_times(cursor))
            continue;
        if (**cursor == closer)
            return closer == '\0' || take(cursor, ")");
        const int sign = take(cursor, "/") ? -1 : 1;
        while (take_space(cursor))
            continue;
        unit factor;
        if (!(take(cursor, "(") ? take_product(cursor, ')', &factor) : take_name(cursor, &factor)))
            return false;
        const int power = sign * take_power(cursor);
        out->size *= powl(factor.size, power);
        for (int d = 0; d < DIMENSIONS; d++) {
            out->power[d] += power * factor.power[d];
            if (abs(out->power[d]) > LONGEST_UNIT) /* nested powers would overflow */
                return false;
        }
    }
}

static bool parse_unit(const char *text, unit *out)
{
    if (strncmp(text, "1/", 2) == 0)
        text++;
    return strlen(text) <= LONGEST_UNIT && take_product(&text, '\0', out);
}

/* Radians may be left out, as in "1/ps" for a rate of turning and "N m/rad" for a joint's stiffness; but none may be
 * put where it does not belong. */
static bool measures_the_same(const unit *given, const unit *wanted)
{
    return memcmp(given->power, wanted->power, ANGLE * sizeof(int)) == 0 &&
           given->power[ANGLE] * (wanted->power[ANGLE] - given->power[ANGLE]) >= 0;
}

static unit in_molecular_units(const unit *given)
{
    static const char *const names[DIMENSIONS] = {
        "nm", "ps", "Da", [TEMPERATURE] = "K", [CHARGE] = "e", [ANGLE] = "rad"};
    unit result = *given, base;
    result.size = 1;
    for (int d = 0; d < DIMENSIONS; d++)
        if (parse_unit(names[d], &base))
            result.size *= powl(base.size, given->power[d]);
    return result;
}

static km_status convert(const char *text, const char *unit_text, const char *wanted, km_unit_system system,
                         double *out, km_error *err)
{
    unit given, target;
    const bool takes_any = !wanted;
    wanted = wanted ? wanted : "kJ/mol"; /* for the messages */
    if (!parse_unit(unit_text, &given) || !parse_unit(wanted, &target))
        return km_fail(err, KM_ERR_INPUT, "'%.60s' in '%.80s' is not a known unit; %s%s", unit_text, text,
                       *wanted ? "units are case-sensitive, and one that fits here is " : "give a pure number", wanted);
    if (takes_any)
        target = in_molecular_units(&given);
    if (!measures_the_same(&given, &target))
        return km_fail(err, KM_ERR_INPUT, "'%.80s' has the wrong kind of unit; give %s%s", text,
                       *wanted ? "one that converts to " : "a pure number", wanted);
    const long double ratio = system == KM_UNITS_SI ? given.size : given.size / target.size;
    const long double value = strtold(text, NULL) * ratio;
    if (system == KM_UNITS_MOLECULAR && ratio > 1e20L && fabsl(value) > 1e15L)
        return km_fail(err, KM_ERR_INPUT, "'%.80s' is %.3Lg %s; add /mol to its unit, or say `units: si`", text, value,
                       wanted);
    *out = (double)value;
    return KM_OK;
}

km_status km_parse_quantity(const char *text, const char *wanted, km_unit_system system, double *out, km_error *err)
{
    KM_IN_PLAIN_LOCALE;
    char *end;
    *out = strtod(text, &end);
    const size_t length = (size_t)(end - text);
    if (length == 0 || strspn(text, "0123456789+-.eE ") < length) /* strtod also takes nan, inf and hexadecimal */
        return km_fail(err, KM_ERR_INPUT, "'%.80s' is not a number", text);
    if (*end == ',' || *end == '_')
        return km_fail(err, KM_ERR_INPUT, "'%.80s' is not a number; write a decimal point, and no separators", text);

    const char *unit_text = end;
    while (take_space(&unit_text))
        continue;
    if (*unit_text)
        KM_TRY(convert(text, unit_text, wanted, system, out, err));
    return isfinite(*out) ? KM_OK : km_fail(err, KM_ERR_INPUT, "'%.80s' is too large", text);
}
