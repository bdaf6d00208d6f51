// Backtracks cell by cell, dropping walks that are already no shorter than the best one found.
// The mistake: it is right, but an open grid has exponentially many walks.
// judge: expect TLE
#include <iostream>
#include <string>
using namespace std;

const int DR[] = {1, -1, 0, 0}, DC[] = {0, 0, 1, -1};
int n, full_health, durability;
int best = -1;
string grid[500];
// A leg runs from one umbrella to the next. Only a later leg has reason to cross a cell again.
int leg_at[500][500];

void walk(int row, int column, int health, int umbrella, int moves, int leg) {
    if (best != -1 && moves + 1 >= best) return;
    for (int d = 0; d < 4; d++) {
        int r = row + DR[d], c = column + DC[d];
        if (r < 0 || r >= n || c < 0 || c >= n || leg_at[r][c] == leg) continue;
        char cell = grid[r][c];
        if (cell == 'E') {
            best = moves + 1;
            return;
        }
        int cover = cell == 'U' ? durability : umbrella;
        int left = cover > 0 ? health : health - 1;
        if (left == 0) continue;
        int earlier_leg = leg_at[r][c];
        leg_at[r][c] = leg + (cell == 'U');
        grid[r][c] = '.';
        walk(r, c, left, cover > 0 ? cover - 1 : 0, moves + 1, leg_at[r][c]);
        grid[r][c] = cell;
        leg_at[r][c] = earlier_leg;
    }
}

int main() {
    cin >> n >> full_health >> durability;
    int start_row = 0, start_column = 0;
    for (int r = 0; r < n; r++) {
        cin >> grid[r];
        for (int c = 0; c < n; c++)
            if (grid[r][c] == 'S') start_row = r, start_column = c;
    }
    leg_at[start_row][start_column] = 1;
    walk(start_row, start_column, full_health, 0, 0, 1);
    cout << best << '\n';
}
