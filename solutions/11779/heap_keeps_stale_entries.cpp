// Dijkstra's algorithm with a binary heap, meant to be O(m log m).
// The mistake: stale entries are not skipped, so each rescans its vertex's edges: O(m^2).
// judge: expect TLE
#include <algorithm>
#include <functional>
#include <iostream>
#include <list>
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
    vector<list<Edge>> graph(n + 1);
    for (int i = 0; i < m; i++) {
        int u, v, weight;
        cin >> u >> v >> weight;
        graph[u].push_back({v, weight});
    }
    cin >> source >> target;

    vector<long long> dist(n + 1, INF);
    vector<int> previous(n + 1, 0);
    dist[source] = 0;
    using Entry = pair<long long, int>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;
    heap.push({0, source});
    while (!heap.empty()) {
        auto [cost, here] = heap.top();
        heap.pop();
        for (Edge edge : graph[here]) {
            if (cost + edge.weight < dist[edge.to]) {
                dist[edge.to] = cost + edge.weight;
                previous[edge.to] = here;
                heap.push({dist[edge.to], edge.to});
            }
        }
    }

    vector<int> route;
    for (int v = target; v != 0; v = previous[v]) route.push_back(v);
    reverse(route.begin(), route.end());
    cout << dist[target] << '\n' << route.size() << '\n';
    for (size_t i = 0; i < route.size(); i++) cout << route[i] << " \n"[i + 1 == route.size()];
}
