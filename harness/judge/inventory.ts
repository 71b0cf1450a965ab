import { groupBy } from "../base/group-by.ts";
import { clip, compareText } from "../base/text.ts";
import { type Contract, waiverOf } from "../model/contract.ts";
import type { PinRecord, RunManifest } from "../model/evidence.ts";
import { type ItemResult, isNamed, labelOf, type Use } from "../model/inventory.ts";
import type { Finding } from "../model/result.ts";
import { cliWords } from "../model/steps/kinds.ts";
import { isProvider } from "../model/steps/providers.ts";
import { RUN_CHECKS } from "./checks/index.ts";
import type { JudgedCell } from "./stale.ts";

const MAX_REASON_CHARACTERS = 400;
const IN_A_CONTAINER = "Run it with --isolation container, or give a harmless example under `examples`; or waive it.";

function stateOf(uses: Use[]): Pick<ItemResult, "state" | "reason" | "dispatcherOnly"> & { stopped?: boolean } {
  const first = (verdict: Use["verdict"]) => uses.find((use) => use.verdict === verdict);
  const reasonOf = ({ reason = "" }: Use): string => clip(reason, MAX_REASON_CHARACTERS);
  const bad = first("failed") ?? first("refused");
  if (bad) return { state: bad.verdict as "failed" | "refused", reason: reasonOf(bad) };
  const held = uses.filter(({ verdict, part }) => verdict === "worked" || (verdict === "seen" && part));
  // What was stopped would have gone on to do more than any other call showed.
  const open =
    first("stopped") ??
    uses.find(({ verdict, part }) => verdict === "unproven" && !held.some((use) => use.part === part));
  if (open) return { state: "never-called", reason: reasonOf(open), stopped: open.verdict === "stopped" };
  const worked = uses.filter(({ verdict }) => verdict === "worked");
  if (worked.length === 0) return { state: "never-called" };
  return { state: "worked", ...(worked.every(({ byDispatcher }) => byDispatcher) && { dispatcherOnly: true }) };
}

/** Examples that name nothing of the plugin's were never tried, and so must not pass in silence. */
function strayExamples({ examples = [] }: Contract, uses: Use[]): Use[] {
  const stray = (kind: string, name: string, why: string): Use[] => [
    { kind, name, verdict: "unproven", reason: `has an example in the contract, and ${why}` },
  ];
  const has = (kind: string, name: string): boolean => uses.some((use) => use.kind === kind && use.name === name);
  return examples.flatMap(({ tool, cli, provider }) => {
    if (tool) return has("tool", tool) ? [] : stray("tool", tool, "is not registered");
    if (provider) {
      const isKnown = uses.some((use) => isProvider(use) && isNamed(use, provider));
      return isKnown ? [] : stray("provider", provider, "is not registered as a provider that takes one");
    }
    const [name = ""] = cliWords(cli ?? "");
    return has("cli_command", name) ? [] : stray("cli_command", name, "is not registered");
  });
}

/** Whether every scenario of the suite ran to its end, or was not for this plugin. */
export function ranWhole({ suite }: RunManifest, cells: JudgedCell[]): boolean {
  const ran = new Set(cells.map(({ cell }) => cell.scenario));
  return (
    suite.scenarios.every(({ id }) => ran.has(id)) &&
    cells.every(({ cell, observed }) => observed.whole || cell.skipped)
  );
}

/** All that the plugin registers or declares on a pin, and the findings for what was never called. */
export function takeInventory(
  pin: PinRecord,
  manifest: RunManifest,
  cells: JudgedCell[],
): { inventory: ItemResult[]; findings: Finding[] } {
  const { contract, subject } = manifest;
  const uses = cells.flatMap(({ observed }) => observed.uses);
  const examples = uses.length > 0 ? strayExamples(contract, uses) : [];
  const items = [...groupBy([...uses, ...examples], labelOf)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, alike]) => {
      const item = { kind: alike[0].kind, name: alike[0].name, ...stateOf(alike) };
      return { ...item, ...(item.state === "never-called" && { waiver: waiverOf(contract, item) }) };
    });

  // A part of the suite was not meant to reach everything, and the synthetic host calls only callbacks.
  const isWhole = ranWhole(manifest, cells);
  const isJudged = subject !== null && pin.host === "hermes" && cells.some(({ observed }) => observed.recordsCalls);
  const { id: check, proves: expected, remedy } = RUN_CHECKS.called;
  const findings = items
    .filter(({ state, waiver, reason }) => isJudged && state === "never-called" && !waiver && (isWhole || reason))
    .map(
      (item): Finding => ({
        pin: pin.name,
        scenario: "*",
        check,
        verdict: "inconclusive",
        blame: "plugin",
        message: `${labelOf(item)} ${item.reason ?? whyNever(item)}`,
        expected,
        remedy: item.stopped ? IN_A_CONTAINER : remedy,
        declare: { waive: { [labelOf(item)]: "WHY" } },
      }),
    );
  return { inventory: items.map(({ stopped: _, ...item }) => item), findings };
}

function whyNever({ kind }: ItemResult): string {
  if (kind === "tool") return "was never called: Hermes offers no tool whose `check_fn` is false";
  if (/^(memory|web_search|transcription)_provider$/.test(kind))
    return "was never used: Hermes uses none whose `is_available()` is false";
  if (kind === "cli_command") return "was never called: with no arguments, its command line reaches no handler";
  return "was never called";
}
