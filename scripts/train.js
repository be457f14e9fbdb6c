// Makes the built-in models from the rated data, then refreshes the model card's figures. See docs/training.md.
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, run } from "./setup.js";

const { POINTGRADE_DATA = "target/data", POINTGRADE_SHARED = "../shared/data", POINTGRADE_BIN } = process.env;
const pairs = resolve(POINTGRADE_DATA, "rated/pairs.csv");
const damaged = resolve(POINTGRADE_DATA, "damaged/pairs.csv");
const table = resolve(POINTGRADE_SHARED, "tables/local-features.csv");
for (const file of [pairs, damaged, table]) if (!existsSync(file)) fail(`${file} was not found. See docs/training.md.`);

const CARD = "docs/model-card.md";
const WORK = "target/train";
const ROWS = {
  patch: "results.csv",
  local: "local-features.csv",
  cells: "results.csv damaged.csv --except study=M-PCCD",
  geometry: "results.csv --only study=G-PCD --only study=SJTU-PCQA --except distorted=*CN*",
};

if (!POINTGRADE_BIN) run("cargo", ["build", "--release"]);
const binary = resolve(POINTGRADE_BIN ?? "target/release/pointgrade");
const pointgrade = (args) => run(binary, args, { cwd: WORK, stdio: ["ignore", "pipe", "inherit"], encoding: "utf8" });

rmSync(WORK, { recursive: true, force: true });
mkdirSync(WORK, { recursive: true });
copyFileSync(table, join(WORK, "local-features.csv"));
pointgrade(["batch", pairs, "-o", "results.csv"]);
pointgrade(["batch", damaged, "-o", "damaged.csv"]);
for (const [name, rows] of Object.entries(ROWS)) {
  pointgrade(["train", ...rows.split(" "), "--features", name, "-o", resolve(`models/${name}.json`), "--force"]);
}

// In the card, each table of figures follows the commands that make it. A command's comment names its rows.
const block = /(```sh\n([^`]*)```\n\n<!-- figures -->\n)(?:\|.*\n)*/g;
const card = readFileSync(CARD, "utf8").replace(block, (_, lead, commands) => lead + figures(commands));
writeFileSync(CARD, card);
console.log(`Wrote models/ and ${CARD}. Build again to embed the models.`);

function figures(commands) {
  const rows = commands.trim().split("\n").flatMap(evaluate);
  const header = ["Score", "Study", "n", "PLCC", "SROCC", "RMSE", "Mean PLCC", "Mean SROCC", "In interval"];
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

/** Whether a study's figures differ from those that an earlier command of the card gives. */
function isNew(command, study) {
  if (command.includes("--hold-out")) return study === "model-labelled";
  const isPublishedTable = ["BASICS", "WPC"].includes(study) || study.includes("local-features.csv");
  return !(command.includes("results.csv") && isPublishedTable);
}

function evaluate(line) {
  const [command, label] = line.split(/ +# /);
  console.log(command);
  const { studies } = JSON.parse(pointgrade([...command.replaceAll("'", "").split(" ").slice(1), "--json"]));
  const groups = Object.entries(studies).filter(([study]) => isNew(command, study));
  return groups.map(([study, { n, plcc, srocc, rmse, fold_mean_plcc, fold_mean_srocc, coverage }], index) => [
    index === 0 ? label : "",
    study,
    n,
    ...[plcc, srocc, rmse, fold_mean_plcc, fold_mean_srocc].map((figure) => figure.toFixed(3)),
    `${(100 * coverage).toFixed(0)}%`,
  ]);
}
