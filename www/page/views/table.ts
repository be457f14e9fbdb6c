// Every distorted file as a row.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import { download } from "../../engine/download.ts";
import { saveTableCsv, saveTableJson } from "../exports.ts";
import { abridged, baseName, count, decibels, figure, naturalOrder, shortener } from "../format.ts";
import { isSameRun, type Row } from "../rows.ts";
import { action, icon, inputValue, saveButton } from "./controls.ts";
import { Panel } from "./panel.ts";

const PSNRS = ["d1_psnr", "d2_psnr", "y_psnr"] as const;
const PAGE_ROWS = 50;
const CODEC_SOURCES = { weak: "Guessed", guess: "Guessed from the path", table: "From a table", user: "Typed" };

function psnr(name: (typeof PSNRS)[number]) {
  return ({ result }: Row) => (result?.metrics[name] === null ? Number.MAX_VALUE : result?.metrics[name]);
}

@customElement("grade-table")
export class Table extends Panel {
  @state() private order: { column: string; sign: number } | null = null;
  /** The page that the user turned to. Otherwise the table follows the open row. */
  @state() private turned?: { page: number; open?: number };

  /** Each column's heading, and what it sorts by. */
  readonly #columns: Record<string, (row: Row) => string | number | undefined> = {
    File: ({ path }) => path,
    Score: ({ result }) => result?.score,
    "D1 dB": psnr("d1_psnr"),
    "D2 dB": psnr("d2_psnr"),
    "Y dB": psnr("y_psnr"),
    Codec: ({ codec }) => codec,
    Bytes: ({ sizes }) => sizes.total,
    "Bits/point": (row) => this.#bitsPerPoint(row),
  };

  override render() {
    const { session, turned } = this;
    const { rows, open, overview } = session;
    const [sorted, short] = [this.#sorted(), shortener(rows.map(({ path }) => path))];
    const pages = Math.ceil(rows.length / PAGE_ROWS);
    const followed = Math.floor((open ? sorted.indexOf(open) : 0) / PAGE_ROWS);
    const page = Math.min(turned && turned.open === open?.key ? turned.page : followed, pages - 1);
    const shown = sorted.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS);
    const hasReferences = overview.references.length > 1;
    return html`<header>
        <h2 id="results">Results</h2>
        ${this.#status()}
        <div class="buttons">
          ${saveButton(
            "All as CSV",
            action(session, () => saveTableCsv(session)),
          )}
          ${saveButton(
            "All as JSON",
            action(session, () => saveTableJson(session)),
          )}
        </div>
      </header>
      ${overview.loose_ends.length > 0 ? html`<ul class="loose-ends">${overview.loose_ends.map((note) => html`<li>${note}</li>`)}</ul>` : nothing}
      <div class="scroller">
        <table aria-labelledby="results">
          <thead>
            <tr>
              ${Object.keys(this.#columns).map((column) => this.#heading(column))}
              ${hasReferences ? html`<th scope="col" class="text">Reference</th>` : nothing}
              <td></td>
            </tr>
          </thead>
          <tbody>${repeat(
            shown,
            ({ key }) => key,
            (row) => this.#row(row, short(row.path), hasReferences),
          )}</tbody>
        </table>
      </div>
      ${pages > 1 ? this.#pager(page, pages) : nothing}`;
  }

  #bitsPerPoint({ sizes, result }: Row): number | undefined {
    return sizes.total && result ? this.session.wasm.bits_per_point(sizes.total, result.reference.points) : undefined;
  }

  #status() {
    const { rows, scores } = this.session;
    const [done, failed] = [rows.filter(({ result }) => result).length, rows.filter(({ error }) => error).length];
    const isWaiting = rows.some(({ job, result, error }) => job && !result && !error);
    const toggle = scores.stopped
      ? html`<button class="link" @click=${() => scores.resume()}>Resume</button>`
      : html`<button class="link" @click=${() => scores.stop()}>Stop</button>`;
    return html`<p class="hint">
      ${count(done)} of ${count(rows.length)} scored${failed > 0 ? `, ${count(failed)} failed` : ""}
      ${isWaiting ? toggle : nothing}
    </p>`;
  }

  #pager(page: number, pages: number) {
    const turn = (by: number) => () => {
      this.turned = { page: page + by, open: this.session.state.open };
    };
    return html`<div class="buttons pager">
      <button class="small" aria-label="Previous page" ?disabled=${page === 0} @click=${turn(-1)}>${icon("previous")}</button>
      <span class="hint">Page ${page + 1} of ${pages}</span>
      <button class="small" aria-label="Next page" ?disabled=${page === pages - 1} @click=${turn(1)}>${icon("next")}</button>
    </div>`;
  }

  /** Rows without a value come last either way. */
  #sorted(): Row[] {
    const { rows } = this.session;
    if (!this.order) return rows;
    const { column, sign } = this.order;
    const valued = rows.map((row) => ({ row, value: this.#columns[column](row) }));
    valued.sort(({ value: a }, { value: b }) => {
      if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
      return sign * (typeof a === "number" ? a - Number(b) : naturalOrder(a, String(b)));
    });
    return valued.map(({ row }) => row);
  }

  #heading(column: string) {
    const sign = this.order?.column === column ? this.order.sign : 0;
    const sort = () => {
      this.order = { column, sign: -sign || 1 };
      this.turned = { page: 0, open: this.session.state.open };
    };
    return html`<th scope="col" class=${column === "Codec" ? "text" : ""} aria-sort=${["descending", "none", "ascending"][sign + 1]}>
      <button @click=${sort}>${column}</button>
    </th>`;
  }

  #row(row: Row, name: string, hasReferences: boolean) {
    const { session } = this;
    const [file, rate] = [session.file(row), this.#bitsPerPoint(row)];
    const open = ({ target }: Event) => {
      if ((target as Element).closest("input, select, .quiet")) return;
      session.show(row);
      document.querySelector("point-grade")?.scrollIntoView({ block: "nearest" });
    };
    const remove = () => session.edit(`removing ${name}`, { kind: "remove", key: row.key });
    const save = () => download(baseName(row.path), file);
    return html`<tr aria-current=${row.key === session.state.open} @click=${open}>
      <th scope="row"><button title=${row.path}>${name}</button></th>
      ${this.#figures(row)} ${guard([row, name], () => this.#typed(row, name))}
      <td>${rate === undefined ? "–" : figure(rate)}</td>
      ${hasReferences ? html`<td class="text">${guard([row, name], () => this.#reference(row, name))}</td>` : nothing}
      <td>
        ${session.made.has(file) ? html`<button class="quiet" aria-label="Download ${name}" title="Download" @click=${save}>${icon("save")}</button>` : nothing}
        <button class="quiet" aria-label="Remove ${name}" title="Remove" @click=${remove}>${icon("close")}</button>
      </td>
    </tr>`;
  }

  #figures({ result, error, job }: Row) {
    const { scores } = this.session;
    if (error) return html`<td colspan="4" class="failed">${error.message}</td>`;
    if (!result) {
      const waiting = scores.isRunning(job) ? "Scoring…" : scores.stopped ? "Canceled" : "Waiting";
      return html`<td colspan="4">${job ? waiting : "No reference"}</td>`;
    }
    const faults = result.faults?.map(({ message }) => message).join(" ");
    return html`<td>
        ${faults ? html`<span class="flag" role="img" aria-label=${faults} title=${faults}>!</span>` : nothing}
        <b class="dot grade-${Math.round(result.score)}">${result.score.toFixed(2)}</b>
      </td>
      ${PSNRS.map((name) => html`<td>${decibels(result.metrics[name])}</td>`)}`;
  }

  /** Drawn again only when the study changes: then a cell shows what is used, and a score that arrives spoils no typing. */
  #typed(row: Row, name: string) {
    const { session } = this;
    const { key, codec, codec_basis, sizes, size_source } = row;
    const typeCodec = (event: Event) => {
      const keys = session.rows.filter((other) => other.key === key || isSameRun(other, row)).map(({ key }) => key);
      session.edit("the typed codec", { kind: "codec", keys, codec: inputValue(event) });
    };
    const typeBytes = ({ target }: Event) =>
      session.edit("the typed size", {
        kind: "bytes",
        key,
        bytes: (target as HTMLInputElement).valueAsNumber || undefined,
      });
    const source = size_source === "typed" ? "Typed" : `From ${size_source}`;
    return html`<td class="text">
        <input class=${codec_basis} placeholder="–" aria-label="Codec of ${name}" title="${codec}: ${CODEC_SOURCES[codec_basis]}"
          .value=${live(codec)} @change=${typeCodec} />
      </td>
      <td>
        <input type="number" step="any" placeholder="–" aria-label="Bytes of ${name}"
          .value=${live(sizes.total === undefined ? "" : String(Number(sizes.total.toFixed(3))))} @change=${typeBytes} />
        ${size_source ? html`<small class="source" title=${source}>${size_source === row.path ? "this file" : abridged(baseName(size_source), 16)}</small>` : nothing}
      </td>`;
  }

  /** A frame's reference follows from its number. Any other decode can be given another, or be made one. */
  #reference({ key, frame, original }: Row, name: string) {
    const { session } = this;
    const { references } = session.overview;
    if (frame !== undefined && original)
      return html`<span title=${original.path}>${abridged(baseName(original.path), 28)}</span>`;
    const short = shortener(references.map(({ path }) => path));
    const change = (event: Event) => {
      const reference = Number(inputValue(event));
      session.edit(
        "the change of reference",
        reference ? { kind: "reference", key, reference } : { kind: "role", key, role: "reference" },
      );
    };
    return html`<select aria-label="Reference of ${name}" @change=${change}>
      <option disabled .selected=${live(!original)}>None</option>
      ${references.map((one) => html`<option value=${one.key} .selected=${live(one.key === original?.key)}>${abridged(short(one.path), 28)}</option>`)}
      <option value="0">It is a reference</option>
    </select>`;
  }
}
