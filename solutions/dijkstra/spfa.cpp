// Bellman-Ford with a queue of the vertices that have improved (SPFA).
// The mistake: it is right, and quick on random graphs, but O(NM) on graphs built against it.
// judge: expect TLE
#include <algorithm>
#include <iostream>
#include <queue>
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
    vector<bool> queued(n + 1, false);
    queue<int> pending;
    pending.push(source);
    while (!pending.empty()) {
        int here = pending.front();
        pending.pop();
        queued[here] = false;
        for (Edge edge : graph[here]) {
            if (dist[here] + edge.weight < dist[edge.to]) {
                dist[edge.to] = dist[here] + edge.weight;
                previous[edge.to] = here;
                if (!queued[edge.to]) {
                    queued[edge.to] = true;
                    pending.push(edge.to);
                }
            }
        }
    }

    vector<int> route;
    for (int v = target; v != 0; v = previous[v]) route.push_back(v);
    reverse(route.begin(), route.end());
    cout << dist[target] << '\n';
    for (size_t i = 0; i < route.size(); i++) cout << route[i] << " \n"[i + 1 == route.size()];
}
