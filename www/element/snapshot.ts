// The picture with all that lies over it, for a PNG.
import type { Frame, Pane } from "#view";
import type { CardRow, Marks, Scale } from "./marks.ts";
import { copyOf } from "./painter.ts";
import type { Pair } from "./pair.ts";
import { SIDES, type Triple } from "./types.ts";
import { capitalized } from "./words.ts";

const MARGIN = 10;
const LINE = 26;
const ROW = 18;
const LEGEND = { width: 260, height: 62 };

type Pen = CanvasRenderingContext2D;

export function annotate(picture: HTMLCanvasElement, frame: Frame, pair: Pair, marks: Marks): HTMLCanvasElement {
  const canvas = copyOf(picture);
  const pen = canvas.getContext("2d") as Pen;
  const [width, height] = [canvas.width / frame.ratio, canvas.height / frame.ratio];
  pen.scale(frame.ratio, frame.ratio);
  pen.font = "13px system-ui, sans-serif";
  pen.textBaseline = "middle";
  for (const [index, pane] of frame.panes.entries()) {
    drawRings(pen, pane, marks.rings[index] ?? []);
    if (index > 0) drawSeam(pen, pane);
    drawLabel(pen, pane, pair);
  }
  if (marks.scale) drawLegend(pen, marks.scale, Math.min(LEGEND.width, width - 4 * MARGIN), height);
  if (marks.card) {
    const title = `${capitalized(marks.card.side)} point`;
    drawCard(pen, title, marks.card.rows, width, height, marks.scale !== undefined);
  }
  return canvas;
}

/** Leaves the pen ready for text. */
function drawPanel(pen: Pen, x: number, y: number, width: number, height: number): void {
  pen.fillStyle = "#22252cdd";
  pen.beginPath();
  pen.roundRect(x, y, width, height, 8);
  pen.fill();
  pen.fillStyle = "#f1f2f4";
  pen.textAlign = "left";
}

function drawSeam(pen: Pen, { clip: [left, top, width, height] }: Pane): void {
  pen.fillStyle = "#8888";
  pen.fillRect(left, top, top ? width : 1, top ? 1 : height);
}

function drawRings(pen: Pen, { clip }: Pane, circles: Triple[]): void {
  pen.save();
  pen.beginPath();
  pen.rect(...clip);
  pen.clip();
  for (const [x, y, radius] of circles) {
    pen.beginPath();
    pen.arc(clip[0] + x, clip[1] + y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: "#000a", lineWidth: 4 }).stroke();
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 1.5 }).stroke();
  }
  pen.restore();
}

function drawLabel(pen: Pen, { layer, clip: [left, top, width] }: Pane, { result, entries }: Pair): void {
  const score = layer === 1 && result && `${result.score.toFixed(2)} / 5`;
  const text = [capitalized(SIDES[layer]), entries[layer]?.name, score].filter(Boolean).join(" · ");
  const length = Math.min(pen.measureText(text).width, width - 4 * MARGIN);
  if (length <= 0) return;
  drawPanel(pen, left + MARGIN, top + MARGIN, length + 2 * MARGIN, LINE);
  pen.fillText(text, left + 2 * MARGIN, top + MARGIN + LINE / 2, length);
}

function drawLegend(pen: Pen, { title, unit, colors, ticks, banded }: Scale, width: number, bottom: number): void {
  const [left, top] = [2 * MARGIN, bottom - MARGIN - LEGEND.height];
  drawPanel(pen, MARGIN, top, width + 2 * MARGIN, LEGEND.height);
  pen.fillText(`${title} (${unit})`, left, top + 15, width);
  for (const [index, tick] of ticks.entries()) {
    pen.textAlign = banded ? "center" : (["left", "center", "right"] as const)[index];
    const share = banded ? (index + 0.5) / ticks.length : index / (ticks.length - 1);
    pen.fillText(tick, left + share * width, top + 49, width / ticks.length);
  }
  for (const [index, color] of colors.entries()) {
    // Each reaches to the end, under the next, so that no seam shows between them.
    const start = (index * width) / colors.length;
    pen.fillStyle = color;
    pen.fillRect(left + start, top + 27, width - start, 10);
  }
}

function drawCard(pen: Pen, title: string, all: CardRow[], right: number, bottom: number, hasLegend: boolean): void {
  const widest = (texts: string[]) => Math.max(...texts.map((text) => pen.measureText(text).width));
  const isNarrow = right < 2 * LEGEND.width + 8 * MARGIN;
  const rows = isNarrow ? all.filter(({ essential }) => essential) : all;
  const termWidth = widest(rows.map(({ term }) => term)) + MARGIN;
  const width = termWidth + widest(rows.map(({ text }) => text)) + 2 * MARGIN;
  const height = (rows.length + 1) * ROW + MARGIN;
  const left = right - MARGIN - width;
  const top = bottom - MARGIN - height - (isNarrow && hasLegend ? LEGEND.height + MARGIN : 0);
  drawPanel(pen, left, top, width, height);
  for (const [index, { term, text }] of [{ term: title, text: "" }, ...rows].entries()) {
    const y = top + MARGIN / 2 + (index + 0.5) * ROW;
    pen.fillText(term, left + MARGIN, y);
    pen.fillText(text, left + MARGIN + termWidth, y);
  }
}
