// Where Winsock and POSIX sockets differ, for sockets.c.
#pragma once

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#define MSG_NOSIGNAL 0
#define SHUT_RDWR SD_BOTH
#define SHUT_WR SD_SEND
#ifndef TCP_MAXSEG
#define TCP_MAXSEG 4
#endif
// There the option would let another program take the port, and a closed one is free without it.
#define SYSTEM_REUSES_TCP 0
#define SYSTEM_CONNECTING EAGAIN
#else
#include <unistd.h>
#define closesocket close
#define SYSTEM_REUSES_TCP 1
#define SYSTEM_CONNECTING EINPROGRESS
#endif

// Passes a call's result on, with errno set where that is negative.
int system_checked(int result);

// The same for a new socket, which then never blocks and is not inherited.
int system_prepare_socket(int socket);
