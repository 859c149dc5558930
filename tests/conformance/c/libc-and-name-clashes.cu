// The C library works, and names that C reserves or libc declares are still usable as ordinary identifiers.
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Entry {
    int index;
    char name[8];
    double y1;
};
namespace mine
{
int index = 3, y0 = 4;
int time(int t)
{
    return t * 60;
}
} // namespace mine
static int link_count, read_count;
int remove(int a, int b)
{
    return a - b;
} // overloads the one in stdio.h

static int by_name(const void *a, const void *b)
{
    return strcmp(((const Entry *)a)->name, ((const Entry *)b)->name);
}

__host__ __device__ int clash(int restrict, const int *__restrict__ index)
{
    int y1 = 2, j0 = 3, gamma = 4, signal = 5, exp = 6, free = 7, unix_time = 8;
    return restrict * index[1] + y1 * j0 + gamma * signal + exp * free + unix_time;
}

__global__ void write(int restrict)
{
    int index[2], source[2] = {5, 6};
    memcpy(index, source, sizeof index);
    unsigned char *heap = (unsigned char *)malloc(4);
    memset(heap, 0x21, 4);
    printf("device %d %d %d %.1f\n", clash(restrict, index), heap[3], abs(-restrict), fabs(floor(-2.5)));
    free(heap);
}

int main()
{
    char text[] = "pear:0x1F:2.5,fig:-017:1e2,apple:42:-.25";
    Entry *list = NULL;
    for (char *item = strtok(text, ","); item; item = strtok(NULL, ",")) {
        list = (Entry *)realloc(list, (read_count + 1) * sizeof *list);
        Entry *e = &list[read_count++];
        link_count += sscanf(item, "%7[a-z]:%i:%lf", e->name, &e->index, &e->y1);
    }
    qsort(list, read_count, sizeof *list, by_name);
    for (int i = 0; i < read_count; i++)
        printf("%c %-6s|%+04d|%8.3f\n", toupper(*list[i].name), list[i].name, list[i].index, list[i].y1);
    Entry key = {0, "fig", 0};
    printf("%d fields, found at %td\n", link_count,
           (Entry *)bsearch(&key, list, read_count, sizeof key, by_name) - list);
    free(list);
    char *rest, line[32];
    errno = 0;
    int64_t huge = strtoll("99999999999999999999 tail", &rest, 10);
    printf("%" PRId64 " %d [%s]\n", huge, errno == ERANGE, rest);
    snprintf(line, sizeof line, "%d-%.1f", atoi("12x"), atof("3.5"));
    memmove(line + 2, line, strlen(line) + 1);
    printf("%s %s %zu\n", line, strchr(line, '-'), strspn(line, "12"));
    div_t q = div(-17, 5);
    int index[2] = {mine::index, mine::y0};
    printf("host %d %d %d %d %d\n", q.quot, q.rem, clash(10, index), mine::time(2), remove(9, 4));
    write<<<1, 1>>>(10);
    return cudaDeviceSynchronize();
}
