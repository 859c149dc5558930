// Values that would never be ready must not be left to the running program.
constexpr double deeper(double n) { return deeper(n + 1) + 1; }
struct Spinner {
    int value = 0;
    constexpr Spinner() { for (;;) value ^= 1; }
};
constexpr double depth = deeper(0);
constexpr Spinner spinner;

int main() { return depth + spinner.value; }
