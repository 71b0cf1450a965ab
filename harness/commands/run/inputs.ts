import { InputError } from "../../base/errors.ts";
import { distinct } from "../../base/group-by.ts";
import { type PinRequest, parsePinRequests } from "../../install/hermes/request.ts";
import { type ResolvedPlugin, resolvePlugin } from "../../install/plugin/resolve.ts";
import { MIDDLEWARE } from "../../model/hermes.ts";
import { loadPinCatalog, type PinCatalog } from "../../model/pins-catalog.ts";
import type { Scenario, Suite } from "../../model/suite.ts";
import type { Trial } from "../../record/execute.ts";
import { builderFor, type Place } from "../../record/sandbox/isolation.ts";
import { findTested, type Tested } from "./plugin-and-contract.ts";
import type { RunOptions } from "./run-options.ts";

const DEFAULT_PINS = ["synthetic:all", "0.19.0"];

/** Everything that the user wrote or named, read and found valid. */
export interface Inputs extends Tested {
  beside: ResolvedPlugin[];
  catalog: PinCatalog;
  requests: PinRequest[];
  suite: Suite;
  selected: Scenario[];
  place: Place;
}

export const trialOf = ({ subject, contract, beside }: Inputs): Trial => ({ plugin: subject, contract, beside });

export async function loadInputs(options: RunOptions): Promise<Inputs> {
  const { isolation = "auto", baseImage, signal, progress } = options;
  const place = { isolation, baseImage, signal, notify: (text: string) => progress?.note(text) };
  // What users write comes first, so that a mistake in it is refused soonest.
  const tested = await findTested(options.plugin, options.contract, place);
  const catalog = loadPinCatalog(options.pinsFile);
  const requests = parsePinRequests(options.pins?.length ? options.pins : DEFAULT_PINS, catalog);
  if (requests.every((request) => "entry" in request)) refuseUnknownChanges(tested, catalog);
  const { loadSuite, selectScenarios } = await import("../../model/suite.ts");
  const suite = loadSuite(tested.ownDir);
  const selected = selectScenarios(suite.scenarios, options.scenarios ?? []);
  const beside = await resolveBeside(options.beside ?? [], tested.subject, place);
  return { ...tested, beside, catalog, requests, suite, selected, place };
}

/** Only where every pin is in pins.yaml: any other may have hooks that we have not heard of. */
function refuseUnknownChanges({ contract, contractFile }: Tested, { pins }: PinCatalog): void {
  const known = distinct([...pins.flatMap(({ behaviour }) => behaviour.hooks ?? []), ...MIDDLEWARE]).sort();
  const unknown = contract.allow.changes.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new InputError(
      `${contractFile}: allow.changes: found ${JSON.stringify(unknown)}; allowed values: ${known.join(", ")}`,
    );
}

async function resolveBeside(
  sources: string[],
  subject: ResolvedPlugin | null,
  place: Place,
): Promise<ResolvedPlugin[]> {
  const all = subject ? [subject] : [];
  for (const source of sources) {
    if (!subject) throw new InputError("--beside needs a plugin to test");
    const other = await resolvePlugin({ ...place, builder: builderFor(place), source, baseDir: process.cwd() });
    const { name } = other.record;
    if (other.kind !== "folder") throw new InputError(`--beside ${source}: give a plugin folder, not a package`);
    if (all.some(({ record }) => record.name === name))
      throw new InputError(`--beside ${source}: two plugins are named ${name}`);
    all.push(other);
  }
  return all.slice(1);
}
