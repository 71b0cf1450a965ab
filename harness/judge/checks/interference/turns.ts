import type { Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { CONVERSATION_FIELDS, VOLATILE_FIELDS } from "../../../model/hermes.ts";
import { type EventOf, eventsOf } from "../../../model/history.ts";
import { fieldsOf, nameOfTool } from "../../../model/offered-tools.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { type Check, judged, skipped } from "../check.ts";
import { isOfReview } from "../delivery/review.ts";
import { callbacksOf, endOf, placesOf, ranTurns, registrationsOf } from "../views.ts";
import { ALL_CHANGED, afterBlocks, allowedChanges, changedMessages, refusedTurns, shapesContext } from "./allowed.ts";
import { difference, normalise } from "./normalise.ts";

/** A request by top-level field, without the tool results, which interference.tools compares. */
function comparable(wire: EventOf<"wire">, recording: Recording, ownTools: Set<string>): Map<string, string> {
  const results = new Set(Object.values(wire.toolResults ?? {}));
  const fields = Object.entries(fieldsOf(wire.body)).filter(([name]) => !VOLATILE_FIELDS.includes(name));
  return new Map(
    fields.map(([name, value]) => {
      if (typeof value === "number") return [name, String(value)];
      const kept =
        name === "tools" && Array.isArray(value) ? value.filter((tool) => !ownTools.has(nameOfTool(tool))) : value;
      return [
        name,
        normalise(
          JSON.stringify(kept, (key, item) => (key !== "arguments" && results.has(item) ? "" : item)),
          recording,
        ),
      ];
    }),
  );
}

const NO_ANSWER = "No callback returned or changed anything, so look at what else the plugin changes in Hermes.";

const unscripted = ({ history }: Recording) =>
  eventsOf(history, "wire").filter(({ kind, turn }) => kind === "unscripted" && turn);

export const turnsCheck: Check = {
  id: "interference.turns",
  needs: ["whole-run"],
  proves: "Hermes sends the model the same requests, and gives the user the same replies, as with no plugin.",
  remedy: "Return None and change no payload. If the plugin is meant to do this, list the hook under `allow.changes`.",
  observe(evidence) {
    const { run, control } = evidence;
    const usual = ranTurns(evidence, control).filter(
      ({ turn }) => !turn.carried && !refusedTurns(evidence).has(turn.id),
    );
    if (usual.length === 0) return null;
    if (changedMessages(evidence)) return skipped(ALL_CHANGED);
    const seen = ranTurns(evidence, run);
    const requests = new Map(seen.flatMap((turn) => turn.requests.map(({ wire, reply }) => [reply.id, wire] as const)));
    const ends = new Map(seen.map(({ turn, end }) => [turn.id, end]));
    const ownTools = new Set(registrationsOf(run).flatMap(({ kind, name }) => (kind === "tool" ? name : [])));
    const changes = allowedChanges(evidence).map(({ dispatch }) => dispatch);
    // A change to a tool call shows only in its result; any other stays in the session's history.
    const changedSessions = new Set(
      changes.filter(({ values }) => !values.tool_call_id).map(({ values }) => values.session_id),
    );
    const changedCalls = new Set(changes.map(({ values }) => values.tool_call_id));
    const sessions = new Map(seen.map(({ turn, sessionId }) => [turn.id, sessionId]));
    // A turn that would have been interrupted goes on if the call that it waited for is blocked.
    for (const { turn, call } of scriptCalls(evidence.script))
      if (call.outcome === "cancelled" && afterBlocks(evidence).has(call.id))
        changedSessions.add(sessions.get(turn.id));
    const ownFields = shapesContext(evidence) ? CONVERSATION_FIELDS : [];
    const compared = usual.filter(
      ({ turn }) =>
        !changedSessions.has(sessions.get(turn.id) ?? "") && !(turn.parentCall && changedCalls.has(turn.parentCall)),
    );
    if (compared.length === 0) return skipped(ALL_CHANGED);

    const answered = callbacksOf(run).some((each) => endOf(each)?.detail !== undefined || each.leave?.mutated.length);
    const gaps: Gap[] = [];
    for (const { turn, requests: usualRequests } of compared) {
      const add = (on: string, id: string, text: string): number =>
        gaps.push({ on, id, blame: "plugin", seen: text, events: placesOf(requests.get(id) ?? ends.get(id)) });
      for (const { wire, reply } of usualRequests) {
        const sent = requests.get(reply.id);
        if (!sent) add("request", reply.id, "the request was never sent");
        if (!sent || sent.body === wire.body) continue;
        const [ours, theirs] = [comparable(sent, run, ownTools), comparable(wire, control, ownTools)];
        const name = [...ours.keys(), ...theirs.keys()].find(
          (field) => !ownFields.includes(field) && ours.get(field) !== theirs.get(field),
        );
        if (name)
          add("request", reply.id, `its ${name} has ${difference(ours.get(name) ?? "", theirs.get(name) ?? "")}`);
      }
      const usualEnd = usual.findLast((each) => each.turn === turn)?.end;
      const [reply, usualReply] = [
        normalise(ends.get(turn.id)?.reply ?? "", run),
        normalise(usualEnd?.reply ?? "", control),
      ];
      if (reply !== usualReply) add("reply", turn.id, `the user got ${difference(reply, usualReply)}`);
    }
    const usuallyMore = new Set(unscripted(control).map(({ turn }) => turn));
    for (const wire of changes.length === 0 ? unscripted(run) : []) {
      if (isOfReview(evidence, run, wire) && usuallyMore.has(wire.turn)) continue;
      gaps.push({
        on: "request",
        id: wire.turn ?? "",
        blame: "plugin",
        seen: "Hermes sent a request more",
        events: [wire.seq],
      });
    }
    return judged(
      "requests and replies are those of the control",
      [{ on: "request" }, { on: "reply" }],
      answered ? gaps : gaps.map((gap) => ({ ...gap, remedy: NO_ANSWER })),
    );
  },
};
