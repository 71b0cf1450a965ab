import { registrationsOf } from "../../judge/checks/views.ts";
import type { Evidence } from "../../model/evidence.ts";
import { labelOf } from "../../model/inventory.ts";
import { madeUpArguments } from "../../model/script/made-up.ts";
import { isProvider } from "../../model/steps/providers.ts";

/**
 * A starting example for each tool, command and provider, as lines of YAML. They are written as comments: an example is its
 * author's word that the call is safe to make, and is not restrained as a made-up one is.
 */
export function startingExamples(runs: Evidence[]): string[] {
  const registered = runs.flatMap(({ run }) => registrationsOf(run)).filter(({ refused }) => !refused);
  const items = [...new Map(registered.map((item) => [labelOf(item), item])).values()];
  const line = (entry: string): string => `  - { ${entry}, expect: "PART OF THE ANSWER" }`;
  const lines = (kind: string, entry: (item: (typeof items)[number]) => string): string[] =>
    items.filter((item) => item.kind === kind).map((item) => line(entry(item)));
  const argumentsOf = (parameters: unknown): string =>
    JSON.stringify(madeUpArguments(parameters)[0]).replace(/\{(argument_\w+|path)\}/g, "example");
  const examples = [
    ...lines("tool", ({ name, detail }) => `tool: ${JSON.stringify(name)}, args: ${argumentsOf(detail?.parameters)}`),
    ...lines("cli_command", ({ name }) => `cli: ${JSON.stringify(name)}`),
    ...items.filter(isProvider).map((item) => line(`provider: ${JSON.stringify(labelOf(item))}, input: example`)),
  ];
  const commands = lines("command", ({ name }) => `run: ${JSON.stringify(`/${name}`)}`);
  const yaml = [
    ...(examples.length > 0 ? ["examples:", ...examples] : []),
    ...(commands.length > 0 ? ["commands:", ...commands] : []),
  ];
  return yaml.length > 0
    ? ["With no example, each of these gets made-up input, and any answer will do. To say what is right:", ...yaml]
    : [];
}
