// What platform/libc.h promises and Windows lacks. The build includes it in every C file, since any
// of them may close a stream that another opened in memory.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

char *strsep(char **rest, const char *separators);
ssize_t getline(char **line, size_t *capacity, FILE *file);
int setenv(const char *name, const char *value, int overwrites);
// Only * and ? are special.
int fnmatch(const char *pattern, const char *text, int flags);

// `bytes` and `size` are set only when it is closed.
FILE *open_memstream(char **bytes, size_t *size);
int libc_fclose(FILE *file);
#define fclose libc_fclose

// Windows' own makes its file in the drive's root, where a user may not write.
FILE *libc_tmpfile(void);
#define tmpfile libc_tmpfile

// Windows' own has no words for the network's errors.
char *libc_strerror(int error);
#define strerror libc_strerror
