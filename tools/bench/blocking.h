// The plain way to stream, as a baseline: one thread takes the newest picture thirty times a
// second and writes it to TCP, waiting for as long as that takes.
#pragma once

#include "relay/relay.h"
#include "visit.h"

// Sends the PNGs round and round through a relay. Fills in the visit's ages, frames and width.
bool blocking_stream(const Pngs *pngs, RelayFaults link, BenchVisit *visit, Error *error);
