// The drop target once it holds something: the two files and their roles, or the sample's controls.

import { html } from "lit";
import { choose } from "../disk.ts";
import { takeFiles } from "../intake.ts";
import { baseName, shortNames } from "../names.ts";
import { DISTORTIONS, type Sample, showSample } from "../sample.ts";
import type { Session } from "../session.ts";
import { icon, inputValue, menu, segments } from "./controls.ts";

export function pairBar(session: Session) {
  const { reference, rows, open } = session;
  const slot = (role: "reference" | "distorted", file?: File | null) => {
    const pick = () => choose({ multiple: role === "distorted" }, (files) => takeFiles(session, files, role));
    return html`<button class="slot ${file ? "" : "empty"}" title=${file?.name ?? ""} @click=${pick}>
      <span>${role === "reference" ? "Reference" : "Distorted"}</span>
      <b>${file ? baseName(file) : "Drop or choose a file"}</b>
    </button>`;
  };
  const names = Object.entries([...shortNames(rows.map((row) => row.file)).values()]);
  return html`<div class="pair">
    ${slot("reference", reference)}
    <button class="quiet" aria-label="Swap reference and distorted" title="Swap" @click=${() => session.swap()}>
      ${icon("swap")}
    </button>
    ${
      rows.length > 1 && open
        ? html`<div class="slot">${menu("Distorted", names, String(rows.indexOf(open)), (i) => session.show(rows[Number(i)]))}</div>`
        : slot("distorted", open?.file)
    }
  </div>`;
}

export function sampleBar(session: Session, { distortion, strength }: Sample) {
  return html`<div class="sample">
    ${segments("Distortion", DISTORTIONS, distortion, (distortion) => showSample(session, { distortion }))}
    <label class="field">
      <span>Strength</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(strength)}
        @change=${(event: Event) => showSample(session, { strength: Number(inputValue(event)) })} />
    </label>
  </div>`;
}
