import { clip, plural } from "../../../base/text.ts";
import type { Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { absence } from "../absence.ts";
import { NOT_LOADED, pluginCheck, pluginRan } from "../privacy/plugin-check.ts";
import { shapeOf } from "../privacy/trace/shape.ts";

const STREAMS = ["stdout", "stderr"] as const;
/** Hermes prints this when a context engine asks to compress. */
const COMPACTING = "⟳ compacting context…";
type Stream = (typeof STREAMS)[number];

/** The reply is left out, since interference.turns judges what the plugin does to that. */
function printed(recording: Recording, stream: Stream): { lines: string[]; lacksReply: boolean } {
  const replies = stream === "stdout" ? eventsOf(recording.history, "turn-end").map(({ reply }) => reply.trim()) : [];
  const rest = replies.reduce((text, reply) => text.replace(reply, ""), recording[stream]);
  return {
    lines: rest.split("\n").filter((line) => line.trim() && line.trim() !== COMPACTING),
    lacksReply: replies.some((reply) => !recording[stream].includes(reply)),
  };
}

export const output = pluginCheck({
  id: "interference.output",
  needs: ["whole-run"],
  proves: "`hermes -z` and `hermes chat -Q` print what they print with no plugin, so that scripts can read it.",
  remedy: "Use the logging module in place of print(). If it is meant to print, name the stream under allow.process.",
  observe(evidence) {
    const { script, run, control, contract } = evidence;
    const isQuiet = script.turns.every(({ entry }) => entry === "chat" || entry === "oneshot");
    if (!isQuiet || script.steps.some(({ kind }) => kind !== "turn")) return null;
    const streams = STREAMS.filter((stream) => !contract.allow.process.includes(stream));
    const gaps = streams.flatMap((stream): Gap[] => {
      const [ours, theirs] = [printed(run, stream), printed(control, stream)];
      const usual = new Set(theirs.lines.map((line) => shapeOf(line, control)));
      const [first, ...more] = ours.lines.filter((line) => !usual.has(shapeOf(line, run)));
      const others = more.length > 0 ? `, and ${plural(more.length, "more line")}` : "";
      const added = first && `${stream} has ${JSON.stringify(clip(first, 80))}${others}`;
      const seen = added || (ours.lacksReply && !theirs.lacksReply && `${stream} lacks the reply`);
      return seen ? [{ on: stream, id: stream, blame: "plugin", seen, declare: { allow: { process: [stream] } } }] : [];
    });
    return absence({
      summary: `compared ${streams.join(" and ")} with the control's`,
      exercised: streams.map((on) => ({ on })),
      gaps,
      idle: streams.length === 0 ? "the contract lets the plugin print" : !pluginRan(evidence) && NOT_LOADED,
      unread: run.truncated,
    });
  },
});
