// One cloud as a ladder of Draco files, which then make a study like any other.

import { encodeDraco } from "../engine/draco.ts";
import { stem } from "./format.ts";
import { withMade } from "./intake.ts";
import type { Session } from "./session.ts";

export async function compress(session: Session, cloud: File, points: number): Promise<void> {
  const [ladder, controller, { study }] = [session.wasm.draco_ladder(points), new AbortController(), session.state];
  const rungs: File[] = [];
  try {
    for (const bits of ladder) {
      session.task = { name: `Compressing, ${rungs.length + 1} of ${ladder.length}…`, controller };
      session.changed();
      const bytes = await encodeDraco(cloud, bits, controller.signal);
      rungs.push(new File([bytes as BlobPart], `draco/${stem(cloud.name)}-${bits}bits.drc`));
    }
    // The user may have gone on to other files meanwhile.
    if (session.state.study !== study) return;
    for (const rung of rungs) session.made.add(rung);
    const state = withMade(session, { ...session.blank(), settings: session.state.settings }, cloud, rungs);
    const open = state.study.overview().pairs[Math.floor(rungs.length / 2)].key;
    session.commit("Compress", { ...state, open, sample: undefined });
  } catch (error) {
    if (!controller.signal.aborted) session.report(error);
  } finally {
    session.task = undefined;
    session.changed();
  }
}
