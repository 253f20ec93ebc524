// IPv4 addresses, and this machine's network interfaces. An address is in network byte order.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { IP_TEXT_SIZE = 16 };

typedef struct {
    char text[IP_TEXT_SIZE];
} IpText;

uint32_t ip_of(uint8_t a, uint8_t b, uint8_t c, uint8_t d);
// As a number whose top byte is the first of the four.
uint32_t ip_value(uint32_t address);
bool ip_is_loopback(uint32_t address);
bool ip_from_text(const char *text, uint32_t *address);
IpText ip_to_text(uint32_t address);

#define IP_ANY 0u
#define IP_BROADCAST UINT32_MAX
#define IP_LOOPBACK ip_of(127, 0, 0, 1)

typedef struct {
    char name[16];
    uint32_t address, netmask;
    bool is_point_to_point, has_default_route;
} NetworkInterface;

// One for each address of an interface that is running, without loopback. Returns the count, or -1.
int interfaces_list(NetworkInterface *interfaces, int most);
// Cut to fit, and with a NUL only where there is room for one.
void interfaces_host_name(char *name, size_t size);
