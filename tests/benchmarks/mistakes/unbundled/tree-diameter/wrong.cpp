// The mistake: it assumes that the longest path passes through vertex 1.
#include <algorithm>
#include <iostream>
#include <vector>

std::vector<int> graph[100001];

int height(int v, int parent) {
    int best = 0;
    for (int next : graph[v])
        if (next != parent) best = std::max(best, 1 + height(next, v));
    return best;
}

int main() {
    int n;
    std::cin >> n;
    for (int u, v; --n && std::cin >> u >> v;) {
        graph[u].push_back(v);
        graph[v].push_back(u);
    }
    std::vector<int> arms = {0};
    for (int child : graph[1]) arms.push_back(1 + height(child, 1));
    std::sort(arms.rbegin(), arms.rend());
    std::cout << arms[0] + arms[1] << '\n';
}
