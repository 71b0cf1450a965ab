import type { Party } from "../../model/protocol/races.ts";
import { RACED } from "../../model/race-events.ts";
import { hookUsage } from "../../model/script/hook-usage.ts";
import { type RacedCall, type RaceStep, SESSION_HOOKS } from "../../model/steps/races.ts";
import type { Usage } from "../../model/vocabulary.ts";
import { asSent } from "../hosts/emit-command.ts";
import type { StepTools } from "../steps/performer.ts";

type Dispatch = Party["dispatches"][number];
type Side = RaceStep["sides"]["A"];

/** One place in a session. A request that fails, and a second call of a batch, have a `tag` in their id. */
export interface Slot {
  hook: string;
  tag?: "failed" | "other";
}

const IDS = /^((parent_|child_)?(session|subagent|task|turn|api_request|tool_call)_id|session_key)$/;
const ON_FAILURE = ["transform_api_error_classification", "api_request_error"];
const TAGGED = { failed: "api_request_id", other: "tool_call_id" };

/** A session can do without a request that fails, a subagent, and the tool call that starts one. */
const OPTIONAL: ((slot: Slot) => boolean)[] = [
  ({ tag }) => tag === "failed",
  ({ hook }) => hook.startsWith("subagent_"),
  ({ hook }) => /subagent_|tool_|approval/.test(hook),
];

/** The places of a session at which the plugin listens. If it listens for errors, a first request fails. */
export function slotsFor(hooks: Set<string>): Slot[] {
  const fails = ON_FAILURE.some((hook) => hooks.has(hook));
  const failure = (fails ? ["llm_request", "pre_api_request", ...ON_FAILURE] : []).map(
    (hook): Slot => ({ hook, tag: "failed" }),
  );
  return SESSION_HOOKS.filter((hook) => !ON_FAILURE.includes(hook))
    .flatMap((hook): Slot[] => (hook === "llm_request" ? [...failure, { hook }] : [{ hook }]))
    .filter(({ hook }) => hooks.has(hook));
}

/** One party's sessions, one after another. Each has ids and token counts of its own. */
export class Sessions {
  #number = 1;
  #sent = 0;
  /** The slot that comes next. */
  #at = 0;

  constructor(
    readonly name: string,
    private readonly side: Side,
    private readonly slots: Slot[],
    private readonly step: string,
    private readonly tools: Pick<StepTools, "pin" | "worker">,
  ) {}

  /** How many dispatches come before a slot's next turn. */
  distanceTo(index: number): number {
    return index - this.#at + (index < this.#at ? this.slots.length : 0);
  }

  /** Moves on by some slots, and gives their dispatches. */
  next(count = 1): Party {
    const dispatches = Array.from({ length: count }, () => {
      const dispatch = this.#dispatch(this.slots[this.#at] as Slot, this.side);
      this.#pass(1);
      return dispatch;
    });
    return this.#party(dispatches);
  }

  /** A call that is made at this point of the session. */
  call({ kind, name, payload }: RacedCall): Party {
    const { session_id, task_id } = this.side.payloads.pre_tool_call ?? {};
    const ids = kind === "tool" && {
      session_id: `${session_id}_${this.#number}`,
      task_id: `${task_id}_${this.#number}`,
    };
    return this.#party([{ emit: this.#newEmit(), hook: name, payload: { ...payload, ...ids }, calls: kind }]);
  }

  #newEmit(): string {
    return `${RACED}${this.step}.${this.name}${this.#number}.${++this.#sent}`;
  }

  upTo(index: number): Party {
    return this.next(this.distanceTo(index));
  }

  /** As `upTo`, but with none of the optional parts of a session that lie wholly on the way. */
  hurryTo(index: number): Party {
    const dispatches: Dispatch[] = [];
    while (this.#at !== index) {
      const length = Math.max(...OPTIONAL.map((isPart) => this.#lengthOf(isPart)));
      if (length > 0 && length <= this.distanceTo(index)) this.#pass(length);
      else dispatches.push(...this.next().dispatches);
    }
    return this.#party(dispatches);
  }

  /** The length of a part, if the next slot is its first. */
  #lengthOf(isPart: (slot: Slot) => boolean): number {
    return this.slots.findIndex(isPart) === this.#at ? this.slots.filter(isPart).length : 0;
  }

  #pass(count: number): void {
    this.#at = (this.#at + count) % this.slots.length;
    if (this.#at === 0) this.#close();
  }

  /** A whole session made of other slots. The second call has the other side's content. */
  custom(slots: Slot[], other: Side): (part: (slot: Slot) => boolean) => Party {
    const all = slots.map((slot) => ({ slot, dispatch: this.#dispatch(slot, this.side, other) }));
    this.#close();
    return (part) => this.#party(all.flatMap(({ slot, dispatch }) => (part(slot) ? dispatch : [])));
  }

  #close(): void {
    this.#number++;
    this.#sent = 0;
  }

  #party(dispatches: Dispatch[]): Party {
    return { name: this.name, profile: this.side.profile, dispatches };
  }

  #dispatch({ hook, tag }: Slot, side: Side, other = side): Dispatch {
    const payload = asSent(this.tools.pin, this.tools.worker.endpoint, hook, side.payloads[hook] ?? {});
    for (const name of Object.keys(payload)) {
      if (IDS.test(name) && payload[name]) payload[name] += `_${this.#number}`;
      if (tag && name === TAGGED[tag]) payload[name] += `_${tag}`;
      if (tag === "other" && (name === "args" || name === "result")) payload[name] = other.payloads[hook]?.[name];
    }
    if (payload.usage) {
      const counts = Object.entries(side.usage).map(([bucket, count]) => [bucket, count + this.#number]);
      payload.usage = hookUsage(Object.fromEntries(counts) as Usage);
      if (payload.response) payload.response = { ...payload.response, usage: payload.usage };
    }
    return { emit: this.#newEmit(), hook, payload };
  }
}
