/* The lines of kinemol's own tables: words between blanks, and # starts a comment. */
#ifndef KM_BASE_TEXT_WORDS_H
#define KM_BASE_TEXT_WORDS_H

#include "base/text/text.h"

enum { KM_MOST_WORDS = 64 };

typedef struct km_line_words {
    int count; /* one more than KM_MOST_WORDS if the line goes on */
    char *word[KM_MOST_WORDS + 1];
} km_line_words;

/* Cuts up a whole line, in place. */
void km_split_words(char *line, km_line_words *out);

/* Cuts up, in place, the next line that has any. False at the end. */
bool km_text_next_words(km_text *text, km_line_words *out);

#endif
