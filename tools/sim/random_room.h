#pragma once

// A scenario as JSON: a cluttered room for a ball of any size from 5 cm to 50 m, with up to four
// players who roll, dash and look at random. The caller frees it.
char *random_room_scenario(int seed, double seconds);
