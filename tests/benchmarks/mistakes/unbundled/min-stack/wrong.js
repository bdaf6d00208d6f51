// The mistake: a value equal to the minimum is not recorded, yet popping it removes the record.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
const stack = [];
const minima = [];
const out = [];
for (const line of lines) {
  const [command, argument] = line.split(" ");
  const least = minima[minima.length - 1];
  if (command === "push") {
    stack.push(Number(argument));
    if (least === undefined || Number(argument) < least) minima.push(Number(argument));
  } else if (command === "pop") {
    if (stack.pop() === least) minima.pop();
  } else {
    out.push(least ?? -1);
  }
}
console.log(out.join("\n"));
