import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { EventOf, UnstampedEvent } from "../../model/history.ts";
import type { ArgsOf, ChildOp, ReplyOf } from "../../model/protocol/index.ts";
import { controlChannel, type Stream } from "./frames.ts";
import type { Journal } from "./journal.ts";
import { Replies, type Reply } from "./replies.ts";
import { type Ending, type Patience, Watchdog } from "./watchdog.ts";
import type { ChildExit, Worker } from "./worker.ts";

const MAX_LINE_CHARACTERS = 32 * 1024 * 1024;
const WATCH_INTERVAL_MS = 250;
/** How long a process that has hung gets to say where. */
const LOCATE_MS = 1000;
/** The driver's exit code when its socket has been closed under it. */
const LOST_CHANNEL = 86;

const isUnasked = (ending?: Ending): boolean => ["died", "hung", "overran"].includes(ending?.how ?? "");

/** The process ended before it could answer. */
export class ProcessEnded extends Error {}

export interface ChildOptions {
  worker: Worker;
  journal: Journal;
  slot: number;
  environment: Record<string, string>;
  cold: boolean;
  patience: Patience;
  onOutput(stream: Exclude<Stream, "control">, data: Buffer): void;
  onConnection(socket: Duplex): void;
}

/** One process of a scenario: commands in, events out. */
export class Child {
  /** Settles when the process is gone and its `exit` event is written. Rejects if the worker is lost. */
  readonly ended: Promise<EventOf<"exit">>;
  /** Which process of the scenario it is, from 1. */
  readonly number: number;
  running = true;
  readonly #options: ChildOptions;
  readonly #replies = new Replies();
  readonly #watchdog: Watchdog;
  #ending: Ending | undefined;
  #partial = "";

  constructor(options: ChildOptions) {
    const { worker, journal, slot, environment, cold } = options;
    this.#options = options;
    this.#watchdog = new Watchdog(options.patience);
    this.number = journal.beginProcess();
    const unsubscribe = journal.subscribe((event) =>
      event.process === this.number ? this.#watchdog.see(event) : this.#watchdog.seeOther(),
    );
    let watchedAt = Date.now();
    const timer = setInterval(() => {
      // While the harness itself was kept waiting, it read nothing that the process said.
      this.#watchdog.forgive(Date.now() - watchedAt - WATCH_INTERVAL_MS);
      watchedAt = Date.now();
      const ending = this.#watchdog.verdict();
      if (ending) this.kill(ending);
    }, WATCH_INTERVAL_MS);
    this.ended = new Promise((resolve, reject) => {
      const finish = (reason: Error): void => {
        this.running = false;
        worker.listeners.delete(slot);
        clearInterval(timer);
        unsubscribe();
        this.#replies.close(reason);
      };
      const lost = (error: Error): void => {
        finish(error);
        reject(error);
      };
      worker.listeners.set(slot, {
        data: (stream, data) => (stream === "control" ? this.#read(data) : options.onOutput(stream, data)),
        starved: (ms) => this.#watchdog.forgive(ms),
        connection: options.onConnection,
        lost,
        exit: (exit) => {
          if (!exit.listed) journal.add({ type: "strays-unseen" }, this.number);
          journal.add(this.#exitEvent(exit), this.number);
          finish(new ProcessEnded("the process ended"));
          resolve(journal.history.at(-1) as EventOf<"exit">);
        },
      });
      worker.ask("supervisor.start", { slot, environment, cold }).catch(lost);
    });
    this.ended.catch(() => {});
  }

  ask<O extends ChildOp>(op: O, args: ArgsOf<O>, thread: string | null = null): Promise<ReplyOf<O>> {
    return this.#replies.ask<ReplyOf<O>>((id) => this.#send({ id, op, args, thread }));
  }

  /** Sends a command that gets no reply. If the process has ended, whoever waits on it hears that. */
  tell<O extends ChildOp>(op: O, args: ArgsOf<O>): void {
    if (this.running) this.#send({ id: null, op, args, thread: null });
  }

  /** Says that the process is about to end by itself. */
  expectExit(how: "orderly" | "entry"): void {
    this.#ending ??= { how };
    if (how === "orderly") this.#watchdog.exitAsked();
  }

  kill(ending: Ending): void {
    if (!this.running || isUnasked(this.#ending)) return;
    this.#ending = ending;
    const { worker, slot } = this.#options;
    const kill = () => this.running && worker.ask("supervisor.kill", { slot });
    const located = ending.how === "hung" && Promise.race([this.ask("life.locate", {}), sleep(LOCATE_MS)]);
    Promise.resolve(located)
      .then(kill, kill)
      .catch(() => {});
  }

  #send(message: object): void {
    this.#options.worker.send(controlChannel(this.#options.slot), Buffer.from(`${JSON.stringify(message)}\n`));
  }

  #read(data: Buffer): void {
    if (this.#ending?.how === "died") return;
    const lines = data.toString("latin1").split("\n");
    lines[0] = this.#partial + lines[0];
    this.#partial = lines.pop() as string;
    try {
      if (this.#partial.length > MAX_LINE_CHARACTERS) throw new Error("line too long");
      for (const line of lines) {
        const message = JSON.parse(line) as Reply | UnstampedEvent;
        if ("type" in message) this.#options.journal.add(message, this.number);
        else this.#replies.settle(message);
      }
    } catch {
      this.kill({ how: "died", detail: "something wrote to the driver's socket" });
    }
  }

  #exitEvent({ code, strays, overfull }: ChildExit): UnstampedEvent {
    let ending = this.#ending ?? { how: "died", detail: code < 0 ? `by signal ${-code}` : `with exit code ${code}` };
    if (code === LOST_CHANNEL) ending = { how: "died", detail: "something closed the driver's socket" };
    if (overfull) ending = { how: "died", detail: "it filled its folder past 1 GiB or 50,000 files, and was killed" };
    return { type: "exit", ...ending, asked: !isUnasked(ending), code, strays };
  }
}
