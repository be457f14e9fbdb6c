// What the two plots share: a choice of measure, a width, and an SVG from the study whose points open their pairs.

import { html } from "lit";
import { state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { PlotRequest } from "#results";
import { download } from "../../engine/download.ts";
import { studyName } from "../exports.ts";
import { saveButton, segments } from "./controls.ts";
import { Panel } from "./panel.ts";

const MEASURES = { score: "Score", d1_psnr: "D1", d2_psnr: "D2", y_psnr: "Luma" };
/** A plot waits this many times as long as it took before it is drawn again, so that a large study stays responsive. */
const REST = 8;

export class PlotPanel extends Panel {
  @state() protected measure: keyof typeof MEASURES = "score";
  @state() protected width = 0;
  #restsUntil = 0;

  readonly #dark = matchMedia("(prefers-color-scheme: dark)");
  readonly #resizes = new ResizeObserver(([entry]) => {
    // In the next frame, because the plot's height follows its width and would start this observer again.
    requestAnimationFrame(() => Object.assign(this, { width: Math.floor(entry.contentRect.width) }));
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#dark.addEventListener("change", this.refresh);
    this.session.reports().catch((error) => this.session.report(error));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
    this.#dark.removeEventListener("change", this.refresh);
  }

  protected override async scheduleUpdate(): Promise<void> {
    const rest = this.#restsUntil - performance.now();
    if (rest > 0) await new Promise((resolve) => setTimeout(resolve, rest));
    const start = performance.now();
    super.scheduleUpdate();
    this.#restsUntil = performance.now() + REST * (performance.now() - start);
  }

  protected request(anchor = ""): PlotRequest {
    const { open } = this.session;
    const { color: ink, backgroundColor: paper } = getComputedStyle(this);
    return {
      metric: this.measure,
      content: open?.content ?? "",
      anchor,
      open: open?.key,
      width: this.width,
      ink,
      paper,
    };
  }

  protected buttons(label: string, suffix: string, svg?: string) {
    const save = () => download(`${studyName(this.session)}-${suffix}.svg`, svg ?? "");
    return html`<div class="buttons">
      ${segments(label, MEASURES, this.measure, (measure) => Object.assign(this, { measure }))}
      ${saveButton("SVG", save, !svg)}
    </div>`;
  }

  protected picture(svg: string) {
    const parsed = () => document.adoptNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
    return html`<div class="plot" @click=${this.#openNearest}>${guard([svg], parsed)}</div>`;
  }

  #openNearest({ currentTarget, clientX, clientY }: MouseEvent): void {
    const points = [...(currentTarget as Element).querySelectorAll<SVGElement>(".point")].map((point) => {
      const { x, y, width, height } = point.getBoundingClientRect();
      return { key: Number(point.dataset.id), distance: Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY) };
    });
    const [nearest] = points.sort((a, b) => a.distance - b.distance);
    if (nearest) this.session.show(nearest);
  }
}
