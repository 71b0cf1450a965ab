import * as z from "zod";
import { command, type Topic, text } from "./define.ts";

export const holds = {
  commands: {
    /** `blocked`: whether a dispatch about a blocked call stops there too. */
    arm: command(
      { step: text, hook: text, plugin: text, at: text, blocked: z.boolean(), call: text.optional() },
      "at-once",
    ),
    release: command({ step: text }, "at-once"),
  },
  events: {
    held: { step: text, dispatch: text.optional() },
    released: { step: text },
  },
} satisfies Topic;
