// `npm run bench [NAME...]`: every benchmark, or those named. Each ratio is taken within this one run.
import { cpus } from "node:os";

export interface Row {
  name: string;
  value: number;
  unit: string;
  target?: string;
}

const NAMES = [
  "suite",
  "watch",
  "scale",
  "offers",
  "kinds",
  "plugins",
  "observer",
  "privacy",
  "audit",
  "inspect",
  "races",
];

const chosen = process.argv.length > 2 ? process.argv.slice(2) : NAMES;
const unknown = chosen.find((name) => !NAMES.includes(name));
if (unknown) throw new Error(`There is no benchmark ${unknown}. There are: ${NAMES.join(", ")}`);

console.log(`${cpus().length} cores, ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of chosen) {
  const { bench } = (await import(`./${name}.ts`)) as { bench(): Promise<Row[]> };
  console.log(`\n${name}`);
  for (const { name, value, unit, target } of await bench()) {
    console.log(
      `${String(Number(value.toPrecision(3))).padStart(9)} ${unit.padEnd(5)} ${name}${target ? ` (target: ${target})` : ""}`,
    );
  }
}
