#include "platform/host.h"

#include "platform/windows/win32.h"

Path host_own_file(void) {
    static const wchar_t MARK = 0;
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                           GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &MARK, &module);
    wchar_t wide[sizeof(Path) / 4] = L"";
    GetModuleFileNameW(module, wide, sizeof wide / sizeof *wide);
    Path path = {""};
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, path.text, sizeof path.text, NULL, NULL);
    return paths_from_system(path.text);
}

// A host that is built with Microsoft's compiler has another C library, with its own locale.
void host_with_plain_locale(void (*work)(void *context), void *context) {
    work(context);
}
