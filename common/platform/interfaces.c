#include "platform/interfaces.h"

#include <string.h>
#include <uv.h>

uint32_t ip_of(uint8_t a, uint8_t b, uint8_t c, uint8_t d) {
    return htonl((uint32_t)a << 24 | b << 16 | c << 8 | d);
}

uint32_t ip_value(uint32_t address) {
    return ntohl(address);
}

bool ip_is_loopback(uint32_t address) {
    return ip_value(address) >> 24 == 127;
}

bool ip_from_text(const char *text, uint32_t *address) {
    return uv_inet_pton(AF_INET, text, address) == 0;
}

IpText ip_to_text(uint32_t address) {
    IpText text = {""};
    uv_inet_ntop(AF_INET, &address, text.text, sizeof text.text);
    return text;
}

void interfaces_host_name(char *name, size_t size) {
    char whole[UV_MAXHOSTNAMESIZE] = "";
    uv_os_gethostname(whole, &(size_t){sizeof whole});
    memcpy(name, whole, size < sizeof whole ? size : sizeof whole);
}
