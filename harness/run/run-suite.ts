import { dirname } from "node:path";
import type { Cell, RunManifest } from "../evidence/evidence.ts";
import { RunFolder } from "../evidence/run-folder.ts";
import { MANIFEST_FILE, readJson } from "../evidence/run-store.ts";
import { packagePath } from "../package-root.ts";
import { parsePinRequests } from "../pins/request.ts";
import type { Progress } from "../report/progress.ts";
import { chooseIsolation, openSandbox } from "../sandbox/open.ts";
import { loadPinCatalog } from "../spec/pins-catalog.ts";
import { loadSuite, selectScenarios } from "../spec/suite.ts";
import { conclude } from "../verdict/conclude.ts";
import { type Observed, observeCell } from "../verdict/observe.ts";
import type { RunResult } from "../verdict/result.ts";
import { DEFAULT_OUT } from "../cli/defaults.ts";
import { planCells } from "./plan.ts";
import { publishResult } from "./publish.ts";
import { recordPin } from "./record-pin.ts";
import { probePlugin } from "./stage.ts";
import { findTested } from "./subject-and-contract.ts";

const DEFAULT_PINS = ["synthetic:all", "0.19.0"];

export interface RunOptions {
  /** A folder, `builtin:NAME`, `pypi:NAME==VERSION` or `git:URL@REF`. With no contract either, Hermes alone is tested. */
  plugin?: string;
  contract?: string;
  /** By default the synthetic twin of every pin, and real 0.19.0. */
  pins?: string[];
  /** A pins.yaml that adds to the bundled one. By default the one in the working directory. */
  pinsFile?: string;
  /** Globs. By default the whole suite. */
  scenarios?: string[];
  out?: string;
  isolation?: "auto" | "container" | "process";
  baseImage?: string;
  jobs?: number;
  cold?: boolean;
  seed?: number;
  /** Runs each scenario with this many seeds, counting up from `seed`. */
  repeat?: number;
  shard?: { index: number; count: number };
  /** The pins.yaml entry to hold a `path:` or `git:` pin to, in place of the closest one. */
  declaredAs?: string;
  signal?: AbortSignal;
  progress?: Pick<Progress, "note" | "update">;
}

/** Records a run into `out`, judges it, and writes `result.json` and the compatibility document there. */
export async function runSuite(options: RunOptions): Promise<RunResult> {
  const { signal, progress, shard, seed = 1, repeat = 1, scenarios: filter = [] } = options;
  const notify = (text: string): void => progress?.note(text);
  const catalog = loadPinCatalog(options.pinsFile);
  const requests = parsePinRequests(options.pins?.length ? options.pins : DEFAULT_PINS, catalog);
  const isolation = options.isolation ?? "auto";
  const place = { isolation, baseImage: options.baseImage, signal, notify };
  const { subject, contract, contractFile } = await findTested(options.plugin, options.contract, place);
  const suite = loadSuite(contractFile === null ? undefined : dirname(contractFile));
  const plan = planCells(requests, { scenarios: selectScenarios(suite.scenarios, filter), contract, seed, repeat, shard });

  await chooseIsolation(isolation, notify);

  const manifest: RunManifest = {
    format: 1,
    toolVersion: readJson<{ version: string }>(packagePath("package.json")).version,
    seed,
    repeat,
    subject: subject?.record ?? null,
    contract,
    contractFile,
    contractGiven: options.contract !== undefined,
    suite: { digest: suite.digest, scenarios: suite.scenarios.map(({ id, title }) => ({ id, title })) },
    filter,
    ...(shard && { shard }),
    pins: [],
    knownPins: catalog.pins.map(({ name }) => name),
    cells: plan.flat().map(({ cell }) => cell),
  };
  await using folder = await RunFolder.open(options.out ?? DEFAULT_OUT);
  folder.clear();

  const observed = new Map<Cell, Observed>();
  const total = plan.flat().filter(({ script }) => script).length;
  for (const [index, request] of requests.entries()) {
    const opened = await openSandbox({ ...place, pin: request, catalog, subject, declaredAs: options.declaredAs, dependencies: contract.plugin.dependencies });
    await using sandbox = opened.sandbox;
    manifest.pins.push(opened.record);
    if (!sandbox) continue;
    await recordPin({
      pin: opened.record,
      sandbox,
      cells: plan[index] ?? [],
      contract,
      subject: subject ? { name: subject.record.name, files: subject.files } : probePlugin(),
      folder,
      jobs: options.jobs,
      cold: options.cold ?? false,
      signal,
      onCell: (cell) => {
        observed.set(cell, observeCell(folder.dir, manifest, cell));
        progress?.update({ pin: cell.pin, scenario: cell.scenario, done: observed.size, total });
      },
    });
  }

  folder.publish(MANIFEST_FILE, `${JSON.stringify(manifest, null, 2)}\n`);
  const result = conclude(manifest, (cell) => observed.get(cell) ?? observeCell(folder.dir, manifest, cell));
  publishResult(folder, result);
  return result;
}

