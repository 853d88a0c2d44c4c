#include "simulation/plumed/outputs.h"

#include "base/text/text.h"
#include "formats/whole_file.h"
#include "simulation/input/input.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define READERS "READ LOAD EXTERNAL" /* of their FILE */
#define PER_REPLICA "@replicas:"

/* Names */

const char *km_plumed_numbered(const km_plumed_outputs *outputs, const char *path)
{
    enum { LONGEST_ENDING = 4 };
    const char *dot = strrchr(path, '.');
    if (!dot || strchr(dot, '/') || strlen(dot + 1) > LONGEST_ENDING)
        dot = path + strlen(path);
    return outputs->replica < 0
               ? path
               : km_format(outputs->arena, "%.*s.%d%s", (int)(dot - path), path, outputs->replica, dot);
}

static const char *default_file(const km_plumed_action *action)
{
    if (km_plumed_action_is(action, "METAD"))
        return "HILLS";
    if (km_plumed_action_is(action, "OPES_METAD OPES_METAD_EXPLORE"))
        return "KERNELS";
    return km_plumed_action_is(action, "OPES_EXPANDED") ? "DELTAS" : NULL;
}

static km_status choose_own(const km_plumed_outputs *outputs, const km_plumed_action *action, const char **value,
                            km_error *err)
{
    const char *list = strstr(*value, PER_REPLICA), **items = NULL;
    if (!list)
        return KM_OK;
    int count = 0;
    if (list == *value)
        KM_TRY(km_plumed_split(list + strlen(PER_REPLICA), outputs->arena, &items, &count, err));
    if (!items || count != outputs->replicas)
        return km_plumed_fail(action, err, "write KEY=" PER_REPLICA " with one value for each of the %d replicas",
                              outputs->replicas);
    *value = km_format(outputs->arena, "{%s}", items[outputs->replica < 0 ? 0 : outputs->replica]);
    return *value ? KM_OK : km_no_memory(err, "PLUMED's input");
}

static km_status list_output(km_plumed_outputs *outputs, const km_plumed_action *action, km_plumed_output output,
                             km_error *err)
{
    if (km_name_ends_in(output.path, ".gz"))
        return km_plumed_fail(action, err, "--resume cannot cut back %s; leave out the .gz", output.path);
    if (!KM_RESERVE(outputs->arena, outputs->items, outputs->count + 1))
        return km_no_memory(err, "PLUMED's files");
    outputs->items[outputs->count++] = output;
    return KM_OK;
}

/* Gives each name in the value its number, and lists it unless `use` is negative. */
static km_status name_files(km_plumed_outputs *outputs, const km_plumed_action *action, int use, const char **value,
                            km_error *err)
{
    enum { MOST_NAMES = 1000 };
    const char **names, *joined = "";
    int count;
    KM_TRY(km_plumed_split(*value, outputs->arena, &names, &count, err));
    if (count > MOST_NAMES)
        return km_plumed_fail(action, err, "this names %d files, and the limit is %d", count, MOST_NAMES);
    for (int k = 0; k < count; k++) {
        const char *path = km_plumed_numbered(outputs, names[k]);
        joined = path ? km_format(outputs->arena, "%s%s%s", joined, k > 0 ? "," : "", path) : NULL;
        if (!joined)
            return km_no_memory(err, "PLUMED's files");
        if (use >= 0)
            KM_TRY(list_output(outputs, action,
                               (km_plumed_output){.action = action, .path = path, .use = (km_plumed_use)use}, err));
    }
    *value = outputs->replica < 0 ? *value : joined;
    return KM_OK;
}

static km_status adapt_value(km_plumed_outputs *outputs, const km_plumed_action *action, const char *key, size_t length,
                             const char **value, km_error *err)
{
    KM_TRY(choose_own(outputs, action, value, err));
    if (km_plumed_action_is(action, READERS))
        return KM_OK;
    if (km_plumed_is_among(key, length, "FILE")) {
        const bool has_hills = default_file(action) || km_plumed_action_is(action, "PBMETAD MAXENT");
        return name_files(outputs, action, has_hills ? KM_PLUMED_HILLS : KM_PLUMED_PRINTED, value, err);
    }
    if (km_plumed_is_among(key, length, "GRID_RFILE GRID_RFILES STATE_RFILE"))
        return name_files(outputs, action, KM_PLUMED_STATE, value, err);
    if (km_plumed_is_among(key, length, "_WFILE _WFILES _RFILE _RFILES"))
        return name_files(outputs, action, -1, value, err);
    if (outputs->replicas > 1 && km_plumed_is_among(key, length, "STATUS_FILE OUTPUT_FILE COEFFS_FILE OUT_RESTART"))
        return name_files(outputs, action, -1, value, err);
    return KM_OK;
}

static km_status append_word(km_plumed_outputs *outputs, const km_plumed_action *action, const char *word, char **line,
                             size_t *used, km_error *err)
{
    const size_t length = strcspn(word, "="), key_size = length + (word[length] == '=');
    const char *value = word + key_size;
    if (key_size > length)
        KM_TRY(adapt_value(outputs, action, word, length, &value, err));
    const size_t size = key_size + strlen(value) + 2;
    if (!km_arena_reserve(outputs->arena, (void *)line, *used + size, 1))
        return km_no_memory(err, "PLUMED's input");
    *used += (size_t)snprintf(*line + *used, size, "%.*s%s ", (int)key_size, word, value);
    return KM_OK;
}

km_status km_plumed_adapt(km_plumed_outputs *outputs, const km_plumed_action *action, const char **line, km_error *err)
{
    char *text = NULL, named[32];
    size_t used = 0;
    for (int k = 0; k < action->n_words; k++)
        KM_TRY(append_word(outputs, action, action->words[k], &text, &used, err));
    if (default_file(action) && !km_plumed_keyword(action, "FILE")) {
        snprintf(named, sizeof named, "FILE=%s", default_file(action));
        KM_TRY(append_word(outputs, action, named, &text, &used, err));
    }
    *line = text;
    return KM_OK;
}

/* Contents */

/* Of the bytes just before `size`; -1 if the file is shorter. */
static int64_t checksum_before(int file, int64_t size)
{
    unsigned char tail[4096];
    const int64_t count = size < (int64_t)sizeof tail ? size : (int64_t)sizeof tail;
    return pread(file, tail, (size_t)count, size - count) == count ? (int64_t)crc32_z(0, tail, (size_t)count) : -1;
}

static km_status cannot_write(const char *path, km_error *err)
{
    return km_fail(err, KM_ERR_IO, "cannot write %s: %s", path, strerror(errno));
}

km_status km_plumed_measure_outputs(km_plumed_outputs *outputs, km_error *err)
{
    /* PLUMED has no command that flushes its files, and does not look whether a write has failed. */
    if (fflush(NULL) != 0 && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG))
        return cannot_write("PLUMED's files", err);
    for (km_plumed_output *output = outputs->items; output < outputs->items + outputs->count; output++) {
        struct stat found;
        output->size = output->checksum = 0;
        if (output->use == KM_PLUMED_STATE || stat(output->path, &found) != 0 || !S_ISREG(found.st_mode))
            continue;
        const int file = open(output->path, O_RDONLY | O_CLOEXEC);
        const km_status status = file >= 0 && fsync(file) == 0 ? KM_OK : cannot_write(output->path, err);
        if (file >= 0) {
            output->size = found.st_size;
            output->checksum = checksum_before(file, output->size);
            close(file);
        }
        KM_TRY(status);
    }
    return KM_OK;
}

static km_status keep_text(km_plumed_outputs *outputs, km_plumed_output *output, const char *text, km_error *err)
{
    const size_t size = strlen(text) + 1;
    if (!KM_RESERVE(outputs->arena, output->text, size))
        return km_no_memory(err, output->path);
    memcpy(output->text, text, size);
    return KM_OK;
}

km_status km_plumed_keep_states(km_plumed_outputs *outputs, km_error *err)
{
    fflush(NULL);
    for (km_plumed_output *output = outputs->items; output < outputs->items + outputs->count; output++) {
        if (output->use != KM_PLUMED_STATE || access(output->path, F_OK) != 0)
            continue;
        KM_SCRATCH km_arena scratch = {0};
        km_text text;
        KM_TRY(km_text_read(output->path, (size_t)1 << 31, &scratch, &text, err));
        KM_TRY(keep_text(outputs, output, text.data, err));
    }
    return KM_OK;
}

bool km_plumed_has_no_history(const km_plumed_outputs *outputs, const km_plumed_action *action)
{
    bool reads = false;
    for (const km_plumed_output *output = outputs->items; output < outputs->items + outputs->count; output++) {
        if (output->action != action || output->use == KM_PLUMED_PRINTED)
            continue;
        if (output->size > 0 || (output->text && output->text[0]))
            return false;
        reads = true;
    }
    return reads;
}

static bool is_intact(const km_plumed_output *output)
{
    const int file = open(output->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat found;
    const bool intact = file >= 0 && fstat(file, &found) == 0 && S_ISREG(found.st_mode) &&
                        checksum_before(file, output->size) == output->checksum;
    if (file >= 0)
        close(file);
    return intact;
}

static km_status write_text(const char *path, const char *text, km_error *err)
{
    FILE *file = fopen(path, "w");
    const bool is_written = file && fputs(text, file) >= 0;
    return (file && fclose(file) != 0) || !is_written ? cannot_write(path, err) : KM_OK;
}

/* Nothing shows whether what a file has gained since it was empty is this run's, so that is kept under another name. */
static km_status cut_back(const km_plumed_output *output, km_error *err)
{
    char other[PATH_MAX];
    struct stat found;
    if (output->size > 0 || stat(output->path, &found) != 0 || found.st_size == 0)
        return truncate(output->path, output->size) == 0 ? KM_OK : cannot_write(output->path, err);
    snprintf(other, sizeof other, "%s.previous", output->path);
    return rename(output->path, other) == 0 ? write_text(output->path, "", err) : cannot_write(other, err);
}

km_status km_plumed_cut_back(const km_plumed_outputs *outputs, km_error *err)
{
    const km_plumed_output *end = outputs->items + outputs->count;
    fflush(NULL);
    for (const km_plumed_output *output = outputs->items; output < end; output++)
        if (output->use == KM_PLUMED_HILLS && output->size > 0 && !is_intact(output))
            return km_fail(
                err, KM_ERR_INPUT,
                "%s no longer starts with the %lld bytes that PLUMED had written at the checkpoint; put that "
                "file back (a later run may have renamed it to bck.N.%s)",
                output->path, (long long)output->size, output->path);
    for (const km_plumed_output *output = outputs->items; output < end; output++) {
        if (output->text)
            KM_TRY(write_text(output->path, output->text, err));
        else if (output->use != KM_PLUMED_STATE && is_intact(output))
            KM_TRY(cut_back(output, err));
    }
    return KM_OK;
}

json_t *km_plumed_outputs_to_json(const km_plumed_outputs *outputs)
{
    json_t *list = json_array();
    for (const km_plumed_output *output = outputs->items; output < outputs->items + outputs->count; output++)
        if (json_array_append_new(
                list, json_pack("[IIs?]", (json_int_t)output->size, (json_int_t)output->checksum, output->text)) != 0) {
            json_decref(list);
            return NULL;
        }
    return list;
}

km_status km_plumed_outputs_from_json(km_plumed_outputs *outputs, json_t *list, km_error *err)
{
    for (int k = 0; k < outputs->count; k++) {
        json_int_t size, checksum;
        json_t *text;
        if (json_unpack(json_array_get(list, (size_t)k), "[IIo]", &size, &checksum, &text) != 0 || size < 0)
            return km_fail(err, KM_ERR_INPUT, "the checkpoint does not say how long %s was", outputs->items[k].path);
        outputs->items[k].size = size, outputs->items[k].checksum = checksum;
        if (json_is_string(text))
            KM_TRY(keep_text(outputs, &outputs->items[k], json_string_value(text), err));
    }
    return KM_OK;
}
