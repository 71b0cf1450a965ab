import { derived } from "../../../base/derived.ts";
import { groupBy } from "../../../base/group-by.ts";
import type { Evidence, Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { type EventOf, eventsOf } from "../../../model/history.ts";
import { racedDispatches } from "./raced.ts";
import { storyOf } from "./story.ts";

type Round = EventOf<"race">;

const REMEDY =
  "Hermes runs callbacks on many threads at once. Hold one lock over each change to what they share, and key what they keep by the call's or the session's id.";

const sessionOf = (emit: string): string => emit.slice(0, emit.lastIndexOf("."));

const indexOf = derived((run: Recording) => {
  const byId = new Map<unknown, EventOf<"dispatch">>();
  for (const [emit, dispatch] of racedDispatches(run)) {
    const { tool_call_id, api_request_id, child_session_id, turn_id, session_id } = dispatch.values;
    for (const id of [emit, tool_call_id, api_request_id, child_session_id, turn_id, session_id])
      for (const key of [`${id}`, `${dispatch.hook} ${id}`]) if (!byId.has(key)) byId.set(key, dispatch);
  }
  const parts = eventsOf(run.history, "race").flatMap((round) =>
    [...new Set(Object.values(round.parties).flat().map(sessionOf))].map((session) => ({ session, round })),
  );
  return { byId, bySession: groupBy(parts, ({ session }) => session) };
});

/**
 * The orders that were forced on the session that a gap is about, the likeliest cause first. Undefined if the gap is
 * about no session of a race.
 */
export function roundsBehind(run: Recording, { on, id, events: [from] = [] }: Gap): Round[] | undefined {
  const call = eventsOf(run.history, "race-call").find((each) => each.on === on && each.seq >= (from ?? Number.NaN));
  if (call)
    return eventsOf(run.history, "race").filter(({ parties }) => Object.values(parties).flat().includes(call.emit));
  const { byId, bySession } = indexOf(run);
  const dispatch = byId.get(`${on} ${id}`) ?? byId.get(id);
  if (!dispatch) return undefined;
  const rounds = (bySession.get(sessionOf(dispatch.emit ?? "")) ?? []).map(({ round }) => round);
  return [...rounds.filter(({ seq }) => seq > dispatch.seq), ...rounds.filter(({ seq }) => seq < dispatch.seq)];
}

/** Adds to each gap the order that led to it, unless the plugin makes the same mistake when it runs alone. */
export function withOrders({ run }: Evidence, gaps: Gap[]): Gap[] {
  if (gaps.length === 0 || eventsOf(run.history, "race").length === 0) return gaps;
  const behind = gaps.map((gap) => roundsBehind(run, gap));
  const alone = new Set(gaps.flatMap(({ on }, index) => (behind[index]?.length === 0 ? on : [])));
  return gaps.map((gap, index) => {
    const [round, ...others] = behind[index] ?? [];
    if (!round || alone.has(gap.on)) return gap;
    const which = others.length > 0 ? `, in one of the ${others.length + 1} orders forced on its session, likely` : "";
    const seen = `${gap.seen}${which} when ${storyOf(run, round)}`;
    return { ...gap, seen, remedy: gap.remedy ?? REMEDY, events: [...(gap.events ?? []), round.seq] };
  });
}
