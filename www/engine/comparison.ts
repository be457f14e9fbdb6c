// A scored pair that stays in its worker, so that maps, pictures and exports need not score it again.
import type { Coloring, Drawing, Region } from "#engine";
import type { Connection, Handle } from "./connection.ts";
import { endWorkersWhenIdle } from "./pool.ts";
import type { Reference } from "./references.ts";
import type { Directions, MapName, Maps, PointMaps, Result, Side } from "./result.ts";

export class Comparison {
  readonly #worker: Connection;
  readonly #handle: Handle;
  readonly #reference: Reference;
  #dropped = false;

  constructor(
    worker: Connection,
    handle: Handle,
    reference: Reference,
    readonly result: Result,
  ) {
    this.#worker = worker;
    this.#handle = handle;
    this.#reference = reference;
    worker.kept++;
  }

  /** Frees the worker's memory. Calls that were made before are still answered. */
  drop(): void {
    if (this.#dropped) return;
    this.#dropped = true;
    this.#worker.drop(this.#handle);
    this.#worker.kept--;
    endWorkersWhenIdle();
  }

  maps(): Promise<Directions<Maps>> {
    return this.#worker.call("store", "maps", [this.#handle]);
  }

  pointMaps(): Promise<Directions<PointMaps>> {
    return this.#worker.call("store", "point_maps", [this.#handle]);
  }

  /** One map's value for each point of the reference and of the distorted cloud. Empty if there is no such map. */
  pointMap(map: MapName): Promise<Float32Array[]> {
    return this.#worker.call("store", "point_map", [this.#handle, map]);
  }

  /** For each cloud and each of its patches, the point that is farthest from its match, if that is far. */
  strays(): Promise<Uint32Array[]> {
    return this.#worker.call("store", "strays", [this.#handle]);
  }

  /** The worst regions of the quality map. */
  regions(count: number): Promise<Region[]> {
    return this.#worker.call("store", "regions", [this.#handle, count]);
  }

  /** A cloud as it was scored. */
  async drawing(side: Side): Promise<Drawing> {
    const known = side === "reference" && this.#reference.drawing?.deref();
    if (known) return known;
    const drawing = await this.#worker.call("store", "draw_side", [this.#handle, side]);
    if (side === "reference") this.#reference.drawing = new WeakRef(drawing);
    return drawing;
  }

  /** The file that `score --heatmap` writes, in the colors of a view. */
  heatmap(side: Side, coloring: Coloring, perPoint: boolean): Promise<Uint8Array> {
    return this.#worker.call("store", "heatmap_ply", [this.#handle, side, coloring, perPoint]);
  }
}
