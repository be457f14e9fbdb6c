// Votes as the table that `pointgrade votes` reads.
import { loadResultsWasm } from "../engine/wasm.ts";
import type { Vote } from "./types.ts";

export async function votesFile(votes: Vote[]): Promise<string> {
  if (!votes.length) return "";
  // Older votes lack some fields.
  const columns = [...new Set(votes.flatMap((vote) => Object.keys(vote)))] as (keyof Vote)[];
  const cell = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : String(value));
  const rows = votes.map((vote) => columns.map((column) => cell(vote[column] ?? "")));
  return (await loadResultsWasm()).write_table([columns, ...rows]);
}
