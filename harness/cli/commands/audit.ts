import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { collect } from "../options.ts";

export interface HomeFlags {
  profile?: string;
  contract?: string[];
  json?: boolean;
}

export function withHomeOptions(command: Command): Command {
  return command
    .argument("[HOME]", "a Hermes home (default: $HERMES_HOME, else ~/.hermes)")
    .option("--profile <NAME>", "this profile alone")
    .option("--contract <FILE>", "read ledgers by this contract, not by those found; may be repeated", collect)
    .option("--json", "print JSON");
}

export function auditCommand(program: Command): void {
  withHomeOptions(program.command("audit"))
    .description("reconcile a real home's ledgers with state.db, session by session; it only reads")
    .option("--all", "list every session, not only the newest")
    .option("--problems", "list only the sessions that need a look")
    .action(async (home: string | undefined, flags: HomeFlags & { all?: boolean; problems?: boolean }) => {
      const { profile, contract, json, all = false } = flags;
      const { resolveHome } = await import("../../read/home/profiles.ts");
      const dir = resolveHome(home);
      const { auditHome } = await import("../../commands/audit/audit.ts");
      const { renderAudit } = await import("../../commands/audit/text.ts");
      const audit = auditHome(dir, { profile, contracts: contract });
      process.stdout.write(json ? `${JSON.stringify(audit, null, 2)}\n` : renderAudit(audit, all, flags.problems));
      if (audit.profiles.some(({ problems }) => problems.length > 0)) process.exitCode = EXIT.inconclusive;
    });
}
