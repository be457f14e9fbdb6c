import { GRADES } from "../element/words.ts";

export const grade = (score: number) => GRADES[Math.round(score) - 1];
export const count = new Intl.NumberFormat("en-US").format;
export const figure = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 }).format;
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

/** A result holds `null` for an infinite PSNR, and nothing for one that does not apply. */
export const decibels = (psnr?: number | null) => (psnr === null ? "∞" : (psnr?.toFixed(2) ?? "–"));

export const baseName = (path: string) => path.slice(path.lastIndexOf("/") + 1);
export const stem = (path: string) => baseName(path).replace(/\.[a-z]\w*$/i, "");

/** Gives a path without the folders that all of `paths` are in. */
export function shortener(paths: string[]): (path: string) => string {
  let shared = paths[0]?.slice(0, paths[0].lastIndexOf("/") + 1) ?? "";
  for (const path of paths) {
    while (!path.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  }
  return (path) => path.slice(shared.length);
}

/** Leaves out the middle, since names tend to differ at their ends. */
export function abridged(text: string, most: number): string {
  const end = Math.ceil(0.6 * most);
  return text.length <= most ? text : `${text.slice(0, most - end - 1)}…${text.slice(-end)}`;
}
