import type { Row } from "./main.ts";
import { type Offer, offeringPlugin } from "./offering-plugin.ts";
import { build, ISOLATION, timedRun } from "./timed-run.ts";

const SMALL = 10;

/** The whole suite on 0.19.0 after an edit, for a plugin with ten times the tools, commands or callbacks. */
export async function bench(): Promise<Row[]> {
  build();
  const secondsFor = async (offer: Offer, count: number): Promise<number> => {
    using plugin = offeringPlugin(offer, count);
    return (await timedRun(plugin.path, "--pin", "0.19.0", ...ISOLATION)).seconds;
  };
  await secondsFor("callbacks", SMALL);
  const rows: Row[] = [];
  for (const offer of ["tools", "commands", "callbacks"] as const) {
    const [small, large] = [await secondsFor(offer, SMALL), await secondsFor(offer, 10 * SMALL)];
    rows.push(
      { name: `${10 * SMALL} ${offer}`, value: large, unit: "s" },
      { name: `times ${SMALL} ${offer}`, value: large / small, unit: "x", target: "at most 12" },
    );
  }
  return rows;
}
