// After an error no constant is evaluated, which must not make a sound use of a template look wrong.
#include <chrono>

void slip() { undeclared; }

int main() { std::chrono::duration<double, std::milli> elapsed(std::chrono::nanoseconds(1234567)); }
