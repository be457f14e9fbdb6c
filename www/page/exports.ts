// What the page can save.

import type { PointGrade } from "../element/point-grade.ts";
import { download } from "../engine/download.ts";
import { inWorker } from "../engine/pool.ts";
import { baseName } from "./names.ts";
import type { Row, Session } from "./session.ts";

const stem = (file: File | null | undefined) => (file ? baseName(file).replace(/\.ply$/i, "") : "pointgrade");
const errorOf = (row: Row) => (row.result ? undefined : (row.error ?? "not scored"));
const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** The open pair's result, as `pointgrade score --json` gives it. */
export function savePairJson({ open }: Session): void {
  download(`${stem(open?.file)}.json`, json(open?.result));
}

export function saveTableJson({ reference, rows, rates }: Session): void {
  const results = rates.of(rows).map(({ row, codec, bytes }) => ({
    ...(row.result ?? { schema: 1, distorted: { name: row.file.name }, error: errorOf(row) }),
    codec,
    bytes,
  }));
  download(`${stem(reference)}-results.json`, json(results));
}

/** Every row, or only the open one. */
export async function saveCsv({ reference, rows, rates, open }: Session, only?: "open"): Promise<void> {
  const records = rates
    .of(rows)
    .filter(({ row }) => !only || row === open)
    .map(({ row, codec, bytes }) => ({
      reference: reference?.name ?? "",
      distorted: row.file.name,
      ...(only && !bytes ? {} : { codec, bytes }),
      report: row.result,
      error: errorOf(row),
    }));
  download(
    only ? `${stem(open?.file)}.csv` : `${stem(reference)}-results.csv`,
    await inWorker("results_csv", [records]),
  );
}

export async function savePicture({ shown, reference }: Session, view: PointGrade): Promise<void> {
  download(`${stem(shown?.file ?? reference)}.png`, await view.toBlob());
}

/** One cloud of the pair, colored as the view's legend says. */
export async function saveHeatMap({ reference, shown }: Session, view: PointGrade, side: "reference" | "distorted") {
  if (!reference || !shown) return;
  download(`${stem(shown.file)}-${side === "reference" ? "reference-" : ""}heatmap.ply`, await view.toPly(side));
}

/** The plot as it is shown, with the colors that it takes from the page written into it. */
export function savePlot({ reference }: Session, plot: SVGSVGElement): void {
  const copy = plot.cloneNode(true) as SVGSVGElement;
  const { color, backgroundColor } = getComputedStyle(plot);
  copy.setAttribute("color", color);
  copy.querySelector(".paper")?.setAttribute("fill", backgroundColor);
  // Without Lit's markers, and without the control characters of a file's name, which XML forbids even when escaped.
  const text = new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->|(?!\n)\p{Cc}/gu, "");
  download(`${stem(reference)}-plot.svg`, text);
}
