#include "app/command.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "scratch-XXXXXX";
static km_arena texts;
static const char *output, *errors;
static json_t *document;

int enter_scratch_folder(void **fixture __attribute__((unused))) { return mkdtemp(folder) ? chdir(folder) : -1; }

int leave_scratch_folder(void **fixture __attribute__((unused)))
{
    char line[64];
    snprintf(line, sizeof line, "rm -r %s", folder);
    json_decref(document);
    km_arena_free(&texts);
    return chdir("..") || system(line);
}

void write_file(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

const char *file_text(const char *path)
{
    km_text text;
    assert_ok(km_text_read(path, 1 << 26, &texts, &text, &failure));
    return text.data;
}

int kinemol(const char *format, ...)
{
    char words[2048], line[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    snprintf(line, sizeof line, "'%s' --threads 1 %s >stdout.txt 2>stderr.txt", KM_COMMAND, words);
    const int status = system(line);
    output = file_text("stdout.txt");
    errors = file_text("stderr.txt");
    json_decref(document);
    document = json_loads(output, 0, NULL);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

const char *printed(void) { return output; }
const char *messages(void) { return errors; }

json_t *result(const char *path)
{
    json_t *part = document;
    while (*path) {
        char key[64];
        const int length = snprintf(key, sizeof key, "%.*s", (int)strcspn(path, "."), path);
        part = json_is_array(part) ? json_array_get(part, strtoul(key, NULL, 10)) : json_object_get(part, key);
        path += length + (path[length] == '.');
    }
    return part;
}

double number(const char *path)
{
    if (!json_is_number(result(path)))
        fail_msg("the result has no number at %s", path);
    return json_number_value(result(path));
}

void check_exit(int found, int wanted, const char *words, const char *file, int line)
{
    if (found == wanted && strstr(errors, words) && !strstr(errors, "Sanitizer"))
        return;
    print_error("wanted exit status %d with \"%s\", found %d with \"%s\"\n", wanted, words, found, errors);
    _fail(file, line);
}
