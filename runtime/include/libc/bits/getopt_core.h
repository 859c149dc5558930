// POSIX's getopt. <unistd.h> has only this part, as programs want the name `option` for themselves.
#pragma once

extern "C" {
extern char *optarg;
extern int optind;
extern int opterr;
extern int optopt;
int getopt(int, char *const *, const char *);
}
