#include "pages/private_file.h"

#include "base/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool private_file_write(const char *path, const void *bytes, size_t size) {
    Path draft = paths_format("%s.XXXXXX", path);
    int descriptor = mkstemp(draft.text); // mode 0600 from the start
    if (descriptor < 0)
        return false;
    errno = ENOSPC; // what a short write means
    bool saved = write(descriptor, bytes, size) == (ssize_t)size && rename(draft.text, path) == 0;
    int cause = errno;
    close(descriptor);
    if (!saved)
        unlink(draft.text);
    errno = cause;
    return saved;
}
