// What POSIX adds to the C library and this project uses: strcasecmp, strncasecmp, strtok_r,
// strsep, strdup, getline, fnmatch, open_memstream and fmemopen. A system that lacks one gets it
// here.
#pragma once

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
