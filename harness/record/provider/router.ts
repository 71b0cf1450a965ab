import type { ScriptReply, ScriptTurn } from "../../model/script/dialogue.ts";
import type { Script } from "../../model/script/script.ts";

export interface Route {
  kind: "scripted" | "auxiliary" | "unscripted";
  /** Absent when the script had none left. */
  reply?: ScriptReply;
}

export interface Router {
  /** The turn that a request with tools belongs to. */
  turnOf(userTexts: string[], body: string): ScriptTurn | undefined;
  /** Hands out each of a turn's replies once. */
  take(turn: ScriptTurn | undefined, hasTools: boolean): Route;
}

export function createRouter(script: Script): Router {
  const unused = new Map(script.turns.map((turn) => [turn, [...turn.replies]]));
  const auxiliary = withoutEnd(script.auxiliary);
  return {
    // When Hermes asks a subagent to fix its output, only the system prompt still names the goal.
    turnOf: (userTexts, body) =>
      markedTurn(script.turns, userTexts, (turn) => Boolean(unused.get(turn)?.length)) ??
      script.turns.find(({ schemaValid, marker }) => schemaValid === false && body.includes(marker)),
    take(turn, hasTools) {
      if (!hasTools) return { kind: "auxiliary", reply: auxiliary.next().value };
      const reply = turn && unused.get(turn)?.shift();
      return { kind: reply ? "scripted" : "unscripted", reply };
    },
  };
}

/** However many requests a plugin makes, Hermes's summary must be the control's, and each request must have its cost. */
function* withoutEnd(replies: ScriptReply[]): Generator<ScriptReply, undefined> {
  for (let round = 0; replies.length > 0; round++)
    for (const { usage, ...reply } of replies)
      yield { ...reply, usage: usage && { ...usage, input_tokens: usage.input_tokens + round } };
}

/**
 * The turn that the last marked message is about. Hermes echoes a child's goal to its parent, so only a first message
 * names a child. A message may hold earlier prompts too: Hermes joins an unanswered one in front, and a plugin may
 * recall some behind. So it is the last one named that has replies left.
 */
function markedTurn(
  turns: ScriptTurn[],
  userTexts: string[],
  isOpen: (turn: ScriptTurn) => boolean,
): ScriptTurn | undefined {
  for (const [index, text] of [...userTexts.entries()].reverse()) {
    const marked = turns
      .filter((turn) => index === 0 || turn.parentCall === undefined)
      .map((turn) => ({ turn, at: text.lastIndexOf(turn.marker) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => b.at - a.at || b.turn.marker.length - a.turn.marker.length)
      .map(({ turn }) => turn);
    if (marked.length > 0) return marked.find(isOpen) ?? marked[0];
  }
  return undefined;
}
