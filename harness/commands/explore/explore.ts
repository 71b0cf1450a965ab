import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { InputError, UnavailableError } from "../../base/errors.ts";
import { SeededRandom } from "../../base/random.ts";
import { plural } from "../../base/text.ts";
import { totalLines } from "../../judge/diagnosis/lines.ts";
import { judgeRun } from "../../judge/judge.ts";
import type { RunManifest } from "../../model/evidence.ts";
import type { RunResult } from "../../model/result.ts";
import { RunFolder } from "../../read/run-folder.ts";
import { EVIDENCE_DIR } from "../../read/run-store.ts";
import { Session } from "../../record/session.ts";
import { survey } from "../../record/survey.ts";
import { loadInputs } from "../run/inputs.ts";
import { publishRun } from "../run/publish.ts";
import { manifestOf } from "../run/record-run.ts";
import type { RunOptions } from "../run/run-options.ts";
import { Attempts, forAnyWorkload } from "./attempts.ts";
import { Search, type Tally } from "./search.ts";
import type { Found } from "./shrinker.ts";
import { Workloads } from "./workloads.ts";

const DEFAULT_PIN = "0.19.0";
const FOUND_DIR = "found";
const UNJUDGED_DIR = "unjudged";
/** Hermes idles between retries and at exit, so one workload would leave the cores unused. Each has a control too. */
const AT_ONCE = 2;

export interface ExploreOptions
  extends Pick<
    RunOptions,
    "plugin" | "contract" | "pinsFile" | "isolation" | "baseImage" | "seed" | "signal" | "progress"
  > {
  pin?: string;
  seconds: number;
  out: string;
  /** Ends the search at its first fault. */
  first?: boolean;
}

/** `result.json` of an exploration: a run of the scenarios that it found, with the lines of all that it tried. */
export interface Explored extends RunResult {
  exploration: Tally & { seconds: number; found: string[]; unjudged: { file: string; reason: string }[] };
}

/** Searches one pin for faults until the time is up, and writes the smallest scenario for each. */
export async function explore(options: ExploreOptions): Promise<Explored> {
  const { seconds, seed = 1, progress } = options;
  const inputs = await loadInputs({ ...options, pins: [options.pin ?? DEFAULT_PIN] });
  const { subject, catalog, place, requests } = inputs;
  const [request] = requests;
  if (!request || requests.length > 1) throw new InputError(`--pin ${options.pin}: explore takes one pin`);
  const contract = { ...inputs.contract, limitations: inputs.contract.limitations.map(forAnyWorkload) };

  await using folder = await RunFolder.open(options.out);
  const [{ dependencies }, workers] = [contract.plugin, 2 * AT_ONCE];
  await using session = await Session.open({ ...place, pin: request, catalog, subject, dependencies, workers });
  if (session.pin.unavailable !== undefined)
    throw new UnavailableError(`${session.pin.name} could not be installed: ${session.pin.unavailable}`);
  await folder.clear();
  const pin = { ...session.pin, limitations: session.pin.limitations.map(forAnyWorkload) };
  const trial = { plugin: subject, contract, beside: [] };
  const target = { pin, contract, inventory: await survey(session, trial), hasPlugin: subject !== null };
  using attempts = new Attempts(session, trial, target, seed);

  const [random, start] = [new SeededRandom(seed, "explore"), Date.now()];
  const search = new Search(attempts, new Workloads(target), start + seconds * 1000, options.first);
  const elapsed = (): number => Math.floor((Date.now() - start) / 1000);
  const underWay: Promise<Found | undefined>[] = [];
  const goesOn = (): boolean => elapsed() < seconds && !(options.first && search.found.length > 0);
  do {
    while (underWay.length < AT_ONCE && goesOn()) underWay.push(search.step(random.integer(0, 2 ** 31)));
    const found = await underWay.shift()?.catch(async (error) => {
      // None may still be writing when its folder is removed.
      await Promise.allSettled(underWay);
      throw error;
    });
    if (found) progress?.note(`Found ${found.name}: ${found.fault.gap.seen}`);
    const scenario = `${plural(search.tally.workloads, "workload")}, ${plural(search.found.length, "fault")}`;
    progress?.update({ pin: pin.name, scenario, done: Math.min(elapsed(), seconds), total: seconds });
  } while (underWay.length > 0 || goesOn());

  const manifest: RunManifest = { ...manifestOf(inputs, options), contract, pins: [pin] };
  for (const found of search.found) store(found, folder, manifest);
  const unjudged = [...search.unjudged].map(([reason, text], index) => {
    const file = `${UNJUDGED_DIR}/${index + 1}.yaml`;
    write(folder, file, text);
    return { file, reason };
  });
  const found = search.found.map(({ name }) => fileOf(name));
  const result = {
    ...judgeRun(folder.dir, manifest),
    lines: subject ? totalLines(search.lines, manifest.sources) : undefined,
    exploration: { ...search.tally, seconds: elapsed(), found, unjudged },
  };
  publishRun(folder, manifest, result);
  return result;
}

const fileOf = (name: string): string => `${FOUND_DIR}/${name}.yaml`;

function write(folder: RunFolder, file: string, text: string): void {
  if (!folder.add(file, text)) throw new InputError(`${join(folder.dir, file)} is in the way; give another --out`);
}

/** Adds a scenario to the run, with the evidence in which it was seen to fail. */
function store({ name, text, attempt }: Found, folder: RunFolder, manifest: RunManifest): void {
  write(folder, fileOf(name), text);
  const [id, dir] = [`own/${name}`, `${EVIDENCE_DIR}/${name}`];
  for (const entry of readdirSync(attempt.dir, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) folder.add(`${dir}/${relative(attempt.dir, path)}`, readFileSync(path));
  }
  manifest.suite.scenarios.push({ id, title: attempt.scenario.title });
  manifest.cells.push({
    pin: attempt.evidence.pin.name,
    scenario: id,
    seed: manifest.seed,
    dir,
    digest: attempt.digest,
  });
}
