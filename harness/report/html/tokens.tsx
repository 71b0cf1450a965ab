/** @jsxRuntime automatic @jsxImportSource preact */
import { groupBy } from "../../base/group-by.ts";
import { plural } from "../../base/text.ts";
import { type Trace, traceEvents } from "../../judge/checks/delivery/trace.ts";
import { type TokenRow, tokenRows } from "../../judge/checks/reconcile/tokens.ts";
import { mappingsOf } from "../../judge/checks/views.ts";
import type { Evidence } from "../../model/evidence.ts";
import type { DeliveryBucket, PinResult } from "../../model/result.ts";
import { TOKEN_BUCKETS, type TokenBucket } from "../../model/vocabulary.ts";
import { FAULT } from "../summary.ts";
import { figure, Section } from "../ui/parts.tsx";
import { prose } from "./prose.tsx";
import { sessionNames } from "./session-names.ts";

const MAX_SESSIONS = 20;
const HEADINGS: Record<TokenBucket, string> = {
  input_tokens: "Input",
  output_tokens: "Output",
  cache_read_tokens: "Cache read",
  cache_write_tokens: "Cache write",
  reasoning_tokens: "Reasoning",
};
const POINTS: [string, (row: TokenRow, bucket: TokenBucket) => number | undefined][] = [
  ["wire", (row, bucket) => row.wire[bucket]],
  ["state.db", (row, bucket) => row.state?.usage[bucket]],
  ["ledger", (row, bucket) => row.ledger[bucket]],
];
const MISSING: Partial<Record<DeliveryBucket, string>> = {
  "never-emitted": "that Hermes never reported",
  suppressed: "whose callback the dispatcher skipped",
  raised: "whose callback raised",
  dropped: "that the plugin dropped and reported",
  lost: "that the plugin lost",
};

const offBy = (row: TokenRow, bucket: TokenBucket, value = row.wire[bucket]) => value - row.wire[bucket];
const differs = (row: TokenRow) =>
  POINTS.some(([, of]) => TOKEN_BUCKETS.some((bucket) => offBy(row, bucket, of(row, bucket))));

/** A bucket that the contract maps and no record holds is a loss of all of it, and not a blank. */
function withLosses(evidence: Evidence): TokenRow[] {
  const ends = mappingsOf(evidence).filter(({ event }) => event === "request.end");
  const mapped = TOKEN_BUCKETS.filter((bucket) => ends.some(({ fields }) => fields[bucket]));
  const nothing = Object.fromEntries(mapped.map((bucket) => [bucket, 0]));
  return tokenRows(evidence).map((row) => ({ ...row, ledger: { ...nothing, ...row.ledger } }));
}

/** Why a session's figures may fall short of the wire's. */
function shortfalls(evidence: Evidence, row: TokenRow): string[] {
  const unrecorded = traceEvents(evidence)
    .filter(({ kind, mapping }) => kind === "request.end" && mapping)
    .flatMap(({ traces }) => traces)
    .filter(({ record, expected }) => !record && !expected.emit && expected.sessionId === row.sessionId);
  const whyOf = ({ counted, bucket }: Trace) =>
    (counted && MISSING[bucket]) || "of which the contract promises no record";
  return [
    ...[...groupBy(unrecorded, whyOf)].map(
      ([why, { length }]) => `The ledger lacks ${plural(length, "request")} ${why}.`,
    ),
    ...(row.killed ? ["Its process was killed, so what was still to be written is nobody's fault."] : []),
  ];
}

interface TokensProps {
  evidence: Evidence;
  /** Whether a difference failed a check, and the limitations that covered one. */
  failed: boolean;
  limitations: PinResult["applied"];
}

export function Tokens({ evidence, failed, limitations }: TokensProps) {
  const all = withLosses(evidence).filter(({ replies }) => replies.length > 0);
  if (all.length === 0) return null;
  const rows = all.toSorted((a, b) => Number(differs(b)) - Number(differs(a))).slice(0, MAX_SESSIONS);
  const capped = rows.length < all.length ? ` These are ${rows.length} of ${all.length} sessions.` : "";
  const points = POINTS.filter(([point]) => point !== "ledger" || evidence.contract.ledgers.length > 0);
  const nameOf = (row: TokenRow) => sessionNames(evidence).get(row.sessionId ?? "") ?? row.label;
  return (
    <Section title="Tokens" note={`The wire is the truth. A dash means that no such count is kept there.${capped}`}>
      <div class="scroll">
        <table class="tokens">
          <thead>
            <tr>
              <th>Session</th>
              <th>Seen at</th>
              {TOKEN_BUCKETS.map((bucket) => (
                <th class="number">{HEADINGS[bucket]}</th>
              ))}
            </tr>
          </thead>
          {rows.map((row) => (
            <SessionRows row={row} points={points} name={nameOf(row)} tone={failed ? "fail" : "limited"} />
          ))}
        </table>
      </div>
      <ul class="plain shortfalls">
        {rows.filter(differs).map((row) =>
          shortfalls(evidence, row).map((why) => (
            <li>
              <b>{nameOf(row)}</b> {why}
            </li>
          )),
        )}
        {limitations.map(({ owner, reason }) => (
          <li>
            <b>A limitation, {FAULT[owner]}</b> {prose(reason)}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function SessionRows({
  row,
  points,
  name,
  tone,
}: {
  row: TokenRow;
  points: typeof POINTS;
  name: string;
  tone: string;
}) {
  return (
    <tbody>
      {points.map(([point, of], index) => (
        <tr>
          {index === 0 && (
            <td rowSpan={points.length}>
              <b>{name}</b>
              <small class="quiet below">{row.profile}</small>
            </td>
          )}
          <td class="quiet">{point}</td>
          {TOKEN_BUCKETS.map((bucket) => {
            const off = offBy(row, bucket, of(row, bucket));
            return (
              <td class="number">
                {off !== 0 && <span class={`chip ${tone}`}>{`${off > 0 ? "+" : "−"}${figure(Math.abs(off))}`}</span>}{" "}
                {figure(of(row, bucket))}
              </td>
            );
          })}
        </tr>
      ))}
    </tbody>
  );
}
