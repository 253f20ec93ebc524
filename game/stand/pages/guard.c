#include "stand/pages/guard.h"

#include "platform/paths.h"
#include "server/certificate.h"

#include "platform/interfaces.h"
#include "platform/libc.h"
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <string.h>

typedef struct {
    char text[sizeof((RouteRequest *)NULL)->host];
} HostName;

void guard_init(Guard *guard, const Addresses *addresses, int https_port, const char *data_folder) {
    *guard = (Guard){.addresses = addresses, .https_port = https_port};
    Path path = paths_format("%s/" CERTIFICATE_OWN_FILE, data_folder);
    FILE *file = file_is_regular(path.text) ? fopen(path.text, "r") : NULL;
    if (!file)
        return;
    guard->own_certificate = PEM_read_X509(file, NULL, NULL, "");
    ERR_clear_error();
    fclose(file);
}

void guard_destroy(Guard *guard) {
    X509_free(guard->own_certificate);
    *guard = (Guard){0};
}

// The Host header without its port, which a tunnel may change. Empty where it is malformed.
static HostName name_in(const char *host) {
    HostName name = {{0}};
    size_t length =
        strspn(host, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-");
    const char *rest = host + length;
    if (*rest == ':')
        rest += 1 + strspn(rest + 1, "0123456789");
    // To OpenSSL, a leading dot would match any name under it.
    if (!*rest && host[0] != '.')
        memcpy(name.text, host, length);
    return name;
}

// A page from elsewhere can point its own name at this machine, but cannot take one of these.
static bool is_our_name(const Guard *guard, const char *name, uint32_t caller, bool secure) {
    uint32_t number;
    bool is_number = ip_from_text(name, &number);
    if (is_number ? ip_is_loopback(number) : strcasecmp(name, "localhost") == 0)
        return ip_is_loopback(caller);
    for (int i = 0; is_number && i < guard->addresses->count; i++) {
        if (guard->addresses->items[i].number == number)
            return true;
    }
    return secure && guard->own_certificate && *name &&
           (is_number ? X509_check_ip_asc(guard->own_certificate, name, 0)
                      : X509_check_host(guard->own_certificate, name, 0, 0, NULL)) == 1;
}

static bool comes_from_our_page(const RouteRequest *request) {
    Path ours = paths_format("%s://%s", request->secure ? "https" : "http", request->host);
    return strcasecmp(request->origin, ours.text) == 0;
}

static bool is_json(const char *type) {
    static const char JSON[] = "application/json";
    return strcspn(type, "; ") == strlen(JSON) && strncasecmp(type, JSON, strlen(JSON)) == 0;
}

static Path secure_url(const Guard *guard, const char *name) {
    return paths_format("https://%s:%d/operator", name, guard->https_port);
}

bool guard_admits(const Guard *guard, const RouteRequest *request, Reply *reply) {
    HostName name = name_in(request->host);
    const char *usual_name = guard->addresses->items[0].text;
    // The address is the socket's, so no header makes a caller local.
    if (!request->secure && !ip_is_loopback(request->address)) {
        bool keeps_name = is_our_name(guard, name.text, request->address, true);
        Path url = secure_url(guard, keeps_name ? name.text : usual_name);
        if (!request->is_post)
            snprintf(reply->location, sizeof reply->location, "%.300s", url.text);
        reply_refuse(reply, request->is_post ? 403 : 303,
                     "Others on this network could read a plain page: open %s", url.text);
    } else if (!is_our_name(guard, name.text, request->address, request->secure)) {
        reply_refuse(reply, 403, "That name is not this stand's: open %s",
                     secure_url(guard, usual_name).text);
    } else if ((request->is_post || *request->origin) && !comes_from_our_page(request)) {
        reply_refuse(reply, 403, "Only the operator's own page may ask that.");
    } else if (request->is_post && !is_json(request->content_type)) {
        reply_refuse(reply, 415, "Send application/json.");
    } else {
        return true;
    }
    return false;
}
