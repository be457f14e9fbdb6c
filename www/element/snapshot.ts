// The picture with its labels and legend, for a PNG.
import type { Frame } from "./frame.ts";
import { scaleOf, ticksOf } from "./overlay.ts";
import { copyOf } from "./painter.ts";
import type { Pair } from "./pair.ts";
import { type Legend, SIDES } from "./types.ts";
import { capitalized } from "./words.ts";

const MARGIN = 10;
const LINE = 26;
const LEGEND = { width: 220, height: 62 };

export function annotate(picture: HTMLCanvasElement, frame: Frame, pair: Pair, legend: Legend | null) {
  const canvas = copyOf(picture);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(frame.ratio, frame.ratio);
  pen.font = "13px system-ui, sans-serif";
  pen.textBaseline = "middle";
  function panel(x: number, y: number, width: number, height: number) {
    pen.fillStyle = "#22252cdd";
    pen.beginPath();
    pen.roundRect(x, y, width, height, 8);
    pen.fill();
    pen.fillStyle = "#f1f2f4";
  }

  for (const [i, { layer, clip }] of frame.panes.entries()) {
    const [left, top, width, height] = clip;
    pen.fillStyle = "#8888";
    if (i) pen.fillRect(left, top, top ? width : 1, top ? 1 : height);
    const score = layer === 1 && pair.result && `${pair.result.score.toFixed(2)} / 5`;
    const text = [capitalized(SIDES[layer]), pair.entries[layer]?.name, score].filter(Boolean).join(" · ");
    const length = Math.min(pen.measureText(text).width, width - 4 * MARGIN);
    if (length <= 0) continue;
    panel(left + MARGIN, top + MARGIN, length + 2 * MARGIN, LINE);
    pen.fillText(text, left + 2 * MARGIN, top + MARGIN + LINE / 2, length);
  }

  if (legend && pair.wasm) {
    pen.translate(2 * MARGIN, canvas.height / frame.ratio - MARGIN - LEGEND.height);
    panel(-MARGIN, 0, LEGEND.width + 2 * MARGIN, LEGEND.height);
    pen.fillText(`${capitalized(legend.map)} (${legend.unit})`, 0, 15, LEGEND.width);
    for (const [i, tick] of ticksOf(legend).entries()) {
      pen.textAlign = (["left", "center", "right"] as const)[i];
      pen.fillText(tick, (i * LEGEND.width) / 2, 49);
    }
    const gradient = pen.createLinearGradient(0, 0, LEGEND.width, 0);
    const colors = scaleOf(pair.wasm);
    for (const [i, color] of colors.entries()) gradient.addColorStop(i / (colors.length - 1), color);
    pen.fillStyle = gradient;
    pen.fillRect(0, 27, LEGEND.width, 10);
    pen.fillStyle = "#444";
    pen.fillRect(0, 27, LEGEND.width * Math.min(frame.threshold / legend.range, 1), 10);
  }
  return canvas;
}
