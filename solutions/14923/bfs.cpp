// Breadth-first search over (row, column, wand used).
// O(NM): each of the 2NM states enters the queue at most once.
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
    visited[hx][hy][0] = true;
    while (!pending.empty()) {
        State now = pending.front();
        pending.pop();
        if (now.row == ex && now.column == ey) return now.moves;
        for (int d = 0; d < 4; d++) {
            int r = now.row + DR[d], c = now.column + DC[d];
            if (r < 1 || r > n || c < 1 || c > m) continue;
            int used = now.used + (grid[r][c] == '1');
            if (used > 1 || visited[r][c][used]) continue;
            visited[r][c][used] = true;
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
