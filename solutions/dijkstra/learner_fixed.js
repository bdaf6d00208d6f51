// The learner's Dijkstra with `previous` set only on improvement, which makes it right.
// The mistake left: re-summing each distance by walking `previous` is O(N^2) on a path.
// judge: expect TLE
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
const graph = new Map();
for (let v = 1; v <= n; v++) graph.set(v, new Map());
for (let i = 0; i < m; i++) {
  const [u, v, weight] = numbers.slice(2 + 3 * i, 5 + 3 * i);
  graph.get(u).set(v, weight);
  graph.get(v).set(u, weight);
}

const distance = new Map();
const previous = new Map();
const visited = new Set();
const heap = new Heap();
for (const vertex of graph.keys()) {
  distance.set(vertex, vertex === source ? 0 : Infinity);
  heap.push(distance.get(vertex), vertex);
}

function distanceFromSource(vertex) {
  let sum = 0;
  for (let v = vertex; v !== source; v = previous.get(v)) sum += graph.get(v).get(previous.get(v));
  return sum;
}

while (!visited.has(target)) {
  const { vertex } = heap.pop();
  if (visited.has(vertex)) continue;
  visited.add(vertex);
  for (const [next, weight] of graph.get(vertex)) {
    if (visited.has(next)) continue;
    const candidate = distanceFromSource(vertex) + weight;
    if (candidate < distance.get(next)) {
      distance.set(next, candidate);
      previous.set(next, vertex);
      heap.push(candidate, next);
    }
  }
}

const route = [target];
while (route[route.length - 1] !== source) route.push(previous.get(route[route.length - 1]));
console.log(`${distance.get(target)}\n${route.reverse().join(" ")}`);
