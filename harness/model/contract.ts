import * as z from "zod";
import { allowSchema } from "./allow.ts";
import { routesSchema } from "./dashboard.ts";
import { exampleSchema } from "./examples.ts";
import { hostRepliesSchema } from "./host-replies.ts";
import { type Item, isNamed } from "./inventory.ts";
import { ledgerSchema, relativePath } from "./ledger.ts";
import { limitationSchema } from "./limitation.ts";
import { promisesSchema } from "./promises.ts";
import { strings } from "./shorthand.ts";

const textOrEmpty = z.preprocess((value) => value ?? "", z.string());
const toolCall = z.strictObject({ tool: z.string().min(1), args: z.record(z.string(), z.json()).default({}) });

const writtenSchema = z.strictObject({
  plugin: z
    .strictObject({
      source: z.string().optional().describe("As PLUGIN on the command line. A folder is relative to the contract."),
      name: z.string().optional().describe("Which plugin, where the source holds several."),
      dependencies: strings.describe("Python requirements."),
      env: z.record(z.string(), textOrEmpty).default({}).describe("May use {endpoint}, {profile}, {home} and {work}."),
      config: z.record(z.string(), z.json()).default({}).describe("Merged into each profile's config.yaml."),
      files: z.record(relativePath, textOrEmpty).default({}).describe("Seed files below each profile's home, by path."),
      host_replies: hostRepliesSchema,
      provider_reply: z.string().optional().describe("The reply to requests that the plugin itself sends the model."),
    })
    .prefault({}),
  ledgers: z.array(ledgerSchema).default([]),
  flush: z
    .strictObject({
      when: z.enum(["immediate", "timer", "turn_end", "exit"]).default("exit"),
      seconds: z.number().min(0).max(30).default(0).describe("For a timer: how long to wait before an orderly exit."),
    })
    .refine(({ when, seconds }) => when !== "timer" || seconds > 0, {
      path: ["seconds"],
      error: "a timer needs its period",
    })
    .prefault({}),
  allow: allowSchema,
  promises: promisesSchema,
  guard: z.strictObject({ blocks: z.array(toolCall).default([]), allows: z.array(toolCall).default([]) }).prefault({}),
  commands: z
    .array(z.strictObject({ run: z.string().min(1), expect: strings.describe("Text that the reply must hold.") }))
    .default([])
    .describe("Slash commands to call after a turn, such as `/receipts status`."),
  examples: z.array(exampleSchema).optional().describe("Calls to make, in place of made-up ones."),
  routes: routesSchema,
  waive: z
    .record(z.string().min(1), z.string().trim().min(1))
    .optional()
    .describe("Items that need not be called, as NAME or KIND:NAME, each with the reason."),
  left_out: z
    .record(z.string().min(1), z.array(z.string().min(1)).min(1))
    .optional()
    .describe("What the manifest provides and the plugin does not register, each with the pins on which that is so."),
  limitations: z
    .array(limitationSchema)
    .superRefine((all, context) => {
      for (const [index, { id }] of all.entries()) {
        if (all.findIndex((other) => other.id === id) < index)
          context.addIssue({ code: "custom", path: [index, "id"], message: `${id} is used twice` });
      }
    })
    .default([]),
});

/** To declare an OTLP ledger is to say that the plugin exports. */
export const contractSchema = writtenSchema.overwrite((contract) => {
  const { ledgers, allow } = contract;
  const implied = ledgers.some(({ format }) => format === "otlp") && !allow.connections.includes("export");
  return implied ? { ...contract, allow: { ...allow, connections: [...allow.connections, "export"] } } : contract;
});
export type Contract = z.infer<typeof contractSchema>;

/** The promise of a plugin with no contract. */
export function strictContract(): Contract {
  return contractSchema.parse({});
}

/** The contract's reason for leaving an item uncalled, if it gives one. */
export function waiverOf({ waive = {} }: Contract, item: Item): string | undefined {
  return Object.entries(waive).find(([name]) => isNamed(item, name))?.[1];
}
