import { derived } from "../../base/derived.ts";
import { groupBy } from "../../base/group-by.ts";
import { turnsOf } from "../../judge/checks/views.ts";
import type { Evidence } from "../../model/evidence.ts";

/** Each session by the scenario's label, where Hermes has only an id. Several with one label are numbered. */
export const sessionNames = derived((evidence: Evidence): Map<string, string> => {
  const labels = new Map(
    turnsOf(evidence).map(({ sessionId, turn }) => [
      sessionId,
      turn.parentCall ? "subagent" : `session ${turn.session}`,
    ]),
  );
  return new Map(
    [...groupBy(labels, ([, label]) => label).values()].flatMap((alike) =>
      alike.map(([id, label], index) => [id, `${label}${alike.length > 1 ? ` (${index + 1})` : ""}`] as const),
    ),
  );
});
