import { derived } from "../../base/derived.ts";
import { groupBy } from "../../base/group-by.ts";
import type { Evidence, Recording } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import { eventsOf, type HistoryEvent } from "../../model/history.ts";
import { labelOf } from "../../model/inventory.ts";
import type { Site, SourceLine } from "../../model/problem.ts";
import { actsBehind } from "./acts.ts";
import { type Behind, thingOf } from "./behind.ts";
import { endingOf, framesOf, isRaise, isReturn, lineKey } from "./frames.ts";
import { lastNewLine, slowestLine, tableLine } from "./watched-lines.ts";

/** These list the calls in which an effect showed, which need not be the ones that caused it. */
const OF_EFFECTS = ["interference.tools", "interference.turns", "guard.independent"];

/** These are about which hook was registered, and not about its callback. */
const OF_HOOKS = ["load.hooks", "delivery.emitted"];

/** These are about what a tool or a command answered, and not about how it was registered. */
const OF_HANDLERS = ["inventory.answers", "expect.results"];

const OF_TIME = ["lifecycle.startup", "interference.time"];

/** Of one event's record, the callback says more than the code that writes every record. */
const OF_CALLBACKS = /^(delivery|reconcile|claims)\./;

/** Where several callbacks did one thing, such as writing to a file, only the frames that they share are known. */
function sharedFrames(events: HistoryEvent[]): SourceLine[] {
  const [first, ...rest] = events.filter((event) => framesOf(event).length > 0);
  const own = framesOf(first);
  const alike = rest.filter((event) => event.type === first?.type && thingOf(event) === thingOf(first)).map(framesOf);
  const isShared = (frame: SourceLine) =>
    alike.every((frames) => frames.some((each) => lineKey(each) === lineKey(frame)));
  const shared = own.filter(isShared);
  // Where one call of the plugin's did it all, its first deed says more than that call.
  return shared.length > 0 && shared[0] !== own[0] ? shared : own;
}

/** Hermes logs a callback's exception, with whatever content its message holds. */
function raisedWith({ script, run }: Evidence, gap: Gap): HistoryEvent[] {
  if (!gap.leak || gap.events?.length) return [];
  const canaries = script.canaries.filter(({ contentClass }) => contentClass === gap.on);
  return eventsOf(run.history, "leave").filter(({ detail }) => canaries.some(({ text }) => detail?.includes(text)));
}

/** The last answer of the plugin's that holds content which is in the request. */
function addedToRequest({ script, run }: Evidence, check: string, [wire]: HistoryEvent[]): HistoryEvent[] {
  if (check !== "isolation.requests" || wire?.type !== "wire") return [];
  const sent = script.canaries.filter(({ text }) => wire.body.includes(text));
  return eventsOf(run.history.slice(0, wire.seq), "leave")
    .filter(({ detail, frames }) => frames && sent.some(({ text }) => detail?.includes(text)))
    .slice(-1);
}

const registrationPlaces = derived(({ history }: Recording) => eventsOf(history, "register-place"));

/** Where the item or hook that a gap is about was registered or, for a callback that can be told from others, begins. */
function registration(run: Recording, gap: Gap, check: string): Site | undefined {
  const places = registrationPlaces(run).filter(
    (place) =>
      labelOf(place) === gap.on ||
      place.name === gap.on ||
      (place.kind === gap.on && `/${place.name}` === gap.id.split(" ")[0]),
  );
  const [only, other] = groupBy(places, ({ frames, defined }) =>
    [...frames, defined ?? []].flat().map(lineKey).join(),
  ).values();
  if (!only || other) return undefined;
  const [{ kind, frames, defined }] = only;
  if (frames.length === 0) return undefined;
  const ofCallback = kind === "hook" || kind === "middleware" ? !OF_HOOKS.includes(check) : OF_HANDLERS.includes(check);
  return defined && ofCallback ? { kind: "defined", frames: [defined] } : { kind: "registered", frames };
}

/**
 * An exception says most, then what the plugin did, then where its callback returned, and least where it registered the
 * thing. `seq` is the exception's place in the history.
 */
export function siteOf(evidence: Evidence, check: string, gap: Gap, found: Behind): { site?: Site; seq?: number } {
  // What a scenario expects of a file says nothing of the code that wrote it.
  if (check === "expect.files") return {};
  const { run } = evidence;
  const { listed, related, callbacks, single } = found;
  // How a callback ended says nothing of a file or a thread that it happened to touch.
  const own = single && !OF_EFFECTS.includes(check) ? callbacks : [];
  const endings = own.flatMap((callback) => endingOf(callback) ?? []);
  const raise = [...listed, ...endings, ...raisedWith(evidence, gap)].find(
    (event) => isRaise(event) && framesOf(event).length > 0,
  );
  // A callback that also raises has not grown slow because of that.
  if (raise && check !== "lifecycle.slowdown")
    return { site: { kind: "raised", frames: framesOf(raise) }, seq: raise.seq };

  const open = callbacks.find(({ enter, leave }) => !leave && listed.includes(enter))?.enter;
  const stuck = open ? eventsOf(run.history, "stuck").filter(({ thread }) => thread === open.thread) : [];
  const emptyLoad = check === "load.registers" ? eventsOf(listed, "loading")[0] : undefined;
  const behind = actsBehind(evidence, check, gap, found);
  const acts =
    gap.leak && behind.length > 0 ? behind : [...listed.filter((event) => !isReturn(event)), ...stuck, ...behind];
  const returns = OF_EFFECTS.includes(check) ? [] : [...listed, ...endings, ...addedToRequest(evidence, check, listed)];
  const choices: [Site["kind"], () => SourceLine[]][] = [
    ["acted", () => sharedFrames(acts)],
    ["acted", () => tableLine(gap, listed)],
    ["slowest", () => (OF_TIME.includes(check) ? slowestLine(run, listed) : [])],
    ["reached", () => lastNewLine(run, open ?? emptyLoad)],
    ["acted", () => sharedFrames(OF_CALLBACKS.test(check) && single ? [] : related)],
    ["returned", () => returns.map(framesOf).find(({ length }) => length > 0) ?? []],
    // In a burst, no return is recorded.
    ["reached", () => lastNewLine(run, own[0]?.enter)],
  ];
  for (const [kind, framesFor] of choices) {
    const frames = framesFor();
    if (frames.length > 0) return { site: { kind, frames } };
  }
  if (!OF_EFFECTS.includes(check)) return { site: registration(run, gap, check) };
  // A dispatcher that skips a busy callback blocks the tool, so to have registered one is the cause.
  return {
    site: gap.cause === "overlap" ? registration(run, { ...gap, on: "pre_tool_call" }, "load.hooks") : undefined,
  };
}
