// The mistake: after a mismatch, Knuth-Morris-Pratt falls back once instead of repeatedly.
#include <iostream>
#include <string>
#include <vector>

int main() {
    std::string text, pattern;
    std::cin >> text >> pattern;
    int m = pattern.size(), count = 0, matched = 0;
    std::vector<int> border(m, 0);
    for (int i = 1, j = 0; i < m; i++) {
        while (j > 0 && pattern[i] != pattern[j]) j = border[j - 1];
        if (pattern[i] == pattern[j]) border[i] = ++j;
    }
    for (char letter : text) {
        if (matched > 0 && letter != pattern[matched]) matched = border[matched - 1];
        if (letter == pattern[matched]) matched++;
        if (matched == m) count++, matched = border[m - 1];
    }
    std::cout << count << '\n';
}
