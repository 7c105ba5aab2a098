// {{title}}
const fs = require("fs");

// File 0 is stdin, and 1 is stdout.
const files = { input: 0, output: 1 };

// Replace this: it prints the sum of the numbers that it reads.
const words = fs.readFileSync(files.input, "utf8").split(/\s+/);
const sum = words.reduce((total, word) => total + BigInt(word), 0n);
fs.writeFileSync(files.output, `${sum}\n`);
