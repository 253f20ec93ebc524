// Level files: the JSON reader, and all that reads a level from it.
#include "fuzz.h"
#include "level/level.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memory_zeroed(size + 1, 1);
    memcpy(text, bytes, size);
    Error error = {""};
    Level *level = level_parse("/nonexistent/fuzz.json", text, &error);
    MUST(level || strstr(error.text, ".json"));
    level_destroy(level);
    free(text);
    return 0;
}
