// The screens of <point-grade-test>, and their words. A plan's text goes in as text only.
import { html, nothing, type TemplateResult } from "lit";
import { GRADES } from "../element/words.ts";
import type { Schedule } from "./plan.ts";

/** The five-grade scales of ITU-R BT.500, from 1 to 5. */
const METHODS = {
  dsis: {
    grades: ["Very annoying", "Annoying", "Slightly annoying", "Perceptible, but not annoying", "Imperceptible"],
    question: "How is the impairment of the test object, compared with the reference?",
    instructions:
      "You will see pairs of 3D objects: a reference, and a test object that may be impaired. Compare them, then rate the impairment.",
  },
  acr: {
    grades: GRADES,
    question: "How is the quality of this object?",
    instructions: "You will see 3D objects, one at a time. Look at each, then rate its quality.",
  },
};

export function welcome({ plan, steps, subject }: Schedule, cast: number, start: (subject: string) => void) {
  const training = steps.filter((step) => step.training).length;
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    start(subject || String(new FormData(event.target as HTMLFormElement).get("subject")));
  }
  return html`<form class="card" @submit=${submit}>
    <h2>${plan.title ?? "Viewing test"}</h2>
    <p class="prose">${plan.instructions ?? METHODS[plan.method].instructions}</p>
    <ul>
      <li>${count(steps.length - training, "trial")}${training ? `, after ${training} for practice` : ""}.</li>
      <li>${plan.view.turntable ? "The objects turn by themselves." : "Drag to turn an object. Scroll or pinch to zoom."}</li>
      <li>Vote with a click, or the keys 1 to 5${plan.minimum_seconds ? `, after at least ${count(plan.minimum_seconds, "second")}` : ""}.</li>
      ${cast ? html`<li>You have done ${cast} of ${steps.length}, and will go on from there.</li>` : nothing}
    </ul>
    ${subject ? nothing : html`<label>Your subject code <input name="subject" required pattern=".*\\S.*" autocomplete="off"></label>`}
    <button class="main" data-testid="start">${cast ? "Continue" : "Start"}</button>
  </form>`;
}

export function trial(
  schedule: Schedule,
  index: number,
  view: TemplateResult,
  open: boolean,
  vote: (grade: number) => void,
) {
  const { plan, steps, reference_left } = schedule;
  const { training, hint } = steps[index];
  const kind = steps.filter((step) => step.training === training);
  const { grades, question } = METHODS[plan.method];
  const sides = reference_left ? ["Reference", "Test"] : ["Test", "Reference"];
  const size = `width:${plan.view.width ? `${plan.view.width}px` : "auto"}`;
  function press(event: KeyboardEvent): void {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && /^[1-5]$/.test(event.key)) vote(Number(event.key));
  }
  const button = (grade: number) =>
    html`<button data-testid="vote-${grade}" ?disabled=${!open} @click=${(event: MouseEvent) => event.detail < 2 && vote(grade)}>
      <b>${grade}</b> ${grades[grade - 1]}
    </button>`;
  return html`<section class="trial" tabindex="-1" aria-label="Trial" @keydown=${press}>
    <p role="status">
      <b>${training ? "Practice" : "Trial"} ${kind.indexOf(steps[index]) + 1} of ${kind.length}</b> ${hint}
    </p>
    <div class="stage" .style=${size}>
      ${plan.method === "dsis" ? html`<div class="sides">${sides.map((side) => html`<span>${side}</span>`)}</div>` : nothing}
      ${view}
    </div>
    <fieldset><legend>${question}</legend><div class="grades">${[1, 2, 3, 4, 5].map(button)}</div></fieldset>
  </section>`;
}

export function thanks(posted: boolean, unsent: number, download: () => void) {
  const sending = `Still sending ${count(unsent, "vote")}. Please keep this page open, or download your votes.`;
  const status = unsent
    ? sending
    : posted
      ? "Your votes have been sent."
      : "Please download your votes, and hand in the file.";
  return html`<div class="card">
    <h2>Thank you</h2>
    <p role="status">${status}</p>
    <button class="main" data-testid="download" @click=${download}>Download votes</button>
  </div>`;
}

export function failure(error: Error, retry: () => void, download?: () => void) {
  return html`<div class="card">
    <p role="alert">${error.message}</p>
    <button class="main" data-testid="retry" @click=${retry}>Try again</button>
    ${download ? html`<button data-testid="download" @click=${download}>Download the votes so far</button>` : nothing}
  </div>`;
}

function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
