import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { auditHome } from "../harness/home/audit.ts";
import { renderAudit } from "../harness/home/text.ts";
import type { Measure } from "./audit.ts";

const [work, home = ""] = process.argv.slice(2);

function parse(): number {
  const folder = join(home, "observer", "events");
  let lines = 0;
  for (const name of readdirSync(folder)) {
    for (const line of readFileSync(join(folder, name), "utf8").split("\n")) if (line && JSON.parse(line)) lines++;
  }
  return lines;
}

function audit(): number {
  const result = auditHome(home);
  renderAudit(result, false);
  return result.profiles[0]?.counts.exact ?? 0;
}

const start = performance.now();
const count = work === "parse" ? parse() : audit();
const measure: Measure = { ms: performance.now() - start, megabytes: process.resourceUsage().maxRSS / 1024, count };
console.log(JSON.stringify(measure));
