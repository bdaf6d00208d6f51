// Dijkstra's algorithm with a binary heap of its own, skipping stale entries. O(M log M).
// Distances stay far below 2^53, so plain numbers hold them exactly.
class Heap {
  items = [];

  push(cost, vertex) {
    const items = this.items;
    let at = items.length;
    while (at > 0 && items[(at - 1) >> 1].cost > cost) {
      items[at] = items[(at - 1) >> 1];
      at = (at - 1) >> 1;
    }
    items[at] = { cost, vertex };
  }

  pop() {
    const items = this.items;
    const top = items[0];
    const last = items.pop();
    if (items.length === 0) return top;
    let at = 0;
    for (let child = 1; child < items.length; child = 2 * at + 1) {
      if (child + 1 < items.length && items[child + 1].cost < items[child].cost) child++;
      if (items[child].cost >= last.cost) break;
      items[at] = items[child];
      at = child;
    }
    items[at] = last;
    return top;
  }
}

const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, m] = numbers;
const [source, target] = numbers.slice(-2);
const graph = Array.from({ length: n + 1 }, () => []);
for (let i = 0; i < m; i++) {
  const [u, v, weight] = numbers.slice(2 + 3 * i, 5 + 3 * i);
  graph[u].push({ to: v, weight });
  graph[v].push({ to: u, weight });
}

const distance = new Float64Array(n + 1).fill(Infinity);
const previous = new Int32Array(n + 1);
const heap = new Heap();
distance[source] = 0;
heap.push(0, source);
while (heap.items.length > 0) {
  const { cost, vertex } = heap.pop();
  if (cost > distance[vertex]) continue;
  for (const { to, weight } of graph[vertex]) {
    if (cost + weight < distance[to]) {
      distance[to] = cost + weight;
      previous[to] = vertex;
      heap.push(cost + weight, to);
    }
  }
}

const route = [];
for (let v = target; v !== 0; v = previous[v]) route.push(v);
console.log(`${distance[target]}\n${route.reverse().join(" ")}`);
