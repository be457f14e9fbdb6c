import { GRADES } from "../element/words.ts";

export const grade = (score: number) => GRADES[Math.round(score) - 1];
export const count = new Intl.NumberFormat("en-US").format;
export const figure = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 }).format;

/** A result holds `null` for an infinite PSNR, and nothing for one that does not apply. */
export const decibels = (psnr?: number | null) => (psnr === null ? "∞" : (psnr?.toFixed(2) ?? "–"));
