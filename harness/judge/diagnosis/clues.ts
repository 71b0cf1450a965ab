import { distinct, groupBy } from "../../base/group-by.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { Gap } from "../../model/gap.ts";
import type { EventOf } from "../../model/history.ts";
import type { Site, SourceLine } from "../../model/problem.ts";
import type { CheckResult } from "../checks/check.ts";
import { traceEvents } from "../checks/delivery/trace.ts";
import { callbacksOf, stepsOf } from "../checks/views.ts";
import { behind } from "./behind.ts";
import { eventName } from "./event-name.ts";
import { endingOf, framesOf } from "./frames.ts";
import { type Lines, linesIn } from "./lines.ts";
import type { Search } from "./mentions.ts";
import { remedyFor } from "./remedies.ts";
import { searchFor } from "./searches.ts";
import { siteOf } from "./sites.ts";
import { type Traits, traitsOf } from "./traits.ts";
import { type Detour, detourOf } from "./ways-out.ts";

/** The dispatches of one cell that reached the plugin and are alike. */
export interface CallKind {
  hook: string;
  traits: Traits;
  /** Where the callback returned. */
  returned: SourceLine | undefined;
  /** The script or the contract asks for no record of them. */
  excused: boolean;
  count: number;
}

/** What the evidence says of one gap. */
export interface Clue {
  name: string;
  site?: Site;
  /** The place in the history of the exception behind it. */
  raisedAt?: number;
  /** The place in the history of the one dispatch that it stands for. */
  dispatch?: number;
  kind?: CallKind;
  search?: Search;
  detour?: Detour;
  remedy?: string;
}

/** All that diagnosis keeps of a cell, so that its evidence can be freed. */
export interface Clues {
  gaps: Map<Gap, Clue>;
  calls: CallKind[];
  /** The kinds of step that this pin could not perform, without which the scenario has no point. */
  unperformed: string[];
  lines: Lines;
}

const NO_CLUES: Clues = { gaps: new Map(), calls: [], unperformed: [], lines: { runnable: [], ran: [] } };

/** A cell that was skipped, or whose evidence is lost, has none. */
export const cluesIn = ({ clues }: { clues?: Clues }): Clues => clues ?? NO_CLUES;

function callKinds(evidence: Evidence): Map<EventOf<"dispatch">, CallKind> {
  const traces = groupBy(
    traceEvents(evidence).flatMap((stream) => stream.traces),
    ({ dispatch }) => dispatch,
  );
  const kinds = new Map<string, CallKind>();
  const calls = [...groupBy(callbacksOf(evidence.run), ({ dispatch }) => dispatch)];
  return new Map(
    calls.map(([dispatch, [callback]]) => {
      const alike = {
        hook: dispatch.hook,
        traits: traitsOf(evidence, dispatch),
        returned: framesOf(endingOf(callback)).at(-1),
        excused: traces.get(dispatch)?.every(({ counted }) => !counted) ?? false,
      };
      const key = JSON.stringify(alike);
      const kind = kinds.get(key) ?? { ...alike, count: 0 };
      kinds.set(key, kind);
      kind.count++;
      return [dispatch, kind];
    }),
  );
}

function clueOf(evidence: Evidence, check: string, gap: Gap, kinds: Map<EventOf<"dispatch">, CallKind>): Clue {
  const found = behind(evidence, gap);
  const { site, seq } = gap.blame === "plugin" ? siteOf(evidence, check, gap, found) : {};
  const dispatch = found.single ? found.dispatch : undefined;
  return {
    name: eventName(evidence, gap, found),
    site,
    raisedAt: seq,
    dispatch: dispatch?.seq,
    kind: dispatch && kinds.get(dispatch),
    search: gap.blame === "plugin" ? searchFor(evidence, check, gap, found) : undefined,
    remedy: remedyFor(evidence, check, gap, found),
    detour: check === "delivery.recorded" ? detourOf(evidence, gap, found) : undefined,
  };
}

export function cluesOf(evidence: Evidence, results: CheckResult[]): Clues {
  const gaps = results.flatMap(({ check, observation }) =>
    observation.outcome === "judged" ? observation.gaps.map((gap) => ({ check, gap })) : [],
  );
  const unperformed = distinct(
    stepsOf(evidence).flatMap(({ step, outcome }) => (outcome === "unsupported" ? step.kind : [])),
  );
  const lines = linesIn(evidence.run);
  try {
    const kinds = callKinds(evidence);
    const clues = gaps.map(({ check, gap }) => [gap, clueOf(evidence, check.id, gap, kinds)] as const);
    return { gaps: new Map(clues), calls: distinct(kinds.values()), unperformed, lines };
  } catch {
    // A ledger that cannot be read has made its own checks inconclusive. It must not take the other verdicts with it.
    return { ...NO_CLUES, unperformed, lines };
  }
}
