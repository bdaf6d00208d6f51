// Removes each wall in turn and runs a plain breadth-first search on what is left.
// The mistake: it is right, but up to NM searches of O(NM) each make O((NM)^2).
// judge: expect TLE
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
const int INF = 1e9;
int n, m, hx, hy, ex, ey;
char grid[1002][1002];

int moves_without_wand() {
    vector<vector<int>> moves(n + 1, vector<int>(m + 1, INF));
    queue<pair<int, int>> pending;
    pending.push({hx, hy});
    moves[hx][hy] = 0;
    while (!pending.empty()) {
        auto [row, column] = pending.front();
        pending.pop();
        for (int d = 0; d < 4; d++) {
            int r = row + DR[d], c = column + DC[d];
            if (grid[r][c] != '0' || moves[r][c] != INF) continue;  // the border holds '\0'
            moves[r][c] = moves[row][column] + 1;
            pending.push({r, c});
        }
    }
    return moves[ex][ey];
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m >> hx >> hy >> ex >> ey;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) cin >> grid[r][c];
    int best = moves_without_wand();
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) {
            if (grid[r][c] != '1') continue;
            grid[r][c] = '0';
            best = min(best, moves_without_wand());
            grid[r][c] = '1';
        }
    cout << (best == INF ? -1 : best) << '\n';
}
