// Takes whatever the user drops or picks, and puts each file where it belongs.

import { inWorker } from "../engine/pool.ts";
import { count } from "./format.ts";
import { assignRoles, isFromFolder, matchNames, type Roles, sortByKind } from "./names.ts";
import type { Rate } from "./rates.ts";
import type { Session } from "./session.ts";

/** `role` is set when the user has said what the clouds are; otherwise their names and order decide. */
export async function takeFiles(session: Session, files: File[], role?: "reference" | "distorted"): Promise<void> {
  session.dismiss();
  const decodes = () => session.rows.map((row) => row.file);
  const { clouds, bitstreams, tables, models } = sortByKind(files, session.sample ? [] : decodes());
  if (clouds.length + bitstreams.length + tables.length + models.length === 0) {
    return session.report("No PLY file was found there.");
  }
  if (session.sample && clouds.length > 0) session.clear();
  for (const model of models) await takeModel(session, model);
  if (clouds.length > 0) session.add(rolesOf(clouds, session, role));

  const listed: Rate[] = [];
  for (const table of tables) {
    try {
      listed.push(...(await readRates(table)));
    } catch (error) {
      // A folder may hold tables that were never meant for us.
      if (isFromFolder(table)) session.notices.push(`Left out ${(error as Error).message}`);
      else session.report(error);
    }
  }
  session.rates.add(listed, bitstreams);
  for (const [sizes, what] of [
    [bitstreams, "bitstreams"],
    [listed, "rows of the table"],
  ] as const) {
    const spare = sizes.length - matchNames<{ name: string }>(decodes(), [...sizes]).filter(Boolean).length;
    if (spare > 0) {
      session.notices.push(
        `No distorted cloud here has the name of ${count(spare)} of the ${count(sizes.length)} ${what}. Their sizes are kept for clouds that you add.`,
      );
    }
  }
  session.changed();
}

function rolesOf(clouds: File[], { reference, rows }: Session, role?: "reference" | "distorted"): Roles {
  if (role === "reference") return { reference: clouds[0], decodes: [], keep: true };
  if (role === "distorted") return { reference, decodes: clouds, keep: true };
  return assignRoles(clouds, reference, rows.length > 0);
}

async function readRates(table: File): Promise<Rate[]> {
  const rows = await inWorker("read_sizes", [table.name, table]);
  // With an extension, so that the end of a name like `a_0.5` is not taken for one.
  return rows.map(({ file, ...rate }) => ({ ...rate, name: `${file}.ply` }));
}

/** A faulty model file is refused before it can cost the user the present scores. */
export async function takeModel(session: Session, model: File): Promise<void> {
  try {
    await inWorker("check_model", [model.name, model]);
    session.configure({ model });
  } catch (error) {
    session.report(error);
  }
}
