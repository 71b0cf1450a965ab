import { setMaxListeners } from "node:events";
import { mkdtempSync } from "node:fs";
import { basename, join } from "node:path";
import { allEnded } from "../base/all-ended.ts";
import { UnavailableError } from "../base/errors.ts";
import { type TempFolder, tempFolder } from "../base/folders.ts";
import type { PinRequest } from "../install/hermes/request.ts";
import type { Evidence, PinRecord, Recording } from "../model/evidence.ts";
import { withOtherContent } from "../model/script/other-content.ts";
import type { Script } from "../model/script/script.ts";
import { EvidenceFolder, plainFolder, type Recorded } from "../read/evidence-folder.ts";
import type { ControlCache } from "./control-cache.ts";
import { depthFor, execute, type Trial, warm } from "./execute.ts";
import { defaultWorkers, Pool } from "./pool.ts";
import { deservesReruns, usesHash, withOtherKeys } from "./reruns.ts";
import { openSandbox, type SandboxOptions, twinRecord } from "./sandbox/open.ts";
import type { Sandbox } from "./sandbox/sandbox.ts";

export interface SessionOptions extends SandboxOptions {
  /** How many executions run at once. */
  workers?: number;
  /** Starts a new interpreter for each execution. */
  cold?: boolean;
  /** Keeps controls from one session to the next. */
  controls?: ControlCache;
}

export interface RecordOptions {
  /** Where the evidence is kept. By default in a folder that goes with the session. */
  into?: EvidenceFolder;
  /** Drops this recording, and leaves the session open. */
  signal?: AbortSignal;
}

interface Held {
  sandbox: Sandbox | undefined;
  pool: Pool | undefined;
  temp: TempFolder;
  closing: AbortController;
}

type Play = (script: Script, trial: Trial, control: boolean, anew?: boolean) => Promise<Recorded>;

/** One pin's sandbox and warm workers, which record any script with any plugin whose packages it was opened with. */
export class Session implements AsyncDisposable {
  /** A pin that cannot be installed still gives a session, whose `pin.unavailable` says why. */
  static async open(options: SessionOptions): Promise<Session> {
    const { record, sandbox } = await openSandbox(options);
    const { workers, cold = false } = options;
    const pool = sandbox && new Pool(sandbox, workers ?? defaultWorkers(Number.POSITIVE_INFINITY, cold));
    return new Session(record, options, { sandbox, pool, temp: tempFolder(), closing: new AbortController() });
  }

  private constructor(
    readonly pin: PinRecord,
    private readonly options: SessionOptions,
    private readonly held: Held,
  ) {}

  /** How many executions run at once. */
  get workers(): number {
    return this.held.pool?.size ?? 0;
  }

  /** Another synthetic pin, on this synthetic pin's workers. It ends with this session. */
  twin(pin: PinRequest): Session {
    return new Session(twinRecord({ ...this.options, pin }, this.pin), this.options, this.held);
  }

  /** Starts the workers that are not yet needed, so that they are ready when they are. */
  warmUp(): void {
    const { pool, closing } = this.held;
    for (let left = this.options.cold ? 0 : (pool?.missing ?? 0); left > 0; left--)
      pool?.use("none", closing.signal, (worker) => warm(worker, this.pin, "libraries")).catch(() => {});
  }

  /** Runs a script with the plugin, and as a control without. Calls may overlap, and are served in order. */
  async record(script: Script, trial: Trial, { into, signal }: RecordOptions = {}): Promise<Evidence> {
    const stop = this.#until(signal);
    const folder = into ?? this.#newFolder();
    const make = async (side: "run" | "control"): Promise<Recording> =>
      folder.addRecording(side, await this.#execute(script, trial, side === "control", stop));
    folder.addScript(script);
    const [run, control] = (await allEnded([make("run"), make("control")])) as [Recording, Recording];
    const { plugin, contract } = trial;
    const evidence = { pin: this.pin, subject: plugin?.record ?? null, contract, script, run, control };
    if (!plugin || !deservesReruns(script, contract, run)) return evidence;
    // One after the other on one worker, so that neither the clock nor the box's place can look like content.
    const reruns = await this.#onWorker(script, stop, async (play) => ({
      other: folder.addRecording("other", await play(withOtherContent(script, contract), trial, false)),
      again: folder.addRecording(
        "again",
        await play(script, { ...trial, contract: withOtherKeys(contract) }, false, usesHash(plugin)),
      ),
    }));
    return { ...evidence, reruns };
  }

  /** Runs a script with the plugin alone, and keeps only its history. */
  async look(script: Script, trial: Trial, signal?: AbortSignal): Promise<Pick<Recording, "history">> {
    return (await this.#execute(script, trial, false, this.#until(signal))).recording;
  }

  #until(signal: AbortSignal | undefined): AbortSignal {
    const stop = AbortSignal.any([this.held.closing.signal, this.options.signal ?? [], signal ?? []].flat());
    setMaxListeners(0, stop);
    return stop;
  }

  #newFolder(): EvidenceFolder {
    const { path } = this.held.temp;
    return new EvidenceFolder(plainFolder(path), basename(mkdtempSync(join(path, "e"))));
  }

  #execute(script: Script, trial: Trial, control: boolean, signal: AbortSignal): Promise<Recorded> {
    const { controls } = this.options;
    const make = () => this.#onWorker(script, signal, (play) => play(script, trial, control));
    return control && controls ? controls.get({ ...trial, pin: this.pin, script }, make) : make();
  }

  async #onWorker<T>(like: Script, signal: AbortSignal, work: (play: Play) => Promise<T>): Promise<T> {
    if (!this.held.pool) throw new UnavailableError(`${this.pin.name} could not be installed: ${this.pin.unavailable}`);
    const { cold = false } = this.options;
    const shared = { pin: this.pin, packagesDir: this.held.sandbox?.packagesDir };
    return this.held.pool.use(depthFor(like), signal, (worker) =>
      work((script, trial, control, anew) =>
        execute(worker, { ...trial, ...shared, script, control, cold: cold || anew === true }),
      ),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.held.closing.abort(new Error("the session is closed"));
    await this.held.pool?.[Symbol.asyncDispose]();
    await this.held.sandbox?.[Symbol.asyncDispose]();
    this.held.temp[Symbol.dispose]();
  }
}
