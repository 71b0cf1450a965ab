import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { eventsOf } from "../../model/history.ts";
import { stepsOf } from "../checks/views.ts";
import type { Behind } from "./behind.ts";
import { TRAITS, type TraitName, traitsOf } from "./traits.ts";

const CIRCUMSTANCES: TraitName[] = ["payload", "subagent", "profile", "faulted", "reloaded", "restarted"];

/** The scenario's step that was running, counted as in its file. Steps side by side are one. */
function stepAt(evidence: Evidence, seq: number): string | undefined {
  const numbered = stepsOf(evidence).filter(({ step }) => evidence.script.steps.includes(step));
  // One step of a scenario can become several of its script: `step2.1`, `step2.2`.
  const stems = [...new Set(evidence.script.steps.map(({ id }) => id.split(".")[0]))];
  const ran = numbered.find(({ from, to }) => from <= seq && seq <= to);
  return ran && `step ${stems.indexOf(ran.step.id.split(".")[0]) + 1}`;
}

/** `patch:json.loads` as a sentence would have it. */
export const bare = (name: string): string => name.replace(/^[a-z_]+:(?=\S)/, "");

/** A gap's id, unless it was made at random or the gap's words hold it. */
export function telling({ id, seen }: Gap): string {
  return seen.includes(bare(id)) || /(?=[a-z]*\d)[a-z\d]{10}|^zq[a-z\d]{10}/.test(id) ? "" : id;
}

/** The script numbers its turns through the whole scenario, which the step says better. */
function inWords(gap: Gap): string {
  const [whole, reply] = /^turn\d+(?:\.reply(\d+))?$/.exec(gap.id) ?? [];
  if (!whole) return gap.id === gap.on ? "" : telling(gap);
  return reply ? `request ${reply}` : "";
}

/** As a person would say it: "step 4: write_file, after the reload". */
export function eventName(evidence: Evidence, gap: Gap, { listed, related, dispatch, trace }: Behind): string {
  const seq = dispatch?.seq ?? (listed[0] ?? related[0])?.seq ?? trace?.expected.from;
  const step = seq === undefined ? undefined : stepAt(evidence, seq);
  const traits = dispatch ? traitsOf(evidence, dispatch) : {};
  const [call] = eventsOf(listed, "call");
  const called = call && [call.name || call.kind, call.method].filter(Boolean).join(".");
  const what = called ?? traits.tool ?? trace?.expected.call?.tool ?? dispatch?.hook ?? inWords(gap);
  const circumstances = CIRCUMSTANCES.flatMap((name) => {
    const value = traits[name];
    return value ? TRAITS[name](value) : [];
  });
  return [[step, what].filter(Boolean).join(": "), ...circumstances].join(", ");
}
