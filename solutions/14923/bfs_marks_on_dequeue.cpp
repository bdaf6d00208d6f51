// Breadth-first search over (row, column, wand used), meant to be O(NM).
// The mistake: a state is marked only when it leaves the queue and its copies are not skipped,
// so it is queued once for each shortest path to it: exponentially often.
// judge: expect TLE|MLE
#include <iostream>
#include <queue>
using namespace std;

struct State {
    int row, column, used, moves;
};

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
int n, m, hx, hy, ex, ey;
char grid[1002][1002];
bool visited[1002][1002][2];

int fewest_moves() {
    queue<State> pending;
    pending.push({hx, hy, 0, 0});
    while (!pending.empty()) {
        State now = pending.front();
        pending.pop();
        visited[now.row][now.column][now.used] = true;
        if (now.row == ex && now.column == ey) return now.moves;
        for (int d = 0; d < 4; d++) {
            int r = now.row + DR[d], c = now.column + DC[d];
            if (r < 1 || r > n || c < 1 || c > m) continue;
            int used = now.used + (grid[r][c] == '1');
            if (used > 1 || visited[r][c][used]) continue;
            pending.push({r, c, used, now.moves + 1});
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m >> hx >> hy >> ex >> ey;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= m; c++) cin >> grid[r][c];
    cout << fewest_moves() << '\n';
}
