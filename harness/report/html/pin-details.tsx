/** @jsxRuntime automatic @jsxImportSource preact */

import { plural } from "../../base/text.ts";
import { type ItemResult, labelOf } from "../../model/inventory.ts";
import {
  type Coverage,
  DELIVERY_BUCKETS,
  type DeliveryBucket,
  type PinResult,
  type RunResult,
} from "../../model/result.ts";
import { behaviourFacts } from "../behaviour.ts";
import { ITEM_WORDS, itemNote, itemsByState } from "../inventory.ts";
import {
  arrivalWord,
  borrowedFrom,
  FAULT,
  ISOLATION,
  metCoverage,
  pinTitle,
  registeredNames,
  rulesUnconfirmed,
} from "../summary.ts";
import { Chip, type Column, Facts, Meter, Table, type Tone } from "../ui/parts.tsx";
import { statusText, statusTone } from "../verdict.ts";
import { prose } from "./prose.tsx";

const ITEM_TONES: Record<ItemResult["state"], Tone> = {
  worked: "pass",
  failed: "fail",
  refused: "fail",
  "never-called": "inconclusive",
};

export const BUCKETS: Record<DeliveryBucket, [Tone, string]> = {
  recorded: ["pass", "Recorded"],
  "never-emitted": ["skipped", "Never emitted"],
  suppressed: ["inconclusive", "Suppressed"],
  raised: ["s4", "Raised"],
  dropped: ["limited", "Dropped"],
  lost: ["fail", "Lost"],
};

export function PinDetails({ result, pin }: { result: RunResult; pin: PinResult }) {
  const code = (text?: string | null) => text && <code>{text}</code>;
  return (
    <details class="card" open={pin.host === "hermes"}>
      <summary>
        <b>{pinTitle(pin)}</b> <Chip tone={statusTone(pin)}>{statusText(pin)}</Chip>
      </summary>
      <Facts
        facts={[
          ["Source", code(pin.source)],
          ["Could not be installed", pin.unavailable],
          ["Commit", code(pin.commit)],
          ["Digest", code(pin.digest)],
          ["Python", pin.python],
          ["Isolation", pin.isolation && ISOLATION[pin.isolation]],
          ["Declared as", borrowedFrom(pin)],
          [
            "Dispatch rules",
            rulesUnconfirmed(pin) ? `${pin.dispatcher}, not yet compared with a real pin` : pin.dispatcher,
          ],
          ["Not certified", pin.reasons.join("; ")],
          ["Registers", result.subject && !pin.inventory?.length && code(registeredNames(pin).join(", "))],
          ...(result.subject ? [] : behaviourFacts(pin.measured)),
        ]}
      />
      <Titled
        title="What the plugin offers"
        rows={result.subject ? itemsByState(pin).flatMap(([, items]) => items) : []}
        columns={[
          ["Item", (item) => code(labelOf(item))],
          ["State", ({ state }) => <Chip tone={ITEM_TONES[state]}>{ITEM_WORDS[state]}</Chip>],
          ["", itemNote, "prose"],
        ]}
      />
      {!result.subject && (
        <Titled
          title="Hooks"
          rows={Object.entries(pin.measured.arguments ?? {})}
          columns={[
            ["Hook", ([hook]) => code(hook)],
            ["Arguments", ([, names]) => names.join(", "), "prose"],
          ]}
        />
      )}
      <Titled
        title="Delivery coverage"
        rows={metCoverage(pin)}
        columns={[
          [
            "Event",
            ({ event, hook, join }) => [
              <code>{event}</code>,
              <small class="quiet below" title={`joined by ${join}`}>
                {hook}
              </small>,
            ],
          ],
          ["", ({ buckets }) => <Meter shares={DELIVERY_BUCKETS.map((name) => [...BUCKETS[name], buckets[name]])} />],
          ["Expected", ({ expected }) => expected, "number"],
          ...DELIVERY_BUCKETS.map(
            (name): Column<Coverage> => [
              name === "recorded" ? arrivalWord(pin) : BUCKETS[name][1],
              ({ buckets }) => buckets[name],
              "number",
            ],
          ),
          ["Twice", ({ duplicated }) => duplicated, "number"],
          ["Invented", ({ invented }) => invented, "number"],
        ]}
      />
      <Titled
        title="Limitations that it met"
        rows={pin.applied.filter(({ covered }) => covered > 0)}
        columns={[
          ["Limitation", ({ id }) => code(id)],
          ["Whose", ({ owner }) => FAULT[owner], "nowrap"],
          ["Reason", ({ reason }) => prose(reason), "prose"],
          ["Covers", ({ covered }) => plural(covered, "gap"), "number"],
        ]}
      />
      <Titled
        title="Callback time"
        rows={result.subject ? pin.timings : []}
        columns={[
          ["Hook", ({ hook }) => code(hook)],
          ["Calls", ({ calls }) => calls, "number"],
          ["Median, ms", ({ p50Ms }) => p50Ms, "number"],
          ["p99, ms", ({ p99Ms }) => p99Ms, "number"],
          ["Wrote to disk", ({ diskCalls }) => diskCalls, "number"],
        ]}
      />
    </details>
  );
}

function Titled<Row>({ title, rows, columns }: { title: string; rows: Row[]; columns: Column<Row>[] }) {
  if (rows.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <Table rows={rows} columns={columns} />
    </>
  );
}
