// The view with its controls, and the cards around it.

import { html, nothing } from "lit";
import { customElement, query } from "lit/decorators.js";
import type { PointGrade } from "../../element/point-grade.ts";
import { inputValue, menu, segments } from "./controls.ts";
import { damage } from "./damage.ts";
import { exportMenu } from "./export-menu.ts";
import { Panel } from "./panel.ts";
import "./plot.ts";
import "./table.ts";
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
    const { shown, open, rows, rates } = session;
    const stale = shown && shown.file !== open?.file;
    const many = rows.length > 1 || rates.of(rows)[0]?.bytes !== undefined;
    return html`<div class="columns ${many ? "many" : ""}">
      <div>
        <section class="stage" aria-label="View">
          <div class="toolbar">${view ? this.#toolbar(view) : nothing}</div>
          <point-grade class=${stale ? "stale" : ""} map="overall" background="#24262e"
            map-on=${session.sample ? "distorted" : "both"}
            @load=${this.refresh} @score=${this.refresh} @view-change=${this.refresh}
            @error=${(event: CustomEvent<Error>) => session.report(event.detail, !shown)}></point-grade>
          <div class="toolbar options">${view && !view.drawingError ? this.#options(view) : nothing}</div>
        </section>
        ${many ? html`<grade-table class="card" .session=${session}></grade-table>` : nothing}
      </div>
      <div>
        <grade-verdict .session=${session}></grade-verdict>
        ${view && shown ? damage(view, this.#set) : nothing}
        ${many ? html`<grade-plot class="card" .session=${session}></grade-plot>` : nothing}
      </div>
    </div>`;
  }

  override firstUpdated(): void {
    queueMicrotask(this.refresh);
  }

  override updated(): void {
    const { reference, shown, opening, sample } = this.session;
    const view = this.view as PointGrade;
    // New clouds wait for their score: reading and drawing them sooner would take the cores that score them.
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
      segments("Map", maps, view.map, (map) =>
        this.#set({ map, mapOn: view.mapOn === "neither" ? "both" : view.mapOn }),
      ),
      segments("Layout", LAYOUTS, view.layout as keyof typeof LAYOUTS, (layout) => this.#set({ layout })),
      exportMenu(this.session, view),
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
}
