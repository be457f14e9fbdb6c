// The built-in sample: a generated cloud, and a damaged copy of it.

import { inWorker } from "../engine/pool.ts";
import type { Session } from "./session.ts";

const POINTS = 400_000;

/** By the names of `cloud::sample::Distortion`. */
export const DISTORTIONS = {
  dent: "Local dent",
  compression: "Compression",
  noise: "Geometry noise",
  "color-noise": "Color noise",
  thinning: "Thinning",
};

export interface Sample {
  distortion: keyof typeof DISTORTIONS;
  strength: number;
}

async function generate(name: string, { distortion, strength }: Sample): Promise<File> {
  return new File([(await inWorker("sample_ply", [POINTS, distortion, strength])) as BlobPart], name);
}

export async function showSample(session: Session, choice: Partial<Sample> = {}): Promise<void> {
  if (!session.sample) session.clear();
  const sample: Sample = { distortion: "dent", strength: 0.3, ...session.sample, ...choice };
  session.sample = sample;
  // The score of the last choice must not stand beside the new one.
  session.dropRows();
  try {
    const [reference, distorted] = await Promise.all([
      session.reference ?? generate("sample.ply", { ...sample, strength: 0 }),
      generate(`sample-${sample.distortion}.ply`, sample),
    ]);
    if (session.sample === sample) session.add({ reference, decodes: [distorted], keep: true });
  } catch (error) {
    session.report(error);
  }
}
