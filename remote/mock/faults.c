#include "faults.h"

static const char *const REMEDIES[FAULT_COUNT] = {
    [FAULT_HALF_MESSAGE] = "write the type, then a big-endian u32 that counts only the fields, and "
                           "never split a message between packets or requests",
    [FAULT_SHORT_MESSAGE] = "send every field, even an empty text or a vector whose flag is false",
    [FAULT_GAME_MESSAGE] = "send only HELLO, ATTACH, GOODBYE, INPUT, VIEW, ACK, ALIVE and WISH",
    [FAULT_WRONG_CODE] = "send the code from the Join: line as a count byte and then its text, "
                         "after the 16 bytes of token",
    [FAULT_WRONG_VERSION] = "give a range of versions that includes 1, oldest first",
    [FAULT_LANGUAGE] = "send a BCP 47 tag such as ja or en-GB, or an empty text",
    [FAULT_NO_SEAT] = "begin ENet with HELLO, and every TCP stream, request and WebSocket with "
                      "ATTACH",
    [FAULT_WRONG_TOKEN] = "send the 16 bytes that follow WELCOME's version, as they are, on the "
                          "transport that said HELLO",
    [FAULT_WRONG_WAY] = "send HELLO on ENet channel 0, INPUT on channel 1, and VIEW and ACK on TCP",
    [FAULT_ACK_AHEAD] = "acknowledge with the FRAME's own number, big-endian",
    [FAULT_BYTE_ORDER] = "write every number big-endian, floats too",
    [FAULT_SEQUENCE_STUCK] = "add one to sequence for each INPUT, starting from 1",
    [FAULT_SLOW_INPUT] = "send INPUT at least every 100 ms, even when nothing has changed",
    [FAULT_NOT_FINITE] = "send zeros, with the flag false, while there is no reading",
    [FAULT_ACCEL_RANGE] = "send accel in m/s^2, each axis within -80..80",
    [FAULT_STICK_RANGE] = "scale the stick to -1..1",
    [FAULT_TOUCH_RANGE] = "divide touch positions by the screen's width and height, and clamp them "
                          "to 0..1",
    [FAULT_ACCEL_UNITS] = "send m/s^2 with gravity included: a phone at rest reads 9.81",
    [FAULT_ACCEL_SIGN] = "negate all three axes, as iOS needs: flat on a table is (0, 0, 9.81). "
                         "Keep the screen facing up during the check",
    [FAULT_STROKE] = "add one to stroke each time that the finger lands, and keep touch_start "
                     "where it landed",
    [FAULT_PRESSES_FALL] = "presses are counts, not states: add one for a press, and nothing for a "
                           "release",
    [FAULT_TOKEN_FORGOTTEN] = "keep WELCOME's token and send it in every later HELLO, or the "
                              "player loses the ball",
    [FAULT_SEQUENCE_RESTARTED] = "count on from the sequence in the INPUT that follows WELCOME",
    [FAULT_COUNTERS_RESTARTED] = "take stroke and presses from the INPUT that follows WELCOME",
};

const char *fault_remedy(NetworkFault fault) {
    return REMEDIES[fault];
}
