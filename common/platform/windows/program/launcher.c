// Korokoro.exe, at the top of the zip: starts bin\korokoro.exe, which stands among its libraries.
#include <wchar.h>
#include <windows.h>

int main(void) {
    static const wchar_t GAME[] = L"\\bin\\korokoro.exe";
    static wchar_t path[32768];
    GetModuleFileNameW(NULL, path, (sizeof path - sizeof GAME) / sizeof *path);
    wmemcpy(wcsrchr(path, L'\\'), GAME, sizeof GAME / sizeof *GAME);
    STARTUPINFOW start = {.cb = sizeof start};
    PROCESS_INFORMATION game;
    if (CreateProcessW(path, GetCommandLineW(), NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL,
                       &start, &game))
        return 0;
    MessageBoxW(NULL,
                L"The game's files are missing. Unpack the whole zip, and start it from there.",
                L"Korokoro", MB_ICONERROR);
    return 1;
}
