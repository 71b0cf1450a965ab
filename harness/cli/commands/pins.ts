import type { Command } from "commander";

export function pinsCommand(program: Command): void {
  program.command("pins");
}
