// A child ends with its parent through the job that process.c puts it in.
#include "platform/internal.h"
#include "platform/process.h"
#include "platform/windows/win32.h"

// NOLINTBEGIN(performance-no-int-to-ptr): a handle fits in 32 bits
bool shared_memory_create(SharedMemory *memory, size_t size) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE mapping =
        CreateFileMappingW(INVALID_HANDLE_VALUE, &inherited, PAGE_READWRITE, 0, (DWORD)size, NULL);
    *memory =
        (SharedMemory){MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, 0), (int)(intptr_t)mapping};
    return memory->bytes || win32_failed();
}

void shared_memory_destroy(SharedMemory *memory) {
    if (memory->bytes) {
        UnmapViewOfFile(memory->bytes);
        CloseHandle((HANDLE)(intptr_t)memory->id);
    }
    memory->bytes = NULL;
}

void *shared_memory_inherit(void) {
    char text[32], *id;
    if (!GetEnvironmentVariableA(SHARED_VARIABLE, text, sizeof text))
        return NULL;
    SetEnvironmentVariableA(SHARED_VARIABLE, NULL);
    strtol(text, &id, 10);
    void *bytes = MapViewOfFile((HANDLE)(intptr_t)strtol(id, NULL, 10), FILE_MAP_WRITE, 0, 0, 0);
    if (!bytes)
        TerminateProcess(GetCurrentProcess(), WIN32_EXIT_KILLED);
    return bytes;
}
// NOLINTEND(performance-no-int-to-ptr)
