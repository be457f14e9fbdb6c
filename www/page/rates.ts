// Each row's codec and size: what the user typed, else a table, else a bitstream and a guess from the names.

import { guessCodecs, matchNames } from "./names.ts";
import type { Row } from "./session.ts";

/** A bitstream, or a row of a table. */
export interface Rate {
  name: string;
  codec?: string;
  bytes?: number;
}

export interface RatedRow {
  row: Row;
  codec: string;
  bytes?: number;
  /** Bits per point of the reference. */
  rate?: number;
}

export class Rates {
  #listed = new Map<string, Rate>();
  #bitstreams = new Map<string, Rate>();
  #matched: { rows: Row[]; rates: { codec: string; bytes?: number }[] } | null = null;

  add(listed: Rate[], bitstreams: File[]): void {
    for (const rate of listed) this.#listed.set(rate.name, rate);
    for (const { name, size } of bitstreams) this.#bitstreams.set(name, { name, bytes: size });
    this.#matched = null;
  }

  /** Sizes belong to one content: another reference's `r01.ply` must not inherit them. */
  clear(): void {
    this.#listed.clear();
    this.#bitstreams.clear();
    this.#matched = null;
  }

  of(rows: Row[]): RatedRow[] {
    if (this.#matched?.rows !== rows) this.#matched = { rows, rates: this.#match(rows.map((row) => row.file)) };
    return this.#matched.rates.map((found, i) => {
      const row = rows[i];
      const bytes = row.typed.bytes ?? found.bytes;
      const rate = bytes && row.result ? (8 * bytes) / row.result.reference.points : undefined;
      return { row, codec: row.typed.codec ?? found.codec, bytes, rate };
    });
  }

  #match(files: File[]) {
    const guesses = guessCodecs(files);
    const [listed, bitstreams] = [
      matchNames(files, [...this.#listed.values()]),
      matchNames(files, [...this.#bitstreams.values()]),
    ];
    return guesses.map((guess, i) => ({
      codec: listed[i]?.codec || guess,
      bytes: listed[i]?.bytes ?? bitstreams[i]?.bytes,
    }));
  }
}
