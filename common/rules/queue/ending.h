// Why a turn at a stand ended.
#pragma once

typedef enum {
    ENDING_WON,
    ENDING_TIME_UP,
    ENDING_STUCK, // nothing was left in reach
    ENDING_IDLE,
    ENDING_DROPPED,
    ENDING_LEFT,
    ENDING_SKIPPED,  // by the operator
    ENDING_GOAL_MET, // in a round that went on after that
    ENDING_LOST,     // by a mission's own rule
    ENDING_COUNT
} Ending;
