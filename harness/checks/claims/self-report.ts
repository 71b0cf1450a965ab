import type { Evidence } from "../../evidence/evidence.ts";
import { eventsOf } from "../../evidence/history.ts";
import { mapDocuments } from "../../evidence/ledger/documents.ts";
import { readLedger } from "../../evidence/ledger/read.ts";
import type { LedgerRecord } from "../../evidence/ledger-record.ts";
import type { Check } from "../check.ts";
import { overlapped } from "../delivery/circumstances.ts";
import { recordedTraces, reportedDrops, traceEvents, unrecordedCallbacks } from "../delivery/trace.ts";
import { callbacksOf, hooksOf, mappingsOf, stepsOf, storageFaultAt } from "../views.ts";
import { about, type Claim, equals, judgeClaims } from "./claim.ts";

const recordsOf = (evidence: Evidence, kind: LedgerRecord["event"]): LedgerRecord[] =>
  readLedger(evidence).records.filter(({ event }) => event === kind);

/** A kind of record that the contract maps must be there, once the plugin has been called and has left in peace. */
function presence(evidence: Evidence, on: "capability" | "health", found: number): (Claim & { id: string })[] {
  const { run } = evidence;
  const due =
    mappingsOf(evidence).some(({ event }) => event === on) &&
    callbacksOf(run).length > 0 &&
    !Number.isFinite(storageFaultAt(evidence)) &&
    eventsOf(run.history, "exit").at(-1)?.how === "orderly";
  return about(on, [due && { on, wrong: found === 0 && `the contract maps ${on} records, and there is none` }]);
}

export const capabilitiesCheck: Check = {
  id: "claims.capabilities",
  proves: "What the plugin says of its version of Hermes, its hooks and its coverage is true.",
  remedy:
    "State what was registered. No plugin can count what Hermes suppresses, or promise full delivery where it does.",
  observe(evidence) {
    const [host] = eventsOf(evidence.run.history, "host");
    const suppressed = traceEvents(evidence).some(({ traces }) =>
      traces.some(({ bucket, cause }) => bucket === "suppressed" && cause === "overlap"),
    );
    const claims = readLedger(evidence).records.flatMap(({ fields, file }) =>
      about(file, [
        equals("hermes_version", fields.hermes_version, host?.version),
        equals("observes_pre_tool", fields.observes_pre_tool, hooksOf(evidence.run).has("pre_tool_call")),
        equals("counts_suppression", fields.counts_suppression, false),
        fields.lifecycle_observation === "complete" &&
          overlapped(evidence).size > 0 && {
            on: "lifecycle_observation",
            wrong: suppressed && "it says complete, and callbacks were suppressed",
          },
      ]),
    );
    return judgeClaims([
      ...new Map(claims.map((claim) => [`${claim.on} ${claim.wrong}`, claim])).values(),
      ...presence(evidence, "capability", recordsOf(evidence, "capability").length),
    ]);
  },
};

export const dropsCheck: Check = {
  id: "claims.drops",
  proves: "The plugin reports no more drops than it had. Too few show in delivery.recorded.",
  remedy: "Report each drop once, as the number since the last report.",
  observe(evidence) {
    // Under a storage fault the plugin may also drop records of its own, which no callback stands for.
    if (recordsOf(evidence, "drop").length === 0 || Number.isFinite(storageFaultAt(evidence))) return null;
    const streams = traceEvents(evidence);
    const mapped = new Set(
      streams.flatMap(({ mapping, traces }) => (mapping ? traces.flatMap(({ callbacks }) => callbacks) : [])),
    );
    const most =
      unrecordedCallbacks(streams).length +
      callbacksOf(evidence.run).filter((callback) => !mapped.has(callback)).length;
    const reported = reportedDrops(evidence);
    return judgeClaims([
      { on: "dropped", id: "drops", wrong: reported > most && `it reports ${reported} drops, and had at most ${most}` },
    ]);
  },
};

/** The last word of each writer. A ledger of health lines has many. */
function lastStates(records: LedgerRecord[]): LedgerRecord[] {
  const health = records.filter(({ event }) => event === "health");
  return [...new Map(health.map((record) => [`${record.file} ${record.fields.pid}`, record])).values()];
}

export const healthCheck: Check = {
  id: "claims.health",
  proves: "The plugin's health says running only while it runs, and healthy only while it can write.",
  remedy:
    "Mark it stopped in `ctx.on_unload` and at exit. `hermes -z` runs no exit handlers, though it closes log handlers.",
  observe(evidence) {
    const { run, contract, script, subject } = evidence;
    const notRunning = (records: LedgerRecord[], cause: string) =>
      records.flatMap(({ fields, file }) =>
        about(file, [
          fields.state !== undefined && {
            on: "state",
            cause,
            wrong: fields.state === "running" && `it says running after the ${cause}`,
          },
        ]),
      );
    const alone = script.profiles.length === 1;
    const during = eventsOf(run.history, "census").flatMap(({ moment, health, process, seq }) => {
      const states = lastStates(mapDocuments(contract, subject?.name ?? "", health));
      if (moment === "unloaded") return alone ? notRunning(states, "unload") : [];
      const unloaded = stepsOf(evidence).some(({ step, outcome }) => step.kind === "unload" && outcome === "done");
      const stated = states.filter(({ fields }) => fields.state !== undefined);
      if (moment !== "ending" || unloaded || stated.length === 0) return [];
      const stopped = stated.every(({ fields }) => fields.state !== "running");
      return about(`process ${process}`, [
        seq < storageFaultAt(evidence) && {
          on: "state",
          cause: "life",
          wrong: stopped && "it says stopped while it runs",
        },
      ]);
    });

    const final = lastStates(readLedger(evidence).records);
    const exits = eventsOf(run.history, "exit");
    const cause = script.turns.some(({ entry }) => entry === "oneshot") ? "oneshot" : "exit";
    const after = exits.some(({ how }) => how === "kill") ? [] : notRunning(final, cause);
    const faulted =
      Number.isFinite(storageFaultAt(evidence)) && recordedTraces(evidence).length === 0 && callbacksOf(run).length > 0;
    const healthy = final.filter(({ fields }) => fields.healthy !== undefined);
    const wrong = healthy.every(({ fields }) => fields.healthy) && "it says healthy, and could write nothing";
    return judgeClaims([
      ...during,
      ...after,
      ...presence(
        evidence,
        "health",
        final.length + eventsOf(run.history, "census").flatMap(({ health }) => health).length,
      ),
      ...about("health", [faulted && healthy.length > 0 && { on: "healthy", wrong }]),
    ]);
  },
};
