// node examples/embed/node.js examples/clouds/reference.ply examples/clouds/distorted.ply
import { readFile } from "node:fs/promises";
import { score } from "pointgrade";

const [reference, distorted] = await Promise.all(process.argv.slice(2).map((path) => readFile(path)));
const result = await score(reference, distorted);
console.log(result.score);
