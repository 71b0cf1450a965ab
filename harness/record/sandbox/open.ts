import { messageOf, UnavailableError } from "../../base/errors.ts";
import { clearAbandonedTempFolders } from "../../base/folders.ts";
import type { Job } from "../../base/programs.ts";
import { clearAbandonedEntries } from "../../install/cache.ts";
import { closestEntry, releaseOf } from "../../install/hermes/declared-as.ts";
import { DISTRIBUTION } from "../../install/hermes/fork.ts";
import type { PinRequest } from "../../install/hermes/request.ts";
import { describeSource, fetchSource, type HermesSource, noteOnExtras } from "../../install/hermes/source.ts";
import { isVersion } from "../../install/hermes/version.ts";
import type { ResolvedPlugin } from "../../install/plugin/resolve.ts";
import type { PinRecord } from "../../model/evidence.ts";
import { NO_PACKAGES } from "../../model/evidence.ts";
import type { PinCatalog } from "../../model/pins-catalog.ts";
import { importHermes } from "./first-import.ts";
import { type IsolationOptions, isolatorFor, syntheticIsolatorFor } from "./isolation.ts";
import { installPackages } from "./packages.ts";
import type { Sandbox } from "./sandbox.ts";

export { chooseIsolation } from "./isolation.ts";

export interface SandboxOptions extends IsolationOptions, Job {
  pin: PinRequest;
  catalog: PinCatalog;
  subject?: ResolvedPlugin | null;
  /** The contract's requirements. The plugin's own are added. */
  dependencies: string[];
  /** The entry to hold a `path:` or `git:` pin to, in place of the closest one. */
  declaredAs?: string;
}

/** Installs a pin if the cache lacks it. One that cannot be installed gives a record with the cause, and no sandbox. */
export async function openSandbox(options: SandboxOptions): Promise<{ record: PinRecord; sandbox?: Sandbox }> {
  const { pin, subject, signal, notify } = options;
  const job = { signal, notify };
  const isolator = await (pin.host === "synthetic" ? syntheticIsolatorFor(options) : isolatorFor(options));
  let source: HermesSource | undefined;
  try {
    clearAbandonedTempFolders();
    clearAbandonedEntries();
    if (pin.host === "hermes") source = await fetchSource(pin, job);
    const runtime = source ? await isolator.installHermes(source, job) : await isolator.barePython(job);
    const imported = source && (await importHermes(runtime, source, job));
    const requirements = [...(subject?.requirements ?? []), ...options.dependencies];
    const packagesDir =
      requirements.length === 0
        ? undefined
        : await installPackages(runtime, requirements, job).catch((error) => {
            const cause = messageOf(error) + noteOnExtras(messageOf(error));
            throw new UnavailableError(`${NO_PACKAGES}: ${cause}`);
          });
    const sandbox = await runtime.open(packagesDir, job);
    const installed = runtime.installed[DISTRIBUTION];
    const version = source?.version ?? (isVersion(installed) ? installed : undefined);
    const record = recordOf(options, source && { ...source, version });
    if (Object.keys(imported?.renamedTools ?? {}).length > 0) record.renamedTools = imported?.renamedTools;
    if (imported && !imported.hasDeadline) record.noDeadline = true;
    return { record: { ...record, python: runtime.python, isolation: sandbox.isolation }, sandbox };
  } catch (error) {
    signal?.throwIfAborted();
    return { record: { ...recordOf(options, source), unavailable: messageOf(error) } };
  }
}

/** Synthetic pins differ only in data, so the sandbox that was opened for one serves any other. */
export function twinRecord(options: SandboxOptions, { python, isolation, unavailable }: PinRecord): PinRecord {
  return { ...recordOf(options), ...(unavailable === undefined ? { python, isolation } : { unavailable }) };
}

function recordOf({ pin, catalog, declaredAs }: SandboxOptions, source?: HermesSource): PinRecord {
  const named = "entry" in pin ? pin.entry : undefined;
  const entry =
    named ??
    catalog.pins.find(({ name }) => name === declaredAs) ??
    (source && closestEntry(catalog.pins, source.commit, releaseOf(source.version)));
  const isDeclared = !named && entry?.commit !== undefined && entry.commit === source?.commit;
  const isUpstream = catalog.pins.some(({ bundled, commit }) => bundled && commit && commit === source?.commit);
  return {
    name: pin.name,
    host: pin.host,
    declaredAs: entry?.name ?? null,
    ...(isDeclared && { isDeclared }),
    ...(source?.fork && !isUpstream && { fork: source.fork }),
    ...(pin.host === "synthetic" && named?.renamed && { renamedTools: named.renamed }),
    version: source?.version ?? named?.version ?? null,
    source: describeSource(pin, source?.commit),
    commit: source?.commit ?? (pin.host === "hermes" ? named?.commit : undefined),
    digest: source?.digest,
    dispatcher: entry?.dispatcher,
    abilities: entry?.abilities,
    behaviour: entry?.behaviour ?? {},
    limitations: entry?.limitations ?? [],
  };
}
