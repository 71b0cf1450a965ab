import type { Command } from "commander";
import { EXIT } from "../exit-codes.ts";
import { type HomeFlags, withHomeOptions } from "./audit.ts";

interface Flags extends HomeFlags {
  requireObserverLive?: boolean;
  heartbeatOnly?: boolean;
}

export function doctorCommand(program: Command): void {
  withHomeOptions(program.command("doctor"))
    .description("say whether a real home's observer is running, and how its sessions reconcile; it only reads")
    .option(
      "--require-observer-live",
      "exit 5 unless a current, healthy writer runs in HOME's own profile, or in --profile",
    )
    .option("--heartbeat-only", "do not look for a writer's process: Hermes runs in a container or on another machine")
    .action(
      async (home: string | undefined, { profile, contract, json, requireObserverLive, heartbeatOnly }: Flags) => {
        const { resolveHome } = await import("../../read/home/profiles.ts");
        const dir = resolveHome(home);
        const { doctorHome } = await import("../../commands/audit/doctor.ts");
        const { renderDiagnosis } = await import("../../commands/audit/text.ts");
        const diagnosis = doctorHome(dir, { profile, contracts: contract, heartbeatOnly });
        process.stdout.write(json ? `${JSON.stringify(diagnosis, null, 2)}\n` : renderDiagnosis(diagnosis));
        if (requireObserverLive && !diagnosis.live) {
          console.error(
            `hermes-certify: no current, healthy observer runs in the profile ${diagnosis.profiles[0]?.name}`,
          );
          process.exitCode = EXIT.notLive;
        }
      },
    );
}
