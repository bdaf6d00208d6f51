// Dijkstra's algorithm that scans every vertex for the nearest one that is not yet final.
// The mistake: it is right, but O(N^2) is 2.5 billion steps at N = 50,000.
// judge: expect TLE
#include <algorithm>
#include <iostream>
#include <vector>
using namespace std;

struct Edge {
    int to, weight;
};

const long long INF = 1e18;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int n, m, source, target;
    cin >> n >> m;
    vector<vector<Edge>> graph(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v, weight;
        cin >> u >> v >> weight;
        graph[u].push_back({v, weight});
        graph[v].push_back({u, weight});
    }
    cin >> source >> target;

    vector<long long> dist(n + 1, INF);
    vector<int> previous(n + 1, 0);
    dist[source] = 0;
    vector<bool> done(n + 1, false);
    for (int round = 0; round < n; round++) {
        int here = 0;
        for (int v = 1; v <= n; v++)
            if (!done[v] && dist[v] < dist[here]) here = v;
        done[here] = true;
        for (Edge edge : graph[here]) {
            if (dist[here] + edge.weight < dist[edge.to]) {
                dist[edge.to] = dist[here] + edge.weight;
                previous[edge.to] = here;
            }
        }
    }

    vector<int> route;
    for (int v = target; v != 0; v = previous[v]) route.push_back(v);
    reverse(route.begin(), route.end());
    cout << dist[target] << '\n';
    for (size_t i = 0; i < route.size(); i++) cout << route[i] << " \n"[i + 1 == route.size()];
}
