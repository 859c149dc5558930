/* Running a command from inside the user's program, which must not notice it. */
#ifndef SIMTCC_DRIVER_BACKGROUND_H
#define SIMTCC_DRIVER_BACKGROUND_H

#include <stdbool.h>

/* Where the command finds the file `result`, and a folder that is removed however the command ends. */
#define BACKGROUND_RESULT "/proc/self/fd/3"
#define BACKGROUND_FOLDER "/proc/self/fd/4"

typedef struct {
    char **arguments, **environment;
    int input, result; /* descriptors */
    bool is_heard;     /* its messages go to standard error */
} BackgroundCommand;

/* Waits for the command and returns whether it succeeded. The program gets no SIGCHLD and cannot wait for it, and
 * however the program ends, the command ends too. The calling thread must have SIGTERM and SIGCHLD blocked. */
bool background_run(const BackgroundCommand *command);

#endif
