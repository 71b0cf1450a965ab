import type { Command } from "commander";
import { InputError } from "../../errors.ts";
import { EXIT } from "../exit-codes.ts";

export function diffCommand(program: Command): void {
  program
    .command("diff")
    .description("Compare two runs, or two pins within one. Exits 1 on a regression.")
    .argument("<A>", "the earlier run: a folder or a result.json")
    .argument("[B]", "the later run (default: A, with --pin given twice)")
    .option(
      "--pin <PIN>",
      "compare this pin only; given twice, the first in A with the second in B",
      (pin: string, pins: string[] = []) => [...pins, pin],
    )
    .option("--json", "print the changes as JSON")
    .action(async (a: string, b: string | undefined, { pin: pins = [], json }: { pin?: string[]; json?: boolean }) => {
      if (pins.length > 2) throw new InputError("diff takes --pin at most twice");
      if (b === undefined && pins.length < 2) throw new InputError("give two runs, or one run and --pin A --pin B");
      const { readResult } = await import("../../report/stored-result.ts");
      const { diffRuns } = await import("../../verdict/diff.ts");
      const { renderDiff } = await import("../../report/diff.ts");
      const before = readResult(a).result;
      const [first, second] = pins;
      const chosen = first === undefined ? undefined : ([first, second ?? first] as [string, string]);
      const diff = diffRuns(before, b === undefined ? before : readResult(b).result, chosen);
      process.stdout.write(json ? `${JSON.stringify(diff, null, 2)}\n` : renderDiff(diff));
      const inconclusive = diff.pins.some((pin) => pin.verdicts.some(({ kind }) => kind === "inconclusive"));
      process.exitCode = diff.regressed ? EXIT.failed : inconclusive ? EXIT.inconclusive : EXIT.ok;
    });
}
