import fc from "fast-check";
import type { Contract } from "../../model/contract.ts";
import type { PinRecord } from "../../model/evidence.ts";
import { fits, type Inventory } from "../../model/inventory.ts";
import { MAX_PREEMPTIONS, SESSION_HOOKS } from "../../model/steps/races.ts";
import { type ApiFormat, PAYLOAD_SHAPES } from "../../model/vocabulary.ts";
import { faultRefusal } from "../../record/faults.ts";
import {
  batch,
  calling,
  endingIn,
  OTHER_PROFILE,
  OWN_SESSION,
  overlap,
  ownPlace,
  replies,
  type Step,
  some,
  turn,
  turnOf,
} from "./turns.ts";

const RANDOM_ROUNDS = 300;

/** A kind of episode: of some steps that make sense together. */
export interface Kind {
  steps: fc.Arbitrary<Step[]>;
  /** How often it comes at first, against the others. */
  weight?: number;
  /** It runs every line that it can whatever came before, so new lines are no reason to choose it. */
  isRace?: boolean;
  /** What its scenario needs beside the steps. */
  setup?: { config?: Record<string, unknown>; companions?: string[] };
  /** It comes first, and only these kinds can follow. */
  leads?: string[];
  /** The one provider format that it can have. */
  api?: ApiFormat;
}

/** What is explored. */
export interface Target {
  pin: PinRecord;
  contract: Contract;
  inventory: Inventory;
  hasPlugin: boolean;
}

const offers = ({ inventory }: Target, ...kinds: string[]): boolean =>
  inventory.items.some((item) => fits(item, kinds));
const listensTo = ({ inventory }: Target, hooks: readonly string[]): string[] =>
  hooks.filter((hook) => inventory.items.some(({ name }) => name === hook));
const inOwnSession = (steps: (where: object, replies: unknown[]) => Step[]): fc.Arbitrary<Step[]> =>
  fc.tuple(ownPlace, replies).map(([where, replies]) => steps(where, replies));

/** Hermes gives up after a few failures in a row, so a turn has one at most. */
const trouble = fc.constantFrom<unknown>({ kind: "error", status: 429 }, "length", "cut", {
  kind: "error",
  status: 400,
});
const child = fc.constantFrom<object>({}, { calls: ["read"] }, { calls: ["read", "read"] }, { replies: ["length"] });
const READS = [{ calls: ["read"] }, { calls: ["read"] }, { calls: ["read"] }];

const TURNS: Record<string, Kind> = {
  turns: { steps: turn.map((step) => [step]) },
  "provider errors": { steps: endingIn(trouble) },
  "built-in tools": { steps: calling(batch.map((others) => ["todo", ...others])), weight: 1 },
  "unknown tools": { steps: endingIn(fc.constant({ calls: ["unknown"] })), weight: 1 },
  // In some formats a provider sends nothing but an object.
  "odd arguments": { steps: endingIn(fc.constant({ calls: ["not-an-object"] })), weight: 1, api: "chat" },
  // Unless it is told otherwise, Hermes refuses to start more than three at once.
  subagents: { steps: calling(some(child, 3).map((delegate) => [{ delegate }])) },
  overlaps: { steps: overlap(some(turn, 2)) },
  guards: { steps: calling(fc.constantFrom(["contract-blocks"], ["contract-allows"])) },
  "blocked calls": {
    steps: calling(batch.map((others) => [{ use: "write", forbidden: true }, ...others])),
    setup: { companions: ["guard"] },
  },
  interrupts: {
    steps: inOwnSession((where, before) => [
      {
        parallel: [
          [turnOf(where, [...before, { calls: ["terminal-interrupted", "terminal-skipped"] }])],
          [{ interrupt: { session: OWN_SESSION } }],
        ],
      },
      turnOf(where),
    ]),
  },
};
const WITHIN_ONE_LOAD = Object.keys(TURNS);

const DANGEROUS = {
  tool: "terminal",
  args: { command: ": {command}; chmod 777 out-{n}.txt; cat out-{n}.txt" },
  files: { "out-{n}.txt": "{result}" },
  prints: "out-{n}.txt",
};
const gatewayAction = fc.oneof(
  { weight: 3, arbitrary: turn },
  { weight: 2, arbitrary: fc.constant({ together: [{ session: "main" }, { session: "second", calls: ["read"] }] }) },
  { weight: 1, arbitrary: fc.constantFrom<Step>({ command: "/new" }, "reconnect", "reload") },
);

const LONG_LIFE: Record<string, Kind> = {
  compression: {
    steps: inOwnSession((where, after) => [
      turnOf(where, READS),
      turnOf(where, READS.slice(0, 1)),
      { compress: where },
      turnOf(where, after),
    ]),
    weight: 1,
    setup: { config: { compression: { protect_first_n: 0, protect_last_n: 2, in_place: true } } },
  },
  resumes: { steps: inOwnSession((where, some) => [turnOf(where, some), "exit", turnOf(where, some)]), weight: 1 },
  "second processes": {
    steps: inOwnSession((where, some) => [{ process: 2 }, turnOf(where, some), "exit", { process: 1 }]),
    weight: 1,
  },
  rotation: { steps: fc.tuple(turn, turn).map(([before, after]) => [before, "grow_ledger", after]), weight: 1 },
  approvals: {
    steps: some(fc.constantFrom("grant", "refuse"), 2).map((answers) => [
      { approvals: { session: OWN_SESSION, answers } },
      turnOf(
        { session: OWN_SESSION },
        answers.map((answer) => ({
          calls: [{ fixture: { ...DANGEROUS, outcome: answer === "grant" ? "ok" : "error" } }],
        })),
      ),
    ]),
    weight: 1,
    leads: WITHIN_ONE_LOAD,
  },
  "nested calls": { steps: ownPlace.map((nested) => [{ nested }]), weight: 1, leads: WITHIN_ONE_LOAD },
  // Its setting would bring a review after every turn.
  reviews: { steps: ownPlace.map((review) => [{ review }]), weight: 1, leads: [] },
  // Each process of these scenarios imports Hermes anew, and chooses its format by itself.
  "entry points": {
    steps: fc
      .tuple(fc.constantFrom("chat", "oneshot", "cron"), replies)
      .map(([entry, replies]) => [turnOf({ entry }, replies)]),
    weight: 1,
    leads: [],
    api: "chat",
  },
  // Hermes greets the very first message, so that one must not be a matter of timing.
  gateway: {
    steps: fc
      .tuple(fc.array(gatewayAction, { maxLength: 2 }), turn)
      .map(([before, last]) => [{ gateway: { actions: ["turn", ...before, last] } }]),
    weight: 1,
    leads: [],
    api: "chat",
  },
};

function races(target: Target): Record<string, Kind> {
  const hooks = listensTo(target, SESSION_HOOKS);
  if (hooks.length === 0) return {};
  const rival = fc.constantFrom<object>({}, {}, { against: "call" }, { profile: OTHER_PROFILE });
  const focus = fc.option(fc.constantFrom(...hooks), { nil: undefined, freq: 2 });
  const withPreemptions = (preemptions: number) =>
    fc
      .tuple(rival, focus, fc.noShrink(fc.nat(999_999)))
      .map(([rival, first, seed]) => [
        { race: { ...rival, first, random: { preemptions, seed }, rounds: RANDOM_ROUNDS } },
      ]);
  return {
    "races of 1": { steps: withPreemptions(1), weight: 1, isRace: true },
    // The suite never tries several preemptions, so these come first and most often.
    "races of 2": { steps: withPreemptions(2), weight: 8, isRace: true },
    "races of 3": { steps: withPreemptions(MAX_PREEMPTIONS), weight: 3, isRace: true },
    sweeps: {
      steps: fc.constantFrom("call", "first-use", "threads", "reload").map((race) => [{ race }]),
      weight: 1,
      isRace: true,
    },
  };
}

/** Calls of what the plugin adds to Hermes. What its contract expects of an answer is for the suite's own workload. */
function ownThings(target: Target): Record<string, Kind> {
  const { commands } = target.contract;
  const emitted = listensTo(target, ["pre_tool_call", "post_tool_call", "pre_api_request", "post_api_request"]);
  const payload = () => fc.record({ hook: fc.constantFrom(...emitted), shape: fc.constantFrom(...PAYLOAD_SHAPES) });
  const inProfile = (step: string) => fc.constantFrom<Step[]>([step], [{ [step]: { profile: OTHER_PROFILE } }]);
  return {
    ...(emitted.length > 0 && { payloads: { steps: payload().map((emit) => [{ emit }]) } }),
    ...(commands.length > 0 && {
      commands: { steps: fc.constantFrom(...commands).map(({ run }) => [{ command: run }]) },
    }),
    "races of calls": { steps: fc.constant([{ race: "own" }]), weight: 1, isRace: true },
    ...(offers(target, "command") && { "own commands": { steps: fc.constant(["own_commands"]) } }),
    ...(offers(target, "tool") && { "own tools": { steps: calling(fc.constant(["own-tools-again"])), weight: 4 } }),
    ...(offers(target, "hook:*kanban*") && { kanban: { steps: inProfile("kanban"), weight: 1 } }),
  };
}

/** Every kind of episode. A pin or a contract may have no use for some. */
export function kindsFor(target: Target): Record<string, Kind> {
  const { pin, contract, hasPlugin } = target;
  const restarts: Step[][] = [["exit"], ["kill"]];
  if (!faultRefusal("torn-line", contract)) restarts.push(["kill", { fault: "torn-line" }]);
  const reloads = fc.constantFrom<Step[]>(
    ["reload"],
    ...(pin.abilities?.includes("unload") ? [["unload", "reload"]] : []),
  );
  // What a plugin promises of broken storage holds within one load of it.
  const broken = (...steps: Step[]): Kind => ({
    steps: turn.map((after) => [...steps, after]),
    leads: WITHIN_ONE_LOAD,
  });
  return {
    ...TURNS,
    ...LONG_LIFE,
    reloads: { steps: fc.oneof(reloads, overlap(fc.constant(["reload"]))) },
    restarts: { steps: fc.tuple(turn, fc.constantFrom(...restarts), turn).map((steps) => steps.flat()) },
    // A folder can be blocked only before it is made, and a database locked only after.
    "blocked folders": broken({ fault: "blocked-folder" }),
    "locked databases": broken(turnOf({ session: "main" }), { fault: "locked-database" }),
    ...ownThings(target),
    ...(hasPlugin && races(target)),
  };
}
