// Findings as one picture: the verdict and the ladder on the left, a map from above on the right.
#pragma once

#include "findings.h"

// Draws off screen, and so needs OpenGL but no display.
bool chart_save(const Findings *findings, const char *path, Error *error);
