// glibc's error reports. Its own header needs a built-in that only gcc has.
#pragma once

extern "C" {
void error(int status, int number, const char *format, ...);
void error_at_line(int status, int number, const char *file, unsigned line, const char *format, ...);
extern unsigned error_message_count;
}
