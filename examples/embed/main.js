const view = document.querySelector("point-grade");
const output = document.querySelector("output");

function show({ score, metrics }) {
  output.value = `Score ${score.toFixed(2)} of 5, D1 error ${metrics.d1_mse.toPrecision(3)}`;
}

// Small clouds may be scored before this script arrives.
if (view.result) show(view.result);
view.addEventListener("score", ({ detail }) => show(detail));
view.addEventListener("error", ({ detail }) => {
  output.value = detail.message;
});
