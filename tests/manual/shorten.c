/* Stands in for kinemol while the manual is tested. It runs the real one with the same words, and with
 * settings that cut a long study of molecules down to a few dozen steps. */
#include "cli/parse.h"
#include "simulation/input/input.h"
#include "simulation/input/keys.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_WORDS = 256, SETTING_SIZE = 128 };

typedef struct cap {
    const char *section, *key;
    double most;
} cap;

static const cap caps[] = {
    {"protocol", "duration", 0.4}, {"protocol", "steps", 30},  {"protocol", "cycles", 2},
    {"output", "every", 0.05},     {"exchange", "every", 0.1}, {"umbrella", "approach", 0.05},
};

static char *words[MOST_WORDS];
static int n_words;

static void add_setting(const char *path, const char *key, double value)
{
    static char settings[MOST_WORDS][SETTING_SIZE];
    if (n_words + 1 == MOST_WORDS)
        return;
    snprintf(settings[n_words], SETTING_SIZE, "--set=%.60s.%.30s=%g", path, key, value);
    words[n_words] = settings[n_words];
    n_words++;
}

static void apply_caps(const char *section, const char *path, const km_node *mapping)
{
    for (size_t i = 0; i < sizeof caps / sizeof *caps; i++) {
        const km_node *node = strcmp(caps[i].section, section) == 0 ? km_node_find(mapping, caps[i].key) : NULL;
        if (node && (node->key->kind == KM_INTEGER ? (double)node->value.integer : node->value.number) > caps[i].most)
            add_setting(path, caps[i].key, caps[i].most);
    }
}

/* Frames and exchanges cannot come more often than its cycles. */
static bool samples(const km_node *root)
{
    KM_EACH (step, km_node_find(root, "protocol"))
        if (km_is_chosen(step, "do", "sample"))
            return true;
    return false;
}

static void shorten(const km_node *root)
{
    KM_EACH (section, root) {
        int index = 0;
        if (section->shape == KM_MAPPING && !samples(root))
            apply_caps(section->name, section->name, section);
        KM_EACH (item, section->shape == KM_LIST ? section : NULL) {
            char path[SETTING_SIZE];
            snprintf(path, sizeof path, "%s.%d", section->name, index++);
            if (item->shape == KM_MAPPING)
                apply_caps(section->name, path, item);
            if (strcmp(section->name, "protocol") == 0 && km_is_chosen(item, "do", "fold")) {
                add_setting(path, "starts", 16);
                add_setting(path, "steps", 500);
                add_setting(path, "models", 1);
            }
        }
    }
}

int main(int argc, char *argv[])
{
    words[n_words++] = KM_COMMAND;
    for (int i = 1; i < argc && n_words + 1 < MOST_WORDS; i++)
        words[n_words++] = argv[i];

    /* Whatever is wrong with the words or the input, the real program will say. */
    km_error err;
    km_invocation given = {0};
    km_input input;
    if (!getenv("KINEMOL_THOROUGH") && km_parse_command_line(argc, argv, &given, &err) == KM_OK && given.command &&
        km_is_listed(given.command->options, "set") &&
        km_input_read(&input, given.operands.items[0], given.settings.items, given.settings.count, &err) == KM_OK &&
        km_node_find(input.root, "molecules"))
        shorten(input.root);
    if (!getenv("KINEMOL_THOROUGH") && given.from && n_words + 1 < MOST_WORDS)
        words[n_words++] = "--from=0ps"; /* a shortened run ends before any other */
    execv(KM_COMMAND, words);
    perror(KM_COMMAND);
    return EXIT_FAILURE;
}
