// Seeded rooms for a player to evolve in: furniture, hills or a brink, and a ladder of props.
#pragma once

#include <stdint.h>

// A level's JSON, with no goal and no clock. The caller frees it.
char *training_room_text(uint64_t seed);
