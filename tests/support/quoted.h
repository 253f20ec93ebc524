// JSON written with 'single quotes', which a C string need not escape.
#pragma once

#include "level/level.h"

#define QUOTED_FLOOR "{'box': [20, 1, 20], 'at': [0, -0.5, 0]}"

// Formats like printf and turns each ' into ". The text is valid until the next call.
const char *quoted_json(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Reads a level as "level.json", and fails the test where it is refused.
Level *quoted_level(const char *format, ...) __attribute__((format(printf, 1, 2)));

// The line with which the level is refused. Fails the test where it is read.
const char *quoted_refusal(const char *format, ...) __attribute__((format(printf, 1, 2)));

// A level whose kind 0 has these parts.
Level *quoted_kind(const char *parts);
