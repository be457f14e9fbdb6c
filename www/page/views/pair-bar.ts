// The drop target once it holds something: the two files and their roles, or the sample's controls.

import { html, nothing } from "lit";
import type { Place, Role } from "#view";
import { compress } from "../compress.ts";
import { choose } from "../disk.ts";
import { abridged, baseName, shortener } from "../format.ts";
import { takeFiles } from "../intake.ts";
import { DISTORTIONS, SAMPLE_POINTS, sampleReference, showSample } from "../sample.ts";
import type { Sample, Session } from "../session.ts";
import { action, fileName, icon, inputValue, menu, segments } from "./controls.ts";

/** Where files go that were given to `target`. A box decides their role. */
export function placeOf(session: Session, target?: Element): Place {
  const role = target?.closest<HTMLElement>("[data-role]")?.dataset.role as Role | undefined;
  if (!role) return { kind: "anywhere" };
  // Among several decodes, a new one joins the rest unless it has the name of one.
  const shown = role === "reference" ? session.reference : session.rows.length === 1 ? session.open : undefined;
  return { kind: "box", role, shown: shown?.key };
}

export function pairBar(session: Session) {
  const { reference, rows, open } = session;
  const isGuess = reference?.basis === "guess" || reference?.basis === "weak";
  function slot(role: Role, label: string, path?: string) {
    const pick = ({ currentTarget }: Event) => {
      const place = placeOf(session, currentTarget as Element);
      choose({ multiple: true }, (files) => takeFiles(session, files, place));
    };
    const name = path ? baseName(path) : "Drop or choose a file";
    return html`<button class="slot ${path ? "" : "empty"}" data-role=${role} title=${path ?? ""} aria-label="${label} ${name}" @click=${pick}>
      <span>${label}${role === "reference" && isGuess && open ? html`<i> · guessed</i>` : nothing}</span>
      ${fileName(name)}
    </button>`;
  }
  function list() {
    const siblings = rows.filter((row) => row.reference === open?.reference);
    const short = shortener(rows.map(({ path }) => path));
    const options = siblings.map(({ key, path }): [string, string] => [String(key), abridged(short(path), 36)]);
    const show = (key: string) => session.show({ key: Number(key) });
    return html`<div class="slot" data-role="distorted">${menu("Distorted", options, String(open?.key), show)}</div>`;
  }
  const key = (open ?? reference)?.key;
  const swap = () => key !== undefined && session.edit("the swap", { kind: "swap", key });
  return html`<div class="pair">
    ${slot("reference", "Reference", reference?.path)}
    <button class="quiet" aria-label="Swap reference and distorted" title="Swap" @click=${swap}>${icon("swap")}</button>
    ${rows.length > 1 ? list() : slot("distorted", "Distorted", open?.path)}
  </div>`;
}

export function sampleBar(session: Session, { distortion, strength }: Sample) {
  const compressSample = action(session, async () => compress(session, await sampleReference(), SAMPLE_POINTS));
  return html`<div class="sample">
    ${segments("Distortion", DISTORTIONS, distortion, (distortion) => showSample(session, { distortion }))}
    <label class="field">
      <span>Strength</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(strength)}
        @change=${(event: Event) => showSample(session, { strength: Number(inputValue(event)) })} />
    </label>
    <button class="small" title="Try Draco at several sizes" ?disabled=${!session.open} @click=${compressSample}>Compress</button>
  </div>`;
}
