// The certificate for HTTPS, which browsers demand before they give a page the motion sensors.
// It is self-signed, and kept between runs so that a phone is warned about it only once.
#pragma once

#include "server/network.h"

#include <openssl/x509.h>

// In the data folder. Each holds a private key and a certificate, as PEM.
#define CERTIFICATE_FILE "certificate.pem"
#define CERTIFICATE_OWN_FILE "own-certificate.pem" // the operator's: used as it is, never written

typedef struct {
    EVP_PKEY *key;
    X509 *leaf;
    STACK_OF(X509) * chain;
} Certificate;

// Makes a new one unless the kept one is in date and names the first address and every reachable
// one. Being unable to keep it is only a warning. With a NULL folder, nothing is read or kept.
bool certificate_obtain(Certificate *certificate, const char *folder, const Addresses *addresses,
                        Error *error);

typedef enum {
    CERTIFICATE_MISSING,
    CERTIFICATE_DAMAGED,
    CERTIFICATE_OUT_OF_DATE, // or about to be
    CERTIFICATE_FOR_OTHER_ADDRESS,
    CERTIFICATE_GOOD,
} CertificateState;

// Only reads.
CertificateState certificate_examine(const char *path, const Addresses *addresses);

// Accepts a zeroed certificate.
void certificate_destroy(Certificate *certificate);
