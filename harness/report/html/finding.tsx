/** @jsxRuntime automatic @jsxImportSource preact */
import type { ComponentChildren } from "preact";
import type { Finding } from "../../verdict/result.ts";
import { FAULT } from "../summary.ts";
import { clip } from "../text.ts";
import { Chip, Facts } from "../ui/parts.tsx";

const MAX_GAPS = 12;
const MESSAGE_LENGTH = 2000;

/** A finding that did not pass. `places` replaces its list of gaps with where else it was seen. */
export function FindingCard({ finding, places }: { finding: Finding; places?: ComponentChildren }) {
  const { check, verdict, blame, expected, message, remedy, replay, limitations, gaps = [] } = finding;
  const [advice, ...paste] = remedy?.trimEnd().split("\n") ?? [];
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
          ["What to do", advice && [advice, paste.length > 0 && <pre>{paste.join("\n")}</pre>]],
          ["Replay", replay && <pre>{replay}</pre>],
        ]}
      />
    </article>
  );
}
