// Fetches a plan and looks for its files. Its checks and its order are in src/study/plan.rs.
import type { Up } from "../element/types.ts";
import { toFile } from "../engine/source.ts";
import { loadWasm } from "../engine/wasm.ts";

/** How many files are looked for at a time. */
const LOOKERS = 6;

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

export async function loadSchedule(src: string, subject: string, signal: AbortSignal): Promise<Schedule> {
  const [wasm, file] = await Promise.all([loadWasm(), toFile(src, signal, "plan")]);
  const json = await file.slice(0, wasm.max_plan_bytes() + 1024).text();
  const url = new URL(src, document.baseURI).href;
  let schedule: Schedule;
  try {
    schedule = { ...JSON.parse(wasm.schedule_test(json, subject)), url, subject };
  } catch (cause) {
    throw refusal((cause as Error).message);
  }
  const { post } = schedule.plan;
  if (post && !(URL.canParse(post, url) && /^https?:$/.test(new URL(post, url).protocol))) {
    throw refusal("post: must be an http or https address");
  }
  return schedule;
}

/** The fields that name the clouds which a step shows. */
export function shownIn({ plan }: Schedule): ("reference" | "distorted")[] {
  return plan.method === "dsis" ? ["reference", "distorted"] : ["distorted"];
}

/** Rejects if a cloud is not there, so that a subject does not find that out in mid-test. */
export async function findFiles(schedule: Schedule, signal: AbortSignal): Promise<void> {
  const fields = new Map<string, string>();
  for (const step of schedule.steps) {
    for (const role of shownIn(schedule)) {
      fields.set(step[role], `${step.field}.${step[role] === step.reference ? "reference" : role}`);
    }
  }
  const queue = fields.entries();
  async function look(): Promise<void> {
    for (const [path, field] of queue) {
      const problem = await problemWith(path, schedule.url, signal);
      if (problem) throw refusal(`${field}: "${path}" ${problem}`);
    }
  }
  await Promise.all(Array.from({ length: LOOKERS }, look));
}

async function problemWith(path: string, base: string, signal: AbortSignal): Promise<string | undefined> {
  try {
    // Not HEAD, which signed addresses refuse.
    const response = await fetch(new URL(path, base), { signal, headers: { range: "bytes=0-0" }, cache: "no-store" });
    await response.body?.cancel();
    if (!response.ok) return `is not there: the server answered ${response.status}`;
    return response.headers.get("content-type")?.includes("html") ? "is a web page, not a PLY file" : undefined;
  } catch {
    signal.throwIfAborted();
    return "cannot be fetched: the network is down, or CORS or a security policy forbids it";
  }
}

function refusal(problem: string): Error {
  return new Error(`The plan cannot be used: ${problem}`);
}
