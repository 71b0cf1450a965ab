import fc from "fast-check";

export const OTHER_PROFILE = "other";
/** A session that no other episode shares. Its name gets the episode's number. */
export const OWN_SESSION = "own";

/** A step as a scenario file has it. */
export type Step = string | Record<string, unknown>;

/** With a `minLength`, fast-check would never shrink the last item away. */
export const some = <T>(item: fc.Arbitrary<T>, maxLength: number): fc.Arbitrary<T[]> =>
  fc.array(item, { maxLength }).filter((items) => items.length > 0);

// Each choice shrinks towards its first value, so the plainest comes first.
const fixture = fc.constantFrom("read", "write", "read-missing", "failing", "terminal", "terminal-failing");
export const batch = some(fixture, 4);

const reply = fc.oneof(
  { withCrossShrink: true },
  { weight: 8, arbitrary: fc.record({ calls: batch }) },
  { weight: 1, arbitrary: fc.record({ calls: batch, usage: fc.constant(false) }) },
  { weight: 1, arbitrary: fc.record({ calls: batch, reasoning: fc.constant(true) }) },
);
export const replies = fc.array(reply, { maxLength: 2 });

/** A session stays in one profile. */
export const place = fc.constantFrom<object>(
  { session: "main" },
  { session: "second" },
  { session: "elsewhere", profile: OTHER_PROFILE },
);
export const ownPlace = fc.constantFrom<object>(
  { session: OWN_SESSION },
  { session: OWN_SESSION, profile: OTHER_PROFILE },
);

export const turnOf = (where: object, replies: unknown[] = []): Step => ({
  turn: { ...where, ...(replies.length > 0 && { replies }) },
});
export const turn = fc.tuple(place, replies).map(([where, replies]) => turnOf(where, replies));

/** A turn whose last scripted reply is one of these. */
export const endingIn = (last: fc.Arbitrary<unknown>): fc.Arbitrary<Step[]> =>
  fc.tuple(place, replies, last).map(([where, before, last]) => [turnOf(where, [...before, last])]);

/** A turn that makes one batch of calls. */
export const calling = (calls: fc.Arbitrary<unknown[]>): fc.Arbitrary<Step[]> =>
  fc.tuple(place, calls).map(([where, calls]) => [turnOf(where, [{ calls }])]);

/** Those that Hermes dispatches even if no plugin listens. */
const HELD_AT = ["pre_tool_call", "pre_llm_call", "post_llm_call", "on_session_end"];

/** One session is held in the middle of a turn while other things happen. */
export function overlap(meanwhile: fc.Arbitrary<Step[]>): fc.Arbitrary<Step[]> {
  return fc
    .tuple(fc.constantFrom(...HELD_AT), replies, meanwhile)
    .map(([hook, more, others]) => [
      { hold: { hook, at: "dispatch" } },
      { parallel: [[turnOf({ session: "held" }, [{ calls: ["read"] }, ...more])], ["held", ...others, "release"]] },
    ]);
}
