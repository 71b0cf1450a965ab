import * as z from "zod";
import { expectationSchema } from "./expectation.ts";

export const exampleSchema = z
  .strictObject({
    tool: z.string().min(1).optional().describe("One of the plugin's tools."),
    args: z.record(z.string(), z.json()).optional(),
    cli: z.string().min(1).optional().describe("One of its commands, as typed after `hermes`."),
    provider: z.string().min(1).optional().describe("One of its providers, as NAME or KIND:NAME."),
    input: z.string().trim().min(1).optional().describe("The provider's query, prompt, text or token."),
    expect: expectationSchema.optional(),
  })
  .refine(
    ({ tool, cli, provider }) => [tool, cli, provider].filter(Boolean).length === 1,
    "an example has exactly one of: tool, cli, provider",
  )
  .refine(({ cli, args }) => !(cli && args), { path: ["args"], error: "write a command's arguments in `cli`" })
  .refine(({ provider, args }) => !(provider && args), { path: ["args"], error: "a provider takes `input`" })
  .refine(({ provider, input }) => provider || !input, { path: ["input"], error: "only a provider takes `input`" });
