// A right solution: Dijkstra's algorithm with the edges linked through arrays.
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.PriorityQueue;

class Main {
    static final int EDGES = 400005;
    static int[] first = new int[50005], next = new int[EDGES], to = new int[EDGES];
    static int[] weight = new int[EDGES];
    static int edges;
    static StreamTokenizer in =
            new StreamTokenizer(new java.io.InputStreamReader(new BufferedInputStream(System.in)));

    static int read() throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static void link(int u, int v, int w) {
        to[++edges] = v;
        weight[edges] = w;
        next[edges] = first[u];
        first[u] = edges;
    }

    public static void main(String[] args) throws IOException {
        int n = read(), m = read();
        for (int i = 0; i < m; i++) {
            int u = read(), v = read(), w = read();
            link(u, v, w);
            link(v, u, w);
        }
        int source = read(), target = read();
        long[] dist = new long[n + 1];
        Arrays.fill(dist, Long.MAX_VALUE);
        int[] previous = new int[n + 1];
        boolean[] done = new boolean[n + 1];
        PriorityQueue<long[]> heap = new PriorityQueue<>((a, b) -> Long.compare(a[0], b[0]));
        dist[source] = 0;
        heap.add(new long[] {0, source});
        while (!heap.isEmpty()) {
            int here = (int) heap.poll()[1];
            if (done[here]) continue;
            done[here] = true;
            for (int e = first[here]; e != 0; e = next[e]) {
                if (dist[here] + weight[e] < dist[to[e]]) {
                    dist[to[e]] = dist[here] + weight[e];
                    previous[to[e]] = here;
                    heap.add(new long[] {dist[to[e]], to[e]});
                }
            }
        }
        ArrayDeque<String> route = new ArrayDeque<>();
        for (int v = target; v != 0; v = previous[v]) route.addFirst(String.valueOf(v));
        System.out.println(dist[target]);
        System.out.println(String.join(" ", route));
    }
}
