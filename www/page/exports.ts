// What the page can save.

import type { PointGrade } from "../element/point-grade.ts";
import { download } from "../engine/download.ts";
import { stem } from "./format.ts";
import type { Session } from "./session.ts";

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;
const pairName = ({ open }: Session) => stem(open?.path ?? "pointgrade");

export function studyName({ overview: { references } }: Session): string {
  const [{ content, path } = { content: "study", path: "study" }] = references;
  if (references.length === 1) return stem(path);
  return references.every((other) => other.content === content) ? stem(content) : "study";
}

/** The open pair's result, as `pointgrade score --json` gives it. */
export function savePairJson(session: Session): void {
  download(`${pairName(session)}.json`, json(session.open?.result));
}

export async function savePairCsv(session: Session): Promise<void> {
  const reports = await session.reports();
  download(`${pairName(session)}.csv`, reports.csv(session.open?.key));
}

export function saveTableJson(session: Session): void {
  const results = session.rows.map(({ result, error, path, content, frame, codec, rate, sizes }) => ({
    ...(result ?? { schema: 1, distorted: { name: path }, error: error?.message ?? "not scored" }),
    ...(frame === undefined ? {} : { frame, rate }),
    content,
    codec,
    bytes: sizes.total,
  }));
  download(`${studyName(session)}-results.json`, json(results));
}

export async function saveTableCsv(session: Session): Promise<void> {
  const reports = await session.reports();
  download(`${studyName(session)}-results.csv`, reports.csv());
}

export async function savePicture(session: Session, view: PointGrade): Promise<void> {
  download(`${pairName(session)}.png`, await view.toBlob());
}

/** One cloud of the pair, colored as the view shows it. */
export async function saveHeatMap(session: Session, view: PointGrade, side: "reference" | "distorted"): Promise<void> {
  download(`${pairName(session)}-${side === "reference" ? "reference-" : ""}heatmap.ply`, await view.toPly(side));
}
