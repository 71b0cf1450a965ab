import type { Command } from "commander";

export function auditCommand(program: Command): void {
  program.command("audit");
}
