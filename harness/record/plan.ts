import type { Contract } from "../model/contract.ts";
import type { Cell, PinRecord } from "../model/evidence.ts";
import type { Inventory } from "../model/inventory.ts";
import { compileScript } from "../model/script/compile.ts";
import { NotApplicable } from "../model/script/not-applicable.ts";
import { withRenamedTools } from "../model/script/renamed-tools.ts";
import { flatSteps, type Script, scriptCalls } from "../model/script/script.ts";
import type { Scenario } from "../model/suite.ts";
import { EVIDENCE_DIR } from "../read/run-store.ts";
import { faultRefusal } from "./faults.ts";
import { HOSTS } from "./hosts/hosts.ts";

export interface PlannedCell {
  cell: Cell;
  scenario: Scenario;
}

export interface PlanOptions {
  scenarios: Scenario[];
  seed: number;
  repeat: number;
  shard?: { index: number; count: number };
}

/** The cells of each pin. Shards deal out the whole matrix, so that they are even. */
export function planCells(pins: Pick<PinRecord, "name">[], options: PlanOptions): PlannedCell[][] {
  const { scenarios, seed: firstSeed, repeat, shard } = options;
  const seeds = Array.from({ length: repeat }, (_, index) => firstSeed + index);
  let dealt = 0;
  return pins.map((pin, pinIndex) => {
    const folder = `${pinIndex + 1}-${pin.name.replace(/[^\w.-]+/g, "-").slice(-40)}`;
    const all = scenarios.flatMap((scenario) => seeds.map((seed) => ({ scenario, seed })));
    return all
      .filter(() => !shard || dealt++ % shard.count === shard.index - 1)
      .map(({ scenario, seed }) => {
        const key = repeat > 1 ? `${scenario.id}@${seed}` : scenario.id;
        return {
          scenario,
          cell: { pin: pin.name, scenario: scenario.id, seed, dir: `${EVIDENCE_DIR}/${folder}/${key}` },
        };
      });
  });
}

/** A scenario's script for one plugin on one pin, or the reason why it is skipped there. */
export function scriptFor(
  scenario: Scenario,
  seed: number,
  {
    pin,
    contract,
    inventory,
  }: { pin: Pick<PinRecord, "host" | "renamedTools" | "noDeadline">; contract: Contract; inventory: Inventory },
): Script | string {
  try {
    const script = withRenamedTools(compileScript(scenario, seed, contract, inventory), pin.renamedTools);
    if (pin.noDeadline && scriptCalls(script).some(({ call }) => call.outcome === "timeout"))
      return "this Hermes gives tool calls no deadline";
    const refusals = flatSteps(script.steps).map((step) => step.kind === "fault" && faultRefusal(step.fault, contract));
    return refusals.find((refusal) => typeof refusal === "string") ?? HOSTS[pin.host].refusal(script) ?? script;
  } catch (error) {
    if (error instanceof NotApplicable) return error.message;
    throw error;
  }
}

/** In requests, for what takes seconds: a race's hundreds of rounds, a deadline, a pause. */
const LONG = 30;

/** Roughly, in requests. */
export function lengthOf(script: Script): number {
  const replies = script.turns.flatMap(({ replies }) => replies);
  const long = [
    ...flatSteps(script.steps).filter(({ kind }) => kind === "race" || kind === "idle"),
    ...scriptCalls(script).filter(({ call }) => call.outcome === "timeout"),
  ];
  return script.emits.length + replies.length + LONG * long.length;
}
