import { type Result, score } from "pointgrade";

const input = document.querySelector("input") as HTMLInputElement;
const output = document.querySelector("output") as HTMLOutputElement;

const view = document.body.appendChild(document.createElement("point-grade"));
view.blind = true;

input.addEventListener("change", async () => {
  const [reference, distorted] = input.files ?? [];
  view.reference = reference;
  view.distorted = distorted;
  try {
    const result: Result = await score(reference, distorted);
    output.value = `Score ${result.score.toFixed(2)} of 5`;
  } catch (error) {
    output.value = String(error);
  }
});
