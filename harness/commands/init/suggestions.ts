import { distinct, groupBy } from "../../base/group-by.ts";
import { clip, printable } from "../../base/text.ts";
import { isUnread } from "../../judge/limitation-drafts.ts";
import type { Gap } from "../../model/gap.ts";
import type { Finding } from "../../model/result.ts";
import { globOf } from "./sources.ts";

/** By list under `allow`: the checks whose gaps it would let pass, and the entry for a gap. */
const GRANTS: Record<string, [string[], (gap: Gap) => string]> = {
  content: [["privacy.content"], ({ on }) => on],
  writes: [["privacy.writes"], ({ id }) => globOf(id, [])],
  connections: [["privacy.connections"], ({ id }) => id],
  programs: [["privacy.programs"], ({ id }) => id],
  changes: [["interference.returns", "interference.arguments"], ({ on }) => on],
};

/** What fails under the new contract, and what its author could grant. These lines become comments, never settings. */
export function suggestionsFor(findings: Finding[]): string[] {
  const failures = groupBy(
    findings.filter(({ verdict, blame }) => verdict === "fail" && blame === "plugin"),
    ({ check }) => check,
  );
  if (failures.size === 0) return [];
  const grants = Object.entries(GRANTS).flatMap(([list, [checks, entryOf]]) => {
    const gaps = checks.flatMap((check) => failures.get(check) ?? []).flatMap((finding) => finding.gaps ?? []);
    const entries = distinct(gaps.filter((gap) => !isUnread(gap)).map(entryOf));
    return entries.length > 0 ? `  ${list}: ${JSON.stringify(entries.sort()).replaceAll('","', '", "')}` : [];
  });
  return [
    "Suggestions. These checks fail now. `hermes-certify run PLUGIN` shows the cause and the line of each.",
    ...[...failures].map(([check, [{ gaps, message }]]) =>
      clip(printable(`- ${check}: ${gaps?.[0]?.seen ?? message}`), 118),
    ),
    ...(grants.length > 0 ? ["If the plugin is meant to do these things, uncomment:", "allow:", ...grants] : []),
  ];
}
