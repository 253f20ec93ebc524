#include "platform/base64.h"

#include "platform/windows/win32.h"

#include <wincrypt.h>

char *base64_decode(const char *text, size_t *size) {
    DWORD count = (DWORD)strlen(text);
    BYTE *bytes = calloc((size_t)count + 1, 1);
    bool ok =
        bytes && CryptStringToBinaryA(text, 0, CRYPT_STRING_BASE64, bytes, &count, NULL, NULL);
    *size = ok ? count : 0;
    return (char *)bytes;
}
