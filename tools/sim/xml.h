// Users' text inside XML, for JUnit and SVG.
#pragma once

#include <stddef.h>
#include <stdio.h>

// Fit for an element or an attribute. What XML cannot hold becomes a question mark.
void xml_write_text(FILE *file, const char *text, size_t size);
