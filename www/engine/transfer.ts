import { transfer } from "comlink";

/** Marks a value so that the typed arrays in it move to the other thread instead of being copied. */
export function moved<T>(value: T): T {
  const buffers = new Set<ArrayBuffer>();
  const visit = (part: unknown): void => {
    if (ArrayBuffer.isView(part)) buffers.add(part.buffer as ArrayBuffer);
    else if (part && typeof part === "object") Object.values(part).forEach(visit);
  };
  visit(value);
  return buffers.size ? transfer(value, [...buffers]) : value;
}
