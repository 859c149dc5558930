struct Empty {};

struct Holder {
    int *pointer;
    [[no_unique_address]] Empty deleter;
};

Holder early __attribute__((init_priority(200)));

int main() {}
