import type { Evidence } from "../../harness/model/evidence.ts";
import { eventsOf } from "../../harness/model/history.ts";

/**
 * How many tool calls and whole replies a plugin's profiles were sent, by the script and the wire alone. It shares no
 * code with the checks, whose count it is there to contradict.
 */
export function eventsSent({ script, run, contract }: Evidence): Record<"tool.end" | "request.end", number> {
  const enabled = ({ profile }: { profile: string }) =>
    script.profiles.some(({ name, subject }) => name === profile && subject);
  const wire = eventsOf(run.history, "wire");
  const served = script.turns
    .filter(enabled)
    .flatMap(({ replies }) => replies)
    .filter(({ id }) => wire.some(({ kind, reply }) => kind === "scripted" && reply === id));
  // A payload that lacks its ids is owed no record.
  const owed = script.emits.filter((emit) => enabled(emit) && emit.shape !== "missing");
  // Two processes that overlap play only as many of the script's sessions as the plugin has lines.
  const made = new Set(eventsOf(run.history, "dispatch").map(({ emit }) => emit));
  const emits = owed.filter(({ id, cause }) => cause !== "two-processes" || made.has(id));
  // Races are in no script.
  const raced = eventsOf(run.history, "dispatch").filter(({ emit }) => emit?.startsWith("race-"));
  const emitted = (hook: string) => [...emits, ...raced].filter((emit) => emit.hook === hook).length;
  // A nested call comes with no session, so a ledger that numbers each session's calls is not owed it.
  const bySession = contract.ledgers.some(({ records }) =>
    records.some(({ event, fields }) => event === "tool.end" && fields.ordinal && !fields.call),
  );
  return {
    "tool.end":
      served.flatMap(({ calls }) => calls).length +
      (bySession ? 0 : eventsOf(run.history, "nested-call").length) +
      emitted("post_tool_call"),
    "request.end":
      served.filter(({ kind }) => kind === "ok" || kind === "length").length +
      wire.filter(({ kind }) => kind === "auxiliary").length +
      emitted("post_api_request"),
  };
}
