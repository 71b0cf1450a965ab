import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../../base/errors.ts";
import { BOX } from "../../model/box.ts";
import { findContracts, type PluginContract, withShipped } from "../../read/home/contracts.ts";
import { findProfiles, type Profile, resolveHome } from "../../read/home/profiles.ts";
import { unpacked } from "../../read/packed.ts";
import { MANIFEST_FILE, readManifest } from "../../read/run-store.ts";
import { auditHome } from "../audit/audit.ts";
import { readReceipts } from "./data/receipts.ts";
import { lastActivity } from "./data/sessions.ts";
import { readSkills } from "./data/skills.ts";
import { gather } from "./data/state.ts";
import { readUsage } from "./data/usage-rows.ts";
import { REST, type Reader, recent } from "./recent.ts";

export type Home = ReturnType<typeof homeAt>;

/** What is inspected: a real home, or the homes that a run's scenarios left. */
export interface Source {
  isRun: boolean;
  homes: [Home, ...Home[]];
}

interface Origin {
  pin: string;
  scenario: string;
  /** A run does not keep its plugins' folders, so the home does not hold them. */
  contracts: PluginContract[];
}

export function openSource(given?: string): Source {
  if (given === undefined || !existsSync(join(given, MANIFEST_FILE))) {
    return { isRun: false, homes: [homeAt(resolveHome(given))] };
  }
  const manifest = readManifest(given);
  const plugin = manifest.subject?.name ?? "";
  // A scenario's HOME was not this user's.
  const ledgers = manifest.contract.ledgers.filter(({ root }) => root !== "home");
  const own = { plugin, file: join(given, MANIFEST_FILE), contract: { ...manifest.contract, ledgers } };
  const contracts = withShipped([{ ...own, origin: "given", installedAt: undefined }]);
  const [first, ...others] = manifest.cells.flatMap(({ pin, scenario, dir }) => {
    const stored = resolve(given, dir, "run", "files", BOX.hermes);
    return existsSync(stored) ? [homeAt(stored, { pin, scenario, contracts })] : [];
  });
  if (!first) throw new InputError(`${given}: no scenario of this run left a Hermes home`);
  return { isRun: true, homes: [first, ...others] };
}

/** Makes the readings that take a while on a large home, so that no page has to wait for one. */
export async function readAhead({ isRun, homes: [home] }: Source): Promise<void> {
  // Nobody has yet said which of a run's homes to open.
  if (isRun) return;
  const receipts = findProfiles(home.dir).map((profile) => () => home.receipts(profile));
  // A page that needs a reading which failed tries again, and shows the error.
  for (const read of [home.usage, home.skills, home.audit, ...receipts]) await read().catch(() => {});
}

function homeAt(stored: string, origin?: Origin) {
  let readable: string | undefined;
  const dir = (): string => {
    readable ??= origin ? unpacked(stored) : stored;
    return readable;
  };
  const contracts = () =>
    (origin?.contracts ?? []).map((found) => ({ ...found, installedAt: join(dir(), "plugins", found.plugin) }));
  // A run's ranges end when it did, so that an old run still has something to show.
  const now = () => (origin && Math.max(...findProfiles(dir()).map(lastActivity))) || Date.now() / 1000;
  return {
    /** Where it is kept, perhaps with compressed files. */
    stored,
    /** Where it can be read. The first use unpacks a run's home. */
    get dir() {
      return dir();
    },
    origin,
    now,
    usage: recent(() => gather(findProfiles(dir()), now(), readUsage), REST.sliced),
    skills: recent(() => gather(findProfiles(dir()), now(), readSkills), REST.sliced),
    receipts: perProfile((profile) => readReceipts(profile, findContracts(profile, contracts()))),
    audit: recent(() => auditHome(dir(), { contracts: contracts() }), REST.blocking),
  };
}

function perProfile<T>(read: (profile: Profile) => T) {
  const readers = new Map<string, Reader<T>>();
  return (profile: Profile, fresh?: boolean) => {
    const reader = readers.get(profile.dir) ?? recent(() => read(profile), REST.blocking);
    readers.set(profile.dir, reader);
    return reader(fresh);
  };
}
