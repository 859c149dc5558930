// Waiting for file descriptors.
#pragma once
#include <sys/types.h>

#define FD_SETSIZE 1024
struct fd_set {
    long fds_bits[FD_SETSIZE / 64];
};

extern "C" int select(int, fd_set *, fd_set *, fd_set *, timeval *);

#define FD_ZERO(set) ((void)(*(set) = fd_set()))
#define FD_SET(fd, set) ((void)((set)->fds_bits[(fd) / 64] |= 1UL << (fd) % 64))
#define FD_CLR(fd, set) ((void)((set)->fds_bits[(fd) / 64] &= ~(1UL << (fd) % 64)))
#define FD_ISSET(fd, set) (((set)->fds_bits[(fd) / 64] >> (fd) % 64 & 1) != 0)
