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

/** A later drop replaces a name's sizes. Within one drop all that differ stay, so that they tie. */
function merged(before: Rate[], added: Rate[]): Rate[] {
  const names = new Set(added.map(({ name }) => name));
  const distinct = new Map(added.map((rate) => [JSON.stringify([rate.name, rate.codec, rate.bytes]), rate]));
  return [...before.filter(({ name }) => !names.has(name)), ...distinct.values()];
}

export class Rates {
  #listed: Rate[] = [];
  #bitstreams: Rate[] = [];
  #matched: { rows: Row[]; rates: { codec: string; bytes?: number }[] } | null = null;

  add(listed: Rate[], bitstreams: File[]): void {
    const sizes = bitstreams.map(({ name, size }) => ({ name, bytes: size }));
    this.#listed = merged(this.#listed, listed);
    this.#bitstreams = merged(this.#bitstreams, sizes);
    this.#matched = null;
  }

  /** Sizes belong to one content: another reference's `r01.ply` must not inherit them. */
  clear(): void {
    this.#listed = [];
    this.#bitstreams = [];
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
    const [listed, bitstreams] = [matchNames(files, this.#listed), matchNames(files, this.#bitstreams)];
    return guesses.map((guess, i) => ({
      codec: listed[i]?.codec || guess,
      bytes: listed[i]?.bytes ?? bitstreams[i]?.bytes,
    }));
  }
}
