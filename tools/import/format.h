// What a file really is, and the faults that show before a reader has spent time and memory on it.
#pragma once

#include "core/file.h"
#include "level/model/formats.h"

// Refuses what is plainly no model, is of a format that is not read, is cut short or has too many
// triangles. It may mend `data`.
const ModelFormat *format_recognise(const char *path, FileData *data);

// In any letter case.
bool format_starts_with(const char *text, const char *start);
bool format_has_word(FileData data, const char *word);
// Past the end of this one, and any blank space.
const char *format_next_line(const char *line);
