/* The attributes of the element at hand. */
#include "base/text/text.h"
#include "formats/openmm/reader.h"

#include <math.h>
#include <stdio.h>

const char *km_ff_attribute(const km_xml_reader *r, const char *name) { return km_xml_attribute(&r->at, name); }

km_ff_key km_ff_numbered(const char *stem, int number)
{
    km_ff_key name;
    snprintf(name.text, sizeof name.text, "%s%.0d", stem, number);
    return name;
}

km_status km_ff_need_text(const km_xml_reader *r, const char *name, const char **out)
{
    *out = km_ff_attribute(r, name);
    return *out ? KM_OK : km_fail(r->err, KM_ERR_INPUT, "<%s> needs the attribute %s", r->at.tag, name);
}

km_status km_ff_need_number(const km_xml_reader *r, const char *name, double *out)
{
    const char *text;
    KM_TRY(km_ff_need_text(r, name, &text));
    if (!km_parse_real(text, out))
        return km_fail(r->err, KM_ERR_INPUT, "%s=\"%.40s\" in <%s> is not a number", name, text, r->at.tag);
    return KM_OK;
}

km_status km_ff_need_index(const km_xml_reader *r, const char *name, int count, int *out)
{
    double value;
    KM_TRY(km_ff_need_number(r, name, &value));
    if (value < 0 || value >= count || value != floor(value))
        return km_fail(r->err, KM_ERR_INPUT, "%s in <%s> is %g, but must be a whole number from 0 to %d", name,
                       r->at.tag, value, count - 1);
    *out = (int)value;
    return KM_OK;
}

km_status km_ff_need_symbol(const km_xml_reader *r, const char *name, bool is_class, int *out)
{
    const char *text;
    KM_TRY(km_ff_need_text(r, name, &text));
    *out = km_forcefield_symbol(r->tables, text, is_class);
    return *out >= 0 ? KM_OK : km_ff_no_memory(r);
}

km_status km_ff_need_type_or_class(const km_xml_reader *r, int number, int *out)
{
    const km_ff_key type = km_ff_numbered("type", number), class = km_ff_numbered("class", number);
    const bool is_class = km_ff_attribute(r, class.text) != NULL;
    if (is_class == (km_ff_attribute(r, type.text) != NULL))
        return km_fail(r->err, KM_ERR_INPUT, "<%s> needs either %s or %s", r->at.tag, type.text, class.text);
    return km_ff_need_symbol(r, is_class ? class.text : type.text, is_class, out);
}
