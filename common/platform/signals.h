// What may end this process from outside.
#pragma once

#include <stdatomic.h>

// Ctrl-C or a request to quit sets the flag, and the process carries on.
void signals_catch_quit(atomic_bool *flag);
// Closing the terminal counts as a request to quit, except under nohup.
void signals_quit_with_terminal(void);
// Closing the terminal does nothing, and neither does writing to it from the background.
void signals_outlast_terminal(void);
// A write to a closed pipe, or past a limit on file size, fails and does not end the process.
void signals_survive_failed_writes(void);
