// The element's two clouds and their score. Only the latest request is ever shown or reported.
import type { Progress, Result } from "../engine/result.ts";
import { score } from "../engine/score.ts";
import type { Source } from "../engine/source.ts";
import { loadWasm } from "../engine/wasm.ts";
import { type Cloud, type Entry, Store } from "./cloud.ts";
import { positive, type Settings } from "./settings.ts";
import type { PointGradeDetails } from "./types.ts";

export type Wasm = Awaited<ReturnType<typeof loadWasm>>;
export type Emit = <Name extends keyof PointGradeDetails>(name: Name, detail: PointGradeDetails[Name]) => void;

export class Pair {
  wasm?: Wasm;
  /** The reference and the distorted cloud. A new array whenever either changes. */
  clouds: (Cloud | undefined)[] = [];
  /** Whether reading has ended, for better or worse. */
  settled = false;
  result: Result | null = null;
  maps: Result["maps"];
  pointMaps: Result["pointMaps"];
  error?: Error;
  entries: (Entry | undefined)[] = [];

  readonly #store = new Store();
  #reading?: AbortController;
  #scoring?: AbortController;
  /** Asking once is enough: a cancel or a failure must not start it over. */
  #askedForPoints = false;
  #scoreProgress: Progress = { stage: "reading", fraction: 0 };

  constructor(
    private readonly host: Settings,
    private readonly emit: Emit,
    private readonly drawn: () => Promise<unknown>,
  ) {}

  /** What is under way, if anything. */
  get progress(): { stage: string; fraction: number } | undefined {
    if (this.#scoring) return this.#scoreProgress;
    return this.#reading && { stage: this.result ? "drawing" : "reading", fraction: this.result ? 1 : 0 };
  }

  /** Takes the host's sources. */
  load(): void {
    const before = this.entries;
    this.entries = this.#store.hold("shown", [this.host.reference, this.host.distorted]);
    // A cloud that stays need not blink, but a subject must get both clouds at one moment.
    this.clouds = this.clouds.map((cloud, i) =>
      before[i] === this.entries[i] && !this.host.blind ? cloud : undefined,
    );
    this.settled = false;
    this.#reading?.abort();
    this.#reading = undefined;
    // The score is asked for first, so that it is first in the workers' queue.
    this.rescore();
    if (this.entries.some(Boolean)) this.#read();
  }

  /** Forgets the result, and gets a new one if the host wants one. */
  rescore(): void {
    this.#scoring?.abort();
    this.#scoring = this.maps = this.pointMaps = this.error = undefined;
    this.result = null;
    this.#askedForPoints = false;
    if (!this.host.blind && this.entries[0] && this.entries[1]) this.#score();
  }

  /** Gets the distances of single points, which are too large to fetch before anyone asks. */
  needPointMaps(): void {
    if (this.result && !this.pointMaps && !this.#askedForPoints) this.#score();
  }

  async preload(sources: Source[]): Promise<void> {
    await Promise.all([loadWasm(), ...this.#store.hold("preloaded", sources).map((entry) => entry?.read())]);
  }

  cancel(): void {
    this.#scoring?.abort();
    if (this.#reading) {
      this.#reading.abort();
      this.#store.hold("shown", []);
      this.entries = [];
    }
    this.#scoring = this.#reading = undefined;
  }

  clear(): void {
    this.cancel();
    this.#store.hold("shown", []);
    this.#store.hold("preloaded", []);
    this.entries = [];
    this.clouds = [];
    this.rescore();
  }

  async #read(): Promise<void> {
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    const { entries } = this;
    this.emit("progress", { stage: "reading", fraction: 0 });
    // The score starts when both files are here, and no worker should be busy with a picture then.
    await Promise.allSettled(entries.map((entry) => entry?.file));
    if (signal.aborted) return;
    const [wasm, ...clouds] = await Promise.allSettled([loadWasm(), ...entries.map((entry) => entry?.read())]);
    if (signal.aborted) return;

    const failure = [wasm, ...clouds].find((outcome) => outcome.status === "rejected");
    if (wasm.status === "fulfilled") this.wasm = wasm.value;
    if (!failure || !this.host.blind) this.clouds = entries.map((entry) => entry?.cloud);
    this.settled = true;
    this.host.requestUpdate();
    if (failure) this.#fail(failure.reason);
    await this.drawn();
    if (signal.aborted) return;
    this.#reading = undefined;
    this.host.requestUpdate();
    const [reference, distorted] = this.clouds.map((cloud) =>
      cloud ? { points: cloud.positions.length / 3, color: cloud.colored } : null,
    );
    if (!failure) this.emit("load", { reference, distorted });
  }

  async #score(): Promise<void> {
    this.#scoring = new AbortController();
    const { signal } = this.#scoring;
    const given = this.result ? null : this.host.precomputed;
    this.#askedForPoints = Boolean(this.result);
    this.#scoreProgress = { stage: given ? "scoring" : "reading", fraction: 0 };
    const [outcome] = await Promise.allSettled([given ?? this.#compute(signal)]);
    if (signal.aborted) return;
    this.#scoring = undefined;
    this.host.requestUpdate();
    if (outcome.status === "rejected") return given ? undefined : this.#fail(outcome.reason);
    const { maps, pointMaps, ...result } = outcome.value;
    this.maps ??= maps;
    this.pointMaps = pointMaps;
    if (this.result) return;
    this.result = result;
    this.emit("score", result);
  }

  async #compute(signal: AbortSignal): Promise<Result> {
    const [reference, distorted] = (await Promise.all(this.entries.map((entry) => entry?.file))) as File[];
    return score(reference, distorted, {
      signal,
      maps: true,
      pointMaps: this.host.perPoint,
      model: this.host.model || undefined,
      peak: positive(this.host.peak),
      onProgress: (progress) => {
        if (signal.aborted) return;
        this.#scoreProgress = progress;
        this.host.requestUpdate();
        this.emit("progress", progress);
      },
    });
  }

  /** Reading and scoring meet the same bad file. It is reported once. */
  #fail(reason: unknown): void {
    if (this.error) return;
    this.error = reason instanceof Error ? reason : new Error(String(reason));
    this.emit("error", this.error);
  }
}
