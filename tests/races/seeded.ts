import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../harness/base/package-root.ts";

/** One file of seeded/. Its corrected twin has the code after each `# fix:` in place of that line's own. */
export interface SeededRace {
  name: string;
  /** The bundled scenario that finds it. With none it takes two preemptions, and so `explore`. */
  scenario?: string;
  check: string;
  /** If 0.19.0 cannot show it. */
  pin?: string;
}

const SESSIONS = "concurrent/race-sessions";

export const SEEDED_RACES: SeededRace[] = [
  { name: "lost-update", scenario: SESSIONS, check: "delivery.recorded" },
  { name: "shared-scratch", scenario: SESSIONS, check: "delivery.unique" },
  { name: "changed-while-iterated", scenario: SESSIONS, check: "interference.raises" },
  { name: "lock-order", scenario: SESSIONS, check: "interference.deadlock" },
  { name: "flush-against-append", scenario: SESSIONS, check: "delivery.recorded" },
  { name: "current-session", scenario: SESSIONS, check: "claims.identity" },
  { name: "forgotten-lock", scenario: SESSIONS, check: "delivery.recorded" },
  { name: "torn-line", scenario: SESSIONS, check: "delivery.readable" },
  { name: "numbered-early", scenario: "concurrent/race-calls", check: "claims.sequence" },
  { name: "check-then-act", scenario: "concurrent/race-calls", check: "delivery.recorded" },
  { name: "made-twice", scenario: "concurrent/race-first-use", check: "delivery.recorded" },
  { name: "writer-thread", scenario: "concurrent/race-threads", check: "delivery.recorded" },
  { name: "stale-buffer", scenario: "concurrent/race-threads", check: "delivery.recorded" },
  { name: "current-home", scenario: "profiles/race", check: "isolation.stores" },
  {
    name: "unload-against-write",
    scenario: "reload/race-unload",
    check: "interference.raises",
    pin: "synthetic:0.20.1",
  },
  { name: "flag-for-a-lock", check: "delivery.unique" },
  { name: "two-flushers", check: "delivery.unique" },
];

/** Writes a race, or its corrected twin, as a plugin, and returns its folder. */
export function writeSeeded(name: string, parent: string, { fixed = false } = {}): string {
  const folder = join(parent, fixed ? `${name}-fixed` : name);
  cpSync(packagePath("tests", "races", "kit"), folder, { recursive: true });
  const code = readFileSync(packagePath("tests", "races", "seeded", `${name}.py`), "utf8");
  writeFileSync(join(folder, "race.py"), fixed ? code.replace(/^( *).* # fix: /gm, "$1") : code);
  if (code.includes('"number"')) {
    const contract = join(folder, "hermes-certify.yaml");
    writeFileSync(contract, readFileSync(contract, "utf8").replaceAll("fields: {", "fields: { sequence: number,"));
  }
  return folder;
}
