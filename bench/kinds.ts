import { packagePath } from "../harness/base/package-root.ts";
import type { Row } from "./main.ts";
import { build, ISOLATION, timedRun } from "./timed-run.ts";

/** The tests' small correct plugin of each kind. */
const TWINS = {
  "tools, commands and skills": "kit",
  "a memory provider": "notes",
  "a context engine": "recent",
  "a platform": "pigeon",
  "a model provider": "acme",
  "other providers": "services",
  "a cron provider": "alarm",
  "a dashboard": "board",
};

/** The whole suite on 0.19.0 with its controls cached, for each kind of plugin. */
export async function bench(): Promise<Row[]> {
  build();
  const rows: Row[] = [];
  for (const [name, twin] of Object.entries(TWINS)) {
    const run = () => timedRun(packagePath("tests", "kinds", "twins", twin), "--pin", "0.19.0", ...ISOLATION);
    await run();
    rows.push({ name, value: (await run()).seconds, unit: "s" });
  }
  return rows;
}
