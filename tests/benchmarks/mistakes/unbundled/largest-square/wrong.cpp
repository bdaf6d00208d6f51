// The mistake: the recurrence looks up and left, but not along the diagonal.
#include <algorithm>
#include <iostream>
#include <string>

int side[1001][1001];

int main() {
    int n, m, best = 0;
    std::cin >> n >> m;
    for (int r = 1; r <= n; r++) {
        std::string row;
        std::cin >> row;
        for (int c = 1; c <= m; c++) {
            if (row[c - 1] == '1') side[r][c] = 1 + std::min(side[r - 1][c], side[r][c - 1]);
            best = std::max(best, side[r][c]);
        }
    }
    std::cout << best * best << '\n';
}
