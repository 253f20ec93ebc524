// Commands that are printed for a person to paste.
#pragma once

#include <stdio.h>

// Quoted where a shell would otherwise read something into it.
void shell_word_write(FILE *file, const char *word);
