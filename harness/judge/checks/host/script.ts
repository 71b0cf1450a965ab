import { basename } from "node:path";
import type { Evidence, Recording } from "../../../model/evidence.ts";
import { eventsOf } from "../../../model/history.ts";
import { nestsCalls } from "../../../model/script/nested.ts";
import { flatSteps, scriptCalls } from "../../../model/script/script.ts";
import { isOfReview } from "../delivery/review.ts";
import { ranCalls, ranTurns, resultsOf } from "../views.ts";

/** Why an execution stopped before its last step, if it did. */
export function stoppedEarly({ history }: Recording): string | undefined {
  const failed = eventsOf(history, "step-end").find(({ outcome }) => outcome === "failed");
  if (failed) return `${failed.step} raised ${failed.detail}`;
  const exit = eventsOf(history, "exit").find(({ how, asked, code }) => !asked || (how === "orderly" && code !== 0));
  if (!exit) return undefined;
  return exit.how === "hung"
    ? `the process hung: ${exit.detail}`
    : `the process ended: ${exit.detail ?? `with exit code ${exit.code}`}`;
}

/** Why the control shows that this pin did not do what the scenario is about. Nothing can be judged against it then. */
export function unplayed(evidence: Evidence): string | undefined {
  const { script, control } = evidence;
  const early = stoppedEarly(control);
  if (early) return early;
  const wires = eventsOf(control.history, "wire");
  const refusal = wires.find(({ kind }) => kind === "refused")?.refusal;
  if (refusal) return `Hermes sent a request that a provider would refuse: ${refusal.reason}`;
  const stray = wires.find((wire) =>
    wire.kind === "scripted"
      ? wire.api !== script.api
      : wire.kind === "oversize" || (wire.kind === "unscripted" && !isOfReview(evidence, control, wire)),
  );
  if (stray)
    return stray.kind === "scripted"
      ? `Hermes spoke the ${stray.api} format, not ${script.api}`
      : `Hermes sent an ${stray.kind} request`;

  const cutShort = ranTurns(evidence, control).find(({ end }) => end?.interrupted);
  if (cutShort && !flatSteps(script.steps).some(({ kind }) => kind === "interrupt"))
    return `${cutShort.turn.id} was interrupted, which the scenario did not ask for`;

  const ended = new Set(ranTurns(evidence, control).flatMap(({ turn, end }) => (end ? turn.id : [])));
  const served = new Set(wires.map(({ reply }) => reply));
  for (const { id, replies } of script.turns.filter(({ carried }) => !carried)) {
    if (!ended.has(id)) return `${id} did not run to its end`;
    // An error or an interrupt may end a turn before its closing text.
    const missed = replies.find(
      (reply, index) => !served.has(reply.id) && (index === 0 || reply.calls.length > 0 || reply.kind !== "ok"),
    );
    if (missed) return `Hermes never asked for ${missed.id}`;
  }
  const ran = ranCalls(evidence, control);
  const mustRun = scriptCalls(script).filter(
    ({ call, turn }) => !turn.carried && call.guard !== "forbidden" && (call.dry || call.outcome === "timeout"),
  );
  const idle = mustRun.find(({ call }) => !ran.has(call.id));
  if (idle) return `the tool ${idle.call.tool} never ran; it may need a key or a program that the sandbox lacks`;
  const lost = lostFile(evidence);
  if (lost) return `Hermes looked for ${lost} elsewhere than in the scenario's working folder`;
  const has = (type: "approval" | "nested-call"): boolean => eventsOf(control.history, type).length > 0;
  if (script.steps.some(({ kind }) => kind === "approvals") && !has("approval")) return "Hermes asked for no approval";
  const nests = scriptCalls(script).some(({ call }) => nestsCalls(call));
  // A call of the contract's may have arguments that no script can give.
  if (nests && !has("nested-call") && !script.steps.some(({ kind }) => kind === "nested"))
    return "the script made no tool call";
  const summarises = script.steps.some(({ kind }) => kind === "compress");
  return summarises && !wires.some(({ kind }) => kind === "auxiliary") ? "Hermes asked for no summary" : undefined;
}

/** A file that the scenario put there, and that a call which should succeed did not find. */
function lostFile({ script, control }: Evidence): string | undefined {
  const results = resultsOf(control);
  const missed = scriptCalls(script).filter(
    ({ call }) => call.outcome === "ok" && results.get(call.id)?.includes('"not_found": true'),
  );
  return script.files
    .map(({ path }) => basename(path))
    .find((name) => missed.some(({ call }) => call.argumentsText.includes(name)));
}
