import type { Command } from "commander";

export function bisectCommand(program: Command): void {
  program.command("bisect");
}
