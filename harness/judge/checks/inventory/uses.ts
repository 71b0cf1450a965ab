import type { Evidence } from "../../../model/evidence.ts";
import { MAIN_METHODS, PASSIVE_METHOD } from "../../../model/hermes.ts";
import { eventsOf } from "../../../model/history.ts";
import { type Item, labelOf, type Use } from "../../../model/inventory.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { isErrorAnswer, mismatch } from "../expect/compare.ts";
import { expectedAnswers } from "../expect/index.ts";
import { declaredItems } from "../load/offers.ts";
import { routesUses } from "../routes/index.ts";
import { callbacksOf, endOf, registrationsOf, resultsOf, storageFaultAt } from "../views.ts";
import { ownCallsOf } from "./calls.ts";
import { misplacedSchemas } from "./schemas.ts";

function registered(evidence: Evidence): Use[] {
  const { history } = evidence.run;
  const [host] = eventsOf(history, "host");
  const sent = eventsOf(history, "wire").find(({ kind }) => kind === "scripted")?.body ?? "";
  return registrationsOf(evidence.run).map(({ kind, name, refused, detail }): Use => {
    const known = { hook: host?.hooks, middleware: host?.middleware }[kind];
    const reason = refused ?? (known && !known.includes(name) ? `this pin has no ${name}` : undefined);
    if (reason) return { kind, name, verdict: "refused", reason };
    // Fixed text has worked once the model has been sent it.
    const wasSent = typeof detail?.text === "string" && !mismatch(sent, { contains: [detail.text.trim()] });
    return { kind, name, verdict: wasSent ? "worked" : "seen" };
  });
}

function callbacks(evidence: Evidence): Use[] {
  const kinds = new Map(
    registrationsOf(evidence.run).flatMap(({ kind, name }) => (kind === "middleware" ? [[name, kind]] : [])),
  );
  const hostile = new Set(evidence.script.emits.flatMap(({ id, shape }) => (shape === "plain" ? [] : id)));
  return callbacksOf(evidence.run).flatMap((callback): Use[] => {
    const { hook, emit } = callback.dispatch;
    const [item, end] = [{ kind: kinds.get(hook) ?? "hook", name: hook }, endOf(callback)];
    if (!end || hostile.has(emit ?? "") || callback.enter.seq > storageFaultAt(evidence)) return [];
    if (end.outcome === "returned") return [{ ...item, verdict: "worked", byDispatcher: emit !== undefined }];
    return [
      {
        ...item,
        verdict: "failed",
        reason: end.outcome === "raised" ? `raised ${end.detail}` : "is async, and never ran",
      },
    ];
  });
}

function calls(evidence: Evidence): Use[] {
  return ownCallsOf(evidence).map(({ call: { kind, name, method = "" }, verdict, reason }) => {
    const isAside = PASSIVE_METHOD.test(method) || (MAIN_METHODS[kind] ?? method) !== method;
    const isNothing = verdict === "worked" ? isAside : reason === undefined;
    return {
      kind,
      name,
      part: method,
      verdict: isNothing ? "seen" : verdict,
      reason: reason && `${method} ${reason}`.trim(),
    };
  });
}

function skills({ script, run }: Evidence): Use[] {
  const results = resultsOf(run);
  return scriptCalls(script).flatMap(({ call: { id, item } }): Use[] => {
    const result = item?.kind === "skill" ? results.get(id) : undefined;
    if (!item || result === undefined) return [];
    return [
      isErrorAnswer(result)
        ? { ...item, verdict: "unproven", reason: `could not be loaded: ${result}` }
        : { ...item, verdict: "worked" },
    ];
  });
}

function faults(evidence: Evidence): Use[] {
  const { history } = evidence.run;
  const failed = ({ kind, name }: Item, reason: string): Use => ({ kind, name, verdict: "failed", reason });
  return [
    ...declaredItems(evidence).flatMap((item) =>
      item.isRegistered ? [] : failed(item, "is declared, and never registered"),
    ),
    ...eventsOf(history, "override").flatMap((each) =>
      each.problem ? failed(each, `${each.method} cannot be called: ${each.problem}`) : [],
    ),
    ...(evidence.pin.host === "hermes" ? expectedAnswers(evidence) : []).flatMap(({ on, wrong }) => {
      const item = registrationsOf(evidence.run).find((each) => labelOf(each) === on);
      return item && wrong ? failed(item, `answered wrongly: ${wrong}`) : [];
    }),
    ...misplacedSchemas(evidence).map(({ name, reason }) => failed({ kind: "tool", name }, reason)),
    ...eventsOf(history, "wire").flatMap(({ refusal }) =>
      refusal?.tool
        ? failed({ kind: "tool", name: refusal.tool }, `has a schema that providers refuse: ${refusal.reason}`)
        : [],
    ),
  ];
}

/** With each repeat left out, since a burst has thousands. */
export function usesOf(evidence: Evidence): Use[] {
  const uses = [registered, callbacks, calls, skills, routesUses, faults].flatMap((of) => of(evidence));
  return [
    ...new Map(
      uses.map((use) => [`${use.kind} ${use.name} ${use.part} ${use.verdict} ${use.byDispatcher}`, use]),
    ).values(),
  ];
}
