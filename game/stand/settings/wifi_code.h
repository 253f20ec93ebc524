// The text of a QR code that puts a phone on a Wi-Fi network.
#pragma once

// A name has at most 32 bytes and a password 64, and escaping can double both.
typedef struct {
    char text[256];
} WifiCode;

// A NULL or empty password is an open network. The text is empty where there is no name, or where
// the two are too long for any network.
WifiCode wifi_code(const char *name, const char *password);
