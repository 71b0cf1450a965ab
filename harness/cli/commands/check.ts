import type { Command } from "commander";
import { DEFAULT_OUT } from "../defaults.ts";
import { exitCodeOf } from "../exit-codes.ts";

export function checkCommand(program: Command): void {
  program
    .command("check")
    .description("judge a stored run again, without Hermes")
    .argument("[run]", "the run's folder", DEFAULT_OUT)
    .option("--contract <file>", "judge by this contract, in place of the one that the run used")
    .option("--pins-file <file>", "take Hermes's declarations from this pins.yaml")
    .option("--accept", "write the present failures into the contract as limitations")
    .option("--reason <text>", "the reason for each limitation that --accept writes")
    .action(async (dir: string, options: { contract?: string; pinsFile?: string; accept?: boolean; reason?: string }) => {
      const [{ checkRun }, { renderTerminal }] = await Promise.all([import("../../run/check-run.ts"), import("../../report/terminal.ts")]);
      const result = await checkRun(dir, { ...options, notify: (text) => console.error(text) });
      process.stdout.write(renderTerminal(result));
      process.exitCode = exitCodeOf(result);
    });
}
