// Takes whatever the user drops or picks. The study decides what each file is.

import type { GivenFile, Place, Study } from "#view";
import { inWorker } from "../engine/pool.ts";
import { loadResultsWasm } from "../engine/wasm.ts";
import { baseName, count } from "./format.ts";
import type { Session, State } from "./session.ts";

const isFromFolder = (file: File) => file.name.includes("/");

/** `place` is set when the user has said what the clouds are. */
export async function takeFiles(session: Session, files: File[], place: Place = { kind: "anywhere" }): Promise<void> {
  session.dismiss();
  const isModel = (file: File) => /\.json$/i.test(file.name) && !isFromFolder(file);
  for (const model of files.filter(isModel)) await takeModel(session, model);
  const others = files.filter((file) => !isModel(file));
  if (others.length === 0 && files.length > 0) return;

  const namesakes = others.length === 1 ? session.rows.filter(({ path }) => path.endsWith(`/${others[0].name}`)) : [];
  const isOpenRow = place.kind === "box" && namesakes.some(({ key }) => key === session.state.open);
  if (place.kind === "box" && place.role === "distorted" && isOpenRow) {
    place = { ...place, shown: session.state.open };
  } else if (place.kind === "anywhere" && namesakes.length > 1) {
    const advice = "Open the row that it replaces and drop it on the Distorted box, or drop its folder.";
    return session.report(`${others[0].name}: ${count(namesakes.length)} rows have this name. ${advice}`);
  }

  const { given, listings, byId } = await describe(session, others);
  const { state, rows, overview } = session;
  const start = state.sample ? session.blank() : state;
  const study = withoutBroken(session, start.study).with_files(given, listings, place);
  if (!study) return session.errors.length > 0 ? undefined : session.report("No point cloud was found there.");

  const { references, pairs } = study.overview();
  const newPairs = pairs.filter(({ file }) => byId.has(file));
  const newReference = references.find(({ file }) => byId.has(file));
  const opened = newPairs.find(({ reference }) => reference !== undefined) ?? newPairs[0];
  const stays = opened?.key === undefined || newPairs.some(({ key }) => key === state.open);
  const hasResult = !state.sample && rows.some(({ result }) => result);
  session.scores.stopped = false;
  session.commit(
    others.length === 1 ? `adding ${baseName(others[0].name)}` : `adding ${count(others.length)} files`,
    {
      ...start,
      study,
      files: new Map([...start.files, ...byId]),
      open: stays ? state.open : opened.key,
      sample: undefined,
    },
    hasResult && others.length === 1 ? others[0] : undefined,
  );

  const keys = new Set([...overview.references, ...rows].map(({ key }) => key));
  const replaced = [...references, ...pairs].filter(({ key, file }) => keys.has(key) && byId.has(file));
  if (replaced.length > 0) {
    const more = replaced.length > 1 ? ` and ${count(replaced.length - 1)} more` : "";
    session.notices.push(`${replaced[0].path}${more} took the place of what was there.`);
  } else if (!newReference && pairs.length === 0) {
    session.notices.push("That holds no point cloud. Its sizes are kept for the clouds that you add.");
  }
  session.changed();
}

/** Adds files that the page made, in their roles. */
export function withMade(session: Session, state: State, reference: File | null, decodes: File[]): State {
  let { study } = state;
  const files = new Map(state.files);
  for (const [role, own] of [
    ["reference", reference ? [reference] : []],
    ["distorted", decodes],
  ] as const) {
    const given = own.map((file) => ({ id: session.nextId(), path: file.name, bytes: file.size, holds_points: false }));
    for (const [i, { id }] of given.entries()) files.set(id, own[i]);
    study = study.with_files(given, [], { kind: "box", role, shown: undefined }) ?? study;
  }
  return { ...state, study, files };
}

/** Reads the tables, and as much of the other files as tells a cloud from a bitstream or a log. */
async function describe(session: Session, files: File[]) {
  const { wasm } = session;
  const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
  async function holdsPoints(file: File) {
    const length = wasm.telling_bytes(file.name);
    // A file that cannot be opened fails when it is scored.
    return (
      length > 0 &&
      bytesOf(file.slice(0, length)).then(
        (start) => wasm.holds_points(file.name, start),
        () => false,
      )
    );
  }
  const verdicts = await Promise.all(files.map(holdsPoints));

  const [given, listings, byId] = [[] as GivenFile[], [] as unknown[], new Map<number, File>()];
  for (const [i, file] of files.entries()) {
    const id = session.nextId();
    if (verdicts[i] || !/\.[ct]sv$/i.test(file.name)) {
      given.push({ id, path: file.name, bytes: file.size, holds_points: verdicts[i] });
      byId.set(id, file);
      continue;
    }
    try {
      const tables = await loadResultsWasm();
      if (file.size > tables.max_table_bytes()) throw new Error(`${file.name}: it is too large for a table`);
      const listing = tables.read_listing(id, file.name, await bytesOf(file));
      if (listing) listings.push(listing);
      else session.notices.push(`Left out ${file.name}, which holds earlier results. Drop it alone to use its sizes.`);
    } catch (error) {
      // A folder may hold tables that were never meant for us.
      if (isFromFolder(file)) session.notices.push(`Left out ${(error as Error).message}`);
      else session.report(error);
    }
  }
  return { given, listings, byId };
}

/** While nothing has a score, a file that could not be read gives its place to the next. */
function withoutBroken(session: Session, study: Study): Study {
  if (session.rows.some(({ result }) => result)) return study;
  const broken = [...session.overview.references, ...session.rows].filter((one) =>
    session.broken.has(session.file(one)),
  );
  return broken.reduce((study, { key }) => study.with_edit({ kind: "remove", key }), study);
}

const copyOf = async (file: File) => new File([await file.arrayBuffer()], file.name);

/** A faulty model file is refused before it can cost the user the present scores. */
export async function takeModel(session: Session, file: File): Promise<void> {
  try {
    await inWorker("check_model", [file.name, file]);
    session.configure({ model: await copyOf(file) });
  } catch (error) {
    session.report(error);
  }
}

export async function takeNormals(session: Session, file: File): Promise<void> {
  try {
    const normals = await copyOf(file);
    session.configure({ normals }, normals);
  } catch (error) {
    session.report(error);
  }
}
