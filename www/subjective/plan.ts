// Fetches a plan and looks for its files. Its checks and its order are in src/subjective/plan.rs.
import type { Up } from "../element/types.ts";
import { toFile } from "../engine/source.ts";
import { loadResultsWasm } from "../engine/wasm.ts";

/** How many files are looked for at a time. */
const LOOKUPS = 6;
/** A server that accepts and never answers must not keep stored votes out of reach. In milliseconds. */
const PLAN_TIMEOUT = 30_000;

interface Look {
  point_size: number | string | null;
  camera: string | null;
  up: Up | null;
}

export interface Step extends Look {
  key: string;
  field: string;
  training: boolean;
  content: string;
  reference: string;
  distorted: string;
  hint: string | null;
}

export interface Schedule {
  /** The plan's URL, against which its addresses are resolved. */
  url: string;
  subject: string;
  /** The plan's `post`, as a full address. */
  post: string | null;
  plan: {
    method: "dsis" | "acr";
    minimum_seconds: number;
    title: string | null;
    instructions: string | null;
    post: string | null;
    view: Look & { width: number | null; height: number | null; background: string | null; turntable: number | null };
  };
  reference_left: boolean;
  steps: Step[];
}

export interface Plan {
  /** Throws if the plan is faulty. */
  schedule(subject: string): Schedule;
  /** A sentence for each pair of names that differ by a slip of the hand. */
  clashes(): string[];
}

export async function fetchPlan(url: string, signal: AbortSignal): Promise<Plan> {
  const timeout = new Promise<never>((_, reject) => {
    setTimeout(reject, PLAN_TIMEOUT, new Error("The plan cannot be fetched: the server does not answer"));
  });
  const [wasm, file] = await Promise.all([loadResultsWasm(), Promise.race([toFile(url, signal, "plan"), timeout])]);
  const json = await file.slice(0, wasm.max_plan_bytes() + 1024).text();
  return {
    schedule(subject) {
      try {
        const schedule = JSON.parse(wasm.schedule_test(json, subject));
        return { ...schedule, url, subject, post: postAddress(schedule.plan.post, url) };
      } catch (cause) {
        throw refusal((cause as Error).message);
      }
    },
    clashes: () => wasm.plan_clashes(json, (path: string) => decodeURI(addressOf(path, url))),
  };
}

function postAddress(post: string | null, base: string): string | null {
  const address = post && addressOf(post, base);
  if (address && !/^https?:\/\/[^/]/.test(address)) throw new Error("post: must be an http or https address");
  return address;
}

/** The full address of a path in the plan, or one that leads nowhere if it makes no sense. */
export function addressOf(path: string, base: string): string {
  try {
    return new URL(path, base).href;
  } catch {
    return `invalid:${path}`;
  }
}

/** Each cloud's path, with a field that names it. ACR needs the references too, since they frame the view. */
export function filesOf({ steps }: Schedule): Map<string, string> {
  const fields = new Map<string, string>();
  for (const { reference, distorted, field } of steps) {
    if (!fields.has(reference)) fields.set(reference, `${field}.reference`);
    if (!fields.has(distorted)) fields.set(distorted, `${field}.distorted`);
  }
  return fields;
}

/** Rejects if a cloud is not there, so that a subject does not find that out in mid-test. */
export async function findFiles(schedule: Schedule, signal: AbortSignal): Promise<void> {
  const queue = filesOf(schedule).entries();
  async function look(): Promise<void> {
    for (const [path, field] of queue) {
      const problem = await problemWith(path, schedule.url, signal);
      if (problem) throw refusal(`${field}: "${path}" ${problem}`);
    }
  }
  await Promise.all(Array.from({ length: LOOKUPS }, look));
}

export async function problemWith(path: string, base: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    // Not HEAD, which signed addresses refuse.
    const response = await fetch(new URL(path, base), { signal, headers: { range: "bytes=0-0" }, cache: "no-store" });
    await response.body?.cancel();
    if (!response.ok) return `is not there: the server answered ${response.status}`;
    return response.headers.get("content-type")?.includes("html") ? "is a web page, not a point cloud" : undefined;
  } catch {
    signal.throwIfAborted();
    return "cannot be fetched: the network is down, or CORS or a security policy forbids it";
  }
}

function refusal(problem: string): Error {
  return new Error(`The plan cannot be used: ${problem}`);
}
