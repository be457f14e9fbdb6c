// Curves of quality against rate, as an SVG that needs no style sheet, so that it can be saved as it is.

import { scaleLinear, scaleLog } from "d3-scale";
import { html, svg } from "lit";
import { figure } from "../format.ts";

export interface Point {
  name: string;
  rate: number;
  quality: number;
  isOpen: boolean;
  open(): void;
}

export interface Curve {
  codec: string;
  /** By rising rate. */
  points: Point[];
  /** The line through them, as rates and qualities. */
  line: [number, number][];
}

/** Told apart by the color blind, and on light and dark. The marks differ too, for print. */
const COLORS = ["#3b82d6", "#e0780f", "#12a07a", "#c9609f", "#8a7be8", "#a89200", "#d9534a"];
const MARKS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5l4.5 8h-9z",
  "M0-5l5 5-5 5-5-5z",
  "M0 5l4.5-8h-9z",
];
const MARGIN = { left: 50, right: 14, top: 12, bottom: 46 };
const LEGEND_LINE = 20;

const color = (curve: number) => COLORS[curve % COLORS.length];
const mark = (curve: number) => MARKS[curve % MARKS.length];

function extent(values: number[]): [number, number] {
  return [Math.min(...values), Math.max(...values)];
}

/** The ticks that have room for a label, round ones first. */
function spaced(ticks: number[], place: (tick: number) => number): number[] {
  const roundness = (tick: number) => [5, 2, 1].indexOf(Number(tick.toExponential(3).split("e")[0]));
  const kept: number[] = [];
  for (const tick of ticks.toSorted((a, b) => roundness(b) - roundness(a))) {
    if (kept.every((other) => Math.abs(place(tick) - place(other)) > 34)) kept.push(tick);
  }
  return kept;
}

/** `domain` fixes the quality axis, which otherwise fits the points. */
export function chart(curves: Curve[], width: number, label: string, domain?: [number, number]) {
  const points = curves.flatMap((curve) => curve.points);
  const [right, bottom] = [width - MARGIN.right, Math.min(340, Math.round(0.8 * width)) - MARGIN.bottom];
  const [lowRate, highRate] = extent(points.map((point) => point.rate));
  const [low, high] = extent(points.map((point) => point.quality));
  const x = scaleLog([lowRate / 1.2, highRate * 1.2], [MARGIN.left, right]);
  const y = scaleLinear(domain ?? [low - 0.1, high + 0.1], [bottom, MARGIN.top]).nice(5);

  // A character is at most about 7 pixels wide.
  const column = 38 + 7 * Math.max(...curves.map(({ codec }) => codec.length));
  const columns = Math.max(1, Math.floor((width - MARGIN.left) / column));
  const height = bottom + MARGIN.bottom + LEGEND_LINE * Math.ceil(curves.length / columns) + 10;

  const xTick = (rate: number) => svg`<g transform="translate(${x(rate)} 0)">
    <path d="M0 ${MARGIN.top}V${bottom}" stroke="currentColor" opacity="0.1" />
    <text y=${bottom + 17} text-anchor="middle" opacity="0.75">${figure(rate)}</text>
  </g>`;
  const yTick = (quality: number) => svg`<g transform="translate(0 ${y(quality)})">
    <path d="M${MARGIN.left} 0H${right}" stroke="currentColor" opacity="0.1" />
    <text x=${MARGIN.left - 8} y="4" text-anchor="end" opacity="0.75">${y.tickFormat(5)(quality)}</text>
  </g>`;
  const dot = (point: Point, curve: number) => svg`<g class="point" @click=${point.open}
      transform="translate(${x(point.rate)} ${y(point.quality)})">
    <title>${point.name}: ${point.quality.toFixed(2)} at ${figure(point.rate)} bits per point</title>
    <circle r="9" fill-opacity="0" stroke=${point.isOpen ? color(curve) : "none"} stroke-width="1.5" />
    <path d=${mark(curve)} />
  </g>`;
  const curve = ({ codec, points, line }: Curve, i: number) => svg`<g class="curve" fill=${color(i)}>
    <polyline points=${line.map(([rate, quality]) => [x(rate).toFixed(1), y(quality).toFixed(1)]).join(" ")}
      fill="none" stroke=${color(i)} stroke-width="2" stroke-linejoin="round" />
    ${points.map((point) => dot(point, i))}
    <g transform="translate(${MARGIN.left + 11 + column * (i % columns)} ${bottom + MARGIN.bottom + LEGEND_LINE * (Math.floor(i / columns) + 0.7)})">
      <path d="M-11 0h22" stroke=${color(i)} stroke-width="2" />
      <path d=${mark(i)} />
      <text x="17" y="4" fill="currentColor">${codec}</text>
    </g>
  </g>`;

  return html`<svg class="chart" width=${width} height=${height} viewBox="0 0 ${width} ${height}" fill="currentColor"
      font-family="Inter, system-ui, sans-serif" font-size="12" role="img" aria-label="${label} against rate, by codec">
    <rect class="paper" width=${width} height=${height} fill="none" />
    ${spaced(x.ticks(), x).map(xTick)}
    ${y.ticks(5).map(yTick)}
    <text x=${(MARGIN.left + right) / 2} y=${bottom + 37} text-anchor="middle">Bits per reference point</text>
    <text transform="translate(13 ${(MARGIN.top + bottom) / 2}) rotate(-90)" text-anchor="middle">${label}</text>
    ${curves.map(curve)}
  </svg>`;
}
