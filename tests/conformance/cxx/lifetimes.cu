// When objects are built and destroyed: on each way out, in conditions, as parameters and results, and in arrays.
#include <cstdio>
#include <initializer_list>
#define BOTH __host__ __device__

struct Noisy {
    int id;
    BOTH Noisy(int id = 0) : id(id) { printf(" +%d", id); }
    BOTH Noisy(const Noisy &other) : id(other.id + 100) { printf(" copy%d", id); }
    BOTH Noisy(Noisy &&other) : id(other.id + 200) { printf(" move%d", id); }
    BOTH ~Noisy()
    {
        printf(" -%d", id);
        id = -1;
    }
    BOTH explicit operator bool() const { return id % 2; }
};
struct Holder {
    Noisy own[2];
};
struct Whole : Noisy {
    Noisy first{21}, second;
    BOTH Whole(int n) : Noisy(20), second(n) {}
    BOTH Whole() : Whole(22) { printf(" delegated"); }
    BOTH ~Whole()
    {
        Noisy local(23);
        if (second.id == 22)
            return;
        printf(" late");
    }
};

BOTH Noisy named(int id)
{
    Noisy result(id), other(id + 1);
    if (id > 50)
        return result;
    result.id += 2;
    return result;
}
BOTH Noisy either(bool first)
{
    Noisy a(1), b(2);
    if (first)
        return a;
    return b;
}
BOTH Noisy through(Noisy parameter)
{
    return parameter;
}
BOTH int read_before_destruction()
{
    Noisy local(5);
    return local.id + Noisy(6).id;
}

BOTH void jumps()
{
    int round = 0;
again:
    Noisy outer(round);
    for (Noisy counter(10); Noisy(counter.id < 13); counter.id++) {
        Noisy body(30);
        switch (counter.id) {
        case 10: {
            Noisy inner(31);
            continue;
        }
        case 11: break;
        default: Noisy last(32); goto done;
        }
    }
done:
    if (!round++)
        goto again;
}

BOTH void temporaries(bool yes)
{
    int id = (yes ? Noisy(1).id : Noisy(2).id) + (!yes && Noisy(3));
    printf(" =%d", id);
    const Noisy &extended = yes ? Noisy(4) : Noisy(5);
    const int &member = Noisy(6).id;
    Holder holder{{8}};
    Holder copy = holder;
    for (const Noisy &each : {Noisy(11), Noisy(12)})
        printf(" =%d", each.id);
    Noisy(13), Noisy(14);
    printf(" =%d", extended.id + member + copy.own[0].id);
}

BOTH void run(bool yes)
{
    printf(" =%d", named(10).id);
    printf(" =%d", either(yes).id);
    printf(" =%d", through(through(3)).id);
    printf(" =%d\n", read_before_destruction());
    jumps();
    printf("\n");
    temporaries(yes);
    printf("\n");
    {
        Whole whole, other(24);
        Noisy grid[2][2] = {{1}, {2, 3}};
    }
    printf("\n");
    delete[] new Noisy[2][2]{{1, 2}};
    printf("\n");
}

__global__ void kernel(bool yes)
{
    run(yes);
}

const Noisy &forever = Noisy(90);
Noisy globals[2] = {91, 92};

int main(int count, char **)
{
    for (int i = 0; i < 2; i++)
        static Noisy once(93 + i);
    {
        Noisy variable[count + 1];
    }
    run(count == 1);
    kernel<<<1, 1>>>(count != 1);
    return cudaDeviceSynchronize();
}
