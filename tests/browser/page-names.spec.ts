// What the page reads from files' names. These need no browser.
import { expect, test } from "@playwright/test";
import { assignRoles, guessCodecs, matchNames, sortByKind } from "../../www/page/names.ts";
import { Rates } from "../../www/page/rates.ts";

const files = (names: string) => names.split(" ").map((name) => new File([], name, { lastModified: 0 }));
const names = (files: File[]) => files.map((file) => file?.name ?? "-").join(" ");

test("names and order decide which cloud is the reference", () => {
  // The reference on the page, whether it has decodes, the drop, and the outcome. A plus keeps the page's decodes.
  const cases = [
    ["", false, "b.ply a.ply", "b.ply: a.ply"],
    ["", false, "distorted.ply reference.ply", "reference.ply: distorted.ply"],
    ["", false, "a.ply loot_ORIG.ply b.ply", "loot_ORIG.ply: a.ply b.ply"],
    ["", false, "preferred.ply a.ply", "preferred.ply: a.ply"],
    ["", false, "a.ply preferred.ply", "a.ply: preferred.ply"],
    ["", false, "phil_G_01.ply phil.ply", "phil.ply: phil_G_01.ply"],
    ["", false, "s/gpcc/r01.ply s/loot.ply", "s/loot.ply: s/gpcc/r01.ply"],
    ["", false, "s/a/loot.ply s/original/loot.ply", "s/original/loot.ply: s/a/loot.ply"],
    ["", false, "reference_noise.ply reference.ply", "reference.ply: reference_noise.ply"],
    ["", false, "s/g/loot.ply s/loot.ply s/v/loot.ply", "s/loot.ply: s/g/loot.ply s/v/loot.ply"],
    ["", false, "s/g/loot.ply s/loot_vox10.ply", "s/loot_vox10.ply: s/g/loot.ply"],
    ["", false, "decoded/loot.ply input/loot.ply", "input/loot.ply: decoded/loot.ply"],
    ["", false, "g/r01/loot.ply in/ply/loot.ply", "in/ply/loot.ply: g/r01/loot.ply"],
    ["", false, "s/a.ply s/original/ply/b.ply", "s/original/ply/b.ply: s/a.ply"],
    ["", false, "src/g/loot.ply src/loot.ply", "src/loot.ply: src/g/loot.ply"],
    ["a.ply", false, "o/g/A.ply o/v/1/A.ply", "a.ply: o/g/A.ply o/v/1/A.ply +"],
    ["a.ply", false, "o/g/A.ply o/ref/A.ply", "o/ref/A.ply: o/g/A.ply"],
    ["a.ply", true, "s/g/b.ply s/b.ply s/v/b.ply", "s/b.ply: s/g/b.ply s/v/b.ply"],
    ["a.ply", true, "lossy/b.ply lossy/b_r1.ply", "lossy/b.ply: lossy/b_r1.ply"],
    ["a.ply", true, "g/r01/a.ply g/r02/a.ply", "a.ply: g/r01/a.ply g/r02/a.ply +"],
    ["loot.ply", true, "soldier_ref.ply", "soldier_ref.ply:"],
    ["lossy/loot.ply", true, "original/soldier.ply", "original/soldier.ply:"],
    ["loot_r01.ply", true, "loot.ply", "loot.ply: loot_r01.ply +"],
    ["decoded/loot.ply", true, "original/loot.ply", "original/loot.ply: decoded/loot.ply +"],
    ["a.ply", false, "b.ply", "a.ply: b.ply +"],
    ["a.ply", false, "b.ply c.ply", "a.ply: b.ply c.ply +"],
    ["distorted.ply", false, "reference.ply", "reference.ply: distorted.ply +"],
    ["loot_r01.ply", false, "loot.ply", "loot.ply: loot_r01.ply +"],
    ["reference.ply", false, "reference.ply", "reference.ply: reference.ply +"],
    ["reference.ply", true, "reference_ascii.ply", "reference.ply: reference_ascii.ply +"],
    ["a.ply", true, "c.ply", "a.ply: c.ply +"],
    ["a.ply", true, "a.ply c.ply", "a.ply: c.ply +"],
    ["a.ply", true, "c.ply d.ply", "c.ply: d.ply"],
    ["a.ply", true, "v_r01.ply v_r02.ply", "a.ply: v_r01.ply v_r02.ply +"],
    ["a.ply", true, "v1.ply v2.ply v3.ply", "a.ply: v1.ply v2.ply v3.ply +"],
    ["ref.ply", true, "original.ply", "original.ply:"],
  ] as const;
  for (const [present, paired, dropped, outcome] of cases) {
    const { reference, decodes, keep } = assignRoles(files(dropped), present ? files(present)[0] : null, paired);
    expect(`${reference.name}: ${names(decodes)} ${keep ? "+" : ""}`.trim(), dropped).toBe(outcome);
  }
});

test("bitstreams, tables and models are told from clouds, and a folder's other files are left alone", () => {
  const kinds = sortByKind(
    files("d/ref.ply d/a.PLY d/a.drc d/a.log d/b.bin d/x.zip d/x.json d/sizes.csv m.json y.zip"),
    [],
  );
  expect(Object.values(kinds).map(names)).toEqual([
    "d/ref.ply d/a.PLY y.zip",
    "d/a.drc d/b.bin",
    "d/sizes.csv",
    "m.json",
  ]);
  expect(names(sortByKind(files("a.ply a.zip"), []).clouds)).toBe("a.ply a.zip");
});

test("a file that only shares a decode's name is neither its bitstream nor a cloud", () => {
  for (const drop of ["a.ply r1.ply r1.bin", "d/a.ply d/r1.ply d/r1.bin"]) {
    const beside = ["out", "err", "sh", "yuv", "log", "bin.stats"].map((end) => drop.split(" ")[2].replace("bin", end));
    const { clouds, bitstreams } = sortByKind(files(`${drop} ${beside.join(" ")}`), []);
    expect(names([...clouds, ...bitstreams])).toBe(drop);
  }
});

test("sizes that disagree within one drop give none, and a later drop replaces them", () => {
  const [rates, rows] = [new Rates(), files("r1.ply").map((file) => ({ file, typed: {} }))];
  const size = (listed: number[], bitstreams: string[] = []) => {
    rates.add(
      listed.map((bytes) => ({ name: "r1.ply", bytes })),
      bitstreams.map((bits) => new File([bits], "r1.bin")),
    );
    return rates.of(rows)[0].bytes;
  };
  expect(size([], ["a", "bb"])).toBeUndefined();
  expect(size([10, 20])).toBeUndefined();
  expect(size([30])).toBe(30);
  expect(size([40, 40])).toBe(40);
});

test("a decode gets the bitstream of its own codec or none", () => {
  const match = (decodes: string, bitstreams: string) => names(matchNames(files(decodes), files(bitstreams)));
  expect(match("a_dec.ply b.ply c.ply", "a.bin b.ply.bin")).toBe("a.bin b.ply.bin -");
  expect(match("out/g/r1.ply out/v/r1.ply", "bits/v/r1.bin bits/g/r1.bin")).toBe("bits/g/r1.bin bits/v/r1.bin");
  expect(match("g/r1.ply v/r1.ply", "g/r1.bin")).toBe("g/r1.bin -");
  expect(match("g/r1.ply v/r1.ply", "r1.bin")).toBe("- -");
});

test("codecs are guessed from what differs between names, rates aside", () => {
  expect(guessCodecs(files("S_octree-raht_r01.ply S_octree-raht_r02.ply S_trisoup_r01.ply"))).toEqual([
    "octree-raht",
    "octree-raht",
    "trisoup",
  ]);
  expect(guessCodecs(files("s/tmc13/loot_qp22.ply s/tmc2/loot_qp22.ply"))).toEqual(["tmc13", "tmc2"]);
  expect(guessCodecs(files("loot_r01_tmc13.ply loot_r01_tmc2.ply"))).toEqual(["tmc13", "tmc2"]);
  expect(guessCodecs(files("phil_G_01.ply phil_V_21.ply"))).toEqual(["G", "V"]);
});
