import type { Command } from "commander";

export function diffCommand(program: Command): void {
  program.command("diff");
}
