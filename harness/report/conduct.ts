import { distinct } from "../base/group-by.ts";
import type { Gap } from "../model/gap.ts";
import { labelOf } from "../model/inventory.ts";
import type { Finding, RunResult } from "../model/result.ts";
import { matrix, WHOLE_SCENARIO } from "./summary.ts";

/** A sentence of ours, without its full stop, and the names that follow it. */
export interface Statement {
  words: string;
  names: string[];
}

const CONTENT = ["privacy.content"];
const CONNECTIONS = ["privacy.connections"];
const CHANGES = ["interference.tools", "interference.turns", "interference.returns", "interference.arguments"];

/** What a contract may allow, by the topic that it belongs to. Any other key is told under "Changes". */
const ALLOWANCES: Record<string, [topic: string, words: string]> = {
  content: ["Keeps", "It may keep this content"],
  writes: ["Keeps", "It may write outside its profile"],
  reads: ["Keeps", "It may read from another profile"],
  connections: ["Sends", "It may connect to"],
  native: ["Sends", "Its author says that these native libraries make no connection"],
  programs: ["Changes", "It may start"],
  changes: ["Changes", "It may change what passes through"],
  data: ["Changes", "It may change this data of Hermes's"],
  process: ["Changes", "It may change this in Hermes's process"],
};

const about = (words: string, names: string[]): Statement[] =>
  names.length > 0 ? [{ words, names: distinct(names).sort() }] : [];
const plain = (words: string): Statement[] => [{ words, names: [] }];

/**
 * What a plugin's user wants to know: what it keeps, sends and changes, and what was not tested. It tells what the
 * contract allows and what was found beyond that, under a limitation or not. "None" needs a check that passed.
 */
export function conductOf(result: RunResult): [topic: string, statements: Statement[]][] {
  if (!result.subject) return [];
  const { allow, ledgers, guard } = result.contract;
  const real = result.pins.filter(({ host }) => host === "hermes").map(({ name }) => name);
  const findings = result.findings.filter(({ pin }) => real.length === 0 || real.includes(pin));
  const of = (checks: string[]): Finding[] => findings.filter(({ check }) => checks.includes(check));
  const gapsOf = (checks: string[]): Gap[] =>
    of(checks).flatMap(({ gaps = [] }) => gaps.filter(({ blame, on }) => blame === "plugin" && on !== "evidence"));
  const found = (words: string, gaps: Gap[]) =>
    about(
      words,
      gaps.map(({ on }) => on),
    );
  const foundTo = (deed: string, check: string) => (gapsOf([check]).length > 0 ? plain(`It was found to ${deed}`) : []);
  const allowed = (topic: string) =>
    Object.entries(allow).flatMap(([key, names]) => {
      const [where, words] = ALLOWANCES[key] ?? ["Changes", `Its contract allows, under ${key}`];
      return where === topic ? about(words, names ?? []) : [];
    });
  const otherwise = (checks: string[], none: string, unknown: string): Statement[] => {
    if (gapsOf(checks).length > 0) return [];
    const isOpen = ({ verdict, gaps = [] }: Finding) =>
      verdict === "inconclusive" || gaps.some(({ on }) => on === "evidence");
    const held = of(checks).some(({ verdict }) => verdict === "pass") && !of(checks).some(isOpen);
    return plain(held ? none : unknown);
  };
  const other = (names: readonly unknown[]) => (names.length > 0 ? "other " : "");
  const isSent = ({ leak }: Gap) => leak?.fate === "sent";
  const mayLeave = allow.content.length > 0 && allow.connections.length > 0;

  const keeps = [
    ...found(
      "It was found to keep or print this content, which its contract does not allow",
      gapsOf(CONTENT).filter((gap) => !isSent(gap)),
    ),
    ...found("It was found to write outside its profile, below", gapsOf(["privacy.writes"])),
    ...foundTo("keep one profile's content or ids in another's home", "isolation.stores"),
    ...foundTo("read another profile's files", "isolation.reads"),
    ...allowed("Keeps"),
    ...about(
      "Its records are in",
      ledgers.flatMap(({ path }) => path ?? []),
    ),
    ...otherwise(
      CONTENT,
      `No ${other(allow.content)}content was found in what it wrote, printed or sent`,
      `Whether it keeps ${other(allow.content)}content was not established`,
    ),
  ];
  const sends = [
    ...found("It was found to send this content, which its contract does not allow", gapsOf(CONTENT).filter(isSent)),
    ...found("It was found to make connections that its contract does not allow", gapsOf(CONNECTIONS)),
    ...allowed("Sends"),
    ...(mayLeave ? plain("The content that it may keep, it may send there") : []),
    ...otherwise(
      CONNECTIONS,
      `It made no ${other(allow.connections)}connection`,
      `Whether it makes ${other(allow.connections)}connections was not established`,
    ),
  ];
  const intended = [...allow.changes, ...guard.blocks];
  const changes = [
    ...found("It was found to make changes that its contract does not allow, to", gapsOf(CHANGES)),
    ...about(
      "It was found to change this in Hermes's process",
      gapsOf(["interference.process"]).map(({ id }) => id),
    ),
    ...foundTo("change or remove Hermes's own data", "interference.data"),
    ...foundTo("start programs that its contract does not allow", "privacy.programs"),
    ...about(
      "It blocks some calls of",
      guard.blocks.map(({ tool }) => tool),
    ),
    ...allowed("Changes"),
    ...otherwise(
      CHANGES,
      `No ${other(intended)}change to a request, a reply or a tool call was found, beyond what it offers`,
      "Whether it changes requests, replies or tool calls was not established",
    ),
  ];
  const topics: [string, Statement[]][] = [
    ["Keeps", keeps],
    ["Sends", sends],
    ["Changes", changes],
    ["Not tested", untested(result, findings)],
  ];
  return topics.filter(([, statements]) => statements.length > 0);
}

function untested(result: RunResult, findings: Finding[]): Statement[] {
  const pins = result.pins.filter(({ name }) => findings.some(({ pin }) => pin === name));
  const idle = pins.flatMap(({ inventory = [] }) => inventory.filter(({ state }) => state === "never-called"));
  const ran = new Set(findings.map(({ scenario }) => scenario));
  const left = result.suite.scenarios.filter(({ id }) => !ran.has(id));
  const open = findings.filter(({ verdict, scenario }) => verdict === "inconclusive" && scenario !== "*");
  const skipped = matrix(result, pins).filter(({ cells }) => cells.every(({ verdict }) => verdict === "skipped"));
  return [
    ...(pins.some(({ host }) => host === "hermes") ? [] : plain("No real Hermes ran")),
    ...(left.length > 0
      ? plain(`Of the suite's ${result.suite.scenarios.length} scenarios, ${left.length} did not run`)
      : []),
    ...about("Never called", idle.map(labelOf)),
    ...about(
      "Its callbacks are too slow for the full volume of",
      pins.flatMap(({ shortened = [] }) => shortened),
    ),
    ...about(
      "Could not be judged",
      open.map(({ check, scenario }) => (check === WHOLE_SCENARIO ? scenario : check)),
    ),
    ...about(
      "Scenarios that do not apply to this plugin or pin",
      skipped.map(({ scenario }) => scenario),
    ),
    ...plain("No real model provider or messaging service took part"),
  ];
}
