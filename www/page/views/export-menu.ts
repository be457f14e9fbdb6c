// The ways to save the open pair.

import { html } from "lit";
import type { PointGrade } from "../../element/point-grade.ts";
import { saveCsv, saveHeatMap, savePairJson, savePicture } from "../exports.ts";
import type { Session } from "../session.ts";
import { action, icon } from "./controls.ts";

export function exportMenu(session: Session, view: PointGrade) {
  const { open, shown } = session;
  const off = !open?.result || shown?.file !== open.file;
  const item = (name: string, hint: string, save: () => unknown, disabled = off) =>
    html`<button aria-label=${name} ?disabled=${disabled} @click=${action(session, save)}>${name} <small>${hint}</small></button>`;
  return html`<button class="small" popovertarget="exports" ?disabled=${off}>${icon("save")}Export</button>
    <div id="exports" class="menu" popover @beforetoggle=${placeUnderButton}>
      ${item("JSON", "Score, metrics and features", () => savePairJson(session))}
      ${item("CSV", "The same, for a spreadsheet", () => saveCsv(session, "open"))}
      ${item("PNG", "The view with its legend", () => savePicture(session, view), off || Boolean(view.drawingError))}
      ${item("Distorted PLY", "What is wrong, for CloudCompare", () => saveHeatMap(session, view, "distorted"))}
      ${item("Reference PLY", "What was lost, for CloudCompare", () => saveHeatMap(session, view, "reference"))}
    </div>`;
}

function placeUnderButton({ target }: Event): void {
  const menu = target as HTMLElement;
  const { bottom, right } = (menu.previousElementSibling as Element).getBoundingClientRect();
  menu.style.inset = `${scrollY + bottom + 4}px ${document.documentElement.clientWidth - right}px auto auto`;
}
