// Formatting, parsing, and streams on strings and files.
#include <bitset>
#include <complex>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

using namespace std;

static void formatting()
{
    cout << setw(6) << 42 << left << setw(6) << "ab" << '|' << internal << setfill('0') << setw(6) << -7 << right
         << endl;
    cout << hex << showbase << 255 << ' ' << -1 << ' ' << oct << 8 << dec << noshowbase << ' ' << boolalpha << true
         << '\n';
    cout << 1.0 / 3 << ' ' << 1e10 << ' ' << fixed << setprecision(2) << 2.675f << ' ' << scientific << 12345.678
         << '\n';
    cout << defaultfloat << noboolalpha << setprecision(6) << bitset<10>(37) << ' ' << (~bitset<70>(5) << 3).count()
         << ' ';
    complex<double> z(3, -4);
    cout << z * z / complex<double>(1, 2) << abs(z) << sqrt(z) << pow(z, 3) << 2.0 * conj(z) << '\n';
}

static void parsing()
{
    istringstream input("12 -3.5e1 word\nrest of line\n99999999999 x");
    int number;
    double real;
    string word, line;
    input >> number >> real >> word >> ws;
    getline(input, line);
    cout << number << ' ' << real << ' ' << word << ' ' << line << ' ';
    input >> number;
    cout << number << input.fail() << input.eof() << '\n';
    stringstream fields;
    fields << "a,bb,," << 4;
    while (getline(fields, word, ','))
        cout << '[' << word << ']';
    istringstream numbers("1 2 3");
    vector<int> read{istream_iterator<int>(numbers), istream_iterator<int>()};
    copy(read.rbegin(), read.rend(), ostream_iterator<int>(cout, ";"));
    cout << '\n';
}

static void files()
{
    char path[] = "/tmp/streams-XXXXXX";
    close(mkstemp(path));
    const float values[] = {1.5f, -2};
    ofstream(path) << "size " << 2 << '\n';
    ofstream(path, ios::app | ios::binary).write((const char *)values, sizeof values);
    ifstream file(path, ios::ate);
    cout << file.tellg() << ' ';
    string word;
    int count;
    float back[3];
    file.seekg(0) >> word >> count;
    file.ignore().read((char *)back, sizeof back);
    cout << word << count << ' ' << back[1] << ' ' << file.gcount() << file.eof();
    unlink(path);
    cout << ifstream(path).is_open() << '\n';
}

static void strings()
{
    string text = "the quick brown fox"s + ' ' + to_string(1.5);
    text.replace(text.find("quick"), 5, text.substr(10, 5)).insert(0, 2, '>').erase(text.rfind('.'));
    text += text;
    cout << text << ' ' << text.find_first_not_of(">the ") << ' ' << (text < "a") << stoi("  0x1f", nullptr, 16)
         << '\n';
}

int main()
{
    formatting();
    parsing();
    files();
    strings();
}
