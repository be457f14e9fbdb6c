// The built-in sample: a generated cloud, and a damaged copy of it.

import { inWorker } from "../engine/pool.ts";
import { withMade } from "./intake.ts";
import type { Sample, Session } from "./session.ts";

export const SAMPLE_POINTS = 400_000;

/** By the names of `cloud::sample::Distortion`. */
export const DISTORTIONS: Record<string, string> = {
  dent: "Local dent",
  compression: "Compression",
  noise: "Geometry noise",
  "color-noise": "Color noise",
  thinning: "Thinning",
};

async function generate(name: string, { distortion, strength }: Sample): Promise<File> {
  return new File([(await inWorker("sample_ply", [SAMPLE_POINTS, distortion, strength])) as BlobPart], name);
}

let original: File | undefined;

export async function sampleReference(): Promise<File> {
  original ??= await generate("sample.ply", { distortion: "noise", strength: 0 });
  return original;
}

export async function showSample(session: Session, choice: Partial<Sample> = {}): Promise<void> {
  const { sample: last, settings } = session.state;
  const sample: Sample = { distortion: "dent", strength: 0.3, ...last, ...choice };
  // The score of the last choice must not stand beside the new one.
  session.commit(last ? undefined : "opening the sample", { ...session.blank(), settings, sample });
  try {
    const made = [sampleReference(), generate(`sample-${sample.distortion}.ply`, sample)];
    const [reference, distorted] = await Promise.all(made);
    if (session.state.sample === sample)
      session.commit(undefined, withMade(session, session.state, reference, [distorted]));
  } catch (error) {
    session.report(error);
  }
}
