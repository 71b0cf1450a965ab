import { join, resolve } from "node:path";
import { execa } from "execa";
import { tempFolder } from "../harness/base/folders.ts";
import { explore } from "../harness/commands/explore/explore.ts";
import { runSuite } from "../harness/commands/run/run-suite.ts";
import { getUv } from "../harness/install/uv.ts";
import { SEEDED_RACES, type SeededRace, writeSeeded } from "../tests/races/seeded.ts";
import type { Row } from "./main.ts";
import { medianBy } from "./median.ts";
import { costOfSweep, cpuSeconds } from "./races-cost.ts";

const FRONTRUN = "frontrun==0.8.0";
const ENVIRONMENT = resolve("node_modules/.cache/frontrun");
const EXPLORE_SECONDS = 300;
const FRONTRUN_SECONDS = 5;
/** frontrun waits for every thread to end, and so cannot take a plugin whose own never does. */
const OWN_THREADS = "concurrent/race-threads";

/** The CPU seconds until the race was found, or null. */
type Time = number | null;

/** On the synthetic host, since the other two ways have no Hermes to start either. The time is the whole command's. */
async function byHarness({ scenario, check, pin = "synthetic:0.19.0" }: SeededRace, plugin: string, out: string) {
  const options = { plugin, out, isolation: "process" as const };
  const start = cpuSeconds();
  const { findings } = scenario
    ? await runSuite({ ...options, pins: [pin], scenarios: [scenario] })
    : await explore({ ...options, pin, seconds: EXPLORE_SECONDS, first: true });
  const found = findings.some((finding) => finding.check === check && finding.verdict === "fail");
  return { seconds: cpuSeconds() - start, found };
}

async function byRival(way: string, { scenario = "" }: SeededRace, folder: string, seconds: number): Promise<Time> {
  using temp = tempFolder();
  const python = [join(ENVIRONMENT, "bin", "python"), "-B", join(import.meta.dirname, "race_rivals.py")];
  const [file = "", ...args] = [...(way === "frontrun" ? [join(ENVIRONMENT, "bin", "frontrun")] : []), ...python];
  const { stdout } = await execa(file, [...args, way, folder, scenario, `${seconds}`], { env: { TMPDIR: temp.path } });
  return JSON.parse(stdout);
}

function summary(name: string, times: Time[]): Row[] {
  const found = times.filter((time) => time !== null);
  const count = { name: `${name}: races found, of ${times.length}`, value: found.length, unit: "" };
  return found.length === 0
    ? [count]
    : [count, { name: `${name}: median CPU time to find one`, value: medianBy(found, (time) => time), unit: "s" }];
}

/** The seeded races, looked for by the harness, by free threads for as long as that took, and by frontrun. */
export async function bench(): Promise<Row[]> {
  const uv = await getUv({ notify: console.error });
  await uv(["venv", "--no-project", "--allow-existing", "--python=>=3.11", ENVIRONMENT]);
  await uv(["pip", "install", "--python", ENVIRONMENT, FRONTRUN]);
  using temp = tempFolder();
  const times = { harness: [] as Time[], "free threads": [] as Time[], frontrun: [] as Time[] };
  for (const race of SEEDED_RACES) {
    const [racy, fixed] = [writeSeeded(race.name, temp.path), writeSeeded(race.name, temp.path, { fixed: true })];
    const { seconds, found } = await byHarness(race, racy, join(temp.path, "out"));
    times.harness.push(found ? seconds : null);
    times["free threads"].push(await byRival("free", race, racy, seconds));
    if (race.scenario === OWN_THREADS) continue;
    const time = await byRival("frontrun", race, racy, FRONTRUN_SECONDS);
    // A report counts only if it is of the race, and not of something that the twin does too.
    const isOfRace = time !== null && (await byRival("frontrun", race, fixed, time)) === null;
    times.frontrun.push(isOfRace ? time : null);
  }
  return [...Object.entries(times).flatMap(([name, each]) => summary(name, each)), ...(await costOfSweep())];
}
