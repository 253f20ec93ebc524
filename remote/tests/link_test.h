// cmocka, with the headers that it needs first, and a data folder for tests that keep a
// certificate.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "platform/paths.h"
#include "server/certificate.h"

#include <stdlib.h>
#include <unistd.h>

static inline Path link_test_make_folder(void) {
    const char *parent = getenv("TMPDIR");
    Path folder = paths_format("%s/korokoro-test-XXXXXX", parent && *parent ? parent : "/tmp");
    assert_non_null(mkdtemp(folder.text));
    return folder;
}

// Fails where anything but the certificates was left in it.
static inline void link_test_remove_folder(const Path *folder) {
    unlink(paths_format("%s/" CERTIFICATE_FILE, folder->text).text);
    unlink(paths_format("%s/" CERTIFICATE_OWN_FILE, folder->text).text);
    assert_int_equal(rmdir(folder->text), 0);
}
