// node examples/embed/node.js examples/clouds/reference.ply examples/clouds/distorted.ply
import { score } from "pointgrade";

const [reference, distorted] = process.argv.slice(2);
const result = await score(reference, distorted);
console.log(result.score.toFixed(2));
