import * as z from "zod";
import { frame } from "./callbacks.ts";
import { anyMap, command, named, query, type Topic, text, textMap } from "./define.ts";

/** A raw dispatch, with the arguments in which it differs from its hook's template. */
const replayed = named("Replayed", { id: text, hook: text, own: anyMap });

/** A list, set, dict or cache from which no line of the plugin's removes an entry. `place` is where one is added. */
const table = named("Table", { id: z.int(), name: text, entries: z.int(), place: frame });

/** What shows only over a long life. */
export const life = {
  commands: {
    /**
     * `templates` are payloads as JSON, by hook. Each dispatch parses its own, and so shares no text with another. It
     * answers with the number of threads.
     */
    replay: query({ profile: text, templates: textMap, emits: z.array(replayed) }, z.int()),
    /** Waits until the process has been quiet for so long. */
    settle: command({ seconds: z.number() }),
    /** Lets a stopped thread go on. With a step, one then stops before each line at which none has stopped yet. */
    goOn: command({ step: text.nullable() }, "at-once"),
    /** Whether a thread has stopped. It says no once the process has been quiet for so long. */
    awaitStop: query({ seconds: z.number() }, z.boolean()),
    /** Waits for the process to fall quiet, and reports its `heap`. */
    weigh: command({ step: text, turns: z.int() }),
    /** Does nothing for a while, and reports that as `idled`. */
    idle: command({ step: text, seconds: z.number() }),
    /** Reports where the plugin's code stands, as `stuck`. */
    locate: command({}, "at-once"),
  },
  events: {
    /** Live Python objects after so many turns: in all, and for the types and own variables (FILE:NAME) that take most. */
    heap: {
      step: text,
      turns: z.int(),
      bytes: z.int(),
      byType: z.record(text, z.int()),
      byHolder: z.record(text, z.int()).optional(),
      tables: z.array(table).optional(),
    },
    /** What the process read during a replayed callback, if that was 4 KiB or more. */
    "callback-read": { enter: text, bytes: z.int() },
    /** How long a slow callback's thread waited for a core, a disk or memory, and how long any thread did. */
    "callback-held-up": { enter: text, ownMs: z.number(), anyMs: z.number() },
    /** `ownMs` is the time that passed, less what the process spent waiting for a core. */
    idled: { step: text, cpuMs: z.number(), ownMs: z.number() },
    /** The machine lists no processes, so only the scenario's own process group was searched for strays. */
    "strays-unseen": {},
    "load-time": { plugin: text, profile: text, ownMs: z.number() },
    /** The plugin's frames, outermost first, on one thread of a process that is about to be killed for a hang. */
    stuck: { thread: text, frames: z.array(frame) },
  },
} satisfies Topic;
