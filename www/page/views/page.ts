// The page's frame: the header, the drop target, messages, and the panels once there is a cloud.

import { html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { loadWasm } from "../../engine/wasm.ts";
import { choose, droppedFiles } from "../disk.ts";
import { takeFiles } from "../intake.ts";
import { showSample } from "../sample.ts";
import { Session } from "../session.ts";
import { startWorkers, warmUp } from "../warm-up.ts";
import { icon } from "./controls.ts";
import "./inspector.ts";
import { mayDiscard, messages } from "./messages.ts";
import { pairBar, placeOf, sampleBar } from "./pair-bar.ts";
import { introduction, logo, uses } from "./welcome.ts";

@customElement("grade-page")
export class Page extends LitElement {
  /** Absent until the engine has started. */
  @state() private session?: Session;
  @state() private failure = "";
  @state() private dragging = false;
  #hasFiles = false;
  readonly #started = this.#start();

  constructor() {
    super();
    // The whole window takes a drop: one that missed the target would make the browser leave the page.
    addEventListener("dragover", (event) => this.#drag(event));
    addEventListener("drop", (event) => this.#drag(event));
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) this.dragging = false;
    });
    addEventListener("beforeunload", (event) => {
      if (this.session?.overview.has_typed_values) event.preventDefault();
    });
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  async #start(): Promise<void> {
    try {
      const [wasm] = await Promise.all([loadWasm(), startWorkers()]);
      const session = new Session(wasm);
      this.session = session;
      session.addEventListener("change", () => this.requestUpdate());
      // Whatever fails here fails again, and is then reported, when a pair is scored.
      await warmUp(() => session.isEmpty && !this.#hasFiles).catch(() => {});
    } catch (error) {
      this.failure = `pointgrade could not start. ${(error as Error).message}`;
    }
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.dragging = event.type === "dragover";
    if (event.type === "drop") void this.#take(droppedFiles(event.dataTransfer), event.target as Element);
  }

  async #take(files: File[] | Promise<File[]>, target?: Element): Promise<void> {
    this.#hasFiles = true;
    try {
      const [given] = await Promise.all([files, this.#started]);
      if (this.session) await takeFiles(this.session, given, placeOf(this.session, target));
    } catch (error) {
      this.session?.report(error);
    }
  }

  #picked(event: Event): void {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again would go unnoticed.
    input.value = "";
    if (files.length > 0) void this.#take(files);
  }

  override render() {
    const { session, failure } = this;
    const working = session && !session.isEmpty ? session : undefined;
    return html`<main class=${working ? "working" : "welcome"}>
      <h1>${logo}pointgrade</h1>
      ${working ? nothing : introduction}
      ${this.#dropTarget(working)}
      ${failure ? html`<div class="message alert"><p role="alert">${failure}</p></div>` : nothing}
      ${session ? messages(session) : nothing}
      ${working ? html`<grade-inspector .session=${session}></grade-inspector>` : uses}
    </main>`;
  }

  #dropTarget(working?: Session) {
    const { session } = this;
    const sample = working?.state.sample;
    const prompt = html`<p class="prompt">
      <strong>Drop point clouds here</strong>
      The reference, and one distorted cloud or many. Together or one at a time.
      <small>PLY, LAS, LAZ, Draco, PCD, E57, XYZ, NumPy or a LiDAR sweep</small>
    </p>`;
    const undo = (session: Session) =>
      html`<button aria-label="Undo" title="Undo ${session.undoName}" @click=${() => session.undo()}>${icon("undo")}Undo</button>`;
    return html`<section class="drop ${this.dragging ? "dragging" : ""}" aria-label="Files">
      ${working ? (sample ? sampleBar(working, sample) : pairBar(working)) : prompt}
      <div class="buttons">
        <label class="button ${working ? "" : "primary"} ${session ? "" : "disabled"}">
          ${icon("add")}${working && !sample ? "Add files" : "Choose files"}
          <input data-testid="files" type="file" multiple ?disabled=${!session} @change=${this.#picked} />
        </label>
        <button ?disabled=${!session} @click=${() => choose({ webkitdirectory: true }, (files) => this.#take(files))}>
          ${icon("folder")}Folder
        </button>
        ${
          working
            ? html`<button @click=${() => mayDiscard(working) && working.startOver()}>Start over</button>`
            : html`<button ?disabled=${!session} @click=${() => session && showSample(session)}>Try the sample</button>`
        }
        ${session?.undoName ? undo(session) : nothing}
      </div>
    </section>`;
  }
}
