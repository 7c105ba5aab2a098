// {{title}}
const lines = require("readline").createInterface({ input: process.stdin });

// Replace this: it answers each line with the sum of the numbers so far.
let sum = 0n;
lines.on("line", (line) => {
  for (const word of line.split(/\s+/)) sum += BigInt(word);
  console.log(String(sum));
});
