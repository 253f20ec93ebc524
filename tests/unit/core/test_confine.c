// What a confined process can still do, on this test's own files.
#include "platform/confine.h"
#include "scratch.h"
#include "testing.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    READS_INSIDE = 1,
    READS_OUTSIDE = 2,
    WRITES = 4,
    MAKES_A_SOCKET = 8,
    CHANGES_RIGHTS = 16,
    EMPTIES = 32,
    ALL = 63
};

static int abilities(bool is_confined) {
    Path inside = scratch_write_text("given/a", "a"), outside = scratch_write_text("other/b", "b"),
         given = scratch_path("given");
    pid_t child = fork();
    if (child == 0) {
        if (is_confined)
            confine_to_reading((const char *[]){given.text}, 1);
        _exit((open(inside.text, O_RDONLY) >= 0) * READS_INSIDE |
              (open(outside.text, O_RDONLY) >= 0) * READS_OUTSIDE |
              (open(inside.text, O_WRONLY) >= 0) * WRITES |
              (socket(AF_INET, SOCK_DGRAM, 0) >= 0) * MAKES_A_SOCKET |
              (chmod(outside.text, 0600) == 0) * CHANGES_RIGHTS |
              (open(inside.text, O_RDONLY | O_TRUNC) >= 0) * EMPTIES);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WEXITSTATUS(status);
}

static void it_can_only_read_the_folders_that_it_was_given(void **state) {
    (void)state;
    assert_int_equal(abilities(false), ALL);
#ifdef __linux__
    enum { ASK_FOR_VERSION = 1 };
    bool has_landlock = syscall(SYS_landlock_create_ruleset, NULL, 0, ASK_FOR_VERSION) > 0;
    assert_int_equal(abilities(true),
                     has_landlock ? READS_INSIDE : READS_INSIDE | READS_OUTSIDE | WRITES);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_can_only_read_the_folders_that_it_was_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
