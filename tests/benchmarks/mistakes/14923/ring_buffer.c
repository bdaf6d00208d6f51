// A right solution: breadth-first search with a ring buffer and a table of distances.
#include <stdio.h>

#define SIZE 2100000

typedef struct {
    int x, y, used;
} State;

int n, m, hx, hy, ex, ey, head, tail;
char wall[1005][1005];
int dist[1005][1005][2];
State queue[SIZE];
int dx[] = {0, 0, 1, -1}, dy[] = {1, -1, 0, 0};

void push(int x, int y, int used, int moves) {
    dist[x][y][used] = moves;
    queue[tail] = (State){x, y, used};
    tail = (tail + 1) % SIZE;
}

int bfs(void) {
    push(hx - 1, hy - 1, 0, 1);
    while (head != tail) {
        State now = queue[head];
        head = (head + 1) % SIZE;
        int moves = dist[now.x][now.y][now.used];
        if (now.x == ex - 1 && now.y == ey - 1) return moves - 1;
        for (int d = 0; d < 4; d++) {
            int x = now.x + dx[d], y = now.y + dy[d];
            if (x < 0 || y < 0 || x >= n || y >= m) continue;
            int used = now.used + wall[x][y];
            if (used < 2 && !dist[x][y][used]) push(x, y, used, moves + 1);
        }
    }
    return -1;
}

int main(void) {
    if (scanf("%d %d %d %d %d %d", &n, &m, &hx, &hy, &ex, &ey) != 6) return 1;
    for (int x = 0; x < n; x++)
        for (int y = 0; y < m; y++) {
            char cell;
            if (scanf(" %c", &cell) != 1) return 1;
            wall[x][y] = cell == '1';
        }
    printf("%d\n", bfs());
    return 0;
}
