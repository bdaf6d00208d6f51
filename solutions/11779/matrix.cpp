// Dijkstra's algorithm on an adjacency matrix that keeps the cheapest of any parallel edges.
// O(n^2 + m), which suits 1,000 vertices and needs no heap.
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

const int INF = 1000000000;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, source, target;
    cin >> n >> m;
    vector<vector<int>> fare(n + 1, vector<int>(n + 1, INF));
    for (int i = 0; i < m; i++) {
        int u, v, weight;
        cin >> u >> v >> weight;
        fare[u][v] = min(fare[u][v], weight);
    }
    cin >> source >> target;

    vector<int> dist(n + 1, INF), previous(n + 1, 0);
    vector<bool> done(n + 1, false);
    dist[source] = 0;
    while (true) {
        int here = 0;
        for (int v = 1; v <= n; v++)
            if (!done[v] && dist[v] < dist[here]) here = v;
        if (here == 0) break;
        done[here] = true;
        for (int v = 1; v <= n; v++) {
            if (dist[here] + fare[here][v] < dist[v]) {
                dist[v] = dist[here] + fare[here][v];
                previous[v] = here;
            }
        }
    }

    vector<int> route;
    for (int v = target; v != 0; v = previous[v]) route.push_back(v);
    reverse(route.begin(), route.end());
    cout << dist[target] << '\n' << route.size() << '\n';
    for (size_t i = 0; i < route.size(); i++) cout << route[i] << " \n"[i + 1 == route.size()];
}
