import type { Account } from "../evidence/state-db.ts";
import { promptTokens } from "../script/hook-usage.ts";
import type { Reason } from "./audit-result.ts";
import type { Witness } from "./witness.ts";

/**
 * The ledger to compare with `state.db`, and why it is not exact. The one that saw the most attempts speaks first, so
 * that a ledger which missed a failed request cannot outvote one that recorded it.
 */
export function reconcile(
  witnesses: Witness[],
  account?: Account,
): { witness: Witness; reasons: Reason[] } | undefined {
  const attempts = ({ tally }: Witness): number => Math.max(tally.starts, tally.ends) + tally.errors;
  return witnesses
    .filter((witness) => attempts(witness) > 0)
    .map((witness) => ({ witness, reasons: account ? reasonsAgainst(witness, account) : [] }))
    .sort((a, b) => attempts(b.witness) - attempts(a.witness) || a.reasons.length - b.reasons.length)[0];
}

function reasonsAgainst(
  { tally, counts, turnOpen, unscoped, mayHaveLost }: Witness,
  { usage, apiCalls }: Account,
): Reason[] {
  const requests = tally.requests.remembered();
  const holds: Partial<Record<Reason, boolean>> = {
    unscoped,
    "no-request-ids": tally.requests.withoutId > 0,
    "start-missing": requests.some(({ starts }) => starts === 0),
    "end-missing": requests.some(({ ends }) => ends === 0),
    "repeated-start": requests.some(({ starts }) => starts > 1),
    "repeated-end": requests.some(({ ends }) => ends > 1),
    "request-error": tally.errors > 0,
    "usage-missing": tally.withoutUsage > 0,
    "turn-open": turnOpen,
    "count-differs": tally.ends !== apiCalls,
    "tokens-differ": counts.some(
      (count) => tally.tokens[count] !== (count === "prompt_tokens" ? promptTokens(usage) : usage[count]),
    ),
    "records-lost": mayHaveLost,
  };
  return (Object.keys(holds) as Reason[]).filter((reason) => holds[reason]);
}
