// A right solution: Dijkstra's algorithm on an adjacency matrix.
const numbers = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const [n, m] = numbers;
const [source, target] = numbers.slice(-2);
const fare = Array.from({ length: n + 1 }, () => new Array(n + 1).fill(Infinity));
for (let i = 0; i < m; i++) {
  const [u, v, weight] = numbers.slice(2 + 3 * i, 5 + 3 * i);
  fare[u][v] = Math.min(fare[u][v], weight);
}

const cost = new Array(n + 1).fill(Infinity);
const previous = new Array(n + 1).fill(0);
const done = new Array(n + 1).fill(false);
cost[source] = 0;
for (let round = 0; round < n; round++) {
  let here = 0;
  for (let v = 1; v <= n; v++) if (!done[v] && cost[v] < cost[here]) here = v;
  done[here] = true;
  for (let v = 1; v <= n; v++) {
    if (cost[here] + fare[here][v] < cost[v]) {
      cost[v] = cost[here] + fare[here][v];
      previous[v] = here;
    }
  }
}

const route = [];
for (let v = target; v !== 0; v = previous[v]) route.push(v);
console.log(`${cost[target]}\n${route.length}\n${route.reverse().join(" ")}`);
