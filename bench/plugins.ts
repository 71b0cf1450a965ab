import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { tempFolder } from "../harness/base/folders.ts";
import type { Row } from "./main.ts";
import { offeringPlugin } from "./offering-plugin.ts";
import { build, COMMAND, ISOLATION, timedRun } from "./timed-run.ts";

const PLUGINS = 10;
const SHARED = ["--scenario", "normal/*", "--scenario", "blocked/guard-*", ...ISOLATION];

/** What each further plugin adds to `pins certify --plugins`, against one more run of it on the same two pins. */
export async function bench(): Promise<Row[]> {
  build();
  const plugins = Array.from({ length: PLUGINS }, (_, index) => offeringPlugin("callbacks", 5, `plugin${index}`).path);
  const secondsFor = async (count: number): Promise<number> => {
    using temp = tempFolder();
    writeFileSync(join(temp.path, "plugins.yaml"), JSON.stringify(plugins.slice(0, count)));
    const args = ["pins", "certify", "0.19.0", "--from", "0.18.2", "--plugins", "plugins.yaml", ...SHARED];
    return (await execa(process.execPath, [COMMAND, ...args], { cwd: temp.path })).durationMs / 1000;
  };
  await secondsFor(1);
  const each = ((await secondsFor(PLUGINS)) - (await secondsFor(1))) / (PLUGINS - 1);
  const rerun = await timedRun(plugins[0] as string, "--pin", "0.18.2", "--pin", "0.19.0", ...SHARED);
  return [
    { name: "each plugin after the first", value: each, unit: "s" },
    { name: "times a rerun", value: each / rerun.seconds, unit: "x", target: "at most 1" },
  ];
}
