// The values behind one pair's heat maps. Those of single points are large, so each map's come when it is first shown.
import type { Region } from "#view";
import { Comparison } from "../engine/comparison.ts";
import type { Directions, MapName, Maps, Result } from "../engine/result.ts";

/** The most regions of the quality map that can be listed. */
const MOST_REGIONS = 64;
const DIRECTIONS = ["forward", "backward"] as const;

/** What colors one cloud: a value for each point, or for each patch if there are `patches`. */
export interface Values {
  values: Float32Array;
  patches?: Uint32Array;
}

export class HeatMaps {
  qualityRegions: Region[] = [];
  readonly #points = new Map<MapName, Float32Array[]>();
  /** Asking once is enough: a failure must not start it over. */
  readonly #asked = new Set<MapName>();
  #pending = 0;

  private constructor(
    readonly patches: Directions<Maps>,
    /** For each cloud, what `Comparison.strays` gives. */
    readonly strays: Uint32Array[],
    readonly comparison: () => Promise<Comparison>,
  ) {}

  /** A plain result holds patch maps at most. For anything more, `compare` is called, once. */
  static async of(scored: Comparison | Result, compare: () => Promise<Comparison>): Promise<HeatMaps | undefined> {
    if (scored instanceof Comparison) {
      const [patches, strays] = await Promise.all([scored.maps(), scored.strays()]);
      return new HeatMaps(patches, strays, async () => scored);
    }
    let comparison: Promise<Comparison> | undefined;
    const maps = scored.maps && new HeatMaps(scored.maps, [], () => (comparison ??= compare()));
    const { forward = {}, backward = {} } = (scored.pointMaps ?? {}) as Record<string, Record<string, Float32Array>>;
    // The quality map is no use without its regions.
    for (const map of Object.keys(forward).filter((name) => name !== "quality") as MapName[]) {
      if (maps) maps.#points.set(map, [forward[map], backward[map]]);
    }
    return maps;
  }

  get loading(): boolean {
    return this.#pending > 0;
  }

  /** Whether this pair has the map at all. */
  has(map: MapName): boolean {
    return map === "quality" || this.patches.forward[map] !== undefined;
  }

  /** Nothing, if they have yet to be fetched. */
  valuesOf(map: MapName, perPoint: boolean, side: number): Values | undefined {
    if (perPoint || map === "quality") {
      const values = this.#points.get(map)?.[side];
      return values && { values };
    }
    const { patch, [map]: values } = this.patches[DIRECTIONS[side]];
    return values && { values, patches: patch };
  }

  /** Starts to fetch a map's values, unless that is needless. */
  fetch(map: MapName, perPoint: boolean): Promise<void> | undefined {
    if (!this.has(map) || this.valuesOf(map, perPoint, 0) || this.#asked.has(map)) return undefined;
    this.#asked.add(map);
    this.#pending++;
    return this.#fetch(map).finally(() => this.#pending--);
  }

  async #fetch(map: MapName): Promise<void> {
    const comparison = await this.comparison();
    const [values, regions] = await Promise.all([
      comparison.pointMap(map),
      map === "quality" && comparison.regions(MOST_REGIONS),
    ]);
    if (regions) this.qualityRegions = regions;
    this.#points.set(map, values);
  }
}
