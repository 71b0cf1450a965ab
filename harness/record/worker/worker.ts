import { Duplex } from "node:stream";
import { messageOf } from "../../base/errors.ts";
import type { ArgsOf, ReplyOf, SupervisorOp } from "../../model/protocol/index.ts";
import type { Sandbox, WorkerProcess } from "../sandbox/sandbox.ts";
import { CHANNEL, encodeFrame, frameDecoder, type Stream, streamOf } from "./frames.ts";
import { Replies, type Reply } from "./replies.ts";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
const COMMAND_TIMEOUT_MS = 300_000;

/** What a worker has imported. Each depth includes the one before. */
export const DEPTHS = ["none", "libraries", "hermes"] as const;
export type Depth = (typeof DEPTHS)[number];

export interface ChildExit {
  code: number;
  strays: number;
  /** Whether the machine lists its processes, so that no stray can hide. */
  listed: boolean;
  overfull: boolean;
}

/** Takes what a scenario's process sends. */
export interface ChildListener {
  data(stream: Stream, data: Buffer): void;
  /** It waited this long for a core. */
  starved(ms: number): void;
  connection(socket: Duplex): void;
  exit(exit: ChildExit): void;
  /** The worker itself is gone. */
  lost(error: Error): void;
}

export interface BoxFile {
  path: string;
  data: Buffer | string;
  mode?: number;
  /** Dates it back. */
  ageDays?: number;
}

/** The harness's end of one supervisor: one box, in which one scenario runs at a time. */
export class Worker implements AsyncDisposable {
  boxRoot = "";
  port = 0;
  depth: Depth = "none";
  /** False once an import has started a thread. */
  canFork = true;
  failure: Error | undefined;
  /** By slot. */
  readonly listeners = new Map<number, ChildListener>();
  readonly #process: WorkerProcess;
  readonly #replies = new Replies();
  readonly #sockets = new Map<number, Duplex>();
  readonly #fetched: Buffer[] = [];
  readonly #seen = new Set<number>();

  static async start(sandbox: Sandbox): Promise<Worker> {
    const worker = new Worker(await sandbox.startWorker());
    try {
      ({ root: worker.boxRoot, port: worker.port } = await worker.ask("supervisor.hello", {}));
      return worker;
    } catch (error) {
      await worker[Symbol.asyncDispose]();
      throw error;
    }
  }

  private constructor(process: WorkerProcess) {
    this.#process = process;
    const decode = frameDecoder((channel, data) => this.#receive(channel, data), MAX_FILE_BYTES);
    process.output.on("data", (chunk: Buffer) => {
      try {
        if (!this.failure) decode(chunk);
      } catch (error) {
        this.fail(messageOf(error));
      }
    });
    for (const event of ["end", "close"]) process.output.on(event, () => this.fail("it ended"));
    for (const stream of [process.input, process.output]) stream.on("error", (error) => this.fail(error.message));
  }

  get endpoint(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  fail(cause: string): void {
    if (this.failure) return;
    this.failure = new Error(`the worker failed: ${cause}. ${this.#process.diagnostics()}`.trim());
    this.#replies.close(this.failure);
    for (const listener of [...this.listeners.values()]) listener.lost(this.failure);
  }

  send(channel: number, data: Buffer): void {
    const { input } = this.#process;
    if (this.failure) return;
    // Each write wakes the worker, so all that one event leads to goes as one.
    if (input.writableCorked === 0) {
      input.cork();
      setImmediate(() => input.uncork());
    }
    input.write(encodeFrame(channel, data));
  }

  async ask<O extends SupervisorOp>(op: O, args: ArgsOf<O>): Promise<ReplyOf<O>> {
    const timer = setTimeout(() => this.fail(`no answer to ${op}`), COMMAND_TIMEOUT_MS);
    try {
      return await this.#replies.ask<ReplyOf<O>>((id) =>
        this.send(CHANNEL.supervisor, Buffer.from(JSON.stringify({ id, op, args }))),
      );
    } finally {
      clearTimeout(timer);
    }
  }

  reset(folders: string[], files: BoxFile[]): Promise<void> {
    return this.ask("box.reset", { folders, files: files.map(encodeFile) });
  }

  write(file: BoxFile): Promise<void> {
    return this.ask("box.write", { file: encodeFile(file) });
  }

  /** Each file's bytes, or undefined where it could not be read. */
  async fetch(paths: string[]): Promise<(Buffer | undefined)[]> {
    const found = await this.ask("supervisor.fetch", { paths, limit: MAX_FILE_BYTES });
    const fetched = this.#fetched.splice(0).reverse();
    return found.map((read) => (read ? fetched.pop() : undefined));
  }

  #receive(channel: number, data: Buffer): void {
    if (channel >= CHANNEL.firstConnection) this.#socket(channel)?.push(data.length > 0 ? data : null);
    else if (channel === CHANNEL.file) this.#fetched.push(data);
    else if (channel === CHANNEL.supervisor) this.#hear(JSON.parse(data.toString()));
    else {
      const { slot, stream } = streamOf(channel);
      this.listeners.get(slot)?.data(stream, data);
    }
  }

  #hear(message: Reply | ({ slot: number } & ({ exit: ChildExit } | { starvedMs: number }))): void {
    if ("reply" in message) this.#replies.settle(message);
    else if ("exit" in message) this.listeners.get(message.slot)?.exit(message.exit);
    else this.listeners.get(message.slot)?.starved(message.starvedMs);
  }

  #socket(channel: number): Duplex | undefined {
    if (this.#seen.has(channel)) return this.#sockets.get(channel);
    this.#seen.add(channel);
    const close = (done: (error: null) => void): void => {
      if (this.#sockets.delete(channel)) this.send(channel, Buffer.alloc(0));
      done(null);
    };
    const socket = new Duplex({
      read: () => {},
      write: (chunk: Buffer, _, done) => {
        if (chunk.length > 0) this.send(channel, chunk);
        done();
      },
      final: close,
      destroy: (_, done) => close(done),
    });
    this.#sockets.set(channel, socket);
    // All processes of a scenario share one provider.
    this.listeners.values().next().value?.connection(socket);
    return socket;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.fail("it was stopped");
    await this.#process[Symbol.asyncDispose]();
  }
}

function encodeFile({ data, mode = 0o644, ...rest }: BoxFile): ArgsOf<"box.write">["file"] {
  return { ...rest, mode, data: Buffer.from(data).toString("base64") };
}
