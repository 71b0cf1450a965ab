import { STREAM_HOOK } from "../../model/hermes.ts";
import { eventsOf } from "../../model/history.ts";
import { labelOf } from "../../model/inventory.ts";
import type { Ending, Leg, Move, Party } from "../../model/protocol/races.ts";
import type { RacedCall, RaceStep } from "../../model/steps/races.ts";
import type { StepTools } from "../steps/performer.ts";
import { ProcessEnded } from "../worker/child.ts";
import { Sessions, type Slot, slotsFor } from "./sessions.ts";

const THREAD = "race-moves";
/** For a plugin whose callbacks are so slow that its rounds would not fit in a process's life. */
const MAX_SECONDS = 150;
/** For a plugin that does more for each event the more it has recorded. */
const MAX_CPU_SECONDS = 3;
/** For rounds that may each wait for a timer, or for what a tool does. */
const MAX_WAITING_SECONDS = 45;
const MIN_DEADLOCK_MS = 1000;

export interface Round {
  /** These run first, each to its end. */
  before?: Party[];
  parties: Party[];
  moves: Move[];
  /** Who goes on first after the moves. By default the parties in their order. */
  order?: string[];
  /** Something of the host's own to do after the moves. It runs on the host's `reload` thread. */
  meanwhile?: { name: string; run(): Promise<void> };
}

export interface Played {
  /** One for each move, then those of the ending. */
  legs: Leg[];
  /** The lines that a party's dispatches visited, for each dispatch. */
  visitsOf(party: Party): string[][];
}

/** One `race` step while it is performed: its sessions, and the rounds that it has left. */
export class Race {
  readonly slots: Slot[];
  readonly a: Sessions;
  readonly b: Sessions;
  played = 0;
  /** The limit that ended it, if one did. */
  limit: string | undefined;
  readonly #start = Date.now();
  readonly #calls = new Map<string, RacedCall>();
  #cpuMs = 0;
  /** How much of the history `#cpuMs` takes in. */
  #counted: number;

  constructor(
    readonly step: RaceStep,
    readonly tools: StepTools,
  ) {
    const registered = eventsOf(tools.journal.history, "register").filter(
      ({ plugin, kind }) => plugin === "subject" && (kind === "hook" || kind === "middleware"),
    );
    const { hooks = [], middleware = [] } = eventsOf(tools.journal.history, "host").at(-1) ?? {};
    const fired = new Set([...hooks, ...middleware]);
    this.slots = slotsFor(new Set(registered.map(({ name }) => name).filter((name) => fired.has(name))));
    this.#counted = tools.journal.history.length;
    const id = step.id.replace("step", "");
    this.a = new Sessions("A", step.sides.A, this.slots, id, tools);
    this.b = new Sessions("B", step.sides.B, this.slots, id, tools);
  }

  /** Asked when there is another order to try. */
  mayGoOn(): boolean {
    const seconds = ["threads", "own"].includes(this.step.against) ? MAX_WAITING_SECONDS : MAX_SECONDS;
    const { history } = this.tools.journal;
    for (const { cpuMs } of eventsOf(history.slice(this.#counted), "leave")) this.#cpuMs += cpuMs;
    this.#counted = history.length;
    if (this.played >= this.step.rounds) this.limit = `${this.step.rounds} rounds`;
    else if (this.#cpuMs > MAX_CPU_SECONDS * 1000) this.limit = `${MAX_CPU_SECONDS} s of CPU time in callbacks`;
    else if (Date.now() - this.#start > seconds * 1000) this.limit = `${seconds} s`;
    return this.limit === undefined;
  }

  /** The places of the slots whose callbacks the step asks to stop. */
  firsts(): number[] {
    return this.slots.flatMap(({ hook }, index) => ((this.step.first ?? hook) === hook ? index : []));
  }

  /** Whether this pin can be inside both hooks' callbacks at once, and the step asks for the pair. */
  allows(first: string, second: string): boolean {
    const { step, tools } = this;
    const wanted = step.second === "same" ? first : (step.second ?? second);
    if ((step.first ?? first) !== first || wanted !== second) return false;
    if (first !== second) return true;
    // Sessions are finalised one at a time, a stream's callback has one thread, and a latch skips one that is busy.
    const skips = tools.pin.dispatcher === "latch" || tools.pin.behaviour.overlap?.[first] === "suppressed";
    return first !== "on_session_finalize" && !STREAM_HOOK.test(first) && !skips;
  }

  /** Makes each party's dispatches, one party after another, with no stop. */
  async walk(...all: Party[]): Promise<Played["visitsOf"]> {
    const parties = withWork(all);
    if (parties.length === 0) return () => [];
    const { child } = await this.tools.running();
    const ending = await child.ask("races.walk", { parties, deadlockMs: this.#deadlockMs }, THREAD);
    this.#noteAnswers(ending);
    if (ending.deadlock.length > 0) await this.#record(parties, ending);
    return visitsIn(ending);
  }

  /** The visits of each slot, in a session that runs alone. */
  async survey(): Promise<string[][]> {
    const session = this.a.next(this.slots.length);
    return (await this.walk(session))(session);
  }

  /** A call of the plugin's tool or command, in one side's session. Its answer joins the history once it is made. */
  call(side: Sessions, call: RacedCall): Party {
    const party = side.call(call);
    for (const { emit } of party.dispatches) this.#calls.set(emit, call);
    return party;
  }

  #noteAnswers({ answers }: Ending): void {
    for (const [emit, answer] of Object.entries(answers)) {
      const call = this.#calls.get(emit) as RacedCall;
      const about = { step: this.step.id, emit, on: labelOf(call), call: this.step.calls?.indexOf(call) ?? 0 };
      this.tools.journal.add({ type: "race-call", ...about, answer: call.expect ? answer : "" });
    }
  }

  /** Ends the sessions that are open. */
  async close(): Promise<void> {
    await this.walk(this.a.upTo(0), this.b.upTo(0));
  }

  async play({ before = [], parties, moves, meanwhile, ...round }: Round): Promise<Played> {
    this.played++;
    const { child } = await this.tools.running();
    const ending = { order: round.order ?? parties.map(({ name }) => name), deadlockMs: this.#deadlockMs };
    if (!meanwhile) {
      const played = await child.ask("races.play", { before: withWork(before), parties, moves, ...ending }, THREAD);
      this.#noteAnswers(played);
      await this.#record(played.legs.length > 0 ? parties : before, played);
      return { legs: played.legs, visitsOf: visitsIn(played) };
    }
    await this.walk(...before);
    const moved = await child.ask("races.begin", { parties, moves }, THREAD);
    const running = meanwhile.run();
    const outcome = await Promise.race([
      running.then(() => "ended" as const),
      child.ask("races.blocked", { thread: "reload" }).then(() => "blocked" as const),
    ]);
    const finished = await child.ask("races.finish", ending, THREAD);
    const legs = [...moved, { party: meanwhile.name, outcome, visit: null, lines: 0 }, ...finished.legs];
    await this.#record(parties, { ...finished, legs });
    await running;
    return { legs, visitsOf: visitsIn(finished) };
  }

  get #deadlockMs(): number {
    return Math.max(MIN_DEADLOCK_MS, this.tools.contract.promises.callback_budget_ms / 2);
  }

  /** A process that is deadlocked is of no more use, and is ended. */
  async #record(parties: Party[], { legs, deadlock }: Ending): Promise<void> {
    const emits = parties.map(({ name, dispatches }) => [name, dispatches.map(({ emit }) => emit)]);
    const calls = parties.flatMap(({ name, dispatches: [first] }) => {
      const call = this.#calls.get(first?.emit ?? "");
      return call ? [[name, labelOf(call)]] : [];
    });
    const who = { parties: Object.fromEntries(emits), ...(calls.length > 0 && { calls: Object.fromEntries(calls) }) };
    this.tools.journal.add({ type: "race", step: this.step.id, ...who, legs, deadlock });
    if (deadlock.length === 0) return;
    const { child } = await this.tools.running();
    child.kill({ how: "hung", detail: `its callbacks waited for a lock for ${this.#deadlockMs / 1000} s` });
    await child.ended;
    throw new ProcessEnded();
  }
}

function visitsIn({ visits }: Ending): Played["visitsOf"] {
  return ({ dispatches }) => dispatches.map(({ emit }) => visits[emit] ?? []);
}

const withWork = (parties: Party[]): Party[] => parties.filter(({ dispatches }) => dispatches.length > 0);
