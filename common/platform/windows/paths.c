#include "platform/paths.h"

#include "platform/windows/win32.h"

#include <ctype.h>

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

int paths_root_length(const char *path) {
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]))
        return is_separator(path[0]);
    const char *end = path + 2;
    for (int name = 0; name < 2 && *end; name++) {
        end += strcspn(end, PATHS_SEPARATORS);
        end += *end != '\0';
    }
    return (int)(end - path);
}

Path paths_program(const char *name) {
    return paths_format("%s.exe", paths_beside(paths_running_program().text, name).text);
}

static Path from_environment(const char *variable, const char *inside) {
    wchar_t *name = win32_wide(variable), value[MAX_PATH] = L".";
    Path folder = {"."};
    if (GetEnvironmentVariableW(name, value, MAX_PATH) < MAX_PATH)
        WideCharToMultiByte(CP_UTF8, 0, value, -1, folder.text, sizeof folder.text, NULL, NULL);
    free(name);
    return paths_format("%s%s", paths_from_system(folder.text).text, inside);
}

Path paths_home(void) {
    return from_environment("USERPROFILE", "");
}

Path paths_user_data(void) {
    return from_environment("APPDATA", "/Korokoro");
}

Path paths_user_cache(void) {
    return from_environment("LOCALAPPDATA", "/Korokoro/cache");
}

const char *paths_temporary(int choice) {
    static _Thread_local Path folder;
    folder = from_environment("TEMP", "");
    return choice == 0 ? folder.text : NULL;
}
