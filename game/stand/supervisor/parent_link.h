// Ties a forked process's life to its parent's. POSIX has no way to, so this is the supervisor's
// one piece of Linux.
#pragma once

#include <sys/types.h>

// Call it in the child. However the parent ends, the child is killed, even while stopped or hung.
void parent_link_to(pid_t parent);
