#include "overhear.h"

#include "testing.h"

#include <stdio.h>
#include <unistd.h>

static FILE *caught;
static int real_stderr;

void overhear_start(void) {
    caught = tmpfile();
    require(caught, "cannot make a temporary file");
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(caught), STDERR_FILENO);
}

const char *overhear_stop(void) {
    static char text[16384];
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    rewind(caught);
    text[fread(text, 1, sizeof text - 1, caught)] = '\0';
    fclose(caught);
    return text;
}
