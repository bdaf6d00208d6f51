// A right solution: backtracking over orders of umbrellas, pruned by dominance.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

class Main {
    static final int INF = Integer.MAX_VALUE;
    static int durability, count, exitRow, exitColumn, best = INF;
    static int[][] umbrellas = new int[10][];
    static List<List<int[]>> arrivals = new ArrayList<>();

    static boolean dominated(int umbrella, int moves, int health) {
        for (int[] earlier : arrivals.get(umbrella))
            if (earlier[0] <= moves && earlier[1] >= health) return true;
        arrivals.get(umbrella).add(new int[] {moves, health});
        return false;
    }

    static void walk(int row, int column, int health, int cover, int moves) {
        int toExit = Math.abs(row - exitRow) + Math.abs(column - exitColumn);
        if (toExit <= health + cover) {
            best = Math.min(best, moves + toExit);
            return;
        }
        for (int i = 0; i < count; i++) {
            int hop = Math.abs(row - umbrellas[i][0]) + Math.abs(column - umbrellas[i][1]);
            int left = health - Math.max(0, hop - 1 - cover);
            if (left <= 0 || dominated(i, moves + hop, left)) continue;
            walk(umbrellas[i][0], umbrellas[i][1], left, durability - 1, moves + hop);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), health = in.nextInt(), startRow = 0, startColumn = 0;
        durability = in.nextInt();
        for (int r = 0; r < n; r++) {
            String line = in.next();
            for (int c = 0; c < n; c++) {
                if (line.charAt(c) == 'S') {
                    startRow = r;
                    startColumn = c;
                } else if (line.charAt(c) == 'E') {
                    exitRow = r;
                    exitColumn = c;
                } else if (line.charAt(c) == 'U') {
                    umbrellas[count++] = new int[] {r, c};
                    arrivals.add(new ArrayList<>());
                }
            }
        }
        walk(startRow, startColumn, health, 0, 0);
        System.out.println(best == INF ? -1 : best);
    }
}
