/* Files and messages have a decimal point and ASCII's letter case, whatever locale the calling program has set. */
#ifndef KM_BASE_PLAIN_LOCALE_H
#define KM_BASE_PLAIN_LOCALE_H

#include <locale.h>

typedef struct km_locale {
    locale_t plain, callers;
} km_locale;

/* Puts this thread in the "C" locale. The C libraries of Linux keep that one ready, so this allocates nothing. */
static inline km_locale km_enter_plain_locale(void)
{
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (km_locale){plain, uselocale(plain)};
}

static inline void km_leave_plain_locale(const km_locale *entered)
{
    uselocale(entered->callers);
    if (entered->plain)
        freelocale(entered->plain);
}

/* A declaration, which holds until the end of its block. */
#define KM_IN_PLAIN_LOCALE \
    const km_locale km_locale_ __attribute__((cleanup(km_leave_plain_locale), unused)) = km_enter_plain_locale()

#endif
