import { distinct, groupBy } from "../../base/group-by.ts";
import { clip, printable } from "../../base/text.ts";
import { allowSchema } from "../../model/allow.ts";
import type { Gap } from "../../model/gap.ts";
import type { Finding } from "../../model/result.ts";

/** The lists under `allow` that the gaps offer entries for, in the contract's order. */
function grantsFor(gaps: Gap[]): string[] {
  const offers = gaps.map(({ declare }) => (declare as { allow?: Record<string, string[]> } | undefined)?.allow ?? {});
  return Object.keys(allowSchema.unwrap().shape).flatMap((list) => {
    const entries = distinct(offers.flatMap((offer) => offer[list] ?? []));
    return entries.length > 0 ? `  ${list}: ${JSON.stringify(entries.sort()).replaceAll('","', '", "')}` : [];
  });
}

/** What fails under the new contract, and what its author could grant. These lines become comments, never settings. */
export function suggestionsFor(findings: Finding[]): string[] {
  const failures = groupBy(
    findings.filter(({ verdict, blame }) => verdict === "fail" && blame === "plugin"),
    ({ check }) => check,
  );
  if (failures.size === 0) return [];
  const grants = grantsFor([...failures.values()].flat().flatMap(({ gaps = [] }) => gaps));
  return [
    "Suggestions. These checks fail now. `hermes-certify run PLUGIN` shows the cause and the line of each.",
    ...[...failures].map(([check, [{ gaps, message }]]) =>
      clip(printable(`- ${check}: ${gaps?.[0]?.seen ?? message}`), 118),
    ),
    ...(grants.length > 0 ? ["If the plugin is meant to do these things, uncomment:", "allow:", ...grants] : []),
  ];
}
