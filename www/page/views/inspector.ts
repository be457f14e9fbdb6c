// The view with its controls, and the cards beside it.

import { html, nothing } from "lit";
import { customElement, query } from "lit/decorators.js";
import type { PointGrade } from "../../element/point-grade.ts";
import { saveCsv, saveHeatMap, savePairJson, savePicture } from "../exports.ts";
import { inputValue, menu, saveButton, segments } from "./controls.ts";
import { damage } from "./damage.ts";
import { Panel } from "./panel.ts";
import "./verdict.ts";

const MAPS = {
  none: "True color",
  overall: "Overall",
  color: "Color",
  curvature: "Curvature",
  roughness: "Roughness",
  geometry: "Geometry",
};
const GEOMETRY_MAPS = (({ color, ...rest }) => rest)(MAPS);
const LAYOUTS = { "side-by-side": "Side by side", wipe: "Wipe", flip: "Flip" };
const AXES = Object.entries({ auto: "Auto", x: "X", y: "Y", z: "Z", "-x": "−X", "-y": "−Y", "-z": "−Z" });
const SHADINGS = Object.entries({ auto: "Auto", on: "On", off: "Off" });

/** The element owns the view's settings; the controls read them from it and write them to it. */
@customElement("grade-inspector")
export class Inspector extends Panel {
  @query("point-grade") private view!: PointGrade | null;

  override render() {
    const { session, view } = this;
    const { reference, shown, open } = session;
    const stale = shown && shown.file !== open?.file;
    // The distorted cloud waits for its score: reading and drawing it sooner would take the cores that score it.
    return html`<section class="stage" aria-label="View">
        <div class="toolbar">${view ? this.#toolbar(view) : nothing}</div>
        <point-grade class=${stale ? "stale" : ""} map="overall"
          @load=${this.refresh} @score=${this.refresh} @view-change=${this.refresh}
          @error=${(event: CustomEvent<Error>) => session.report(event.detail)}></point-grade>
        <div class="toolbar options">${view && !view.drawingError ? this.#options(view) : nothing}</div>
      </section>
      <div class="cards">
        <grade-verdict class="card" .session=${session}></grade-verdict>
        ${view && reference && shown ? [damage(view, this.#set), this.#exports(view, !stale)] : nothing}
      </div>`;
  }

  override firstUpdated(): void {
    queueMicrotask(this.refresh);
  }

  override updated(): void {
    const { reference, shown, opening, sample } = this.session;
    const view = this.view as PointGrade;
    const sources = {
      reference: shown || !(opening || sample) || view.reference === reference ? reference : null,
      distorted: shown?.file ?? null,
      precomputed: shown?.result ?? null,
    };
    Object.assign(view, sources);
    if (view.map === "color" && !this.#hasColor) this.#set({ map: "overall" });
  }

  get #hasColor(): boolean {
    const { shown } = this.session;
    return !shown || Boolean(shown.result.maps?.forward.color);
  }

  #set = async (settings: Partial<PointGrade>): Promise<void> => {
    const view = Object.assign(this.view as PointGrade, settings);
    await view.updateComplete;
    this.refresh();
  };

  #toolbar(view: PointGrade) {
    const maps = (this.#hasColor ? MAPS : GEOMETRY_MAPS) as typeof MAPS;
    return [
      segments("Map", maps, view.map, (map) => this.#set({ map })),
      segments("Layout", LAYOUTS, view.layout as keyof typeof LAYOUTS, (layout) => this.#set({ layout })),
    ];
  }

  #options(view: PointGrade) {
    return html`<label class="field">
        <span>Point size</span>
        <input type="range" min="0.2" max="3" step="0.1" .value=${String(view.pointSize)}
          @input=${(event: Event) => this.#set({ pointSize: inputValue(event) })} />
      </label>
      <label class="field">
        <span>Background</span>
        <input type="color" .value=${view.background}
          @input=${(event: Event) => this.#set({ background: inputValue(event) })} />
      </label>
      ${menu("Up axis", AXES, view.up, (up) => this.#set({ up: up as PointGrade["up"] }))}
      ${menu("Depth shading", SHADINGS, view.shading, (shading) => this.#set({ shading: shading as PointGrade["shading"] }))}
      <button class="small" @click=${() => view.resetCamera()}>Reset camera</button>`;
  }

  #exports(view: PointGrade, current: boolean) {
    const { session } = this;
    const off = !current || !session.open?.result;
    return html`<section class="card" aria-labelledby="export">
      <h2 id="export">Export this pair</h2>
      <div class="buttons">
        ${saveButton(
          "JSON",
          this.action(() => savePairJson(session)),
          off,
        )}
        ${saveButton(
          "CSV",
          this.action(() => saveCsv(session, "open")),
          off,
        )}
        ${saveButton(
          "PNG of the view",
          this.action(() => savePicture(session, view)),
          off || Boolean(view.drawingError),
        )}
        ${saveButton(
          "Distorted PLY",
          this.action(() => saveHeatMap(session, view, "distorted")),
          off,
        )}
        ${saveButton(
          "Reference PLY",
          this.action(() => saveHeatMap(session, view, "reference")),
          off,
        )}
      </div>
    </section>`;
  }
}
