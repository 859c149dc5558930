// A GPU has no exceptions.
__global__ void throws(int size) { if (size < 0) throw size; }
__global__ void tries() { try {} catch (...) {} }
int main() { throws<<<1, 1>>>(1); tries<<<1, 1>>>(); }
