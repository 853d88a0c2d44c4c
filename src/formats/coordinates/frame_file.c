#include "formats/coordinates/frame_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

km_status km_frame_file_open(km_frame_file *from, const char *path,
                             km_status (*index)(km_frame_file *from, km_error *err), km_error *err)
{
    *from = (km_frame_file){.path = path};
    struct stat found;
    if (stat(path, &found) == 0 && !S_ISREG(found.st_mode))
        return km_fail(err, KM_ERR_INPUT, "%s is a folder or a device; name an ordinary file", path);
    from->file = fopen(path, "rbe");
    if (!from->file && errno == ENOMEM)
        return km_no_memory(err, path);
    if (!from->file || fstat(fileno(from->file), &found) != 0)
        return km_fail(err, KM_ERR_INPUT, "cannot open %s: %s", path, strerror(errno));
    from->size = found.st_size;
    KM_TRY(index(from, err));
    return from->count > 0 ? KM_OK : km_fail(err, KM_ERR_INPUT, "%s has no whole frame", path);
}

void km_frame_file_close(km_frame_file *from)
{
    if (from->file)
        fclose(from->file);
    km_arena_free(&from->arena);
    *from = (km_frame_file){0};
}

km_status km_frame_file_fetch(km_frame_file *from, int64_t offset, int64_t count, km_error *err)
{
    if (count < 0 || count > from->size - offset)
        return km_fail(err, KM_ERR_INPUT, "%s is cut short, or is not what its name says", from->path);
    if (!KM_RESERVE(&from->arena, from->bytes, count + 1))
        return km_no_memory(err, from->path);
    if (fseeko(from->file, offset, SEEK_SET) != 0 || fread(from->bytes, 1, (size_t)count, from->file) != (size_t)count)
        return km_fail(err, KM_ERR_IO, "cannot read %s: %s", from->path,
                       feof(from->file) ? "it has become shorter" : strerror(errno));
    return KM_OK;
}

km_status km_frame_file_damaged(const km_frame_file *from, int64_t index, km_error *err)
{
    return km_fail(err, KM_ERR_INPUT, "frame %lld of %s is damaged; copy the file again", (long long)index, from->path);
}

double km_round_to_digits(double value, int digits)
{
    if (!isnormal(value))
        return value;
    const double scale = pow(10, digits - 1 - floor(log10(fabs(value))));
    return round(value * scale) / scale;
}
