import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type Database from "better-sqlite3";
import { digestOf } from "../base/digest.ts";
import { InputError, messageOf } from "../base/errors.ts";
import { tempFolder } from "../base/folders.ts";
import type { Cell, Evidence, FileEntry, Recording, RunManifest } from "../model/evidence.ts";
import type { Script } from "../model/script/script.ts";
import { existsPlainOrPacked, PACKED, pack, readPlainOrPacked, unpack } from "./packed.ts";
import { MANIFEST_FILE } from "./run-store.ts";
import { withSqliteCopy } from "./sqlite.ts";
import { upgradeRecording, upgradeScript } from "./upgrade.ts";

/** One execution, ready to be stored. */
export interface Recorded {
  recording: Omit<Recording, "filesDir">;
  /** The bytes to store, by each file's path in the box. */
  files: Map<string, Buffer>;
}

export interface Writable {
  dir: string;
  /** Adds a new file. Says false if the path cannot be one here. */
  add(path: string, data: Buffer | string): boolean;
}

const SCRIPT = "script.json";
const SIDES = ["run", "control"] as const;
/** Only some scenarios have these. */
const RERUNS = ["other", "again"] as const;
type Side = (typeof SIDES)[number] | (typeof RERUNS)[number];
const indexOf = (side: Side): string => `${side}/recording.json`;
const indexesOf = (sides: Side[]): string[] => [SCRIPT, ...sides.map(indexOf)];
const sidesWhere = (has: (index: string) => boolean): Side[] => [
  ...SIDES,
  ...RERUNS.filter((side) => has(indexOf(side))),
];
const sidesIn = (dir: string): Side[] => sidesWhere((index) => existsPlainOrPacked(join(dir, index)));
const MAX_PLAIN_BYTES = 512 * 1024;
/** SQLite's log repeats whole pages, and is most of what a scenario leaves. Other files stay readable unless large. */
const isWorthPacking = (path: string, data: Buffer | string): boolean =>
  /(-wal|-shm|\/recording\.json)$/.test(path) || data.length > MAX_PLAIN_BYTES;

export function readyToStore(recording: Recorded["recording"], contents: Map<string, Buffer>): Recorded {
  const files = new Map<string, Buffer>();
  for (const file of recording.files) {
    const data = contents.get(file.path);
    if (!data) continue;
    if (isWorthPacking(file.path, data)) file.packed = true;
    // CI artifacts leave hidden files out.
    const storedAs = file.path.replace(/(^|\/)(?=[.%])/g, "$1%") + (file.packed ? PACKED : "");
    if (storedAs !== file.path) file.storedAs = storedAs;
    file.digest = digestOf(data);
    files.set(file.path, file.packed ? pack(data) : data);
  }
  return { recording, files };
}

export function plainFolder(dir: string): Writable {
  const add = (path: string, data: Buffer | string): boolean => {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), data);
    return true;
  };
  return { dir, add };
}

/** One scenario's evidence while it is written. */
export class EvidenceFolder {
  readonly #digests = new Map<string, string>();

  constructor(
    private readonly parent: Writable,
    private readonly path: string,
  ) {}

  /** Each recording holds its files' digests, so this one covers all. */
  get digest(): string {
    const indexes = indexesOf(sidesWhere((index) => this.#digests.has(index)));
    return digestOf(indexes.map((name) => this.#digests.get(name)).join());
  }

  addScript(script: Script): void {
    this.#addIndex(SCRIPT, script);
  }

  addRecording(side: Side, { recording, files }: Recorded): Recording {
    for (const file of recording.files) {
      const data = files.get(file.path);
      if (!data) continue;
      file.stored = this.parent.add(`${this.path}/${side}/files/${file.storedAs ?? file.path}`, data);
      if (!file.stored) recording.truncated.push(`${file.path} has a name that cannot be stored here`);
    }
    this.#addIndex(indexOf(side), recording);
    return { ...recording, filesDir: join(this.parent.dir, this.path, side, "files") };
  }

  #addIndex(name: string, value: object): void {
    const text = JSON.stringify(value);
    const [storedAs, data] = isWorthPacking(name, text) ? [name + PACKED, pack(text)] : [name, text];
    if (!this.parent.add(`${this.path}/${storedAs}`, data))
      throw new InputError(`${this.parent.dir}/${this.path}/${storedAs} is in the way; give another --out`);
    this.#digests.set(name, digestOf(text));
  }
}

function storedPath({ filesDir }: Pick<Recording, "filesDir">, { path, storedAs = path }: FileEntry): string {
  return join(filesDir, storedAs);
}

export const readStoredFile = (recording: Recording, file: FileEntry): Buffer =>
  (file.packed ? unpack : readFileSync)(storedPath(recording, file));

/** Gives `use` a path at which the file has its own name and bytes. */
export function withStoredFile<T>(recording: Recording, file: FileEntry, use: (path: string) => T): T {
  if (!file.packed) return use(storedPath(recording, file));
  using temp = tempFolder();
  const path = join("/", file.path);
  plainFolder(temp.path).add(path, readStoredFile(recording, file));
  return use(join(temp.path, path));
}

export function withStoredDatabase<T>(recording: Recording, file: FileEntry, use: (db: Database.Database) => T): T {
  const place = storedPath(recording, file);
  return withSqliteCopy(file.packed ? place.slice(0, -PACKED.length) : place, use);
}

/** Stored evidence is missing, or is not what was recorded. */
export class AlteredEvidence extends Error {}

export function readEvidence(runDir: string, manifest: RunManifest, cell: Cell): Evidence {
  const pin = manifest.pins.find(({ name }) => name === cell.pin);
  if (!pin) throw new InputError(`${join(runDir, MANIFEST_FILE)}: no pin named ${cell.pin}`);
  const dir = join(runDir, cell.dir);
  try {
    const sides = sidesIn(dir);
    const texts = indexesOf(sides).map((name) => readPlainOrPacked(join(dir, name)).toString());
    if (cell.digest !== undefined && cell.digest !== digestOf(texts.map((text) => digestOf(text)).join()))
      throw new Error("its script or a recording has changed");
    const [script, ...recordings] = texts.map((text) => JSON.parse(text));
    const [run, control, other, again] = sides.map((side, index) =>
      upgradeRecording({ ...recordings[index], filesDir: join(dir, side, "files") }),
    ) as [Recording, Recording, Recording?, Recording?];
    const { subject, contract } = manifest;
    return {
      pin,
      subject,
      contract,
      script: upgradeScript(script),
      run,
      control,
      ...(other && again && { reruns: { other, again } }),
    };
  } catch (error) {
    throw new AlteredEvidence(`the evidence in ${cell.dir} is not what was recorded: ${messageOf(error)}`);
  }
}

/** Throws unless every stored file is as it was recorded. */
export function verifyFiles({ run, control, reruns }: Evidence): void {
  for (const [side, recording] of Object.entries({ run, control, ...reruns })) {
    const altered = recording.files.find((file) => file.stored && !isIntact(recording, file));
    if (altered) throw new AlteredEvidence(`the ${side}'s copy of ${altered.path} is not what was recorded`);
  }
}

/** The first release kept sizes alone, and hidden files under their own names. A check that needs a lost one says so. */
function isIntact(recording: Recording, file: FileEntry): boolean {
  const place = storedPath(recording, file);
  if (file.digest === undefined)
    return existsSync(place) ? statSync(place).size === file.size : /(^|\/)\./.test(file.path);
  try {
    return digestOf(readStoredFile(recording, file)) === file.digest;
  } catch {
    return false;
  }
}

/** The paths of all that a run stored for a cell. */
export function pathsOf(runDir: string, { dir }: Cell): string[] {
  const sides = sidesIn(join(runDir, dir));
  const files = sides.flatMap((side) => {
    const index = join(runDir, dir, indexOf(side));
    const listed: FileEntry[] = existsPlainOrPacked(index) ? JSON.parse(readPlainOrPacked(index).toString()).files : [];
    return listed.filter(({ stored }) => stored).map(({ path, storedAs = path }) => `${side}/files/${storedAs}`);
  });
  const indexes = indexesOf(sides).map((name) => (existsSync(join(runDir, dir, name + PACKED)) ? name + PACKED : name));
  return [...indexes, ...files].map((path) => `${dir}/${path}`);
}
