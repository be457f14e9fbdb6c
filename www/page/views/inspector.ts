// The view with its controls, and the cards around it.

import { html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import type { PointGrade, PointGradeEvents } from "../../element/point-grade.ts";
import { inputValue, menu, segments } from "./controls.ts";
import { damage } from "./damage.ts";
import "./details.ts";
import "./export-menu.ts";
import { Panel } from "./panel.ts";
import "./rate-plot.ts";
import "./table.ts";
import "./timeline.ts";
import "./verdict.ts";

const MAPS = {
  none: "True color",
  quality: "Quality",
  overall: "Overall",
  color: "Color",
  curvature: "Curvature",
  roughness: "Roughness",
  geometry: "Geometry",
};
const GEOMETRY_MAPS = (({ color, ...rest }) => rest)(MAPS);
const LAYOUTS = { "color-and-map": "Color and map", "side-by-side": "Side by side", wipe: "Wipe", flip: "Flip" };
const AXES = Object.entries({ auto: "Auto", x: "X", y: "Y", z: "Z", "-x": "−X", "-y": "−Y", "-z": "−Z" });
const SHADINGS = Object.entries({ auto: "Auto", on: "On", off: "Off" });

/** The element owns the view's settings; the controls read them from it and write them to it. */
@customElement("grade-inspector")
export class Inspector extends Panel {
  @query("point-grade") private view!: PointGrade | null;
  /** How many points the view has read from a cloud that stands alone. */
  @state() private lone?: { file: unknown; points: number };
  /** The layout that returns once there is a pair to show. */
  #pairLayout: PointGrade["layout"] = "color-and-map";
  #shownSequence?: string;

  override render() {
    const { session, view } = this;
    const { rows, open, scores } = session;
    const many = rows.length > 1 || rows[0]?.sizes.total !== undefined || session.overview.loose_ends.length > 0;
    const isWaiting = !scores.shown && !this.#single;
    const points = this.lone?.file === session.lone?.file ? this.lone?.points : undefined;
    return html`<div class="columns ${many ? "many" : ""}">
      <div>
        <section class="stage" aria-label="View">
          <div class="toolbar">${view && !this.#single ? this.#toolbar(view) : nothing}</div>
          <div class="screen">
            <point-grade class=${isWaiting ? "waiting" : ""} map="quality" layout="color-and-map" background="#24262e"
              @load=${this.#loaded} @map-load=${this.refresh} @view-change=${this.refresh} @error=${this.#failed}></point-grade>
            ${isWaiting ? html`<p>${scores.isRunning(open?.job) || session.state.sample ? "Working…" : "No picture"}</p>` : nothing}
          </div>
          <div class="toolbar options">${view && !view.drawingError ? this.#options(view) : nothing}</div>
        </section>
        ${open?.frame === undefined ? nothing : html`<grade-timeline class="card" .session=${session}></grade-timeline>`}
        ${many ? html`<grade-table class="card" .session=${session}></grade-table>` : nothing}
      </div>
      <div>
        <grade-verdict .session=${session} .points=${points}></grade-verdict>
        ${many ? html`<grade-plot class="card" .session=${session}></grade-plot>` : nothing}
        ${view && scores.shown ? damage(view, this.#set) : nothing}
        <grade-details class="card" .session=${session}></grade-details>
      </div>
    </div>`;
  }

  override firstUpdated(): void {
    queueMicrotask(this.refresh);
  }

  /** The view draws what it is given, and never scores. */
  override updated(): void {
    const { scores, open, state } = this.session;
    const [view, single, { shown }] = [this.view as PointGrade, this.#single, scores];
    // A new reference waits for its score: reading it sooner would take the cores that score it.
    const stays = state.sample || view.reference === open?.job?.reference;
    const singleSide = open ? "distorted" : "reference";
    const sources = { reference: stays ? view.reference : null, distorted: null as File | null };
    if (shown) Object.assign(sources, { reference: shown.reference, distorted: shown.distorted });
    else if (single) Object.assign(sources, { reference: null, [singleSide]: single });
    const { reference } = sources;
    const sequence = open?.frame === undefined ? undefined : open.content;
    if (reference !== view.reference) {
      view.keepCamera = sequence !== undefined && sequence === this.#shownSequence;
      if (reference) this.#shownSequence = sequence;
    }
    Object.assign(view, { ...sources, precomputed: shown?.comparison ?? null });

    if (view.layout in LAYOUTS) this.#pairLayout = view.layout;
    const layout = single ? singleSide : this.#pairLayout;
    if (view.layout !== layout) void this.#set({ layout });
    if (view.map === "color" && !this.#hasColor) this.#setMap("quality");
  }

  /** The cloud to draw while there is no pair. */
  get #single(): File | undefined {
    const { session } = this;
    const only = session.open?.job ? undefined : (session.open ?? session.reference);
    return only && !session.broken.has(session.file(only)) ? session.file(only) : undefined;
  }

  get #hasColor(): boolean {
    const result = this.session.scores.shown?.comparison.result;
    return !result || "patch.forward.color.mean" in result.features;
  }

  #loaded({ detail }: PointGradeEvents["load"]): void {
    const cloud = detail.reference ?? detail.distorted;
    this.lone = cloud ? { file: this.#single, points: cloud.points } : undefined;
    this.refresh();
  }

  #failed({ detail }: PointGradeEvents["error"]): void {
    if (this.#single && detail.file) this.session.broken.add(this.#single);
    this.session.report(detail);
  }

  #set = async (settings: Partial<PointGrade>): Promise<void> => {
    const view = Object.assign(this.view as PointGrade, settings);
    await view.updateComplete;
    this.refresh();
  };

  #setMap(map: PointGrade["map"]): void {
    const { layout, mapOn, map: last, threshold } = this.view as PointGrade;
    void this.#set({
      map,
      mapOn: mapOn === "neither" ? "both" : mapOn,
      layout: map === "none" && layout === "color-and-map" ? "side-by-side" : layout,
      // On the quality map the threshold is a score, and on the others a distance.
      threshold: (map === "quality") === (last === "quality") ? threshold : 0,
    });
  }

  #toolbar(view: PointGrade) {
    const maps = (this.#hasColor ? MAPS : GEOMETRY_MAPS) as typeof MAPS;
    const setLayout = (layout: keyof typeof LAYOUTS) => {
      void this.#set({ layout });
      if (layout === "color-and-map" && view.map === "none") this.#setMap("quality");
    };
    return [
      segments("Map", maps, view.map, (map) => this.#setMap(map)),
      segments("Layout", LAYOUTS, view.layout as keyof typeof LAYOUTS, setLayout),
      html`<grade-exports .session=${this.session} .view=${view}></grade-exports>`,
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
