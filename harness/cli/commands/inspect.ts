import type { Command } from "commander";
import { InputError } from "../../errors.ts";

export function inspectCommand(program: Command): void {
  program
    .command("inspect")
    .description("Browse usage, skills, sessions, requests and receipts, read-only and on this machine only.")
    .argument("[HOME|RUN]", "a Hermes home or a run's folder (default: $HERMES_HOME, else ~/.hermes)")
    .option("--port <N>", "the port on 127.0.0.1 (default: any free one)")
    .action(async (path: string | undefined, { port = "0" }: { port?: string }) => {
      if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new InputError("--port must be from 0 to 65535");
      const { openSource } = await import("../../inspect/homes.ts");
      const { serve } = await import("../../inspect/server.ts");
      const source = openSource(path);
      console.log((await serve(source, Number(port))).url);
      console.error("The address holds a token: whoever has it on this machine can read your prompts. Ctrl-C stops.");
      // On a large home these take a moment, which is best spent before the pages are asked for.
      await source.homes[0].usage().then(source.homes[0].skills, () => {});
    });
}
