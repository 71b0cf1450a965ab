import * as z from "zod";
import { behaviourSchema } from "./behaviour.ts";
import { limitationSchema } from "./limitation.ts";

const pinSchema = z.strictObject({
  name: z.string().regex(/^\w[\w.+-]*$/, "use letters, digits, dots and dashes"),
  version: z.string().optional().describe("What this Hermes calls itself. The name, when left out."),
  pypi: z.string().optional().describe("A requirement such as hermes-agent==0.19.0."),
  lock: z.string().optional().describe("A requirements file with hashes, relative to this file."),
  git: z.string().optional(),
  commit: z
    .string()
    .regex(/^[0-9a-f]{40}$/i, "give the full commit, 40 hex digits")
    .optional(),
  like: z
    .string()
    .optional()
    .describe("Another pin, whose dispatcher, behaviour and limitations this one starts from."),
  dispatcher: z.enum(["inline", "latch", "per-call"]).optional().describe("The rules of its synthetic twin."),
  behaviour: behaviourSchema.optional(),
});
export type PinEntry = z.infer<typeof pinSchema>;

export const pinsSchema = z.strictObject({
  pins: z.array(pinSchema).default([]),
  limitations: z.array(limitationSchema).default([]).describe("Hermes's own. They cover only gaps blamed on Hermes."),
});
