// The mistake: a merge moves the element, not its root.
#include <cstdio>

int parent[100001];

int find(int v) { return parent[v] == v ? v : parent[v] = find(parent[v]); }

int main() {
    int n, m, kind, a, b;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int v = 1; v <= n; v++) parent[v] = v;
    while (m-- && scanf("%d %d %d", &kind, &a, &b) == 3) {
        if (kind == 1) puts(find(a) == find(b) ? "YES" : "NO");
        else if (find(a) != find(b)) parent[a] = find(b);
    }
}
