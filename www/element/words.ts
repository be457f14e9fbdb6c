// Wording that the elements and the page share.

export { GRADES, MODELS } from "#constants";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export const short = (value: number, digits = 3) => String(Number(value.toPrecision(digits)));
