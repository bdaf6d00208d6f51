// The mistake: the edges of one test case are not cleared before the next.
#include <iostream>
#include <vector>

std::vector<int> graph[100001];
bool visited[100001];

void visit(int v) {
    visited[v] = true;
    for (int next : graph[v])
        if (!visited[next]) visit(next);
}

int main() {
    int cases, n, m;
    std::cin >> cases;
    while (cases-- && std::cin >> n >> m) {
        for (int v = 1; v <= n; v++) visited[v] = false;
        for (int u, v; m-- && std::cin >> u >> v;) {
            graph[u].push_back(v);
            graph[v].push_back(u);
        }
        int count = 0;
        for (int v = 1; v <= n; v++)
            if (!visited[v]) visit(v), count++;
        std::cout << count << '\n';
    }
}
