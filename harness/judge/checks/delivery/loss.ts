import { derived } from "../../../base/derived.ts";
import type { Evidence } from "../../../model/evidence.ts";
import { eventsOf } from "../../../model/history.ts";
import { stepsOf, storageFaultAt } from "../views.ts";
import type { Trace } from "./trace.ts";

const REMEDIES = {
  unregistered: "Register the hook that this record is written from, or name another under `hook` in the contract.",
  dropped: "Drop an event only when the queue is full or the storage fails. Record every other.",
  fault: "Count each write that fails, and report the count as a drop.",
  nested: "A call that a script makes comes with no session id and no call id. Record it all the same.",
  oneshot: "Write the record before the turn ends, since `hermes -z` runs no exit handlers.",
  kill: "Write the record when the contract's `flush` says that it is written, or correct `flush`.",
  rotation: "Rename a full ledger and start another, and let the contract's `path` match both.",
  beside: "Two processes can share a home. Append with O_APPEND, or give each process a file of its own.",
  restart: "Open the ledger to append. What an earlier process wrote must outlive the next start.",
  reload: "Keep the queue and its writer across a reload, or flush them in `ctx.on_unload`.",
};

const factsOf = derived((evidence: Evidence) => {
  const lastStep = (kind: string): number => stepsOf(evidence).findLast(({ step }) => step.kind === kind)?.from ?? -1;
  const [starts, exits] = [eventsOf(evidence.run.history, "host"), eventsOf(evidence.run.history, "exit")];
  const beside = starts.some((start) => exits.some(({ process, seq }) => process < start.process && seq > start.seq));
  return { exits, beside, grownAt: lastStep("grow_ledger"), reloadedAt: lastStep("reload") };
});

/** What to do about a lost record, by what happened around it. Undefined if nothing special did. */
export function remedyForLoss(
  evidence: Evidence,
  { expected, dispatch, callbacks, bucket }: Trace,
): string | undefined {
  if (bucket === "dropped") return REMEDIES.dropped;
  if (bucket !== "lost") return undefined;
  if (!dispatch || callbacks.length === 0) return REMEDIES.unregistered;
  const { exits, beside, grownAt, reloadedAt } = factsOf(evidence);
  const ending = exits.find(({ process }) => process === expected.process)?.how;
  if (dispatch.seq > storageFaultAt(evidence)) return REMEDIES.fault;
  if (expected.nested) return REMEDIES.nested;
  if (ending === "kill") return REMEDIES.kill;
  if (expected.ran?.turn.entry === "oneshot") return REMEDIES.oneshot;
  if (dispatch.seq < grownAt) return REMEDIES.rotation;
  if (beside) return REMEDIES.beside;
  if (expected.process < exits.length) return REMEDIES.restart;
  return dispatch.seq < reloadedAt ? REMEDIES.reload : undefined;
}
