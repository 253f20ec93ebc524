// Catches what is written to standard error, such as warnings. Check nothing in between, since
// cmocka's own messages would be caught too.
#pragma once

void overhear_start(void);

// The text is valid until the next call.
const char *overhear_stop(void);
