import * as z from "zod";
import { frames } from "./callbacks.ts";
import { anyMap, command, named, query, type Topic, text, texts } from "./define.ts";

/** Raw dispatches of one hook. Each has its id, and the arguments in which it differs from `payload`. */
const burst = named("Burst", {
  hook: text,
  profile: text,
  payload: anyMap,
  shape: text,
  content: texts,
  /** No dispatch begins after this long. A wait for a core does not count. */
  seconds: z.number(),
  emits: z.array(named("Emit", { id: text, own: anyMap })),
});
export type Burst = z.infer<typeof burst>;

const resources = named("Resources", {
  /** What the plugin started, added or opened, and still has. */
  threads: texts,
  handlers: texts,
  openFiles: texts,
  /** The plugin's registered callbacks, by hook. */
  callbacks: z.record(text, z.int()),
  /** Every thread in the process. */
  allThreads: z.int(),
});
export type Resources = z.infer<typeof resources>;

const commandOutcome = named("CommandOutcome", { reply: text.nullable(), error: text.nullable() });

/** What both hosts obey and report. */
export const host = {
  commands: {
    boot: command({}, "main"),
    resources: query({}, resources),
    /** Says whether it made them all. */
    emit: query({ burst }, z.boolean()),
    command: query({ profile: text, name: text, text }, commandOutcome),
  },
  events: {
    /** First in each process. */
    host: { version: text, hooks: texts, middleware: texts, canUnload: z.boolean(), pid: z.int() },
    /** Hermes began to load a plugin, and then finished. One that it never tried has neither event. */
    loading: { plugin: text, profile: text },
    load: { plugin: text, profile: text, error: text.nullable(), frames: frames.optional() },
    register: {
      plugin: text,
      profile: text,
      /** The `ctx` method without `register_`: hook, middleware, tool, command, on_unload and so on. */
      kind: text,
      name: text,
      /** Named parameters that have no default. */
      required: texts,
      /** Every named parameter, or null when it takes `**kwargs`. */
      accepts: texts.nullable(),
      /** What its kind needs to know to call it, such as a tool's schema. */
      detail: anyMap.optional(),
      /** Why Hermes would not take it. */
      refused: text.optional(),
    },
  },
} satisfies Topic;
