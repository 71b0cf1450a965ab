import type { ScriptCall } from "../../../model/script/dialogue.ts";
import type { Agent, Slots } from "./agent.ts";
import { argumentsOf } from "./requests.ts";
import { terminalResult } from "./terminal.ts";

const PARALLEL_TOOLS = ["read_file", "search_files"];
const MAX_PARALLEL = 8;
/** The agent runs these itself, so their results pass no transform. */
const AGENT_TOOLS = ["todo", "todo_list", "memory", "session_search", "clarify", "delegate_task"];
const COMMAND_MS = 20_000;

interface Outcome {
  result: string;
  status: string;
  error_type: string | null;
  error_message: string | null;
}

const failure = (status: string, type: string, message: string): Outcome => ({
  result: JSON.stringify({ error: message }),
  status,
  error_type: type,
  error_message: message,
});

/** The tool calls of one reply. */
export class Batch {
  interrupted = false;
  /** The files that its calls wrote. */
  readonly changed: unknown[] = [];

  constructor(
    private readonly agent: Agent,
    private readonly slots: Slots,
    private readonly delegate: (call: ScriptCall) => Promise<void>,
  ) {}

  /** Gives each call's result. Every `pre_tool_call` comes from the session's thread, even where the tools run at once. */
  async run(calls: ScriptCall[]): Promise<string[]> {
    const atOnce = calls.length > 1 && calls.every(({ tool }) => PARALLEL_TOOLS.includes(tool));
    const { thread } = this.agent.place;
    const results: string[] = [];
    const admitted: number[] = [];
    for (const [index, call] of calls.entries()) {
      const refusal = await this.#admit(call);
      if (refusal === undefined && atOnce) admitted.push(index);
      else results[index] = refusal ?? (await this.#execute(call, thread));
    }
    const queue = admitted.values();
    const lane = async (_: unknown, number: number): Promise<void> => {
      for (const index of queue)
        results[index] = await this.#execute(calls[index] as ScriptCall, `${thread}-tool-${number}`);
    };
    await Promise.all(Array.from({ length: MAX_PARALLEL }, lane));
    return results;
  }

  #slotsOf(call: ScriptCall): Slots {
    return {
      ...this.slots,
      call: call.id,
      tool: call.tool,
      args: call.outcome === "malformed" ? {} : argumentsOf(call),
      duration_ms: 0,
    };
  }

  /** The result of a call that will not run. */
  async #admit(call: ScriptCall): Promise<string | undefined> {
    const { agent } = this;
    if (this.interrupted) return "Skipped, after an interrupt";
    if (call.outcome === "unknown") return `There is no tool ${call.tool}`;
    if (call.outcome === "malformed") {
      const outcome = failure("error", "invalid_tool_arguments", "The arguments are not an object");
      return agent.runtime.rules.can("report-malformed-calls") ? this.#report(call, outcome) : outcome.result;
    }
    await agent.fire("tool_request", this.#slotsOf(call));
    const results = await agent.fire("pre_tool_call", this.#slotsOf(call));
    const directives = results.flatMap((result) => (typeof result === "string" ? [] : result));
    const valid = directives.filter(
      ({ action, message }) => action === "approve" || (action === "block" && typeof message === "string" && message),
    );
    const first = (agent.runtime.rules.blockWins && valid.find(({ action }) => action === "block")) || valid[0];
    // Only a rival's request finds a user to grant it.
    const granted =
      first?.action === "approve" && agent.runtime.context.script.companions.some(({ name }) => name === "rival");
    return !first || granted
      ? undefined
      : this.#report(call, failure("blocked", "plugin_block", String(first.message)));
  }

  async #report(call: ScriptCall, outcome: Outcome, thread?: string): Promise<string> {
    await this.agent.fire("post_tool_call", { ...this.#slotsOf(call), ...outcome }, thread ? { thread } : {});
    return outcome.result;
  }

  async #execute(call: ScriptCall, thread: string): Promise<string> {
    const { agent } = this;
    const { scheduler, context } = agent.runtime;
    const slots = this.#slotsOf(call);
    if (call.tool === "delegate_task" && !call.dry) await this.delegate(call);
    if (AGENT_TOOLS.includes(call.tool) && !call.dry) return this.#report(call, this.#outcomeOf(call, call.result));

    await scheduler.run(async () => context.journal.add({ type: "executed", tool: call.tool, call: call.id }));
    if (call.outcome === "timeout") return this.#report(call, failure("timeout", "tool_timeout", "The tool timed out"));
    if (call.outcome === "cancelled") {
      await scheduler.within(COMMAND_MS, agent.interruption);
      this.interrupted = true;
    }
    if (call.tool === "write_file") this.changed.push((slots.args as { path?: string }).path);
    const outcome = this.#outcomeOf(
      call,
      call.tool === "terminal" && !call.dry ? await terminalResult(agent, call, slots) : call.result,
    );
    await this.#report(call, outcome, thread);
    return agent.transform("transform_tool_result", outcome.result, { ...slots, ...outcome }, { thread });
  }

  #outcomeOf({ tool }: ScriptCall, value: Record<string, unknown>): Outcome {
    const exitCode = tool === "terminal" && this.agent.runtime.rules.can("report-exit-codes") && value.exit_code;
    const error = value.error || (exitCode && `exit ${exitCode}`);
    const result = JSON.stringify(value);
    return error
      ? { ...failure("error", "tool_error", String(error)), result }
      : { result, status: "ok", error_type: null, error_message: null };
  }
}
