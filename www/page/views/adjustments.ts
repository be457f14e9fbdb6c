// The switches that change what the score judges.

import type { Ignore } from "#view";
import type { Settings } from "../scores.ts";

export interface Adjustment {
  /** What its button and its checkbox say. */
  offer: string;
  /** What stands beside the score while it is on. */
  said: string;
  isOn(settings: Settings): boolean;
  set(settings: Settings, on: boolean): Partial<Settings>;
}

function ignoring(what: Ignore, offer: string, said: string): Adjustment {
  return {
    offer,
    said,
    isOn: ({ ignore = [] }) => ignore.includes(what),
    set: ({ ignore = [] }, on) => ({ ignore: on ? [...ignore, what] : ignore.filter((other) => other !== what) }),
  };
}

export const ADJUSTMENTS = {
  color: ignoring("color", "Judge geometry alone", "Color is not judged."),
  reflectance: ignoring("reflectance", "Ignore reflectance", "Reflectance is not judged."),
  splats: ignoring("splats", "Judge splats by centers and colors", "Splats are judged by centers and base colors."),
  align: {
    offer: "Align first",
    said: "The clouds are aligned first.",
    isOn: ({ align }) => Boolean(align),
    set: (_, align) => ({ align }),
  } satisfies Adjustment,
};
