import type { Command } from "commander";

export function scenariosCommand(program: Command): void {
  program.command("scenarios");
}
