import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf, UnavailableError } from "../../../base/errors.ts";
import type { Baseline } from "../../../model/baseline.ts";
import type { PluginEffect } from "../../../model/certification.ts";
import { type CatalogPin, PINS_FILE, type PinCatalog } from "../../../model/pins-catalog.ts";
import type { Finding } from "../../../model/result.ts";
import { loadSuite, selectScenarios } from "../../../model/suite.ts";
import { RunFolder } from "../../../read/run-folder.ts";
import { DEFAULT_OUT } from "../../../read/run-store.ts";
import { chooseIsolation } from "../../../record/sandbox/isolation.ts";
import { type CertifiedPin, CHANGES_FILE, CHANGES_TITLE, renderChanges } from "../../../report/changes.ts";
import type { RunOptions } from "../../run/run-options.ts";
import { Sessions } from "../../run/sessions.ts";
import { baselineOf } from "./baseline.ts";
import { compare, isComparable } from "./compare.ts";
import { type Draft, draftEntry } from "./draft.ts";
import { type Measurement, measurePin } from "./measurement.ts";
import { effectOn } from "./plugin-effect.ts";
import { type ListedPlugin, loadPluginList } from "./plugin-list.ts";
import { runOrResume, type SharedOptions } from "./runs.ts";
import { writeEntry, writeResults } from "./write.ts";

export interface CertifyOptions extends Omit<SharedOptions, "sessions">, Pick<RunOptions, "out" | "shard"> {
  ref: string;
  name?: string;
  from?: string;
  /** A file that lists plugins. */
  plugins?: string;
}

/** Measures a pin, writes its entry, baseline and documents, and says what it changes for plugins. */
export async function certifyPin(options: CertifyOptions): Promise<CertifiedPin> {
  const { ref, name, from: chosen, plugins: list, shard, out = DEFAULT_OUT, ...common } = options;
  await using sessions = new Sessions(common, true);
  const shared = { ...common, sessions };
  const file = shared.pinsFile ?? PINS_FILE;
  const notify = (text: string) => shared.progress?.note(text);
  if (shard && list === undefined) throw new InputError("--shard deals out the plugins, so it needs --plugins");
  const listed = list === undefined ? undefined : loadPluginList(list);
  selectScenarios(loadSuite().scenarios, shared.scenarios ?? []);
  refuseForeignFile(join(out, CHANGES_FILE));
  await chooseIsolation(shared.isolation ?? "auto", notify);

  const draft = await draftEntry({ ref, name, from: chosen, file, out, notify, signal: shared.signal });
  const { from } = draft;
  const pins = [from.name, draft.pin.name];
  if (listed && pins[0] === pins[1]) throw new InputError("--plugins compares two pins; name the other with --from");
  const measurement = await measurePin(draft.pin.name, draft.catalog, out, shared);
  const { diff, uncompared } = compare(from, await baselineFor(draft, measurement, out, shared), measurement);

  const catalog = writeEntry(file, draft, measurement, diff.mendedLimitations);
  const pin = catalog.pins.find((each) => each.name === draft.pin.name) as CatalogPin;
  const result = await writeResults(measurement.alone, pin);
  const observer = await writeResults(measurement.observer, pin);
  const dealt = listed?.filter((_, index) => !shard || index % shard.count === shard.index - 1);
  const plugins = dealt && (await tryPlugins(dealt, { catalog, pins, out, alone: result.findings }, shared));

  const fixed = onlyOf(from, pin).map(({ id }) => id);
  const told = { ...diff, mendedLimitations: diff.mendedLimitations.filter((id) => fixed.includes(id)) };
  const certified = { result, observer, diff: told, uncompared, fixed, added: onlyOf(pin, from), plugins, shard };
  await using folder = await RunFolder.open(out);
  folder.publish(CHANGES_FILE, renderChanges(certified));
  return certified;
}

const onlyOf = (one: CatalogPin, other: CatalogPin) =>
  one.limitations.filter(({ id }) => other.limitations.every((each) => each.id !== id));

function refuseForeignFile(file: string): void {
  if (existsSync(file) && !readFileSync(file, "utf8").startsWith(`# ${CHANGES_TITLE}`))
    throw new InputError(`${file} was not written by this command; move it, or give another --out`);
}

/** The stored one, unless it has none of the scenarios that ran. */
async function baselineFor(draft: Draft, measured: Measurement, out: string, shared: SharedOptions): Promise<Baseline> {
  const { from, baseline, pin, catalog } = draft;
  if (baseline && measured.alone.manifest.cells.some(({ scenario }) => isComparable(baseline, scenario)))
    return baseline;
  const earlier = from.name === pin.name ? measured : await measurePin(from.name, catalog, join(out, "from"), shared);
  return baselineOf(earlier, from.limitations);
}

async function tryPlugins(
  plugins: ListedPlugin[],
  { out, alone, ...where }: { catalog: PinCatalog; pins: string[]; out: string; alone: Finding[] },
  shared: SharedOptions,
): Promise<PluginEffect[]> {
  const effects: PluginEffect[] = [];
  for (const [index, { label, folder, plugin, contract }] of plugins.entries()) {
    const run = { ...where, plugin, contract, out: join(out, "plugins", folder) };
    try {
      const both = await runOrResume({ ...run, label: `Plugin ${index + 1} of ${plugins.length}, ${label}` }, shared);
      effects.push({ plugin: label, folder: `plugins/${folder}`, ...effectOn(both, alone) });
    } catch (error) {
      shared.signal?.throwIfAborted();
      if ((error as NodeJS.ErrnoException).code === "ENOSPC") throw error;
      const isMissing = error instanceof InputError || error instanceof UnavailableError;
      effects.push({ plugin: label, outcome: isMissing ? "not-installed" : "inconclusive", why: [messageOf(error)] });
    }
  }
  return effects;
}
