#define _GNU_SOURCE // NOLINT: for O_PATH
#include "platform/confine.h"

#ifdef __linux__
#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// The C library's tables of encodings, and fonts for the words in an SVG picture.
static const char *const SYSTEM_FOLDERS[] = {"/usr/lib",
                                             "/usr/lib64",
                                             "/etc/fonts",
                                             "/usr/share/fonts",
                                             "/usr/share/fontconfig",
                                             "/usr/local/share/fonts",
                                             "/var/cache/fontconfig"};

// Landlock leaves these alone: the network, other processes, and what a file is said to be.
static const char *const REFUSED_CALLS[] = {"socket",
                                            "socketpair",
                                            "connect",
                                            "io_uring_setup",
                                            "execve",
                                            "execveat",
                                            "ptrace",
                                            "process_vm_readv",
                                            "process_vm_writev",
                                            "pidfd_open",
                                            "kill",
                                            "ioctl",
                                            "keyctl",
                                            "truncate",
                                            "chmod",
                                            "fchmod",
                                            "fchmodat",
                                            "fchmodat2",
                                            "chown",
                                            "fchown",
                                            "lchown",
                                            "fchownat",
                                            "utimensat",
                                            "utimes",
                                            "utime",
                                            "setxattr",
                                            "lsetxattr",
                                            "fsetxattr",
                                            "removexattr",
                                            "lremovexattr",
                                            "fremovexattr"};

static void allow_reading(int rules, const char *folder) {
    struct landlock_path_beneath_attr rule = {.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE |
                                                                LANDLOCK_ACCESS_FS_READ_DIR,
                                              .parent_fd = open(folder, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

static void confine_files(const char *const *folders, int count) {
    // Every right of Landlock's first version, which any kernel that has it knows.
    struct landlock_ruleset_attr handled = {.handled_access_fs =
                                                2 * LANDLOCK_ACCESS_FS_MAKE_SYM - 1};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (rules < 0)
        return;
    for (int i = 0; i < count; i++)
        allow_reading(rules, folders[i]);
    for (size_t i = 0; i < sizeof SYSTEM_FOLDERS / sizeof *SYSTEM_FOLDERS; i++)
        allow_reading(rules, SYSTEM_FOLDERS[i]);
    syscall(SYS_landlock_restrict_self, rules, 0);
    close(rules);
}

static void confine_calls(void) {
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    for (size_t i = 0; i < sizeof REFUSED_CALLS / sizeof *REFUSED_CALLS; i++)
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM),
                         seccomp_syscall_resolve_name(REFUSED_CALLS[i]), 0);
    // Opening a file to read it can also empty it.
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(open), 1,
                     SCMP_A1(SCMP_CMP_MASKED_EQ, O_TRUNC, O_TRUNC));
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(openat), 1,
                     SCMP_A2(SCMP_CMP_MASKED_EQ, O_TRUNC, O_TRUNC));
    seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(openat2), 0);
    seccomp_load(filter);
    seccomp_release(filter);
}

void confine_to_reading(const char *const *folders, int count) {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    confine_files(folders, count);
    confine_calls();
}
#else
void confine_to_reading(const char *const *folders, int count) {
    (void)folders, (void)count;
}
#endif
