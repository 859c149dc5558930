// The slips of a first CUDA program.
_global_ void misspelt() {}
__global__ untyped(int *values) {}
__global__ void kernel() {}
int size;
size = 4;

void too_few_opening() { kernel<<1, 1>>(); }
void too_few_closing() { kernel<<<1, 1>>(); }
void nested() { int inner(int x) { return x; } }
int main() { retrun size; }
