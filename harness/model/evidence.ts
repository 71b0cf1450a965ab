import type { Behaviour } from "./behaviour.ts";
import type { Contract } from "./contract.ts";
import type { HistoryEvent } from "./history.ts";
import type { Item } from "./inventory.ts";
import type { Limitation } from "./limitation.ts";
import type { BoxEntry } from "./protocol/box.ts";
import type { Script } from "./script/script.ts";
import type { Ability } from "./vocabulary.ts";

/** All that is known of one scenario on one pin. */
export interface Evidence {
  pin: PinRecord;
  /** Null when Hermes alone is tested. A probe that registers every hook and does nothing then stands as `subject`. */
  subject: PluginRecord | null;
  contract: Contract;
  script: Script;
  run: Recording;
  /** The same pin, seed and companions with no plugin. */
  control: Recording;
  /** Two more runs with the plugin: one with other content of the same sizes, and then one with the same again. */
  reruns?: Record<"other" | "again", Recording>;
}

export interface Recording {
  history: HistoryEvent[];
  /** Everything in the box after the last process ended. */
  files: FileEntry[];
  stdout: string;
  stderr: string;
  /** Where the box was, and the harness's origin (`http://127.0.0.1:PORT`). Both differ between executions. */
  boxRoot: string;
  endpoint: string;
  /** What was past a limit and so not kept, in words. */
  truncated: string[];
  /** The folder that holds the stored files, by box path. It may be read, never written. */
  filesDir: string;
}

export interface FileEntry extends BoxEntry {
  /** Whether its bytes are in `filesDir`. Seeded files and files past a limit are not. */
  stored: boolean;
  /** Of the stored bytes. */
  digest?: string;
  /** Its path below `filesDir`, where that is not its box path. */
  storedAs?: string;
  /** Whether it is stored compressed. The digest is of the bytes as they were. */
  packed?: true;
}

export interface PinRecord {
  /** As findings name it: `0.19.0`, `synthetic:0.20.6`, `path:DIR`, `git:URL@REF`. */
  name: string;
  host: "hermes" | "synthetic";
  /** The pins.yaml entry that supplies `behaviour` and `limitations`, and that contracts' limitations are matched to. */
  declaredAs: string | null;
  /** For a `git:` or `path:` pin: whether it is that entry's very commit. */
  isDeclared?: boolean;
  /** What shows that it is not upstream's Hermes: its repository, or the name of its distribution. */
  fork?: string;
  /** The tools that it knows by a new name, by their old names. */
  renamedTools?: Record<string, string>;
  version: string | null;
  /** Where it came from, in words that reproduce it. */
  source: string;
  commit?: string;
  /** Of the lock or tree that was installed. */
  digest?: string;
  python?: string;
  /** The rules that its synthetic twin follows. */
  dispatcher?: "inline" | "latch" | "per-call";
  abilities?: Ability[];
  isolation?: "process" | "container";
  behaviour: Behaviour;
  limitations: Limitation[];
  /** It never gives up on a batch of tool calls, so no call can time out. */
  noDeadline?: boolean;
  /** Why it could not be installed. */
  unavailable?: string;
}

export interface PluginRecord {
  /** The name that Hermes knows it by. Its folder in a home is `plugins/NAME`. */
  name: string;
  version: string | null;
  /** As the user gave it. */
  source: string;
  digest: string;
  /** What its manifest says that it provides. */
  declared?: Item[];
}

export interface Cell {
  pin: string;
  scenario: string;
  seed: number;
  /** The evidence folder, relative to the run. */
  dir: string;
  /** Of its script and both recordings, as they were stored. */
  digest?: string;
  /** Why there is no evidence. */
  skipped?: string;
  error?: string;
}

/** `run.json`: what was planned and recorded. It is written when the recording is complete. */
export interface RunManifest {
  format: 1;
  toolVersion: string;
  seed: number;
  /** How many seeds, counting up from `seed`, each scenario was run with. */
  repeat: number;
  subject: PluginRecord | null;
  /** The text of the plugin's Python files, by path, which reports quote. */
  sources?: Record<string, string>;
  /** Whether the user named it, or left that to the contract. */
  pluginGiven: boolean;
  /** Other plugins that were loaded, in the run and in its control. */
  beside: PluginRecord[];
  contract: Contract;
  /** As the user gave it or as it was found. */
  contractFile: string | null;
  /** Whether the user named it. */
  contractGiven: boolean;
  /** As the user gave it. */
  pinsFile?: string;
  /** Every scenario of the suite, run or not. */
  suite: { digest: string; scenarios: { id: string; title: string }[] };
  /** The `--scenario` globs. */
  filter: string[];
  shard?: { index: number; count: number };
  pins: PinRecord[];
  /** Every name in pins.yaml, run or not. */
  knownPins: string[];
  cells: Cell[];
}

export const NO_PIN = "the pin could not be installed";
/** Begins a pin's `unavailable` where Hermes itself was installed. */
export const NO_PACKAGES = "the plugin's packages could not be installed";

export const whyUnavailable = (cause: string): string =>
  cause.startsWith(NO_PACKAGES) ? cause : `${NO_PIN}: ${cause}`;
