// Clouds as they are drawn, and the store that fetches and reads each source once.
import { inWorker } from "../engine/pool.ts";
import { type Source, toFile } from "../engine/source.ts";
import { loadWasm } from "../engine/wasm.ts";
import { type CloudPoint, SIDES, type Triple } from "./types.ts";

/** What `read_drawing` in src/web/view.rs gives. */
export interface Cloud {
  origin: Triple;
  positions: Float32Array;
  /** Red, green, blue and growth for each point. */
  looks: Uint8Array;
  colored: boolean;
  center: Triple;
  half: Triple;
  diameter: number;
}

export function pointOf({ origin, positions, looks, colored }: Cloud, index: number): CloudPoint {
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
  cloud?: Cloud;
  name = "";
  failed = false;
  #reading?: Promise<Cloud>;
  readonly #abort = new AbortController();

  constructor(source: Source, unnamed?: string) {
    this.file = toFile(source, this.#abort.signal, unnamed);
    this.file.catch(() => {
      this.failed = true;
    });
  }

  read(): Promise<Cloud> {
    this.#reading ??= this.#read();
    return this.#reading;
  }

  async #read(): Promise<Cloud> {
    try {
      const file = await this.file;
      this.name = file.name;
      const { signal } = this.#abort;
      // A file past a limit is refused from its header, before the rest is in memory.
      const header = file.slice(0, (await loadWasm()).max_header_bytes());
      if (header.size < file.size) await inWorker("check_ply", [file.name, header, file.size], signal);
      this.cloud = (await inWorker("read_drawing", [file.name, file], signal)) as Cloud;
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
