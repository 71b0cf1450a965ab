import * as z from "zod";
import { waiverOf } from "../contract.ts";
import { profile } from "../dialogue.ts";
import type { Expectation } from "../expectation.ts";
import { labelOf } from "../inventory.ts";
import { shorthand } from "../shorthand.ts";
import { splitCommand } from "../slash-command.ts";
import { type StepKind, type StepWriter, stepKind } from "./define.ts";

export interface CommandCall {
  name: string;
  words: string[];
  unasked?: "made-up" | "bare";
  expect?: Expectation;
}

/** The words after `hermes`, split at spaces except within quotes. */
export const cliWords = (line: string): string[] =>
  [...line.replace(/^hermes\s+/, "").matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(
    ([word, double, single]) => double ?? single ?? word,
  );

/** The commands of a kind that no example calls and no waiver excuses. */
function uncalled(kind: string, called: string[], writer: StepWriter) {
  const left = writer.inventory.items.filter(
    (item) => item.kind === kind && !called.includes(item.name) && !waiverOf(writer.contract, item),
  );
  writer.unasked(...left.map(labelOf));
  return left;
}

/** Steps that call each of the plugin's own commands. */
export const kindsSteps = {
  own_commands: stepKind(shorthand("profile", z.strictObject({ profile })), ({ profile }, writer) => {
    const given = writer.contract.commands.map(({ run }): CommandCall => splitCommand(run));
    const names = given.map(({ name }) => name);
    const others = uncalled("command", names, writer).flatMap(({ name, detail }): CommandCall[] => [
      { name, words: [], unasked: detail.hint ? "made-up" : "bare" },
      { name, words: [writer.planter.content("argument_value", { profile, origin: writer.id })], unasked: "made-up" },
    ]);
    return { profile, calls: [...given, ...others] };
  }),
  own_cli_commands: stepKind(z.strictObject({}), (_, writer) => {
    writer.startsHermes();
    const given = (writer.contract.examples ?? []).flatMap(({ cli, expect }): CommandCall[] => {
      const [name = "", ...words] = cliWords(cli ?? "");
      const isOwn = writer.inventory.items.some((item) => item.kind === "cli_command" && item.name === name);
      return isOwn ? [{ name, words, expect }] : [];
    });
    const names = given.map(({ name }) => name);
    const others = uncalled("cli_command", names, writer).map(
      ({ name }): CommandCall => ({ name, words: [], unasked: "bare" }),
    );
    return { calls: [...given, ...others] };
  }),
} satisfies Record<string, StepKind>;
