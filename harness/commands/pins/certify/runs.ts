import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../../../base/digest.ts";
import { packagePath } from "../../../base/package-root.ts";
import { parsePinRequests } from "../../../install/hermes/request.ts";
import { fetchSource, identityOf } from "../../../install/hermes/source.ts";
import { CHECKS, RUN_CHECKS } from "../../../judge/checks/index.ts";
import type { PinCatalog } from "../../../model/pins-catalog.ts";
import type { Finding, RunResult } from "../../../model/result.ts";
import { RunFolder } from "../../../read/run-folder.ts";
import { RESULT_FILE, readJson } from "../../../read/run-store.ts";
import { readResult } from "../../../read/stored-result.ts";
import { chooseIsolation } from "../../../record/sandbox/isolation.ts";
import { loadInputs } from "../../run/inputs.ts";
import { recordRun } from "../../run/record-run.ts";
import type { RunOptions } from "../../run/run-options.ts";
import type { Sessions } from "../../run/sessions.ts";

/** A digest of all that decided the run beside it. The next run in that folder removes it first. */
const INPUTS_FILE = "inputs.sha256";

/** What all the runs of one command share. */
export type SharedOptions = Pick<
  RunOptions,
  "scenarios" | "isolation" | "baseImage" | "pinsFile" | "jobs" | "signal" | "progress"
> & {
  /** Keeps each pin's workers warm from one run to the next. */
  sessions?: Sessions;
};

export interface PlannedRun extends Pick<RunOptions, "plugin" | "contract"> {
  label: string;
  out: string;
  /** It may hold an entry that no file has yet. */
  catalog: PinCatalog;
  pins: string[];
  /** Whether the caller judges the evidence again, so that the pins' declarations make no difference. */
  isRejudged?: boolean;
}

/** The findings of the scenarios that could not be played at all. */
export const unplayed = ({ findings }: RunResult): Finding[] =>
  findings.filter(({ check, verdict }) => check === RUN_CHECKS.scenario.id && verdict === "inconclusive");

/** Makes a run, unless its folder already holds a whole one of the same inputs. */
export async function runOrResume(run: PlannedRun, shared: SharedOptions): Promise<RunResult> {
  const { label, out, catalog, plugin, contract } = run;
  const { sessions, ...common } = shared;
  const options = { ...common, plugin, contract, out };
  const requests = parsePinRequests(run.pins, catalog);
  const inputs = { ...(await loadInputs({ ...options, pinsFile: packagePath("pins.yaml") })), catalog, requests };
  const pins = [];
  const identities: (string | undefined)[] = [];
  for (const request of requests) {
    const entry = "entry" in request ? request.entry : undefined;
    const identity = (entry && identityOf(entry)) ?? (await fetchSource(request, inputs.place)).identity;
    identities.push(identity);
    pins.push([request.name, identity, entry?.python, run.isRejudged || [entry?.behaviour, entry?.limitations]]);
  }
  const tool = [readJson<{ version: string }>(packagePath("package.json")).version, CHECKS.map(({ id }) => id)];
  const place = [await chooseIsolation(inputs.place.isolation), shared.baseImage];
  const digest = digestOf(
    JSON.stringify([
      tool,
      place,
      pins,
      inputs.suite.digest,
      shared.scenarios,
      inputs.subject?.record.digest,
      inputs.contract,
    ]),
  );

  const stamp = join(out, INPUTS_FILE);
  if (existsSync(join(out, RESULT_FILE)) && existsSync(stamp) && readFileSync(stamp, "utf8") === digest) {
    shared.progress?.note(`${label}: taken from ${out}`);
    return readResult(out).result;
  }
  shared.progress?.note(label);
  const result = await recordRun(inputs, options, sessions);
  // A checkout may have been edited since its session was opened.
  const isAsAsked = result.pins.every((pin) => pin.digest === undefined || identities.includes(pin.digest));
  if (isAsAsked && unplayed(result).length === 0) {
    await using folder = await RunFolder.open(out);
    folder.publish(INPUTS_FILE, digest);
  }
  return result;
}
