// Why a turn at a stand ended.
#pragma once

typedef enum {
    ENDING_WON,
    ENDING_TIME_UP,
    ENDING_STUCK, // nothing was left in reach
    ENDING_IDLE,
    ENDING_DROPPED,
    ENDING_LEFT,
    ENDING_SKIPPED, // by the operator
    ENDING_COUNT
} Ending;
