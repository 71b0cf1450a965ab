import { dirname } from "node:path";
import { InputError } from "../errors.ts";
import { type PinRequest, parsePinRequests } from "../pins/request.ts";
import { loadPinCatalog, type PinCatalog } from "../spec/pins-catalog.ts";
import type { Scenario, Suite } from "../spec/suite.ts";
import { resolveSubject, type Subject, type SubjectOptions } from "../subject/resolve.ts";
import type { RunOptions } from "./run-options.ts";
import { findTested, type Tested } from "./subject-and-contract.ts";

const DEFAULT_PINS = ["synthetic:all", "0.19.0"];

type Place = Omit<SubjectOptions, "source" | "baseDir">;

/** Everything that the user wrote or named, read and found valid. */
export interface Inputs extends Tested {
  beside: Subject[];
  catalog: PinCatalog;
  requests: PinRequest[];
  suite: Suite;
  selected: Scenario[];
  place: Place;
}

export async function loadInputs(options: RunOptions): Promise<Inputs> {
  const { isolation = "auto", baseImage, signal, progress } = options;
  const place = { isolation, baseImage, signal, notify: (text: string) => progress?.note(text) };
  // What users write comes first, so that a mistake in it is refused soonest.
  const tested = await findTested(options.plugin, options.contract, place);
  const catalog = loadPinCatalog(options.pinsFile);
  const requests = parsePinRequests(options.pins?.length ? options.pins : DEFAULT_PINS, catalog);
  const { loadSuite, selectScenarios } = await import("../spec/suite.ts");
  const suite = loadSuite(tested.contractFile === null ? undefined : dirname(tested.contractFile));
  const selected = selectScenarios(suite.scenarios, options.scenarios ?? []);
  const beside = await resolveBeside(options.beside ?? [], tested.subject, place);
  return { ...tested, beside, catalog, requests, suite, selected, place };
}

async function resolveBeside(sources: string[], subject: Subject | null, place: Place): Promise<Subject[]> {
  const all = subject ? [subject] : [];
  for (const source of sources) {
    if (!subject) throw new InputError("--beside needs a plugin to test");
    const other = await resolveSubject({ ...place, source, baseDir: process.cwd() });
    const { name } = other.record;
    if (other.kind !== "folder") throw new InputError(`--beside ${source}: give a plugin folder, not a package`);
    if (all.some(({ record }) => record.name === name))
      throw new InputError(`--beside ${source}: two plugins are named ${name}`);
    all.push(other);
  }
  return all.slice(1);
}
