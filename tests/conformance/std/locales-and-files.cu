// Temporary streams, locales and std::filesystem. The output is that of g++ with libstdc++.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <unistd.h>
#include <vector>

namespace fs = std::filesystem;
using std::cout;

struct Point {
    int x, y;
};

std::ostream &operator<<(std::ostream &stream, const Point &point)
{
    return stream << point.x << '/' << point.y;
}

std::istream &operator>>(std::istream &stream, Point &point)
{
    return stream >> point.x >> point.y;
}

enum Colour { RED };

std::ostream &operator<<(std::ostream &stream, Colour)
{
    return stream << "red";
}

struct Thousands : std::numpunct<char> {
    char do_thousands_sep() const override { return '\''; }
    std::string do_grouping() const override { return "\3"; }
};

void streams()
{
    Point point;
    std::istringstream("4 2") >> point;
    cout << (std::ostringstream() << point << "!").str() << '\n';
    std::string word;
    std::stringstream derived;
    derived << RED;
    cout << derived.str() << '\n';
    std::istringstream(R"( "a \"b\"" c)") >> std::quoted(word);
    cout << word << ' ' << std::quoted(word) << '\n';

    cout << setlocale(LC_ALL, "C") << '\n';
    std::ostringstream grouped;
    grouped.imbue(std::locale(grouped.getloc(), new Thousands));
    grouped << 1234567 << ' ' << 123 << std::fixed << std::setw(16) << -12345.678;
    grouped.imbue(std::locale("C"));
    grouped << ' ' << 1234567;
    cout << grouped.str() << '\n';
}

void paths()
{
    for (fs::path p : {"a/b.tar.gz", "/a", "/", "a/", ".hidden", "a//..", ""})
        cout << p.parent_path() << p.filename() << p.stem() << p.extension() << p / "c" << '\n';
    cout << fs::path("a.txt").replace_extension("bin") << fs::path("a") / "/b" << '\n';
}

void files()
{
    fs::path root = fs::temp_directory_path() / ("files-" + std::to_string(getpid()));
    cout << fs::create_directories(root / "a/b") << fs::create_directories(root / "a") << '\n';
    std::ofstream(root / "a/b/text") << "one two";
    for (const auto &entry : fs::recursive_directory_iterator(root))
        cout << entry.path().filename() << entry.is_directory() << '\n';
    std::ifstream file(root / "a/b/text");
    cout << std::string(std::istreambuf_iterator<char>(file), {}) << fs::file_size(root / "a/b/text") << '\n';
    std::error_code error;
    fs::file_size(root / "missing", error);
    cout << error.message() << '\n' << fs::remove_all(root) << fs::exists(root) << '\n';
}

int main()
{
    streams();
    paths();
    files();
}
