/* The ways to go on with a setting, from the table of keys. */
#include "simulation/input/keys.h"

#include <kinemol/input.h>

#include <string.h>

typedef struct completer {
    km_completion *offer;
    void *user;
} completer;

static void offer_keys(const completer *to, const km_key keys[], const char *rest);

/* `rest` is what follows the key's name: a dot or an equals sign, and more. */
static void offer_inside(const completer *to, const km_key *key, const char *rest)
{
    const size_t digits = *rest == '.' ? strspn(rest + 1, "0123456789") : 0;
    if (key->flags & KM_MANY && digits == 0) {
        if (*rest == '.')
            to->offer(to->user, rest + 1, "0", key->keys ? "." : "=", "the first item");
        return;
    }
    if (digits > 0)
        rest += 1 + digits;
    if (*rest == '\0')
        to->offer(to->user, rest, "", key->keys ? "." : "=", key->help);
    if (*rest == '.')
        offer_keys(to, key->keys, rest + 1);
    for (const km_choice *choice = key->choices; *rest == '=' && choice && choice->name; choice++)
        to->offer(to->user, rest + 1, choice->name, "", choice->help);
}

static void offer_keys(const completer *to, const km_key keys[], const char *rest)
{
    const size_t length = strcspn(rest, ".=");
    for (const km_key *key = keys; key && key->name; key++) {
        if (rest[length] == '\0')
            to->offer(to->user, rest, key->name, key->keys || key->flags & KM_BY_NAME ? "." : "=", key->help);
        else if (strlen(key->name) == length && strncmp(key->name, rest, length) == 0)
            offer_inside(to, key, rest + length);
        for (const km_choice *choice = key->choices; choice && choice->name; choice++)
            offer_keys(to, choice->keys, rest);
    }
}

void km_input_complete(const char *typed, km_completion *offer, void *user)
{
    offer_keys(&(completer){offer, user}, km_input_keys, typed);
}
