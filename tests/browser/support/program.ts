import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** Runs the command line, and returns what it printed. */
export function pointgrade(...args: string[]): string {
  const program = process.env.POINTGRADE_BIN ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug", "pointgrade");
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" });
}
