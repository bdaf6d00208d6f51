// Breadth-first search on the grid that revisits a cell unless an earlier walker there had at
// least as much health and as much umbrella. O(N^2) times the few such pairs that a cell keeps.
#include <algorithm>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Walker {
    int row, column, health, umbrella, moves;
};

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
int n, full_health, durability;
string grid[500];
vector<pair<int, int>> kept[500][500];  // health, umbrella

// Coming back to an umbrella is always dominated, so none needs marking as taken.
bool keep(int row, int column, int health, int umbrella) {
    auto& pairs = kept[row][column];
    for (auto [h, u] : pairs)
        if (h >= health && u >= umbrella) return false;
    auto beaten = [&](pair<int, int> old) { return old.first <= health && old.second <= umbrella; };
    pairs.erase(remove_if(pairs.begin(), pairs.end(), beaten), pairs.end());
    pairs.push_back({health, umbrella});
    return true;
}

int fewest_moves(int start_row, int start_column) {
    queue<Walker> pending;
    pending.push({start_row, start_column, full_health, 0, 0});
    keep(start_row, start_column, full_health, 0);
    while (!pending.empty()) {
        Walker now = pending.front();
        pending.pop();
        for (int d = 0; d < 4; d++) {
            int r = now.row + DR[d], c = now.column + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= n) continue;
            if (grid[r][c] == 'E') return now.moves + 1;
            int health = now.health;
            int umbrella = grid[r][c] == 'U' ? durability : now.umbrella;
            if (umbrella > 0) umbrella--;
            else health--;
            if (health == 0 || !keep(r, c, health, umbrella)) continue;
            pending.push({r, c, health, umbrella, now.moves + 1});
        }
    }
    return -1;
}

int main() {
    cin >> n >> full_health >> durability;
    int start_row = 0, start_column = 0;
    for (int r = 0; r < n; r++) {
        cin >> grid[r];
        for (int c = 0; c < n; c++)
            if (grid[r][c] == 'S') start_row = r, start_column = c;
    }
    cout << fewest_moves(start_row, start_column) << '\n';
}
