/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import { adviceOf, entryToPaste } from "../remedy.ts";
import { FAULT, type Fold } from "../summary.ts";
import { clip } from "../text.ts";
import { Chip, Facts } from "../ui/parts.tsx";

const MAX_GAPS = 12;
const MESSAGE_LENGTH = 2000;

/** Findings that did not pass, told by the first. `places` replaces its list of gaps with where they were seen. */
export function FindingCard({ group, places }: { group: Fold; places?: ComponentChildren }) {
  const { check, verdict, blame, expected, message, replay, limitations, gaps = [] } = group[0];
  const [advice, entry] = [adviceOf(group[0]), entryToPaste(group)];
  const gapList = gaps.length > 1 && (
    <ul class="plain">
      {gaps.slice(0, MAX_GAPS).map((gap) => (
        <li>
          <code>{clip(gap.id, 200)}</code> {clip(gap.seen, 400)}
        </li>
      ))}
      {gaps.length > MAX_GAPS && <li class="quiet">and {gaps.length - MAX_GAPS} more, in result.json</li>}
    </ul>
  );
  return (
    <article class={`card edged ${verdict}`}>
      <div class="row">
        <Chip tone={verdict} />
        <b>{check}</b>
        {blame && <span class="quiet end">{FAULT[blame]} fault</span>}
      </div>
      <Facts
        facts={[
          ["Expected", expected],
          ["Seen", clip(message, MESSAGE_LENGTH)],
          places ? ["In", places] : ["Gaps", gapList],
          ["Limitation", limitations?.join(", ")],
          ["What to do", advice && [advice, entry && <pre>{entry}</pre>]],
          ["Replay", replay && <pre>{replay}</pre>],
        ]}
      />
    </article>
  );
}
