// korokoro --doctor: checks what the game needs from this machine and its network, and says what
// to do about each fault. It changes nothing, and sends nothing off the machine.
#pragma once

#include "server/server.h"

// Prints its findings on standard output. Returns the program's exit status.
int doctor_run(const ServerConfig *link, bool headless);
