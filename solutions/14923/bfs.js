// Breadth-first search over (row, column, wand used), one level at a time.
// O(NM). Swapping two arrays avoids Array.shift(), which is slow on a long queue.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
const [[n, m], [hx, hy], [ex, ey], ...grid] = lines.map((line) => line.trim().split(" ").map(Number));

const DR = [1, -1, 0, 0];
const DC = [0, 0, 1, -1];

function fewestMoves() {
  const visited = [new Uint8Array(n * m), new Uint8Array(n * m)];
  visited[0][(hx - 1) * m + hy - 1] = 1;
  let level = [{ row: hx - 1, column: hy - 1, used: 0 }];
  for (let moves = 0; level.length > 0; moves++) {
    const next = [];
    for (const now of level) {
      if (now.row === ex - 1 && now.column === ey - 1) return moves;
      for (let d = 0; d < 4; d++) {
        const row = now.row + DR[d];
        const column = now.column + DC[d];
        if (row < 0 || row >= n || column < 0 || column >= m) continue;
        const used = now.used + grid[row][column];
        if (used > 1 || visited[used][row * m + column]) continue;
        visited[used][row * m + column] = 1;
        next.push({ row, column, used });
      }
    }
    level = next;
  }
  return -1;
}

console.log(String(fewestMoves()));
