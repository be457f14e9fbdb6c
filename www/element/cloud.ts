// Clouds as they are drawn, and the store that fetches and reads each source once.
import type { Drawing } from "#view";
import { fetchCloud, readDrawing } from "../engine/drawing.ts";
import { blaming } from "../engine/error.ts";
import type { Source } from "../engine/source.ts";
import { type CloudPoint, SIDES, type Side, type Triple } from "./types.ts";

export function pointOf({ origin, positions, looks, colored }: Drawing, index: number): CloudPoint {
  return {
    index,
    position: origin.map((start, axis) => start + positions[3 * index + axis]) as Triple,
    color: colored ? ([...looks.subarray(4 * index, 4 * index + 3)] as Triple) : null,
  };
}

/** One source on its way to the screen. */
export class Entry {
  readonly file: Promise<File>;
  /** Set once `read()` has succeeded. */
  cloud?: Drawing;
  name = "";
  failed = false;
  #reading?: Promise<Drawing>;
  readonly #abort = new AbortController();

  constructor(source: Source, side?: Side) {
    const fetching = fetchCloud(source, side, this.#abort.signal);
    this.file = side ? blaming(side, fetching) : fetching;
    this.file.then(
      (file) => {
        this.name = file.name;
      },
      () => {
        this.failed = true;
      },
    );
  }

  read(): Promise<Drawing> {
    this.#reading ??= this.#read();
    return this.#reading;
  }

  async #read(): Promise<Drawing> {
    try {
      this.cloud = await readDrawing(await this.file, this.#abort.signal);
      return this.cloud;
    } catch (error) {
      this.failed = true;
      throw error;
    }
  }

  abort(): void {
    this.#abort.abort();
  }
}

/** Keeps the sources that are shown and those that are preloaded, and no others. */
export class Store {
  readonly #held = { shown: new Map<Source, Entry>(), preloaded: new Map<Source, Entry>() };

  /** Replaces what is held for one purpose. Gives an entry for each source. */
  hold(purpose: "shown" | "preloaded", sources: (Source | null)[]): (Entry | undefined)[] {
    const known = new Map([...this.#held.shown, ...this.#held.preloaded]);
    const dropped = new Set(this.#held[purpose].values());
    const held = new Map<Source, Entry>();
    const entries = sources.map((source, side) => {
      if (!source) return undefined;
      const key = source instanceof URL ? source.href : source;
      const old = held.get(key) ?? known.get(key);
      const entry = old && !old.failed ? old : new Entry(source, purpose === "shown" ? SIDES[side] : undefined);
      held.set(key, entry);
      return entry;
    });
    this.#held[purpose] = held;
    for (const entry of [...this.#held.shown.values(), ...this.#held.preloaded.values()]) dropped.delete(entry);
    for (const entry of dropped) entry.abort();
    return entries;
  }
}
