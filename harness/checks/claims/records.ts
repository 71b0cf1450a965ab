import type { Evidence } from "../../evidence/evidence.ts";
import type { ScriptCall } from "../../script/script.ts";
import { derived } from "../check.ts";
import { storedId, trueId } from "../delivery/join.ts";
import type { RecordedTrace } from "../delivery/trace.ts";
import { AMOUNTS } from "../reconcile/ledger.ts";
import { ranCalls } from "../views.ts";
import { type Claim, equals, recordCheck } from "./claim.ts";

/** Rounding, and the time that a callback of the plugin's own needs to read the clock. */
const CLOCK_SLACK_MS = 2;

const ranTools = derived((evidence: Evidence) => ranCalls(evidence, evidence.run));

export const identityCheck = recordCheck(
  {
    id: "claims.identity",
    proves: "Each record names the session, turn, request, tool and model of its own event.",
    remedy:
      "Take them from the callback's own arguments. State kept between callbacks must be keyed by `tool_call_id`.",
  },
  (trace) => {
    const { record, dispatch, expected, join } = trace;
    // A weak join may have paired records in the wrong order, so only the tool's name, which it goes by, is judged.
    const ids = join === "id" || join === "hashed-id" ? (["session", "turn", "request"] as const) : [];
    return [
      ...ids.map((field) => {
        const [value, truth] = [record.fields[field], trueId(trace, field)];
        return equals(field, value, truth && storedId(truth, record.mapping, field, value?.length ?? 0));
      }),
      equals("tool", record.fields.tool, expected.call?.tool ?? dispatch?.values.tool_name),
      equals("model", record.fields.model, dispatch?.values.model),
    ];
  },
);

function trueStatus(call: ScriptCall, told: unknown, evidence: Evidence): string {
  if (told === "blocked" && !ranTools(evidence).has(call.id)) return "blocked";
  return call.outcome === "unknown" || call.outcome === "malformed" ? "error" : call.outcome;
}

function statusClaim(
  { record, dispatch, expected: { call, kind, cause } }: RecordedTrace,
  evidence: Evidence,
): Claim | undefined {
  const { status } = record.fields;
  const told = dispatch?.values.status;
  if (kind === "subagent.stop") return equals("status", status, dispatch?.values.child_status);
  if (kind !== "tool.end" || !record.mapping.fields.status) return undefined;
  if (!call) return equals("status", status, told);
  const truth = trueStatus(call, told, evidence);
  // A ledger with no word for an outcome may call it an error, and never a success.
  const words = Object.values(record.mapping.fields.status.values ?? {});
  const coarse = truth === "timeout" || (truth !== "ok" && words.length > 0 && !words.includes(truth));
  const right = status === truth || (status === "error" && coarse);
  return {
    on: "status",
    cause: cause ?? (call.tool === "terminal" && truth === "error" ? "exit-code" : undefined),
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
    equals("schema_valid", trace.record.fields.schema_valid, trace.expected.ran?.turn.schemaValid),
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

export const sizesCheck = recordCheck(
  {
    id: "claims.sizes",
    proves: "Each size is the true number of UTF-8 bytes, and each lower bound is no more than that.",
    remedy:
      "Measure bytes, not characters. Hermes's totals for truncated output count its own markers, so are no lower bound.",
  },
  ({ record: { fields }, dispatch, expected: { call }, join }) => {
    if (join !== "id" && join !== "hashed-id") return [];
    const [bound, truth] = [fields.output_bytes_at_least, call?.outputBytes];
    return [
      equals("result_bytes", fields.result_bytes, dispatch?.bytes.result),
      equals("args_bytes", fields.args_bytes, dispatch?.bytes.args),
      equals("output_bytes", fields.output_bytes, truth),
      bound !== undefined &&
        truth !== undefined && {
          on: "output_bytes_at_least",
          wrong: bound > truth && `its lower bound ${bound} is above the true ${truth} bytes`,
        },
    ];
  },
);

export const absentCheck = recordCheck(
  {
    id: "claims.absent",
    proves: "A request whose usage was never reported has no token counts in the ledger, not zeros.",
    remedy: "Leave the fields out, or write null, when `usage` is missing.",
  },
  ({ record: { fields, mapping }, expected: { kind, wire }, dispatch }) => {
    if (kind === "request.start" || !wire || wire.usage) return [];
    const blame = dispatch?.values.usage ? "hermes" : "plugin";
    return AMOUNTS.filter((on) => mapping.fields[on]).map((on) => ({
      on,
      blame,
      wrong: fields[on] !== undefined && `it has ${fields[on]} ${on}, though the reply reported no usage`,
    }));
  },
);

/** When each process of the scenario began and ended. */
const lifetimes = derived(({ run }: Evidence) => ({
  from: run.history[0]?.atMs ?? 0,
  to: run.history.at(-1)?.atMs ?? 0,
}));

export const timingsCheck = recordCheck(
  {
    id: "claims.timings",
    proves: "Each time and duration is the one that Hermes gave, or one that the plugin could have measured.",
    remedy:
      "Copy `started_at`, `ended_at` and the duration from the hook, and give each field's `unit` in the contract.",
  },
  ({ record: { fields }, dispatch, expected: { emit, ran, from }, join }, evidence) => {
    if ((join !== "id" && join !== "hashed-id") || !dispatch) return [];
    const { started_at, ended_at, api_duration, duration_ms } = dispatch.values as Record<string, number | undefined>;
    const ms = (seconds: number | undefined): number | undefined => seconds && seconds * 1000;
    const told = {
      started_at: ms(started_at),
      ended_at: ms(ended_at),
      duration_ms: duration_ms ?? ms(api_duration),
      timestamp: undefined,
    };
    const whole = lifetimes(evidence);
    const began = ran?.start.atMs ?? whole.from;
    const [earliest, latest] = [Math.min(began, evidence.run.history[from]?.atMs ?? began), whole.to];
    return Object.entries(told).map(([on, truth]) => {
      const value = fields[on as keyof typeof told];
      if (value === undefined || (emit && truth === undefined && on !== "timestamp")) return undefined;
      const asTold = truth !== undefined && Math.abs(value - truth) <= CLOCK_SLACK_MS;
      // Some ledgers keep whole seconds.
      const measurable =
        on === "duration_ms"
          ? value >= 0 && value <= latest - earliest + CLOCK_SLACK_MS
          : earliest - 1000 <= value && value <= latest + 1000;
      const tooShort = on === "duration_ms" && truth !== undefined && value < truth / 2 - CLOCK_SLACK_MS;
      const fine = asTold || (measurable && (!tooShort || emit !== undefined));
      return {
        on,
        wrong:
          !fine &&
          `its ${on} is ${value}${truth === undefined ? ", which cannot be so" : `, and Hermes gave ${Math.round(truth)}`}`,
      };
    });
  },
);
