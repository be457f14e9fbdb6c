// The screens of <point-grade-test>, and their words. A plan's text goes in as text only.
import { html, nothing } from "lit";
import { GRADES } from "../element/words.ts";
import type { Schedule } from "./plan.ts";
import type { Session } from "./session.ts";
import type { Trial } from "./trial.ts";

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

/** What the buttons do. A button whose action is missing is not shown. */
export interface Actions {
  start(subject: string): void;
  retry(): void;
  download(): void;
  showCause(): void;
  fullScreen?(): void;
  changeSubject?(): void;
}

export function waiting(text: string) {
  return html`<p class="card" role="status">${text}</p>`;
}

export function welcome({ plan, steps, subject }: Schedule, cast: number, actions: Actions) {
  const training = steps.filter((step) => step.training).length;
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    actions.start(subject || String(new FormData(event.target as HTMLFormElement).get("subject")));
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
    ${subject ? whose(subject, actions) : html`<label>Your subject code <input name="subject" required pattern=".*\\S.*" autocomplete="off" autocapitalize="off"></label>`}
    <button class="main" data-testid="start">${cast ? "Continue" : "Start"}</button>
  </form>`;
}

export function trial({ schedule, step, view, isOpen, isCutOff, vote }: Trial, actions: Actions) {
  const { plan, steps, subject, reference_left } = schedule;
  const peers = steps.filter(({ training }) => training === step.training);
  const { grades, question } = METHODS[plan.method];
  const sides = reference_left ? ["Reference", "Test"] : ["Test", "Reference"];
  const size = `width:${plan.view.width ? `${plan.view.width}px` : "auto"}`;
  // The second click of a double click would fall on the next trial.
  const button = (grade: number) =>
    html`<button data-testid="vote-${grade}" ?disabled=${!isOpen} @click=${(event: MouseEvent) => event.detail < 2 && vote(grade)}>
      <b>${grade}</b> ${grades[grade - 1]}
    </button>`;
  return html`<section class="trial" tabindex="-1" aria-label="Trial">
    <header>
      <p role="status">
        <b>${step.training ? "Practice" : "Trial"} ${peers.indexOf(step) + 1} of ${peers.length}</b> ${step.hint}
      </p>
      ${whose(subject, actions)}
    </header>
    <div class="frame">
      <div class="stage" .style=${size}>
        ${plan.method === "dsis" ? html`<div class="sides">${sides.map((side) => html`<span>${side}</span>`)}</div>` : nothing}
        ${view}
      </div>
    </div>
    ${isCutOff ? cutOff(actions) : nothing}
    <fieldset><legend>${question}</legend><div class="grades">${[1, 2, 3, 4, 5].map(button)}</div></fieldset>
  </section>`;
}

function cutOff({ fullScreen }: Actions) {
  return html`<div class="notice">
    <p role="alert">The whole picture must be in view before you vote. Scroll to it, or make the window larger.</p>
    ${fullScreen ? html`<button @click=${fullScreen}>Full screen</button>` : nothing}
  </div>`;
}

export function thanks({ subject, schedule, cast }: Session, { download, changeSubject }: Actions) {
  const unsent = cast.filter(({ post }) => post).length;
  let status = "Please download your votes, and hand in the file.";
  if (schedule?.post) status = "Your votes have been sent.";
  if (unsent) status = `Still sending ${count(unsent, "vote")}. Please keep this page open, or download your votes.`;
  return html`<div class="card">
    <h2>Thank you</h2>
    ${whose(subject, {})}
    <p role="status">${status}</p>
    <button class="main" data-testid="download" @click=${download}>Download votes</button>
    ${changeSubject ? html`<button data-testid="next-subject" @click=${changeSubject}>Next subject</button>` : nothing}
  </div>`;
}

export function failure({ subject, error, errorIsHidden, downloadable }: Session, actions: Actions) {
  return html`<div class="card">
    <p role="alert">${errorIsHidden ? "This trial could not be loaded. Your votes so far are safe." : error?.message}</p>
    ${subject ? whose(subject, actions) : nothing}
    <button class="main" data-testid="retry" @click=${actions.retry}>Try again</button>
    ${downloadable.length ? html`<button data-testid="download" @click=${actions.download}>Download the votes so far</button>` : nothing}
    ${errorIsHidden ? html`<p><button class="link" data-testid="cause" @click=${actions.showCause}>For the experimenter: show the cause</button></p>` : nothing}
  </div>`;
}

function whose(subject: string, { changeSubject }: Pick<Actions, "changeSubject">) {
  return html`<p class="whose">
    Subject <b data-testid="subject">${subject}</b>
    ${changeSubject ? html`<button type="button" class="link" data-testid="change-subject" @click=${changeSubject}>Not you?</button>` : nothing}
  </p>`;
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
