#include "app/command.h"

#include "base/text/text.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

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

static pid_t spawn(const char *launcher, const char *format, va_list arguments)
{
    char words[2048], line[4096];
    vsnprintf(words, sizeof words, format, arguments);
    snprintf(line, sizeof line, "exec %s '%s' --threads 1 %s >stdout.txt 2>stderr.txt", launcher, KM_COMMAND, words);
    pid_t process;
    assert_int_equal(posix_spawn(&process, "/bin/sh", NULL, NULL, (char *[]){"sh", "-c", line, NULL}, environ), 0);
    return process;
}

pid_t start_kinemol(const char *launcher, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const pid_t process = spawn(launcher, format, arguments);
    va_end(arguments);
    return process;
}

int kinemol(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const pid_t process = spawn("", format, arguments);
    va_end(arguments);
    return await_kinemol(process);
}

int await_kinemol(pid_t process)
{
    int status;
    assert_int_equal(waitpid(process, &status, 0), process);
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

double quantity(const char *name)
{
    const json_t *value = json_object_get(json_object_get(result("quantities"), name), "value");
    if (!json_is_number(value))
        fail_msg("the result has no quantity %s", name);
    return json_number_value(value);
}

void check_exit(int found, int wanted, const char *words, const char *file, int line)
{
    if (found == wanted && strstr(errors, words) && !strstr(errors, "Sanitizer"))
        return;
    print_error("wanted exit status %d with \"%s\", found %d with \"%s\"\n", wanted, words, found, errors);
    _fail(file, line);
}
