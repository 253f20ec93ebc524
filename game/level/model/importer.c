#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for addclosefrom_np
#include "level/model/importer.h"

#include "core/clock.h"
#include "core/paths.h"
#include "level/model/import_reply.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

// It limits its own processor time, which a busy machine does not use up. This is for a dead disk.
enum { LONGEST_WAIT_S = 180, READ_STEP = 1 << 16 };

typedef LIST(char) Bytes;

static Path find_program(void) {
    Path beside = paths_program("korokoro-import");
    // Tests have a folder of their own beside bin/.
    return access(beside.text, X_OK) == 0 ? beside : paths_program("../bin/korokoro-import");
}

// Returns 0, or the cause as errno has it.
static int start(char *const *arguments, int output, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
#endif
    int cause = posix_spawn(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

// Returns NULL once the other end has closed, or else why it was not waited for.
static const char *receive(int input, Bytes *bytes) {
    double deadline = clock_seconds() + LONGEST_WAIT_S;
    while (bytes->count < (IMPORT_REPLY_LIMIT_MIB << 20) - READ_STEP) {
        double left_s = deadline - clock_seconds();
        struct pollfd watched = {.fd = input, .events = POLLIN};
        int ready = poll(&watched, 1, left_s > 0 ? (int)(left_s * 1000) : 0);
        if (ready == 0 || left_s < 0)
            return "reading it took too long: copy it to this machine's own disk";
        LIST_RESERVE(*bytes, bytes->count + READ_STEP);
        ssize_t count = ready < 0 ? -1 : read(input, bytes->items + bytes->count, READ_STEP);
        if (count > 0)
            bytes->count += (int)count;
        else if (count == 0 || errno != EINTR)
            return NULL;
    }
    return "it unpacks to too much: simplify it";
}

static const char *cause_of_death(int status) {
    enum { EXIT_NOT_STARTED = 127 };
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXCPU)
        return "reading it took too long, so it is damaged or too intricate: export it again";
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_CHECK_FAILED)
        return "reading it takes too much memory, so it is damaged or too large: export it again";
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_NOT_STARTED)
        return "korokoro-import could not start: run it to see why";
    return "it is damaged, and its reader crashed: export it again";
}

static bool finish(pid_t child, int input, ModelFile *file, Error *error) {
    Bytes bytes = {0};
    LIST_RESERVE(bytes, READ_STEP);
    const char *given_up = receive(input, &bytes);
    if (given_up)
        kill(child, SIGKILL);
    close(input);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    ImportReplyState state = import_reply_unpack(bytes.items, (size_t)bytes.count, file, error);
    LIST_FREE(bytes);
    if (state == IMPORT_REPLY_CUT_SHORT)
        error_set(error, "%s: %s", file->path, given_up ? given_up : cause_of_death(status));
    return state == IMPORT_REPLY_WHOLE;
}

bool importer_read(ModelFile *file, const char *path, const char *option, const char *value,
                   Error *error) {
    file->path = arena_text(&file->arena, path);
    file->sources = arena_copy(&file->arena, &file->path, 1, sizeof file->path);
    file->source_count = 1;

    Path program = find_program();
    Path no_option = paths_format("%s%s", path[0] == '-' ? "./" : "", path);
    char *arguments[] = {program.text, no_option.text, (char *)option, (char *)value, NULL};
    int ends[2];
    pid_t child = 0;
    int cause = pipe(ends) == 0 ? 0 : errno;
    if (!cause) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        cause = start(arguments, ends[1], &child);
        close(ends[1]);
        if (!cause)
            return finish(child, ends[0], file, error);
        close(ends[0]);
    }
    return error_set(error, "%s: cannot run korokoro-import (%s): keep it beside this program",
                     path, strerror(cause));
}
