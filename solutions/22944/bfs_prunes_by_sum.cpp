// Breadth-first search that revisits a cell only with more health + umbrella. About O(N^2).
// The mistake: the two are not interchangeable, for the next umbrella replaces only one of them.
// judge: expect WA
#include <iostream>
#include <queue>
#include <string>
using namespace std;

struct Walker {
    int row, column, health, umbrella, moves;
};

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
int n, full_health, durability;
string grid[500];
int best_sum[500][500];

int fewest_moves(int start_row, int start_column) {
    queue<Walker> pending;
    pending.push({start_row, start_column, full_health, 0, 0});
    best_sum[start_row][start_column] = full_health;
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
            if (health == 0 || health + umbrella <= best_sum[r][c]) continue;
            best_sum[r][c] = health + umbrella;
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
