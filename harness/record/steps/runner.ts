import { setTimeout as sleep } from "node:timers/promises";
import type { Events } from "../../model/history.ts";
import type { ScriptTurn } from "../../model/script/dialogue.ts";
import type { ScriptStep } from "../../model/script/script.ts";
import { splitCommand } from "../../model/slash-command.ts";
import type { StorageFault } from "../../model/vocabulary.ts";
import type { Host, Running, StepOf } from "../hosts/host.ts";
import type { ResourceSnapshot } from "../resources.ts";
import { type Child, ProcessEnded } from "../worker/child.ts";
import { CommandError } from "../worker/replies.ts";
import { Hold } from "./holds.ts";
import type { Outcome, StepTools } from "./performer.ts";
import { performerOf } from "./topics.ts";

export interface StepContext extends Omit<StepTools, "running" | "switchTo" | "exit" | "inOwnProcess"> {
  /** How long a plugin that flushes on a timer needs. */
  flushMs: number;
  startProcess(slot: number): Running;
  snapshot(child: Child, expected?: Pick<ResourceSnapshot, "threads" | "openFiles">): Promise<ResourceSnapshot>;
  fault(fault: StorageFault): Promise<boolean>;
}

const NEVER = new Promise<never>(() => {});

/** Performs a script's steps, on either host. */
export class StepRunner {
  readonly #context: StepContext;
  /** By slot. Steps are for the one in `#slot`. */
  readonly #processes = new Map<number, Running>();
  #slot = 0;
  /** Those that no step has released. */
  readonly #holds: Hold[] = [];
  /** What the plugin held before its first reload or after its unload; it should hold no more from then on. */
  #ceiling: Pick<ResourceSnapshot, "threads" | "openFiles"> | undefined;

  constructor(context: StepContext) {
    this.#context = context;
  }

  /** Stops at the first step that fails, and always leaves no process running. */
  async run(): Promise<void> {
    try {
      for (const step of this.#context.script.steps) await this.#step(step, NEVER);
      await this.#forEachProcess(() => this.#exit());
    } catch (error) {
      if (!(error instanceof ProcessEnded || error instanceof CommandError)) throw error;
    } finally {
      await this.#forEachProcess(() => this.#kill());
    }
  }

  get #running(): Running | undefined {
    return this.#processes.get(this.#slot);
  }

  #switchTo(slot: number): void {
    if (slot !== this.#slot) this.#ceiling = undefined;
    this.#slot = slot;
    if (this.#running) this.#context.journal.process = this.#running.child.number;
  }

  async #forEachProcess(work: () => Promise<void>): Promise<void> {
    for (const slot of [...this.#processes.keys()]) {
      this.#switchTo(slot);
      await work();
    }
  }

  #start(): Running {
    const running = this.#context.startProcess(this.#slot);
    this.#processes.set(this.#slot, running);
    return running;
  }

  /** `rivals` settles when a parallel branch has ended, after which this one has nothing more to wait for. */
  async #step(step: ScriptStep, rivals: Promise<unknown>): Promise<void> {
    const { journal } = this.#context;
    try {
      if (this.#needsProcess(step)) await this.#boot();
      journal.add({ type: "step-start", step: step.id });
      journal.add({ type: "step-end", step: step.id, outcome: (await this.#perform(step, rivals)) ?? "done" });
    } catch (error) {
      if (error instanceof CommandError)
        journal.add({ type: "step-end", step: step.id, outcome: "failed", detail: error.message });
      throw error;
    }
  }

  #needsProcess(step: ScriptStep): boolean {
    if (performerOf(step.kind)) return false;
    if (step.kind === "turn") return this.#turn(step).entry === "agent";
    return step.kind !== "fault" && step.kind !== "exit" && step.kind !== "kill";
  }

  #turn(step: StepOf<"turn">): ScriptTurn {
    return this.#context.script.turns.find(({ id }) => id === step.turn) as ScriptTurn;
  }

  async #boot(): Promise<Running> {
    if (this.#running) return this.#running;
    const running = this.#start();
    this.#ceiling = undefined;
    await running.host.boot();
    await this.#snapshot("loaded");
    return running;
  }

  async #perform(step: ScriptStep, rivals: Promise<unknown>): Promise<Outcome | undefined> {
    const { journal } = this.#context;
    const performer = performerOf(step.kind);
    if (performer)
      return performer(step, {
        ...this.#context,
        running: () => this.#boot(),
        switchTo: (slot) => this.#switchTo(slot),
        exit: () => this.#exit(),
        inOwnProcess: (work) => this.#inOwnProcess(work),
      });
    if (step.kind === "fault") return (await this.#context.fault(step.fault)) ? "done" : "idle";
    if (step.kind === "exit") return void (await this.#exit());
    if (step.kind === "kill") return void (await this.#kill());
    if (step.kind === "turn" && this.#turn(step).entry !== "agent")
      return void (await this.#inOwnProcess(({ host }) => host.turn(this.#turn(step))));

    const { child, host } = this.#running as Running;
    switch (step.kind) {
      case "turn":
        return void (await host.turn(this.#turn(step)));
      case "parallel":
        return void (await this.#parallel(step.branches));
      case "emit":
        return (await host.emit(step)) ? "done" : "shortened";
      case "compress":
        return void (await host.compress(step.session, step.profile));
      case "hold":
        this.#holds.push(new Hold(step, { child, host }, journal));
        return "done";
      case "held": {
        const holds = this.#holds.filter(({ released, wasReached }) => wasReached || !released);
        await Promise.race([Promise.all(holds.map(({ reached }) => reached)), rivals]);
        return holds.length > 0 && holds.every(({ wasReached }) => wasReached) ? "done" : "idle";
      }
      case "release":
        if (this.#holds.some(({ wasReached }) => wasReached)) await host.sleep(step.afterMs);
        return void this.#release();
      case "interrupt": {
        const turns = this.#context.script.turns.filter(({ sessionId }) => sessionId === step.session);
        const calls = new Set(
          turns.flatMap(({ replies }) =>
            replies.flatMap((reply) =>
              reply.calls.filter(({ outcome }) => outcome === "cancelled").map(({ id }) => id),
            ),
          ),
        );
        const running = journal.first((event) => event.type === "executed" && calls.has(event.call ?? ""));
        if (!(await Promise.race([running, rivals.then(() => false)]))) return "idle";
        return void (await host.interrupt(step.session));
      }
      case "reload": {
        const before = await this.#snapshot("before-reload");
        this.#ceiling ??= before;
        await host.reload(step.profile);
        return void (await this.#snapshot("reloaded"));
      }
      case "unload":
        if (!journal.history.findLast((event) => event.type === "host")?.canUnload) return "unsupported";
        await host.unload(step.profile);
        this.#ceiling = { threads: [], openFiles: [] };
        await this.#snapshot("unloaded", this.#ceiling);
        this.#ceiling = undefined;
        return "done";
      case "command":
        return void (await this.#command(step, host));
    }
  }

  #release(): void {
    for (const hold of this.#holds.splice(0)) hold.release();
  }

  async #parallel(branches: ScriptStep[][]): Promise<void> {
    let branchEnded = (): void => {};
    const rivals = new Promise<void>((resolve) => {
      branchEnded = resolve;
    });
    const runBranch = async (steps: ScriptStep[]): Promise<void> => {
      for (const step of steps) await this.#step(step, rivals);
      branchEnded();
    };
    await Promise.all(branches.map(runBranch));
  }

  async #command({ id, profile, run }: StepOf<"command">, host: Host): Promise<void> {
    const { name, words } = splitCommand(run);
    const outcome = await host.command(profile, name, words.join(" "));
    this.#context.journal.add({ type: "command", step: id, ...outcome });
  }

  /** An entry point has a process to itself, and loads its plugins itself. */
  async #inOwnProcess(work: (running: Running) => Promise<void>): Promise<void> {
    await this.#exit();
    await work(this.#start());
    await this.#ended();
  }

  async #snapshot(
    moment: Events["resources"]["moment"],
    expected?: Pick<ResourceSnapshot, "threads" | "openFiles">,
  ): Promise<ResourceSnapshot> {
    const { child, host } = this.#running as Running;
    const snapshot = await host.offTheClock(() => this.#context.snapshot(child, expected));
    this.#context.journal.add({ type: "resources", moment, ...snapshot });
    return snapshot;
  }

  async #exit(): Promise<void> {
    if (!this.#running) return;
    const { child } = this.#running;
    this.#release();
    if (this.#context.flushMs > 0) await sleep(this.#context.flushMs);
    await this.#snapshot("ending", this.#ceiling);
    child.expectExit("orderly");
    child.tell("child.exit", {});
    await this.#ended();
  }

  async #kill(): Promise<void> {
    this.#running?.child.kill({ how: "kill" });
    await this.#running?.child.ended;
    this.#processes.delete(this.#slot);
  }

  async #ended(): Promise<void> {
    const exit = await this.#running?.child.ended;
    this.#processes.delete(this.#slot);
    if (!exit?.asked) throw new ProcessEnded();
  }
}
