import * as z from "zod";
import { frames } from "./callbacks.ts";
import { anyMap, command, named, query, type Topic, text, texts } from "./define.ts";

/** The party that stands for every thread that the plugin started. */
export const OWN_THREADS = "threads";

/** A thread that makes raw dispatches. It outlives a round, as a session's thread outlives a callback. */
const party = named("Party", {
  name: text,
  profile: text,
  /** The party whose context variables it starts with, as a tool's worker has its session's. */
  workerOf: text.optional(),
  dispatches: z.array(
    named("RawDispatch", {
      emit: text,
      hook: text,
      payload: anyMap,
      /** With this, `hook` names a tool or a slash command, which is called instead. */
      calls: z.enum(["tool", "command"]).optional(),
    }),
  ),
});
export type Party = z.infer<typeof party>;

/** Which line to stop before. A visit is `file:line#1` the first time in a dispatch, and `file:line#2` from then on. */
const stop = named("Stop", {
  /** How many lines to let pass first. */
  after: z.int().optional(),
  /** Visits to let pass. */
  skip: texts.optional(),
  /** Stop only at a visit that begins with one of these. */
  only: texts.optional(),
});
export type Stop = z.infer<typeof stop>;

/** Lets one party run until it stops, ends or blocks. The plugin's own threads are waited for, for up to `waitMs`. */
const move = named("Move", { party: text, stop: stop.optional(), waitMs: z.number().optional() });
export type Move = z.infer<typeof move>;

/** What came of a move. `idle`: the plugin's own threads ran no line, or none that they were to stop at. */
const leg = named("Leg", {
  party: text,
  outcome: z.enum(["stopped", "ended", "blocked", "idle"]),
  /** The visit that it stopped before, or made last before it blocked. */
  visit: text.nullable(),
  lines: z.int(),
});
export type Leg = z.infer<typeof leg>;

const finishing = { order: texts, deadlockMs: z.number() };

const ending = named("Ending", {
  legs: z.array(leg),
  /** The visits of each dispatch, by its `emit`. */
  visits: z.record(text, texts),
  /** What each call answered, by its `emit`. */
  answers: z.record(text, text),
  /** The stack of each thread that is in the plugin's code, if the parties are waiting for ever. */
  deadlock: z.array(named("Stack", { thread: text, frames })),
});
export type Ending = z.infer<typeof ending>;

/** One round at a time: `begin` and `finish` are asked on one thread. */
export const races = {
  commands: {
    /** Runs each party to its end, one after another. */
    walk: query({ parties: z.array(party), deadlockMs: z.number() }, ending),
    begin: query({ parties: z.array(party), moves: z.array(move) }, z.array(leg)),
    /** Answers when the thread of this name is blocked in the plugin's code, or at `finish`. */
    blocked: command({ thread: text }),
    /** Lets the parties run to their ends, in this order as far as they can. */
    finish: query(finishing, ending),
    /** `walk`, `begin` and `finish` in one. It has no legs if those that came before are deadlocked. */
    play: query({ before: z.array(party), parties: z.array(party), moves: z.array(move), ...finishing }, ending),
  },
} satisfies Topic;
