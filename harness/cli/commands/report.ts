import { type Command, Option } from "commander";
import { InputError } from "../../base/errors.ts";
import { printable } from "../../base/text.ts";
import { DEFAULT_OUT } from "../../read/run-store.ts";
import { FORMATS, type Format } from "../../report/formats.ts";
import { EXIT, exitCodeOf } from "../exit-codes.ts";

interface Options {
  format: Format;
  into?: string;
  verify?: boolean;
  plugin?: string;
  partial?: boolean;
  exitCode?: boolean;
}

export function reportCommand(program: Command): void {
  program
    .command("report")
    .description("print a stored run in another format; several are merged as the shards of one")
    .argument("[run...]", "a run's folder or its result.json, or the folder of every shard", [DEFAULT_OUT])
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(FORMATS)).default("markdown"))
    .option("--into <file>", "write a summary into the marked block of a Markdown file")
    .option("--verify", "with --into: write nothing, and exit 1 if the block, plugin or contract has changed")
    .option("--plugin <plugin>", "with --verify: where the plugin is now (default: where the run found it)")
    .option("--partial", "accept one shard without the others; it certifies nothing")
    .option("--exit-code", "exit as `run` does: 1 on a failure, 3 if inconclusive")
    .action(async (paths: string[], options: Options) => {
      const { format, into, verify, plugin } = options;
      if (verify && into === undefined) throw new InputError("--verify needs --into FILE");
      if (plugin !== undefined && !verify) throw new InputError("--plugin needs --verify");
      if (into !== undefined && format !== "markdown") throw new InputError("--into writes Markdown only");
      const run = await (await import("../../commands/report/load-runs.ts")).loadRuns(paths, options);
      if (options.exitCode) process.exitCode = exitCodeOf(run.result);
      if (into === undefined) return void process.stdout.write(await FORMATS[format](run));

      const { failedPins, staleReasons, writeInto } = await import("../../report/into.ts");
      if (!verify) return writeInto(into, run.result);
      const { givenTo } = await import("../../judge/reproduce.ts");
      const { findTested } = await import("../../commands/run/plugin-and-contract.ts");
      const given = givenTo(run.result);
      const { subject, contract } = await findTested(plugin ?? given.plugin, given.contract, { isolation: "auto" });
      const reasons = staleReasons(into, run.result, { digest: subject?.record.digest, contract });
      for (const reason of reasons) console.error(`hermes-certify: ${reason}`);
      if (reasons.length > 0) process.exitCode = EXIT.failed;
      const failed = printable(failedPins(run.result).join(", "));
      if (failed && reasons.length === 0)
        console.error(
          `hermes-certify: the block is up to date, but its run failed on ${failed}${options.exitCode ? "" : "; --exit-code makes that exit 1"}`,
        );
    });
}
