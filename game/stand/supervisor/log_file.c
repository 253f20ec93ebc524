#include "stand/supervisor/log_file.h"

#include "core/file.h"
#include "platform/clock.h"
#include "platform/disk.h"

#include <errno.h>
#include <string.h>
#include <time.h>

static Path file_path(const Path *folder, int age) {
    return age ? paths_format("%s/korokoro.%d.log", folder->text, age)
               : paths_format("%s/korokoro.log", folder->text);
}

static bool rotate(const Path *folder) {
    for (int age = LOG_FILE_COUNT - 1; age > 1; age--)
        disk_rename(file_path(folder, age - 1).text, file_path(folder, age).text);
    return disk_rename(file_path(folder, 0).text, file_path(folder, 1).text);
}

// Opening it each time survives a folder that is deleted, or a disk that comes back.
static bool append(const Path *folder, const char *text, size_t size) {
    Path path = file_path(folder, 0);
    DiskEntry file = disk_entry(path.text);
    if (file.type == DISK_NOTHING)
        disk_make_folder(folder->text);
    else if ((size_t)file.size + size > LOG_FILE_SIZE && !rotate(folder))
        disk_reserve(path.text, 0);
    return disk_append(path.text, text, size);
}

static bool finish_line(const Path *folder, LogLine *line) {
    char text[64 + LOG_FILE_LINE_SIZE];
    struct tm local = {0};
    clock_local_time(time(NULL), &local);
    size_t size = strftime(text, sizeof text - LOG_FILE_LINE_SIZE - 1, "%F %T %z ", &local);
    memcpy(text + size, line->text, line->size);
    size += line->size;
    text[size++] = '\n';
    line->size = 0;
    return append(folder, text, size);
}

bool log_file_add(const Path *folder, LogLine *line, const char *bytes, size_t size) {
    bool kept = true;
    for (const char *c = bytes; c < bytes + size; c++) {
        if (*c == '\n' || line->size == sizeof line->text)
            kept &= finish_line(folder, line);
        // Libraries print what they like, and a log may be shown on a terminal.
        bool is_control = ((unsigned char)*c < ' ' && *c != '\t') || *c == 0x7f;
        if (*c != '\n')
            line->text[line->size++] = (char)(is_control ? '?' : *c);
    }
    return kept;
}
