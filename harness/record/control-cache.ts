import { randomUUID } from "node:crypto";
import {
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname, release, tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { globSync } from "tinyglobby";
import { digestOf } from "../base/digest.ts";
import { namesIn } from "../base/folders.ts";
import { packagePath } from "../base/package-root.ts";
import { cacheDir } from "../install/cache.ts";
import type { PinRecord } from "../model/evidence.ts";
import { flatSteps, type Script } from "../model/script/script.ts";
import { TOPIC_STEPS } from "../model/steps/index.ts";
import type { Recorded } from "../read/evidence-folder.ts";
import type { Trial } from "./execute.ts";

const MAX_CONTROLS_BYTES = 256 * 2 ** 20;

export interface Control extends Trial {
  pin: PinRecord;
  script: Script;
}

let codeDigest: string | undefined;

/** Of all of this program that records: its source in a checkout, its bundle in a package, and the driver in both. */
function digestOfCode(): string {
  const parts = ["dist/*.*js", "harness/{base,model,read,record,driver}/**/*.{ts,py,txt}", "synthetic-payloads/*"];
  codeDigest ??= digestOf(
    ...globSync(parts, { cwd: packagePath(), ignore: "**/*.test.ts", absolute: true })
      .sort()
      .map((file) => readFileSync(file)),
  );
  return codeDigest;
}

/** All that can change a control. */
function controlKey({ pin, script, plugin, contract, beside }: Control, baseImage: string | undefined) {
  const { source: _, name: __, dependencies, ...setUp } = contract.plugin;
  // Faults break the plugin's storage in the control too, and a topic's step may use any of the contract.
  const kinds = flatSteps(script.steps).map(({ kind }) => kind);
  const usesContract = kinds.some((kind) => kind === "fault" || kind in TOPIC_STEPS);
  return {
    code: digestOfCode(),
    pin: { ...pin, limitations: [] },
    baseImage: pin.isolation === "container" && (baseImage ?? process.env.HERMES_CERTIFY_BASE_IMAGE),
    // Hermes tells the model the date, and what machine it is on.
    machine: [new Date().toISOString().slice(0, 10), hostname(), release(), userInfo().uid, process.version],
    // Where Hermes cuts a long output depends on the length of the box's path.
    boxes: pin.isolation === "process" && realpathSync(tmpdir()),
    script,
    setUp,
    // These steps find the plugin's storage by its name.
    name: kinds.some((kind) => kind === "fault" || kind === "grow_ledger") && plugin?.record.name,
    contract: usesContract ? { ...contract, plugin: null, limitations: [] } : contract.allow.connections,
    beside: beside.length > 0 && [beside.map(({ record }) => record.digest), dependencies, plugin?.requirements],
  };
}

const endedWell = ({ recording: { history, truncated } }: Recorded): boolean =>
  truncated.length === 0 &&
  !history.some(
    (event) =>
      (event.type === "exit" && !event.asked) ||
      (event.type === "step-end" && event.outcome === "failed") ||
      event.type === "misfit",
  );

/** A control does not depend on the plugin's code, so it is kept from one run to the next. */
export class ControlCache implements Disposable {
  readonly #dir = cacheDir("controls");

  constructor(
    private readonly baseImage?: string,
    private readonly maxBytes = MAX_CONTROLS_BYTES,
  ) {}

  #fileOf(control: Control): string {
    return join(this.#dir, digestOf(JSON.stringify(controlKey(control, this.baseImage))));
  }

  async get(control: Control, make: () => Promise<Recorded>): Promise<Recorded> {
    const file = this.#fileOf(control);
    try {
      const kept = deserialize(gunzipSync(readFileSync(file)));
      utimesSync(file, new Date(), new Date());
      return kept;
    } catch {
      const made = await make();
      if (endedWell(made)) this.#keep(file, made);
      return made;
    }
  }

  /** For one that may have gone wrong by chance: it must not spoil the next run too. */
  forget(control: Control): void {
    rmSync(this.#fileOf(control), { force: true });
  }

  #keep(file: string, made: Recorded): void {
    const draft = `${file}.${randomUUID()}`;
    try {
      mkdirSync(this.#dir, { recursive: true });
      writeFileSync(draft, gzipSync(serialize(made), { level: 1 }), { mode: 0o600 });
      renameSync(draft, file);
    } catch {
      // A cache that is full or read-only costs only time.
    }
  }

  /** Removes those that were used longest ago, down to the limit. */
  [Symbol.dispose](): void {
    const files = namesIn(this.#dir).flatMap((name) => {
      const status = statSync(join(this.#dir, name), { throwIfNoEntry: false });
      return status ? { name, ...status } : [];
    });
    let room = this.maxBytes;
    for (const { name, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs)) {
      room -= size;
      if (room < 0) rmSync(join(this.#dir, name), { force: true });
    }
  }
}
