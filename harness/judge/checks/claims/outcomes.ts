import type { Evidence } from "../../../model/evidence.ts";
import type { ScriptCall } from "../../../model/script/dialogue.ts";
import type { RecordedTrace } from "../delivery/trace.ts";
import { wasAnswered, wasSteered } from "../interference/allowed.ts";
import { callbacksOf, type RanTurn, ranTools } from "../views.ts";
import { type Claim, equals, joinedById, recordCheck } from "./claim.ts";

function trueStatus(call: ScriptCall, dispatch: RecordedTrace["dispatch"], evidence: Evidence): string {
  const told = dispatch?.values.status;
  const ran = ranTools(evidence).has(call.id);
  if (told === "blocked" && !ran) return "blocked";
  const isPlugins = ran ? dispatch && wasSteered(evidence, call, dispatch.seq) : wasAnswered(evidence, call);
  if (isPlugins && (told === "ok" || told === "error")) return told;
  return call.outcome === "unknown" || call.outcome === "malformed" ? "error" : call.outcome;
}

function childClaim(status: string | undefined, told: unknown, ran: RanTurn | undefined): Claim | undefined {
  const failed = ran?.requests.at(-1)?.reply.kind === "error";
  if (!failed || status === undefined || told !== "completed") return equals("status", status, told);
  const wrong = status === told && "its status is completed, but the subagent failed";
  return { on: "status", cause: "failed-subagent", blame: "hermes", wrong };
}

/** With no id, the records of two calls to one tool whose callbacks overlapped may be in either order. */
function mayBeNeighbours(trace: RecordedTrace, { run }: Evidence): boolean {
  const { dispatch } = trace;
  if (joinedById(trace) || !dispatch) return false;
  const end = trace.callbacks.at(-1)?.leave?.seq ?? dispatch.seq;
  return callbacksOf(run).some(
    ({ dispatch: other, leave }) =>
      other !== dispatch &&
      other.seq < end &&
      dispatch.seq < (leave?.seq ?? 0) &&
      other.hook === dispatch.hook &&
      other.values.tool_name === dispatch.values.tool_name &&
      other.values.status !== dispatch.values.status,
  );
}

function statusClaim(trace: RecordedTrace, evidence: Evidence): Claim | undefined {
  const { record, dispatch } = trace;
  const { call, kind, cause, ran } = trace.expected;
  const { status } = record.fields;
  const told = dispatch?.values.status;
  if (kind === "subagent.stop") return childClaim(status, dispatch?.values.child_status, ran);
  if (kind !== "tool.end" || !record.mapping.fields.status) return undefined;
  // The script cannot know how the plugin's own tool ends, or a call that it did not make.
  const truth = call && !call.item ? trueStatus(call, dispatch, evidence) : (told as string | undefined);
  if (truth === undefined) return undefined;
  // A ledger with no word for an outcome may call it an error, and never a success.
  const words = Object.values(record.mapping.fields.status.values ?? {});
  const coarse = truth === "timeout" || (truth !== "ok" && words.length > 0 && !words.includes(truth));
  const right = status === truth || (status === "error" && coarse);
  if (!right && mayBeNeighbours(trace, evidence)) return undefined;
  return {
    on: "status",
    cause: cause ?? (call?.tool === "terminal" && truth === "error" ? "exit-code" : undefined),
    blame: status === told || (status === "error" && told !== "ok" && told !== truth) ? "hermes" : "plugin",
    wrong: !right && `its status is ${status ?? "missing"}, but the call's outcome was ${truth}`,
  };
}

export const statusCheck = recordCheck(
  {
    id: "claims.status",
    proves: "Each record has its own call's outcome: ok, error, blocked, cancelled or timed out.",
    remedy: "Use the hook's `status`, and map the plugin's words for it under `values` in the contract.",
  },
  (trace, evidence) => [
    statusClaim(trace, evidence),
    equals(
      "schema_valid",
      trace.record.fields.schema_valid,
      trace.expected.ran?.turn.schemaValid,
      "Write `schema_valid` only as Hermes reports it, and leave it out otherwise.",
    ),
  ],
);

export const executionCheck = recordCheck(
  {
    id: "claims.execution",
    proves: "A call that was blocked is not recorded as an execution.",
    remedy: "Write what was executed only when `status` shows that the tool ran.",
  },
  ({ record: { fields, mapping }, dispatch, expected: { call } }, evidence) => {
    if (!call || dispatch?.values.status !== "blocked" || ranTools(evidence).has(call.id)) return [];
    const executed = (["executed_fingerprint", "output_bytes", "output_bytes_at_least"] as const).filter(
      (on) => mapping.fields[on],
    );
    return executed.map((on) => ({ on, wrong: Boolean(fields[on]) && `it has ${on}, though the tool never ran` }));
  },
);
