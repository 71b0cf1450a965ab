import { groupBy } from "../../base/group-by.ts";
import { cellKey, type Failure } from "./failures.ts";

/** What two failures of one cell must share for one to follow from the other. */
const SHARED = {
  dispatch: ({ clue, gap }: Failure) => clue.dispatch ?? gap.id,
  id: ({ gap }: Failure) => gap.id,
  hook: ({ gap }: Failure) => gap.on,
  cell: () => "",
};

/** For a check, the checks whose failure makes it fail too. */
const FOLLOWS_FROM: Record<string, Record<string, keyof typeof SHARED>> = {
  "interference.raises": { "load.signatures": "hook" },
  "interference.tools": { "interference.returns": "id", "interference.arguments": "id", "guard.independent": "id" },
  "interference.turns": { "interference.returns": "cell", "interference.arguments": "cell" },
  "guard.independent": { "interference.returns": "id" },
  "interference.completes": { "interference.deadlock": "cell" },
  "guard.recovers": { "interference.returns": "id" },
  "guard.blocks": { "interference.raises": "dispatch" },
  "delivery.recorded": { "interference.raises": "dispatch", "load.hooks": "hook", "load.registers": "cell" },
  "reconcile.state": { "interference.data": "cell" },
  "reconcile.ledger": { "delivery.recorded": "id", "delivery.emitted": "id", "delivery.dispatched": "id" },
};

/** For each failure, the one that it comes down to, which is itself unless another explains it. */
export function rootsOf(failures: Failure[]): Map<Failure, Failure> {
  const roots = new Map<Failure, Failure>();
  for (const together of groupBy(failures, ({ finding, gap }) => `${cellKey(finding)} ${gap.blame}`).values()) {
    const index = new Map<string, Failure>();
    const keyOf = (check: string, by: keyof typeof SHARED, failure: Failure) => `${check} ${by} ${SHARED[by](failure)}`;
    for (const failure of together.toReversed()) {
      for (const by of Object.keys(SHARED) as (keyof typeof SHARED)[])
        index.set(keyOf(failure.finding.check, by, failure), failure);
    }
    const byException = groupBy(
      together.filter(({ clue, gap }) => clue.raisedAt !== undefined && !gap.leak),
      ({ clue }) => clue.raisedAt,
    );
    const byCheck = groupBy(together, ({ finding }) => finding.check);
    // A record that cannot be read also counts as lost or missing, but explains no more losses than that.
    const unreadableFor = ({ finding: { check }, gap }: Failure): Failure | undefined => {
      const unreadable = byCheck.get("delivery.readable");
      if (check === "claims.capabilities" && gap.on === "capability") return unreadable?.[0];
      return check === "delivery.recorded" && unreadable?.length === byCheck.get(check)?.length
        ? unreadable?.[0]
        : undefined;
    };
    const causeOf = (failure: Failure): Failure | undefined =>
      Object.entries(FOLLOWS_FROM[failure.finding.check] ?? {})
        .map(([check, by]) => index.get(keyOf(check, by, failure)))
        .find(Boolean) ?? unreadableFor(failure);
    const follow = (failure: Failure): Failure => {
      const cause = causeOf(failure);
      return cause ? follow(cause) : failure;
    };
    for (const failure of together) {
      const root = follow(failure);
      // Whatever the checks, one exception is one cause. A leak through its message is a fault of its own.
      const sameException = root.gap.leak ? undefined : byException.get(root.clue.raisedAt)?.[0];
      roots.set(failure, follow(sameException ?? root));
    }
  }
  return roots;
}
