// Breadth-first search over (row, column, wand used), with one object for each queued state.
// O(NM), though visited[x][y][2] allocates a million tiny arrays.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.StringTokenizer;

class Main {
    static final int[] DX = {1, -1, 0, 0};
    static final int[] DY = {0, 0, 1, -1};

    static class Node {
        final int x, y, used, moves;

        Node(int x, int y, int used, int moves) {
            this.x = x;
            this.y = y;
            this.used = used;
            this.moves = moves;
        }
    }

    static int fewestMoves(int[][] grid, int hx, int hy, int ex, int ey) {
        int n = grid.length, m = grid[0].length;
        boolean[][][] visited = new boolean[n][m][2];
        Queue<Node> queue = new ArrayDeque<>();
        queue.add(new Node(hx, hy, 0, 0));
        visited[hx][hy][0] = true;
        while (!queue.isEmpty()) {
            Node now = queue.poll();
            if (now.x == ex && now.y == ey) return now.moves;
            for (int d = 0; d < 4; d++) {
                int x = now.x + DX[d], y = now.y + DY[d];
                if (x < 0 || x >= n || y < 0 || y >= m) continue;
                int used = now.used + grid[x][y];
                if (used > 1 || visited[x][y][used]) continue;
                visited[x][y][used] = true;
                queue.add(new Node(x, y, used, now.moves + 1));
            }
        }
        return -1;
    }

    static int[] readInts(BufferedReader in) throws IOException {
        StringTokenizer tokens = new StringTokenizer(in.readLine());
        int[] values = new int[tokens.countTokens()];
        for (int i = 0; i < values.length; i++) values[i] = Integer.parseInt(tokens.nextToken());
        return values;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int[] size = readInts(in), start = readInts(in), exit = readInts(in);
        int[][] grid = new int[size[0]][];
        for (int x = 0; x < grid.length; x++) grid[x] = readInts(in);
        System.out.println(fewestMoves(grid, start[0] - 1, start[1] - 1, exit[0] - 1, exit[1] - 1));
    }
}
