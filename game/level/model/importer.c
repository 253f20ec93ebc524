#include "level/model/importer.h"

#include "core/file.h"
#include "level/model/import_reply.h"
#include "platform/clock.h"
#include "platform/paths.h"
#include "platform/process.h"

#include <errno.h>
#include <string.h>

// It limits its own processor time, which a busy machine does not use up. This is for a dead disk.
enum { LONGEST_WAIT_S = 180, READ_STEP = 1 << 16 };

typedef LIST(char) Bytes;

static Path find_program(void) {
    Path beside = paths_program("korokoro-import");
    // Tests have a folder of their own beside bin/.
    return file_exists(beside.text) ? beside : paths_program("../bin/korokoro-import");
}

// Returns NULL once the output has ended, or else why it was not waited for.
static const char *receive(Process *importer, Bytes *bytes) {
    double deadline_s = clock_seconds() + LONGEST_WAIT_S;
    while (importer->is_open[PROCESS_OUTPUT]) {
        if (bytes->count >= (IMPORT_REPLY_LIMIT_MIB << 20) - READ_STEP)
            return "it unpacks to too much: simplify it";
        if (clock_seconds() > deadline_s)
            return "reading it took too long: copy it to this machine's own disk";
        process_await_output(importer, deadline_s - clock_seconds());
        LIST_RESERVE(*bytes, bytes->count + READ_STEP);
        bytes->count +=
            (int)process_read(importer, PROCESS_OUTPUT, bytes->items + bytes->count, READ_STEP);
    }
    return NULL;
}

static const char *cause_of_death(const Process *importer) {
    enum { EXIT_NOT_STARTED = 127 };
    if (importer->used_up_time)
        return "reading it took too long, so it is damaged or too intricate: export it again";
    if (importer->exit_status == EXIT_CHECK_FAILED)
        return "reading it takes too much memory, so it is damaged or too large: export it again";
    if (importer->exit_status == EXIT_NOT_STARTED)
        return "korokoro-import could not start: run it to see why";
    return "it is damaged, and its reader crashed: export it again";
}

static bool finish(Process *importer, ModelFile *file, Error *error) {
    Bytes bytes = {0};
    const char *given_up = receive(importer, &bytes);
    if (given_up)
        process_kill(importer);
    process_finish(importer);
    ImportReplyState state = import_reply_unpack(bytes.items, (size_t)bytes.count, file, error);
    LIST_FREE(bytes);
    if (state == IMPORT_REPLY_CUT_SHORT)
        error_set(error, "%s: %s", file->path, given_up ? given_up : cause_of_death(importer));
    return state == IMPORT_REPLY_WHOLE;
}

bool importer_read(ModelFile *file, const char *path, const char *option, const char *value,
                   Error *error) {
    file->path = arena_text(&file->arena, path);
    file->sources = arena_copy(&file->arena, &file->path, 1, sizeof file->path);
    file->source_count = 1;

    Path program = find_program();
    Path no_option = paths_format("%s%s", path[0] == '-' ? "./" : "", path);
    const char *arguments[] = {program.text, no_option.text, option, value, NULL};
    Process importer;
    if (process_start(&importer, &(ProcessConfig){arguments, .streams = {STREAM_CAPTURED}}))
        return finish(&importer, file, error);
    return error_set(error, "%s: cannot run korokoro-import (%s): keep it beside this program",
                     path, strerror(errno));
}
