// DSIS trials in jsPsych. The data that it ends with is a table that `pointgrade votes` reads.
import "../../pkg/pointgrade.js";

const MINIMUM_SECONDS = 1;
const GRADES = ["Very annoying", "Annoying", "Slightly annoying", "Perceptible, but not annoying", "Imperceptible"];
const STIMULI = [
  { content: "jar", reference: "../clouds/reference.ply", distorted: "../clouds/distorted.ply" },
  { content: "jar", reference: "../clouds/reference.ply", distorted: "../clouds/reference.ply" },
];

const jsPsych = initJsPsych();
const subject = jsPsych.data.getURLVariable("subject") || jsPsych.randomization.randomID(8);

function trial(stimulus) {
  let shownAt;
  return {
    type: jsPsychHtmlButtonResponse,
    stimulus: `<point-grade blind turntable background="#808080"></point-grade>
      <p>The reference is on the left. How is the impairment on the right?</p>`,
    choices: GRADES,
    button_html: (grade) => `<button class="jspsych-btn" disabled>${grade}</button>`,
    // Without `method`, a reference shown against itself would pass for ACR's hidden reference.
    data: { subject, method: "dsis", ...stimulus },
    on_load() {
      const display = jsPsych.getDisplayElement();
      const viewer = display.querySelector("point-grade");
      // jsPsych's own clock starts before the clouds have loaded.
      viewer.addEventListener("first-frame", ({ detail }) => {
        shownAt = detail.time;
        jsPsych.pluginAPI.setTimeout(() => {
          for (const button of display.querySelectorAll("button")) button.disabled = false;
        }, 1000 * MINIMUM_SECONDS);
      });
      viewer.addEventListener("error", () => jsPsych.abortExperiment());
      viewer.addEventListener("load", () => viewer.drawingError && jsPsych.abortExperiment());
      // As properties, the files' names stay out of the DOM.
      viewer.reference = stimulus.reference;
      viewer.distorted = stimulus.distorted;
    },
    on_finish(data) {
      if (!Number.isInteger(data.response)) return;
      data.vote = data.response + 1;
      data.seconds = (performance.now() - shownAt) / 1000;
    },
  };
}

await jsPsych.run(jsPsych.randomization.shuffle(STIMULI).map(trial));

const votes = jsPsych.data.get().filterCustom((data) => data.vote);
const columns = ["subject", "method", "content", "reference", "distorted", "vote", "seconds"];
if (votes.count()) votes.filterColumns(columns).localSave("csv", `votes-${subject}.csv`);
jsPsych.getDisplayElement().textContent =
  votes.count() === STIMULI.length ? "Thank you." : "The test ended early: a trial could not be shown.";
