// <point-grade>: two clouds on one camera, their score, and where quality was lost. See docs/element.md.
import { html, nothing, type PropertyValues } from "lit";
import type { Frame } from "#view";
import type { Result } from "../engine/result.ts";
import type { Source } from "../engine/source.ts";
import { CameraState } from "./camera.ts";
import { control } from "./controls.ts";
import { channelsOf, coloringOf, frameOf, legendOf } from "./frame.ts";
import { histogramOf, pickedOf, regionsOf, valuesAt } from "./inspect.ts";
import { canFlip, mapOnWith, paneAt, panesOf, showsMap } from "./layout.ts";
import { cardRows, type Marks, ringsIn, scaleOf } from "./marks.ts";
import { annotations, type Change, divider } from "./overlay.ts";
import { Painter } from "./painter.ts";
import { type Emit, Pair } from "./pair.ts";
import { mapOf, SCORING, Settings } from "./settings.ts";
import { annotate } from "./snapshot.ts";
import { styles } from "./styles.ts";
import type { Camera, CameraCause, Histogram, Legend, Picked, PointGradeEvents, Region, Side } from "./types.ts";
import { SIDES } from "./types.ts";
import { capitalized } from "./words.ts";

export type * from "./types.ts";

/** While the camera moves, a frame should take no longer than this many milliseconds. */
const FRAME_BUDGET = 40;
/** The camera counts as moving for this many milliseconds after its last change. */
const SETTLING = 200;
const HELP = "Point clouds. Arrows orbit, Shift and arrows pan, plus and minus zoom, Home resets.";

export class PointGrade extends Settings {
  /** @internal */
  static override styles = styles;
  /** @internal */
  static override properties = { camera: { noAccessor: true } };

  readonly #emit: Emit = (name, detail) => this.dispatchEvent(new CustomEvent(name, { detail }));
  readonly #painter = new Painter({
    frame: () => this.#frame(this.#moving ? this.#slowness : 1),
    paused: () => this.#pair.isBetweenFrames,
    presented: (frame, took) => this.#presented(frame, took),
    changed: () => this.requestUpdate(),
  });
  readonly #pair = new Pair(this, this.#emit, this.#painter.draw);
  readonly #camera = new CameraState(
    this,
    this.#pair,
    () => [this.#panes[0].view[2], this.#panes[0].view[3]],
    (cause) => this.#cameraChanged(cause),
  );
  readonly #resizing = new ResizeObserver(([{ contentRect }]) => {
    this.#size = [contentRect.width, contentRect.height].map((length) => Math.max(Math.round(length), 2));
    this.requestUpdate();
  });

  #size = [640, 480];
  #active = false;
  #mustLoad = false;
  #firstFrameDue = false;
  #moving?: ReturnType<typeof setTimeout>;
  #slowness = 1;
  #point?: { side: number; index: number; picked: Picked | null };
  #region?: Region;

  get camera(): Camera {
    return this.#camera.camera;
  }

  set camera(camera: Partial<Camera> | string | null) {
    this.#camera.give(camera);
  }

  /** The present pair's result, without maps. */
  get result(): Result | null {
    return this.#pair.result;
  }

  get maps(): Result["maps"] | null {
    return this.#pair.maps?.patches ?? null;
  }

  get legend(): Legend | null {
    return legendOf(this, this.#pair);
  }

  get picked(): Picked | null {
    return this.#point?.picked ?? null;
  }

  /** Why there is no picture. */
  get drawingError(): string | null {
    return this.#painter.error;
  }

  /** The worst regions of the present map, worst first. */
  regions(count = 8): Region[] {
    return regionsOf(this.#pair, mapOf(this) ?? "overall", count);
  }

  /** The present map's values, counted. */
  histogram(bins = 40): Histogram | null {
    return histogramOf(this.#pair, mapOf(this) ?? "overall", bins);
  }

  /** Moves the camera to a region, rings it, and brings its cloud and that cloud's map into view. */
  async flyTo(region: Region): Promise<void> {
    const { wasm, clouds } = this.#pair;
    const layer = SIDES.indexOf(region.side);
    const [viewpoint, cloud] = [this.#camera.viewpoint, clouds[layer]];
    if (!wasm || !viewpoint || !cloud) return;
    this.#region = region;
    if (!showsMap(this, layer) && this.mapOn !== "neither") this.#change({ mapOn: mapOnWith(this, layer, true) });
    if (canFlip(this)) {
      if (this.flipped !== (layer === 0)) this.#change({ flipped: layer === 0 });
      // Space should flip now, instead of pressing the button that started the flight.
      this.#surface.focus({ preventScroll: true });
    }
    const end = wasm.face_region(viewpoint, cloud, Float64Array.from(region.center), region.radius);
    await this.#camera.fly(end, "script");
  }

  resetCamera(): void {
    this.#reset("script");
  }

  /** Picks as a click does, in CSS pixels from the top left. */
  async pick(x: number, y: number): Promise<Picked | null> {
    if (this.blind) return null;
    const hit = await this.#hit(x, y);
    this.#setPoint(hit);
    return this.picked;
  }

  clearPick(): void {
    this.#setPoint(undefined);
  }

  /** A PNG of the view, with all that lies over it. */
  async toBlob(): Promise<Blob> {
    this.#moving = undefined;
    await this.updateComplete;
    const blob = await this.#painter.capture((picture) => {
      const frame = this.#frame(1);
      if (!picture || !frame) return null;
      const canvas = this.blind ? picture : annotate(picture, frame, this.#pair, this.#marks);
      return new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
    });
    if (!blob) throw new Error(this.drawingError ?? "There is no picture yet.");
    return blob;
  }

  /** One cloud as the PLY file that `score --heatmap` writes, in the colors of the present map. */
  async toPly(side: Side = "distorted"): Promise<Blob> {
    await this.updateComplete;
    const { maps } = this.#pair;
    if (!maps) throw new Error("There is no heat map yet.");
    const coloring = coloringOf(this, mapOf(this) ?? "quality");
    const bytes = await (await maps.comparison()).heatmap(side, coloring, this.perPoint);
    return new Blob([bytes as BlobPart]);
  }

  /** Fetches and reads clouds, so that they appear at once when they become sources. */
  preload(...sources: Source[]): Promise<void> {
    return this.#pair.preload(sources);
  }

  cancel(): void {
    this.#pair.cancel();
    this.requestUpdate();
  }

  reload(): void {
    this.#pair.clear();
    this.#mustLoad = true;
    this.requestUpdate();
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    if (this.#active) return;
    this.#active = this.#mustLoad = true;
    this.#resizing.observe(this);
    this.#painter.connect(this);
    this.requestUpdate();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is only being moved keeps its clouds.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#active = false;
      this.#resizing.disconnect();
      this.#painter.disconnect();
      this.#pair.clear();
    });
  }

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    super.willUpdate(changed);
    const any = (...names: string[]) => names.some((name) => changed.has(name));
    if (any("turntable")) this.#camera.stopTurning();
    // A lone cloud is framed by itself, and a turntable starts anew with each cloud.
    const isNewView = any("reference", "framedBy") || (any("distorted") && Boolean(this.turntable || !this.reference));
    if (any("up") || (isNewView && !this.keepCamera)) this.#camera.reset();
    if (any("map")) this.#region = undefined;
    if (!this.#active) return;
    if (this.#mustLoad || any("reference", "distorted", "framedBy", "blind")) {
      this.#mustLoad = false;
      this.#firstFrameDue = true;
      this.#region = undefined;
      this.clearPick();
      this.#pair.load();
    } else if (any("precomputed", ...SCORING)) {
      this.#region = undefined;
      this.clearPick();
      this.#pair.restart();
    }
    this.#pair.needMap();
    this.#refreshPoint();
  }

  /** @internal */
  protected override firstUpdated(): void {
    const flip = () => canFlip(this) && this.#change({ flipped: !this.flipped });
    const reset = () => this.turntable || this.#reset("user");
    control(this.#surface, {
      movable: () => !this.turntable && this.#pair.clouds.some(Boolean),
      move: (gesture, at) => {
        const center = this.#centerOf(at);
        this.#camera.move({ ...gesture, anchor: at ? [at[0] - center[0], at[1] - center[1]] : [0, 0] });
      },
      pick: (at) => this.pick(...(at ?? this.#centerOf())),
      center: async (at) => {
        const hit = !this.turntable && (await this.#hit(...at));
        const target = hit && pickedOf(this.#pair, hit.side, hit.index)?.position;
        if (target) this.#camera.fly({ ...this.camera, target }, "user");
      },
      keys: { " ": flip, Home: reset, 0: reset, Escape: () => this.clearPick() },
    });
  }

  /** @internal */
  protected override updated(): void {
    if (this.#active) this.#painter.draw();
  }

  /** @internal */
  protected override render(): unknown {
    const { progress } = this.#pair;
    const [panes, message] = [this.#panes, this.#message];
    const bar = `width:${5 + 95 * (progress?.fraction ?? 0)}%`;
    return html`<div class="stage" .style=${`background:rgb(${channelsOf(this.background)})`}>
      ${this.#painter.element}
      <div class="surface ${this.turntable ? "" : "movable"}" role="application" tabindex="0" aria-label=${HELP}></div>
      ${panes[1] ? divider(this, panes, this.#size[0], this.#change) : nothing}
      ${this.blind ? nothing : annotations(this, this.#pair, panes, this.#marks, this.#change, () => this.clearPick())}
      ${progress && !this.blind ? html`<div class="progress" part="progress" .style=${bar}></div>` : nothing}
      <div role="status" class=${this.#pair.error || progress || this.drawingError ? "" : "low"}>
        ${message ? html`<div class="panel message" part="message">${message}</div>` : nothing}
      </div>
    </div>`;
  }

  get #surface(): HTMLElement {
    return this.renderRoot.querySelector(".surface") as HTMLElement;
  }

  get #marks(): Marks {
    const [{ wasm }, { viewpoint }, { legend, picked }] = [this.#pair, this.#camera, this];
    const panes = this.#panes;
    if (!wasm || !viewpoint || this.drawingError) return { hasMap: false, rings: [] };
    const map = this.#pair.isBetweenFrames ? mapOf(this) : legend?.map;
    const isLegendShown = map && panes.some(({ mapped }) => mapped);
    return {
      hasMap: legend !== null,
      rings: panes.map((pane) => ringsIn(pane, wasm, viewpoint, this.#region, picked)),
      scale: isLegendShown ? scaleOf(wasm, coloringOf(this, map)) : undefined,
      card: picked ? { side: picked.side, rows: cardRows(picked, legend, this.perPoint) } : undefined,
      up: this.turntable ? undefined : viewpoint.stage.up,
    };
  }

  get #message(): string | undefined {
    const { error, progress, clouds, maps } = this.#pair;
    // A subject must not learn a file's name.
    if (error) return this.blind && error.kind !== "platform" ? "The clouds could not be loaded." : error.message;
    if (this.drawingError) return this.drawingError;
    if (this.#pair.isBetweenFrames) return undefined;
    if (progress && !clouds.some(Boolean)) return this.blind ? "Loading…" : `${capitalized(progress.stage)}…`;
    if (mapOf(this) === "color" && maps && !maps.has("color")) return "The color map needs color in both clouds.";
    return undefined;
  }

  get #panes() {
    return panesOf(this, this.#size[0], this.#size[1]);
  }

  /** The center of the view that shows a place; without one, of the last view. */
  #centerOf(at?: [number, number]): [number, number] {
    const panes = this.#panes;
    const [left, top, width, height] = panes[at ? paneAt(panes, ...at) : panes.length - 1].view;
    return [left + width / 2, top + height / 2];
  }

  #frame(slowness: number): Frame | undefined {
    const { viewpoint } = this.#camera;
    if (!viewpoint || !this.#pair.clouds.some(Boolean)) return undefined;
    return frameOf(this, this.#pair, viewpoint, this.#panes, this.#size, slowness);
  }

  #presented({ layers }: Frame, took?: number): void {
    if (took && layers.every((layer) => !layer || layer.step === 1)) this.#slowness = took / FRAME_BUDGET;
    const { clouds, settled } = this.#pair;
    if (!settled || clouds.some((cloud, side) => cloud?.positions !== layers[side]?.positions)) return;
    if (this.#firstFrameDue) {
      this.#firstFrameDue = false;
      this.#emit("first-frame", { time: performance.now() });
    }
    this.#camera.turn();
  }

  async #hit(x: number, y: number): Promise<{ side: number; index: number } | undefined> {
    const [frame, { clouds }] = [this.#frame(1), this.#pair];
    if (!frame) return undefined;
    const pane = paneAt(frame.panes, x, y);
    const index = await this.#painter.pick(frame, pane, x, y);
    return index === undefined || clouds !== this.#pair.clouds ? undefined : { side: frame.panes[pane].layer, index };
  }

  #setPoint(hit: { side: number; index: number } | undefined): void {
    if (!hit && !this.#point) return;
    this.#point = hit && { ...hit, picked: pickedOf(this.#pair, hit.side, hit.index) };
    this.requestUpdate();
    this.#emit("pick", this.picked);
  }

  /** A picked point learns of the values that arrive after it. */
  #refreshPoint(): void {
    const point = this.#point;
    if (!point?.picked) return;
    const picked = { ...point.picked, ...valuesAt(this.#pair.maps, point.side, point.index) };
    if (JSON.stringify(picked) === JSON.stringify(point.picked)) return;
    point.picked = picked;
    this.#emit("pick", picked);
  }

  readonly #change: Change = (settings) => {
    Object.assign(this, settings);
    this.#emit("view-change", null);
  };

  #reset(cause: CameraCause): void {
    this.#region = undefined;
    this.#camera.reset();
    this.#cameraChanged(cause);
  }

  #cameraChanged(cause: CameraCause): void {
    this.requestUpdate();
    if (!this.#pair.clouds.some(Boolean)) return;
    clearTimeout(this.#moving);
    this.#moving = setTimeout(() => {
      this.#moving = undefined;
      this.requestUpdate();
    }, SETTLING);
    this.#emit("camera-change", { ...this.camera, cause });
  }
}

type Listening = <Name extends keyof PointGradeEvents>(
  type: Name,
  listener: (event: PointGradeEvents[Name]) => void,
  options?: boolean | AddEventListenerOptions,
) => void;

/** The element, with its events typed. */
export type PointGradeElement = { addEventListener: Listening; removeEventListener: Listening } & PointGrade;

declare global {
  interface HTMLElementTagNameMap {
    "point-grade": PointGradeElement;
  }
}

if (!customElements.get("point-grade")) customElements.define("point-grade", PointGrade);
