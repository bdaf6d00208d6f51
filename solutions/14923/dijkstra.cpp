// Dijkstra's algorithm over (row, column, wand used).
// O(NM log NM). Every move costs 1, so the heap buys nothing over a plain queue.
#include <functional>
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
const int INF = 1e9;
int n, m, hx, hy, ex, ey;
char grid[1002][1002];

int state_of(int row, int column, int used) { return ((row - 1) * m + column - 1) * 2 + used; }

int fewest_moves() {
    using Entry = pair<int, int>;  // moves, state
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    vector<int> best(2 * n * m, INF);
    best[state_of(hx, hy, 0)] = 0;
    heap.push({0, state_of(hx, hy, 0)});
    while (!heap.empty()) {
        auto [moves, state] = heap.top();
        heap.pop();
        if (moves > best[state]) continue;
        int row = state / 2 / m + 1, column = state / 2 % m + 1;
        if (row == ex && column == ey) return moves;
        for (int d = 0; d < 4; d++) {
            int r = row + DR[d], c = column + DC[d];
            if (r < 1 || r > n || c < 1 || c > m) continue;
            int used = state % 2 + (grid[r][c] == '1');
            if (used > 1) continue;
            int next = state_of(r, c, used);
            if (moves + 1 < best[next]) {
                best[next] = moves + 1;
                heap.push({moves + 1, next});
            }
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
