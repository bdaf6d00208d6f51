// The mistake: sort() without a comparator orders numbers as strings.
const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
for (let i = 1; i < lines.length; i += 2) {
  const values = lines[i].split(" ").map(Number).sort();
  console.log(String(values[(values.length - 1) >> 1]));
}
