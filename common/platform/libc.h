// What POSIX adds to the C library and this project uses: strcasecmp, strncasecmp, strtok_r,
// strsep, strdup, getline, setenv, fnmatch and open_memstream. Windows gets those that it lacks
// from windows/libc.h, which the build includes in every file.
#pragma once

#include <stdio.h>
#include <string.h>
#include <strings.h>
#ifndef _WIN32
#include <fnmatch.h>
#endif
