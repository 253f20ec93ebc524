#include "stand/supervisor/log_file.h"

#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static Path file_path(const Path *folder, int age) {
    return age ? paths_format("%s/korokoro.%d.log", folder->text, age)
               : paths_format("%s/korokoro.log", folder->text);
}

static bool rotate(const Path *folder) {
    for (int age = LOG_FILE_FILES - 1; age > 1; age--)
        rename(file_path(folder, age - 1).text, file_path(folder, age).text);
    return rename(file_path(folder, 0).text, file_path(folder, 1).text) == 0;
}

// Opening it each time survives a folder that is deleted, or a disk that comes back.
static bool append(const Path *folder, const char *text, size_t size) {
    Path path = file_path(folder, 0);
    int flags = O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_NOFOLLOW;
    struct stat status;
    Error unused;
    if (stat(path.text, &status) != 0)
        file_make_folder(folder->text, &unused);
    else if ((size_t)status.st_size + size > LOG_FILE_FILE_SIZE && !rotate(folder))
        flags |= O_TRUNC;
    int file = open(path.text, flags, S_IRUSR | S_IWUSR);
    if (file < 0)
        return false;
    ssize_t written = write(file, text, size);
    int cause = written < 0 ? errno : ENOSPC;
    close(file);
    errno = cause;
    return written == (ssize_t)size;
}

static bool finish_line(const Path *folder, LogLine *line) {
    char text[64 + LOG_FILE_LINE_SIZE];
    struct tm local = {0};
    localtime_r(&(time_t){time(NULL)}, &local);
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
