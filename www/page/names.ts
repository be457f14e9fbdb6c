// What dropped files' names say about their roles. A file from a folder has its path as its name.

type Named = { name: string };

const word = (pattern: string) => new RegExp(`(?<![a-z])(${pattern})(?![a-z])`);
const REFERENCE = word("refs?|references?|orig|originals?|source|src|pristine|uncompressed|gt|ground.?truth");
const DECODE = word("dist|distorted|dec|decoded?|rec|recon\\w*|compressed|degraded|lossy|nois[ey]|(r|qp|rate)_?\\d+");
const RATE = /(?<![a-z])(r|qp?|rate)_?\d+(?![a-z])/gi;
const BITSTREAM = /\.(bin|bits?|str|gpcc|vpcc|v3c)$/i;
/** A cloud in its own right, unless its decode is there. */
const PACKED = /\.drc$/i;

export const baseName = (file: Named) => file.name.slice(file.name.lastIndexOf("/") + 1);
export const isFromFolder = (file: File) => file.name.includes("/");
export const naturalOrder = new Intl.Collator("en", { numeric: true }).compare;

const folders = (file: Named) => file.name.toLowerCase().split("/").slice(0, -1);
const stem = (file: Named) =>
  baseName(file)
    .toLowerCase()
    .replace(/\.\w+$/, "");

/** The name that a bitstream shares with its decode: `a` for `a.bin`, `a.ply.bin`, `a.bin.ply` and `a_dec.ply`. */
const codedName = (file: Named) => stem(file).replace(/([._-](ply|bin|drc|dec|decoded|rec))+$/, "");

/** Whether `file` is named after `original`, as `loot_r1.ply` is after `loot.ply`. */
function derives(file: File, original: File): boolean {
  const prefix = stem(original);
  return stem(file).startsWith(prefix) && /^[^a-z\d]/.test(stem(file).slice(prefix.length));
}

/** The folders that tell `file` from the rest of its drop. If all lie in one folder, that one. */
function ownFolders(file: File, drop: File[]): string[] {
  const [own, paths] = [folders(file), drop.map(folders)];
  if (paths.every((path) => path.join("/") === own.join("/"))) return own.slice(-1);
  return own.filter((folder, depth) => paths.some((path) => path[depth] !== folder));
}

/** How strongly a path says "reference" beside the rest of its `drop` and `others`. Below zero, it says "decode". */
function claim(file: File, drop: File[], others: File[]): number {
  const telling = ownFolders(file, drop).findLast((folder) => REFERENCE.test(folder) || DECODE.test(folder)) ?? "";
  const isRoot = [...drop, ...others].some((other) => derives(other, file));
  const isDeeper = (other: File) => other === file || folders(other).length > folders(file).length;
  const signs: [boolean, number][] = [
    [REFERENCE.test(stem(file)), 8],
    [REFERENCE.test(telling), 6],
    [drop.length > 1 && drop.every(isDeeper), 3],
    [isRoot, 2],
    [DECODE.test(telling) && !isRoot, -4],
    [DECODE.test(stem(file)), -7],
  ];
  return signs.reduce((sum, [seen, weight]) => sum + (seen ? weight : 0), 0);
}

/** Whether these look like one codec at several rates: `a1.ply`, `a2.ply`, `a3.ply`. */
function isSeries(files: File[]): boolean {
  return files.length > 2 && new Set(files.slice(0, 3).map((file) => stem(file).replace(/\d+/g, ""))).size === 1;
}

export const isSameFile = (a: File, b: File) =>
  baseName(a) === baseName(b) && a.size === b.size && a.lastModified === b.lastModified;

export interface Roles {
  reference: File | null;
  decodes: File[];
  /** Whether the distorted files on the page belong with this reference too. */
  keep: boolean;
}

/** Gives dropped clouds their roles. `present` is the reference on the page, and `paired` says that it has decodes. */
export function assignRoles(clouds: File[], present: File | null, paired: boolean): Roles {
  const claims = clouds.map((cloud) => claim(cloud, clouds, present ? [present] : []));
  const top = Math.max(...claims);
  const best = clouds[claims.indexOf(top)];
  const anew = { reference: best, decodes: clouds.filter((cloud) => cloud !== best), keep: false };
  if (!present) return { ...anew, keep: clouds.length === 1 };

  const added = { reference: present, decodes: clouds, keep: true };
  const held = claim(present, [present], clouds);
  // Unpacked from one archive, a decode may have the name, size and date of its reference.
  const isPresent = isSameFile(best, present) && top < 0 === held < 0;
  const isNamesake = (cloud: File) => stem(cloud) === stem(present);
  if (clouds.length === 1) {
    if (derives(best, present) || isPresent) return added;
    // The decode came first. Once it has been scored as a reference, only its own name can show that.
    const wasDecode = DECODE.test(stem(present)) || derives(present, best) || (held < 0 && isNamesake(best));
    if (top > held && (!paired || (top > 0 && wasDecode))) return { reference: best, decodes: [present], keep: true };
    return top > 0 && paired ? anew : added;
  }
  if (isPresent) return { ...added, decodes: anew.decodes };
  if (clouds.every((cloud) => derives(cloud, present))) return added;
  if (!paired && held >= 0 && clouds.every(isNamesake) && !REFERENCE.test(best.name.toLowerCase())) return added;
  if (top > 0 && claims.lastIndexOf(top) === claims.indexOf(top)) return anew;
  return !paired || top < 0 || isSeries(clouds) ? added : anew;
}

/** Sorts files by kind. `known` are the decodes already on the page. */
export function sortByKind(files: File[], known: File[]) {
  const decodes = new Set([...known, ...files.filter((file) => /\.ply$/i.test(file.name))].map(codedName));
  const kindOf = (file: File) => {
    if (/\.[ct]sv$/i.test(file.name)) return "tables";
    if (/\.json$/i.test(file.name)) return isFromFolder(file) ? "other" : "models";
    if (BITSTREAM.test(file.name)) return "bitstreams";
    // With a single cloud there is no decode, and `a.zip` beside `a.ply` is more likely a packed cloud.
    const hasDecode = decodes.has(codedName(file)) && (known.length > 0 || decodes.size > 1);
    if (/\.ply$/i.test(file.name)) return "clouds";
    // Logs, scripts and videos share a decode's name too, and their sizes must not pass for its rate.
    if (hasDecode) return PACKED.test(file.name) ? "bitstreams" : "other";
    // A loose file goes to the reader whatever its name, so that the user learns what it is.
    return isFromFolder(file) ? "other" : "clouds";
  };
  const all = (kind: ReturnType<typeof kindOf>) => files.filter((file) => kindOf(file) === kind);
  return { clouds: all("clouds"), bitstreams: all("bitstreams"), tables: all("tables"), models: all("models") };
}

/** The one that shares the most folders with `file`. A tie gives none: a wrong size is worse than no size. */
function nearest<T extends Named>(file: Named, candidates: T[] = []): T | undefined {
  const shared = (other: T) => folders(other).filter((folder) => folders(file).includes(folder)).length;
  const [first, second] = candidates.toSorted((a, b) => shared(b) - shared(a));
  return second && shared(first) === shared(second) ? undefined : first;
}

function byCodedName<T extends Named>(files: T[]): Map<string, T[]> {
  const groups = new Map<string, T[]>(files.map((file) => [codedName(file), []]));
  for (const file of files) groups.get(codedName(file))?.push(file);
  return groups;
}

/** For each decode, the candidate of its name, where each is the other's nearest. */
export function matchNames<T extends Named>(decodes: Named[], candidates: T[]): (T | undefined)[] {
  const [decodesByName, candidatesByName] = [byCodedName(decodes), byCodedName(candidates)];
  return decodes.map((decode) => {
    const match = nearest(decode, candidatesByName.get(codedName(decode)));
    return match && nearest(match, decodesByName.get(codedName(decode))) === decode ? match : undefined;
  });
}

/** A codec's name for each decode: its path without the rate, and without the words that all of them share. */
export function guessCodecs(decodes: File[]): string[] {
  const words = decodes.map((file) =>
    file.name
      .replace(/\.\w+$/, "")
      .replace(file.name.search(RATE) >= 0 ? RATE : /\d+$/, "")
      .split(/[/_ ]+/)
      .filter(Boolean),
  );
  const common = new Set(words[0]?.filter((word) => words.every((others) => others.includes(word))));
  return words.map((all) => {
    const own = all.filter((word) => !common.has(word));
    return (own.length > 0 ? own : all).join(" ").replace(/^[-.]+|[-.]+$/g, "") || "codec";
  });
}

/** Each file's path without the folders that all of them are in. */
export function shortNames(files: File[]): Map<File, string> {
  const paths = files.map((file) => file.name.split("/"));
  let depth = 0;
  while (paths[0] && paths.every((path) => depth < path.length - 1 && path[depth] === paths[0][depth])) depth++;
  return new Map(files.map((file, i) => [file, paths[i].slice(depth).join("/")]));
}
