// The ways to save the open pair.

import { html } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { PointGrade } from "../../element/point-grade.ts";
import { saveHeatMap, savePairCsv, savePairJson, savePicture } from "../exports.ts";
import { action, icon } from "./controls.ts";
import { Panel } from "./panel.ts";

@customElement("grade-exports")
export class ExportMenu extends Panel {
  @property({ attribute: false }) view!: PointGrade;
  @state() private isOpen = false;

  readonly #close = () => {
    this.isOpen = false;
  };

  readonly #closeIfLeft = (event: Event) => {
    const isEscape = event instanceof KeyboardEvent && event.key === "Escape";
    if (isEscape || !this.contains(event.target as Node)) this.#close();
  };

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of ["pointerdown", "keyup"]) addEventListener(type, this.#closeIfLeft);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const type of ["pointerdown", "keyup"]) removeEventListener(type, this.#closeIfLeft);
  }

  override render() {
    const { session, view } = this;
    const hasNoMaps = !session.scores.isCurrent;
    const item = (name: string, hint: string, save: () => unknown, disabled = false) =>
      html`<button class="item" aria-label=${name} ?disabled=${disabled} @click=${action(session, save)}>${name} <small>${hint}</small></button>`;
    const toggle = () => {
      this.isOpen = !this.isOpen;
    };
    return html`<button class="small" aria-expanded=${this.isOpen} ?disabled=${!session.open?.result} @click=${toggle}>
        ${icon("save")}Export
      </button>
      <div class="dropdown" ?hidden=${!this.isOpen} @done=${this.#close}>
        ${item("JSON", "Score, metrics and features", () => savePairJson(session))}
        ${item("CSV", "The same, for a spreadsheet", () => savePairCsv(session))}
        ${item("PNG", "The view with its legend", () => savePicture(session, view), hasNoMaps || Boolean(view.drawingError))}
        ${item("Distorted PLY", "The map, for CloudCompare", () => saveHeatMap(session, view, "distorted"), hasNoMaps)}
        ${item("Reference PLY", "The map on the original", () => saveHeatMap(session, view, "reference"), hasNoMaps)}
      </div>`;
  }
}
