// Wording that the elements and the page share.

/** The five grades of ITU-R BT.500's quality scale, from 1 to 5. */
export const GRADES = ["Bad", "Poor", "Fair", "Good", "Excellent"];

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
