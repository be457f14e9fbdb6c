/** The five grades of ITU-R BT.500's quality scale, from 1 to 5. */
export const GRADES = ["Bad", "Poor", "Fair", "Good", "Excellent"];

export const grade = (score: number) => GRADES[Math.round(score) - 1];
export const count = new Intl.NumberFormat("en-US").format;
export const figure = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 }).format;
export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A result holds `null` for an infinite PSNR, and nothing for one that does not apply. */
export const decibels = (psnr?: number | null) => (psnr === null ? "∞" : (psnr?.toFixed(2) ?? "–"));
