// The bytes of a replay file, shared by its writer and its reader. docs/replays.md describes them.
#pragma once

#define REPLAY_MAGIC "KOROKORO"

enum { REPLAY_FORMAT = 3 };
enum { REPLAY_MAGIC_SIZE = 8, REPLAY_LIMIT_MIB = 64, REPLAY_MOST_RUN = 120 };

typedef enum {
    RECORD_SETTING = 1,
    RECORD_INPUT,   // holds until that ball's next
    RECORD_COMMAND, // for the next tick
    RECORD_RUN,     // some ticks, and one check byte for each
    RECORD_END,
} RecordType;

// An input record's second byte: the ball, and which fields follow.
enum {
    INPUT_BALL_MASK = 3,
    INPUT_HAS_MOVE = 4,
    INPUT_HAS_LOOK = 8,
    INPUT_HAS_BUTTONS = 16,
    INPUT_UNUSED_BITS = 0xe0,
};
