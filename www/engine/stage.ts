// The tasks of one stage of a pair. `Stage` in src/report/tasks.rs says why there are stages.

/** A worker's batch is this share of what is left for it, so batches shrink and all workers finish together. */
const BATCH_SHARE = 1 / 4;

export type Batch = [start: number, end: number];

export class Stage {
  readonly count: number;
  /** Resolves once every task is finished. */
  readonly finished: Promise<void>;
  /** How many are finished. */
  done = 0;
  #onFinished = () => {};

  constructor(
    private start: number,
    private end: number,
    private readonly workers: number,
  ) {
    this.count = end - start;
    this.finished = new Promise((resolve) => {
      this.#onFinished = resolve;
    });
  }

  get isTaken(): boolean {
    return this.start === this.end;
  }

  takeFirst(): Batch {
    const { start } = this;
    this.start += this.#batch;
    return [start, this.start];
  }

  takeLast(): Batch {
    const { end } = this;
    this.end -= this.#batch;
    return [this.end, end];
  }

  finish([start, end]: Batch): void {
    this.done += end - start;
    if (this.done === this.count) this.#onFinished();
  }

  get #batch(): number {
    return Math.ceil(((this.end - this.start) * BATCH_SHARE) / this.workers);
  }
}
