#include "base/text/words.h"

#include <string.h>

void km_split_words(char *line, km_line_words *out)
{
    char *rest;
    out->count = 0;
    for (char *word = strtok_r(line, " \t", &rest); word && out->count <= KM_MOST_WORDS;
         word = strtok_r(NULL, " \t", &rest))
        out->word[out->count++] = word;
}

bool km_text_next_words(km_text *text, km_line_words *out)
{
    out->count = 0;
    for (char *line; out->count == 0 && (line = km_text_next_line(text));) {
        line[strcspn(line, "#")] = '\0';
        km_split_words(line, out);
    }
    return out->count > 0;
}
