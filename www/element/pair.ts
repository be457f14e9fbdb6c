// The element's clouds and their score. Only the latest request is ever shown or reported.
import type { Drawing } from "#view";
import { Comparison } from "../engine/comparison.ts";
import { blaming } from "../engine/error.ts";
import type { Progress, Result } from "../engine/result.ts";
import { compare } from "../engine/score.ts";
import type { Source } from "../engine/source.ts";
import { loadWasm, type Wasm } from "../engine/wasm.ts";
import { type Entry, Store } from "./cloud.ts";
import { HeatMaps } from "./heat-maps.ts";
import { mapOf, type Settings, scoreOptionsOf } from "./settings.ts";
import { type PointGradeDetails, SIDES } from "./types.ts";

export type Emit = <Name extends keyof PointGradeDetails>(name: Name, detail: PointGradeDetails[Name]) => void;

export class Pair {
  wasm?: Wasm;
  /** The reference and the distorted cloud. A new array whenever either changes. */
  clouds: (Drawing | undefined)[] = [];
  /** The cloud of `framed-by`. */
  framing?: Drawing;
  /** Whether reading has ended, for better or worse. */
  settled = false;
  result: Result | null = null;
  maps?: HeatMaps;
  error?: PointGradeDetails["error"];
  /** The reference, the distorted cloud and `framed-by`. */
  entries: (Entry | undefined)[] = [];

  readonly #store = new Store();
  /** Aborts whatever belongs to the present sources and options. */
  #current = new AbortController();
  #reading = false;
  #scoring?: Progress;
  #loadIsDue = false;

  constructor(
    private readonly host: Settings,
    private readonly emit: Emit,
    private readonly drawn: () => Promise<unknown>,
  ) {}

  /** What is under way, if anything. */
  get progress(): { stage: string; fraction: number } | undefined {
    if (this.#scoring) return this.#scoring;
    if (this.#reading || this.maps?.loading) {
      return this.result ? { stage: "drawing", fraction: 1 } : { stage: "reading", fraction: 0 };
    }
    return undefined;
  }

  /** Whether the next frame of a sequence is scored and only a moment away, so that a blank would be a flicker. */
  get isBetweenFrames(): boolean {
    const { keepCamera, precomputed, blind } = this.host;
    return keepCamera && !blind && precomputed instanceof Comparison && this.#reading && !this.settled;
  }

  /** Takes the host's sources. */
  load(): void {
    const { reference, distorted, framedBy, blind } = this.host;
    const before = this.entries;
    this.entries = this.#store.hold("shown", [reference, distorted, framedBy]);
    // A cloud that stays or was preloaded need not wait, but a subject must get both clouds at one moment.
    const atHand = (side: number) =>
      before[side] === this.entries[side] ? this.clouds[side] : this.entries[side]?.cloud;
    this.clouds = blind ? [] : [atHand(0), atHand(1)];
    this.framing = this.entries[2]?.cloud;
    this.settled = false;
    this.#loadIsDue = true;
    this.restart();
  }

  /** Forgets the result, and gets a new one if the host wants one. */
  restart(): void {
    this.#forgetResult();
    if (this.entries[0] || this.entries[1]) this.#run(this.#current.signal);
  }

  /** Fetches the values that the host's map needs, if they are not here yet. */
  needMap(): void {
    const [map, { signal }] = [mapOf(this.host), this.#current];
    if (!map || signal.aborted) return;
    this.maps?.fetch(map, this.host.perPoint)?.then(
      () => signal.aborted || this.#mapLoaded(),
      (error) => signal.aborted || this.#fail(error),
    );
  }

  async preload(sources: Source[]): Promise<void> {
    await Promise.all([loadWasm(), ...this.#store.hold("preloaded", sources).map((entry) => entry?.read())]);
  }

  cancel(): void {
    if (!this.#reading && !this.#scoring) return;
    this.#current.abort();
    if (this.#reading) {
      this.#store.hold("shown", []);
      this.entries = [];
    }
    this.#scoring = undefined;
    this.#reading = false;
  }

  clear(): void {
    this.#forgetResult();
    this.#store.hold("shown", []);
    this.#store.hold("preloaded", []);
    this.entries = [];
    this.clouds = [];
    this.framing = undefined;
  }

  #forgetResult(): void {
    this.#current.abort();
    this.#current = new AbortController();
    this.#scoring = this.maps = this.error = undefined;
    this.#reading = false;
    this.result = null;
  }

  async #run(signal: AbortSignal): Promise<void> {
    const { blind, precomputed } = this.host;
    const isScored = !blind && this.entries[0] && this.entries[1];
    const scoring = isScored ? this.#score(signal) : undefined;
    this.#reading = true;
    if (this.#loadIsDue) this.emit("progress", { stage: "reading", fraction: 0 });
    // A comparison has both clouds at hand, and reading them again would take the cores that score them.
    const hasClouds = !precomputed || precomputed instanceof Comparison;
    const comparison = hasClouds ? await scoring : undefined;
    if (!signal.aborted) await this.#read(comparison, signal);
  }

  async #read(comparison: Comparison | undefined, signal: AbortSignal): Promise<void> {
    const { entries } = this;
    const cloudOf = async (index: number) => {
      const [entry, side] = [entries[index], SIDES[index]];
      if (!entry) return undefined;
      if (comparison) return comparison.drawing(side);
      // A reference that stays while the next pair is scored may have come from the last comparison.
      return (side === "reference" && this.clouds[index]) || blaming(side, entry.read());
    };
    const outcomes = await Promise.allSettled([loadWasm(), cloudOf(0), cloudOf(1), entries[2]?.read()]);
    if (signal.aborted) return;

    const failure = outcomes.find((outcome) => outcome.status === "rejected");
    const [wasm, reference, distorted, framing] = outcomes;
    this.wasm = valueIn(wasm);
    this.framing = valueIn(framing);
    if (!failure || !this.host.blind) this.clouds = [valueIn(reference), valueIn(distorted)];
    this.settled = true;
    this.host.requestUpdate();
    if (failure) this.#fail(failure.reason);
    else if (this.maps && !this.maps.loading) this.#mapLoaded();
    await this.drawn();
    if (signal.aborted) return;

    this.#reading = false;
    this.host.requestUpdate();
    if (failure || !this.#loadIsDue) return;
    this.#loadIsDue = false;
    const summary = (cloud?: Drawing) => (cloud ? { points: cloud.positions.length / 3, color: cloud.colored } : null);
    this.emit("load", { reference: summary(this.clouds[0]), distorted: summary(this.clouds[1]) });
  }

  /** Gets the result and the patch maps. Gives the comparison, unless a plain result was precomputed. */
  async #score(signal: AbortSignal): Promise<Comparison | undefined> {
    const { precomputed } = this.host;
    this.#scoring = { stage: precomputed ? "scoring" : "reading", fraction: 0 };
    try {
      const scored = (await (precomputed ?? this.#compare(signal))) as Comparison | Result;
      const maps = await HeatMaps.of(scored, () => this.#compare(signal));
      signal.throwIfAborted();
      const { maps: _patches, pointMaps: _points, ...result } = scored instanceof Comparison ? scored.result : scored;
      this.maps = maps;
      this.result = result;
      this.#scoring = undefined;
      this.needMap();
      this.host.requestUpdate();
      this.emit("score", result);
      if (!maps?.loading) this.#mapLoaded();
      return scored instanceof Comparison ? scored : undefined;
    } catch (error) {
      if (signal.aborted) return undefined;
      this.#scoring = undefined;
      this.host.requestUpdate();
      // Whoever made the promise reports its failure.
      if (!(precomputed instanceof Promise)) this.#fail(error);
      return undefined;
    }
  }

  /** Scores the pair, and keeps it until the signal aborts. */
  async #compare(signal: AbortSignal): Promise<Comparison> {
    const [reference, distorted] = await Promise.all(this.entries.slice(0, 2).map((entry) => (entry as Entry).file));
    const onProgress = (progress: Progress) => {
      if (!this.#scoring) return;
      this.#scoring = progress;
      this.host.requestUpdate();
      this.emit("progress", progress);
    };
    const comparison = await compare(reference, distorted, { ...scoreOptionsOf(this.host), signal, onProgress });
    if (signal.aborted) comparison.drop();
    signal.addEventListener("abort", () => comparison.drop());
    return comparison;
  }

  #mapLoaded(): void {
    this.host.requestUpdate();
    if (this.settled) this.emit("map-load", null);
  }

  /** Reading and scoring meet the same bad file. It is reported once. */
  #fail(reason: unknown): void {
    if (this.error) return;
    this.error = reason instanceof Error ? reason : new Error(String(reason));
    this.host.requestUpdate();
    this.emit("error", this.error);
  }
}

function valueIn<T>(outcome: PromiseSettledResult<T>): T | undefined {
  return outcome.status === "fulfilled" ? outcome.value : undefined;
}
