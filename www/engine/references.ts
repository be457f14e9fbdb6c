// The one cache: each worker keeps the last reference that it prepared, with its fits.
import type { Drawing } from "#engine";
import { type Connection, type Handle, newHandle } from "./connection.ts";
import { runningWorkers } from "./pool.ts";
import type { ScoreOptions } from "./result.ts";
import { isBlob, type Source } from "./source.ts";

/** A reference as it was read: the same file with other options is another one. */
export class Reference {
  readonly handle: Handle = newHandle();
  /** Settles when the job that first prepares it ends. */
  preparing?: Promise<unknown>;
  /** The same arrays for every pair, so that they go to the GPU once. */
  drawing?: WeakRef<Drawing>;

  constructor(
    readonly source: Source,
    readonly colorBits?: number,
    readonly normals?: Source,
  ) {}

  /** What a path, a URL or bytes hold may change between calls. */
  get cacheable(): boolean {
    return isBlob(this.source) && (this.normals === undefined || isBlob(this.normals));
  }

  readonly isIn = (worker: Connection): boolean => held.get(worker) === this;

  /** Any worker that holds it, free or not. */
  get holder(): Connection | undefined {
    return runningWorkers().find(this.isIn);
  }

  /** Frees the reference that a worker holds, unless it is this one. */
  makeRoomIn(worker: Connection): void {
    const old = held.get(worker);
    if (!old || old === this) return;
    worker.drop(old.handle);
    held.delete(worker);
  }

  keepIn(worker: Connection): void {
    if (this.cacheable) held.set(worker, this);
  }
}

const held = new WeakMap<Connection, Reference>();
const bySource = new WeakMap<Blob, Reference>();

export function referenceOf(source: Source, { colorBits, normals }: ScoreOptions): Reference {
  const fresh = new Reference(source, colorBits, normals);
  if (!fresh.cacheable) return fresh;
  const known = bySource.get(source as Blob);
  if (known && known.colorBits === colorBits && known.normals === normals) return known;
  bySource.set(source as Blob, fresh);
  return fresh;
}
