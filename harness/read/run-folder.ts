import {
  appendFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { rmdir, unlink } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import pLimit from "p-limit";
import { lock } from "proper-lockfile";
import { InputError, messageOf } from "../base/errors.ts";
import { pathsOf } from "./evidence-folder.ts";
import { DOCUMENT_FILE, EVIDENCE_DIR, MANIFEST_FILE, OWN_LIST, RESULT_FILE, readManifest } from "./run-store.ts";

const RESULTS = [RESULT_FILE, DOCUMENT_FILE, MANIFEST_FILE];

const NOT_AS_LEFT = ["ENOENT", "ENOTDIR", "ENAMETOOLONG", "EISDIR", "EPERM", "ENOTEMPTY"];
const REMOVED_AT_ONCE = 16;

const listed = (path: string): string => `${JSON.stringify(path)}\n`;

/** A run's output folder, locked while it is written. */
export class RunFolder implements AsyncDisposable {
  private constructor(
    readonly dir: string,
    private readonly own: Set<string>,
    private readonly unlock: () => Promise<void>,
  ) {}

  static async open(dir: string): Promise<RunFolder> {
    const list = join(dir, OWN_LIST);
    const own = new Set(ownPaths(dir).filter(isInside));
    const foreign = RESULTS.find((name) => !own.has(name) && lstatSync(join(dir, name), { throwIfNoEntry: false }));
    if (foreign) throw new InputError(`${join(dir, foreign)} was not written by a run; move it, or give another --out`);
    try {
      mkdirSync(dir, { recursive: true });
      // Judging can keep the event loop busy past the refresh of the lock, which is no reason to stop.
      const options = {
        lockfilePath: `${list}.lock`,
        stale: 5000,
        retries: { retries: 12, factor: 1, minTimeout: 500 },
        onCompromised: () => {},
      };
      const unlock = await lock(dir, options);
      if (own.size > 0 && !existsSync(list)) writeFileSync(list, [...own].map(listed).join(""));
      return new RunFolder(dir, own, unlock);
    } catch (error) {
      const busy = (error as NodeJS.ErrnoException).code === "ELOCKED";
      throw new InputError(
        busy ? `another run is writing to ${dir}; give another --out` : `cannot write to ${dir}: ${messageOf(error)}`,
      );
    }
  }

  /** Removes the last run. Its results go at once, so that a kill leaves nothing that looks complete. */
  clear(): Promise<void> {
    const folders = new Set<string>();
    for (const path of this.own)
      for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) folders.add(folder);
    if (existsSync(join(this.dir, EVIDENCE_DIR)) && !folders.has(EVIDENCE_DIR)) {
      throw new InputError(`${join(this.dir, EVIDENCE_DIR)} was not written by a run; move it, or give another --out`);
    }
    for (const name of RESULTS.filter((name) => this.own.has(name))) rmSync(join(this.dir, name), { force: true });
    return this.#remove([...folders].sort().reverse());
  }

  async #remove(folders: string[]): Promise<void> {
    // What is no longer as the run left it is the user's.
    const ignore = (error: unknown): void => rethrowUnless(NOT_AS_LEFT, error);
    await pLimit(REMOVED_AT_ONCE).map(this.own, (path) => unlink(join(this.dir, path)).catch(ignore));
    for (const folder of folders) await rmdir(join(this.dir, folder)).catch(ignore);
    this.own.clear();
    writeFileSync(join(this.dir, OWN_LIST), "");
  }

  /** Adds a new file. Says false if the path cannot be one here. */
  add(path: string, data: Buffer | string): boolean {
    const file = join(this.dir, path);
    return (
      isInside(path) &&
      tolerate(["EEXIST", "ENAMETOOLONG", "ENOTDIR", "EILSEQ"], () => {
        if (existsSync(file)) throw Object.assign(new Error(`${file} exists`), { code: "EEXIST" });
        mkdirSync(dirname(file), { recursive: true });
        this.#claim(path);
        writeFileSync(file, data, { flag: "wx" });
      })
    );
  }

  /** Writes one of the results, whole or not at all. */
  publish(name: string, text: string): void {
    const partial = `${OWN_LIST}.partial`;
    for (const path of [partial, name]) this.#claim(path);
    writeFileSync(join(this.dir, partial), text);
    renameSync(join(this.dir, partial), join(this.dir, name));
  }

  #claim(path: string): void {
    if (!this.own.has(path)) appendFileSync(join(this.dir, OWN_LIST), listed(path));
    this.own.add(path);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.unlock().catch(() => {});
  }
}

/** A copy may have lost the list, since CI artifacts leave hidden files out. Its manifest then says what is the run's. */
function ownPaths(dir: string): string[] {
  const list = join(dir, OWN_LIST);
  if (existsSync(list))
    return readFileSync(list, "utf8")
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  try {
    return [...RESULTS, ...readManifest(dir).cells.flatMap((cell) => pathsOf(dir, cell))];
  } catch {
    return [];
  }
}

function isInside(path: string): boolean {
  return !path.includes("\0") && path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
}

function tolerate(codes: string[], action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    rethrowUnless(codes, error);
    return false;
  }
}

function rethrowUnless(codes: string[], error: unknown): void {
  if (!codes.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
}
