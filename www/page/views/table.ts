// Every distorted file as a row.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { saveCsv, saveTableJson } from "../exports.ts";
import { count, decibels, figure } from "../format.ts";
import { naturalOrder, shortNames } from "../names.ts";
import type { RatedRow } from "../rates.ts";
import type { Row } from "../session.ts";
import { action, icon, inputValue, saveButton } from "./controls.ts";
import { Panel } from "./panel.ts";

const PSNRS = ["d1_psnr", "d2_psnr", "y_psnr"] as const;

function psnr(name: (typeof PSNRS)[number]) {
  return ({ row }: RatedRow) => {
    const value = row.result?.metrics[name];
    return value === null ? Number.MAX_VALUE : value;
  };
}

/** Each column's heading, and what it sorts by. */
const COLUMNS: Record<string, (rated: RatedRow) => string | number | undefined> = {
  File: ({ row }) => row.file.name,
  Score: ({ row }) => row.result?.score,
  "D1 dB": psnr("d1_psnr"),
  "D2 dB": psnr("d2_psnr"),
  "Y dB": psnr("y_psnr"),
  Codec: ({ codec }) => codec,
  Bytes: ({ bytes }) => bytes,
  "Bits/point": ({ rate }) => rate,
};

const STATES = { waiting: "Waiting", scoring: "Scoring…", canceled: "Canceled", done: "", failed: "" };

@customElement("grade-table")
export class Table extends Panel {
  @state() private order: { column: string; sign: number } | null = null;

  override render() {
    const { session } = this;
    const names = shortNames(session.rows.map((row) => row.file));
    return html`<header>
        <h2 id="results">Results</h2>
        ${this.#status()}
        <div class="buttons">
          ${saveButton(
            "All as CSV",
            action(session, () => saveCsv(session)),
          )}
          ${saveButton(
            "All as JSON",
            action(session, () => saveTableJson(session)),
          )}
        </div>
      </header>
      <div class="scroller">
        <table aria-labelledby="results">
          <thead><tr>${Object.keys(COLUMNS).map((column) => this.#heading(column))}<td></td></tr></thead>
          <tbody>
            ${repeat(
              this.#sorted(),
              ({ row }) => row,
              (rated) => this.#row(rated, names.get(rated.row.file)),
            )}
          </tbody>
        </table>
      </div>`;
  }

  #status() {
    const { session } = this;
    const tally = (state: Row["state"]) => session.rows.filter((row) => row.state === state).length;
    const failed = tally("failed") > 0 ? `, ${count(tally("failed"))} failed` : "";
    return html`<p class="hint">
      ${count(tally("done"))} of ${count(session.rows.length)} scored${failed}
      ${tally("scoring") > 0 ? html`<button class="link" @click=${() => session.cancel()}>Stop</button>` : nothing}
      ${tally("canceled") > 0 ? html`<button class="link" @click=${() => session.resume()}>Resume</button>` : nothing}
    </p>`;
  }

  /** Rows without a value come last either way. */
  #sorted(): RatedRow[] {
    const rows = this.session.rates.of(this.session.rows);
    if (!this.order) return rows;
    const { column, sign } = this.order;
    return rows.sort((first, second) => {
      const [a, b] = [first, second].map(COLUMNS[column]);
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (typeof a === "number" ? a - Number(b) : naturalOrder(a, String(b)));
    });
  }

  #heading(column: string) {
    const sign = this.order?.column === column ? this.order.sign : 0;
    const sort = () => {
      this.order = { column, sign: -sign || 1 };
    };
    return html`<th scope="col" aria-sort=${["descending", "none", "ascending"][sign + 1]}>
      <button @click=${sort}>${column}</button>
    </th>`;
  }

  #row({ row, codec, bytes, rate }: RatedRow, name = row.file.name) {
    const { session } = this;
    const { result } = row;
    const type = (typed: Row["typed"]) => {
      Object.assign(row.typed, typed);
      session.changed();
    };
    const typeBytes = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      if (input.reportValidity()) type({ bytes: input.valueAsNumber || undefined });
    };
    const open = ({ target }: Event) => {
      if ((target as Element).closest("input, .quiet")) return;
      session.show(row);
      document.querySelector("point-grade")?.scrollIntoView({ block: "nearest" });
    };
    return html`<tr aria-current=${row === session.open} @click=${open}>
      <th scope="row"><button title=${row.file.name}>${name}</button></th>
      ${
        result
          ? html`<td><b class="dot grade-${Math.round(result.score)}">${result.score.toFixed(2)}</b></td>
            ${PSNRS.map((name) => html`<td>${decibels(result.metrics[name])}</td>`)}`
          : html`<td colspan="4" class=${row.state}>${row.error ?? STATES[row.state]}</td>`
      }
      <td>
        <input aria-label="Codec of ${name}" .value=${codec}
          @change=${(event: Event) => type({ codec: inputValue(event).trim() || undefined })} />
      </td>
      <td>
        <input type="number" min="1" placeholder="–" aria-label="Bytes of ${name}" .value=${String(bytes ?? "")} @change=${typeBytes} />
      </td>
      <td>${rate === undefined ? "–" : figure(rate)}</td>
      <td>
        <button class="quiet" aria-label="Remove ${name}" @click=${() => session.remove(row)}>${icon("close")}</button>
      </td>
    </tr>`;
  }
}
