/* Looks beside the program first, so that it works in the build folder and in an installation that was moved. */
#include "driver/home.h"

#include <limits.h>
#include <string.h>
#include <unistd.h>

static void drop_last_component(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = 0;
}

const char *home_find(Compilation *compilation)
{
    Arena *arena = compilation->arena;
    char path[PATH_MAX] = "";
    if (readlink("/proc/self/exe", path, sizeof path - 1) < 0)
        path[0] = 0;
    drop_last_component(path);
    const char *beside = arena_format(arena, "%s", path);
    drop_last_component(path);
    const char *candidates[] = {beside, arena_format(arena, "%s/lib/simtcc", path), SIMTCC_HOME};
    for (size_t i = 0; i < sizeof candidates / sizeof *candidates; i++)
        if (access(arena_format(arena, "%s/include/simt/language.h", candidates[i]), F_OK) == 0)
            return candidates[i];
    diagnose_fatal(compilation, 0, "simtcc's headers are not in '%s'; install it again", SIMTCC_HOME);
}
