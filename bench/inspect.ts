import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openSource } from "../harness/inspect/homes.ts";
import { serve } from "../harness/inspect/server.ts";
import { busyMonth, makeHome } from "../tests/support/hermes-home.ts";

const SYSTEM_PROMPT_LENGTH = 6000;
const REPEATS = 5;

/** The worst case for the totals: every session lies within the 30 days. */
export async function bench(sessions = 100_000): Promise<{ name: string; value: number; unit: string; target?: string }[]> {
  const home = mkdtempSync(join(tmpdir(), "hermes-certify-bench-"));
  try {
    makeHome(home, busyMonth(sessions, Date.now() / 1000, SYSTEM_PROMPT_LENGTH));
    await using inspector = await serve(openSource(home));
    const time = async (page: string) => {
      const url = new URL(page, inspector.url);
      url.searchParams.set("token", new URL(inspector.url).searchParams.get("token") ?? "");
      const start = performance.now();
      const response = await fetch(url);
      const body = await response.text();
      if (!response.ok || body.includes("Could not be read")) throw new Error(`${page}: ${body.slice(-500)}`);
      return Math.round(performance.now() - start);
    };
    const totals = ["/usage?days=30", "/skills?days=30", "/audit"];
    const figures = [];
    for (const page of [...totals, "/sessions", `/sessions?offset=${sessions - 20}`, "/sessions/session-8"]) {
      const times = [];
      for (let repeat = 0; repeat <= REPEATS; repeat++) times.push(await time(page));
      const [first = 0, ...later] = times;
      if (totals.includes(page)) figures.push({ name: `inspect ${page}, first reading`, value: first, unit: "ms" });
      const slowest = Math.max(...(totals.includes(page) ? later : times));
      figures.push({ name: `inspect ${page}, slowest`, value: slowest, unit: "ms", target: "about 200" });
    }
    return figures;
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
