// The page's frame: the header, the drop target, messages, and the panels once there is a cloud.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { inWorker } from "../../engine/pool.ts";
import { choose, droppedFiles } from "../disk.ts";
import { takeFiles } from "../intake.ts";
import { showSample } from "../sample.ts";
import { Session } from "../session.ts";
import { icon } from "./controls.ts";
import "./inspector.ts";
import { pairBar, sampleBar } from "./pair-bar.ts";
import { Panel } from "./panel.ts";
import { introduction, logo, uses } from "./welcome.ts";

const ERRORS_SHOWN = 3;

@customElement("grade-page")
export class Page extends Panel {
  override session = new Session();
  @state() private ready = false;
  @state() private dragging = false;

  constructor() {
    super();
    // A worker for each cloud starts before the user has chosen them, which also proves that workers run.
    Promise.all([inWorker("warm_up", []), inWorker("warm_up", [])]).then(
      () => {
        this.ready = true;
      },
      (error) => this.session.report(`pointgrade could not start in this browser: ${error.message}`),
    );
    // The whole window takes a drop: one that missed the target would make the browser leave the page.
    addEventListener("dragover", (event) => this.#drag(event));
    addEventListener("drop", (event) => this.#drag(event));
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.dragging = false;
    });
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dragging = event.type === "dragover";
    if (event.type !== "drop") return;
    droppedFiles(event.dataTransfer).then(this.#take, (error) => this.session.report(error));
  }

  #take = (files: File[]) => takeFiles(this.session, files);

  #picked(event: Event): void {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again would go unnoticed.
    input.value = "";
    if (files.length > 0) void this.#take(files);
  }

  override render() {
    const { session } = this;
    const working = Boolean(session.reference || session.rows.length > 0 || session.sample);
    return html`<main class=${working ? "working" : "welcome"}>
      <h1>${logo}pointgrade</h1>
      ${working ? nothing : introduction}
      ${this.#dropTarget(working)}
      ${this.#messages()}
      ${working ? html`<grade-inspector .session=${session}></grade-inspector>` : uses}
    </main>`;
  }

  #dropTarget(working: boolean) {
    const { session, ready } = this;
    const prompt = html`<p class="prompt">
      <strong>Drop PLY files here</strong>
      The reference, and one distorted cloud or many. Together or one at a time.
    </p>`;
    return html`<section class="drop ${this.dragging ? "dragging" : ""}" aria-label="Files">
      ${working ? (session.sample ? sampleBar(session, session.sample) : pairBar(session)) : prompt}
      <div class="buttons">
        <label class="button ${working ? "" : "primary"}">
          ${icon("add")}${working && !session.sample ? "Add files" : "Choose files"}
          <input data-testid="files" type="file" multiple ?disabled=${!ready} @change=${this.#picked} />
        </label>
        <button ?disabled=${!ready} @click=${() => choose({ webkitdirectory: true }, this.#take)}>
          ${icon("folder")}Folder
        </button>
        <button ?disabled=${!ready} @click=${() => (working ? session.clear() : showSample(session))}>
          ${working ? "Start over" : "Try the sample"}
        </button>
      </div>
    </section>`;
  }

  #messages() {
    const { errors, notices } = this.session;
    const more = errors.length - ERRORS_SHOWN;
    const message = (role: "alert" | "status", lines: string[]) =>
      html`<div class="message ${role}">
        <div role=${role}>${lines.map((line) => html`<p>${line}</p>`)}</div>
        <button class="quiet" aria-label="Dismiss" @click=${() => this.session.dismiss()}>${icon("close")}</button>
      </div>`;
    return [
      errors.length > 0
        ? message("alert", [...errors.slice(0, ERRORS_SHOWN), ...(more > 0 ? [`And ${more} more.`] : [])])
        : nothing,
      notices.length > 0 ? message("status", notices) : nothing,
    ];
  }
}
