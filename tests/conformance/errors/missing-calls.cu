// A call that the runtime lacks is no misspelling.
void share(void *memory) { cudaIpcCloseMemHandle(memory); }
void trim() { cudaDeviceGraphMemTrim(0); }
int main() { share(nullptr), trim(); }
