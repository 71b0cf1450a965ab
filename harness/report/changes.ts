import { distinct } from "../base/group-by.ts";
import { clip, oneLine, plural, someOf } from "../base/text.ts";
import type { PinDiff } from "../judge/diff.ts";
import { type Change, EFFECTS, summarise } from "../judge/diff-summary.ts";
import { type Certification, PLUGIN_OUTCOMES, type PluginEffect } from "../model/certification.ts";
import type { RunResult } from "../model/result.ts";
import { EFFECT_TITLES, renderDiff, whereSeen } from "./diff.ts";
import { blocks, bullets, code, codes, prose, section, table, text } from "./markdown-syntax.ts";

export const CHANGES_FILE = "CHANGES.md";
export const CHANGES_TITLE = "What changed for plugin authors";
const MOST_REASONS = 3;
const REASON_LENGTH = 240;

export interface CertifiedPin extends Certification {
  diff: PinDiff;
}

const words = (name = ""): string => name.replaceAll("-", " ");
const outcomeText = ({ outcome }: PluginEffect): string =>
  outcome === "not-installed" ? "could not be installed" : words(outcome);
const worstFirst = (plugins: PluginEffect[]): PluginEffect[] =>
  plugins.toSorted((a, b) => PLUGIN_OUTCOMES.indexOf(a.outcome) - PLUGIN_OUTCOMES.indexOf(b.outcome));
const reasons = ({ why }: PluginEffect): string[] => [
  ...why.slice(0, MOST_REASONS).map((one) => clip(oneLine(one), REASON_LENGTH)),
  ...(why.length > MOST_REASONS ? [`and ${why.length - MOST_REASONS} more`] : []),
];

/** A change that one scenario alone shows is a matter of what that scenario does. */
function circumstance({ scenarios }: Change, { suite }: RunResult): string {
  const only = scenarios.length === 1 && suite.scenarios.find(({ id }) => id === scenarios[0]);
  return only ? `: ${only.title}` : "";
}

/** What the comparison leaves open, a sentence each. */
function caveats({ result, observer, uncompared, diff, shard }: CertifiedPin): string[] {
  const { cells, suite, findings } = result;
  const count = (verdict: string) => findings.filter((finding) => finding.verdict === verdict).length;
  const unmet = distinct(
    observer.findings.flatMap(({ verdict, check }) => (verdict === "fail" || verdict === "inconclusive" ? check : [])),
  );
  return [
    cells.length < suite.scenarios.length && `Only ${cells.length} of ${suite.scenarios.length} scenarios were run.`,
    uncompared.length > 0 &&
      `Not compared, since the baseline of ${diff.before} lacks them: ${someOf(uncompared, 20)}.`,
    count("inconclusive") > 0 && `With no plugin, ${plural(count("inconclusive"), "check")} could not be decided.`,
    count("fail") > 0 &&
      `With no plugin, ${plural(count("fail"), "check")} failed in a way that no limitation may cover.`,
    unmet.length > 0 &&
      `The reference observer did not pass ${someOf(unmet, 5)}, so a change that only a ledger shows may be missing.`,
    shard && `Only shard ${shard.index} of ${shard.count} of the plugins was run.`,
  ].filter((line) => typeof line === "string");
}

export function renderChanges(certified: CertifiedPin): string {
  const { diff, result, fixed, added, plugins } = certified;
  const changes = summarise(diff);
  const fork = result.pins[0]?.fork;
  const lists = EFFECTS.map((effect) => {
    const items = changes
      .filter((change) => change.effect === effect)
      .map((change) => [
        prose(change.message.replace(/\.?$/, ".")),
        change.checks.length > 0 && `*Seen by ${text(whereSeen(change) + circumstance(change, result))}.*`,
      ]);
    return section(2, EFFECT_TITLES[effect], bullets(items.map((parts) => parts.filter(Boolean).join(" "))));
  });
  const rows = worstFirst(plugins ?? []).map((each) => [
    each.folder ? `[${text(each.plugin)}](${each.folder}/COMPATIBILITY.md)` : text(each.plugin),
    each.outcome === "broken" ? "**broken**" : outcomeText(each),
    words(each.before),
    words(each.after),
    reasons(each).map(text).join("<br>"),
  ]);
  const entry = [
    ...added.map(({ id, reason }) => `New limitation ${code(id)}: ${prose(reason)}`),
    ...(fixed.length > 0 ? [`No longer needed: ${codes(fixed)}`] : []),
  ];
  const document = blocks(
    `# ${CHANGES_TITLE}: Hermes ${text(`${diff.before} to ${diff.after}`)}${fork ? `, a fork (${text(fork)})` : ""}`,
    changes.length === 0 && "The suite saw no change.",
    bullets(caveats(certified).map(text)),
    ...lists,
    section(
      2,
      "Plugins",
      table(["Plugin", "Outcome", `On ${text(`${diff.before}`)}`, `On ${text(`${diff.after}`)}`, "Why"], rows),
    ),
    section(2, "In pins.yaml", bullets(entry)),
  );
  return `${document}\n`;
}

export function renderChangesForTerminal(certified: CertifiedPin, color?: boolean): string {
  const { diff, plugins = [] } = certified;
  const width = Math.max(0, ...plugins.map((each) => outcomeText(each).length));
  const rows = worstFirst(plugins).flatMap((each) => [
    `  ${outcomeText(each).padEnd(width)}  ${oneLine(each.plugin)}`,
    ...reasons(each).map((reason) => `  ${" ".repeat(width)}    ${reason}`),
  ]);
  const parts = [
    renderDiff({ pins: [diff], notes: [], regressed: diff.regressed }, color).trimEnd(),
    rows.length > 0 && ["Plugins", ...rows].join("\n"),
    caveats(certified).map(oneLine).join("\n"),
  ];
  return `${blocks(...parts)}\n`;
}
