// Random operations on a file, across the ends of its buffer. The output is that of g++ with libstdc++.
#include <cstdio>
#include <fstream>
#include <random>
#include <unistd.h>

int main()
{
    char name[] = "/tmp/stream-XXXXXX", bytes[9000];
    close(mkstemp(name));
    std::mt19937 random(1);
    std::fstream file(name);
    while (file.tellp() < 30000)
        file << random() % 100000 << (random() % 9 ? ' ' : '\n');
    file.seekg(0);
    unsigned long digest = 0;
    for (int step = 1; step <= 20000; step++) {
        long value = 0;
        std::string line;
        switch (random() % 10) {
        case 0: value = file.get(); break;
        case 1: value = file.peek(); break;
        case 2: file >> value; break;
        case 3: value = getline(file, line) ? line.size() : 0; break;
        case 4: value = file.read(bytes, random() % 9 ? 5 : 9000) ? bytes[4] : file.gcount(); break;
        case 5: value = file.get() != EOF && file.unget() ? file.get() : 0; break;
        case 6: file.seekg(random() % 9 ? 8190 : random() % 30000); break;
        case 7: file.seekp(file.tellg()) << char('0' + random() % 10) << std::flush; break;
        case 8: file = std::fstream(std::move(file)); break;
        default: file.ignore(random() % 3000); break;
        }
        digest = digest * 31 + value + file.rdstate();
        file.clear();
        digest = digest * 31 + file.tellg();
        if (step % 4000 == 0)
            printf("%lx\n", digest);
    }
    remove(name);
}
