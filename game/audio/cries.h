// Creatures' voices: a buzz that glides in pitch, through a mouth that opens and shuts.
#pragma once

#include "audio/sounds.h"

// Numbered from 0, as Voice is from 1.
Samples cries_make(int index);
