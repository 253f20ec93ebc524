// Replay files.
#include "fuzz.h"
#include "round/replay.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    FileData data = {memory_zeroed(size + 1, 1), size};
    memcpy(data.bytes, bytes, size);
    Replay replay = {0};
    Error error = {""};
    bool opened = replay_parse(&replay, "fuzz.replay", data, &error);
    MUST(opened || strstr(error.text, "fuzz.replay"));
    for (int tick = 0; opened && tick < replay.tick_count; tick++) {
        uint8_t check;
        TickInput input = replay_next(&replay, &check);
        MUST(input.command_count == 0 || input.commands);
    }
    replay_close(&replay);
    return 0;
}
