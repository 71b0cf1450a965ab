import type { Recording } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { readStoredFile } from "../../../read/evidence-folder.ts";
import { type Check, judged, skipped } from "../check.ts";
import { overlapped } from "../delivery/circumstances.ts";
import { steeredScripts } from "../guard/scripts.ts";
import { askedCalls, ranCalls, registrationsOf, resultsOf } from "../views.ts";
import { ALL_CHANGED, afterBlocks, allowedChanges, changedMessages, refusedTurns } from "./allowed.ts";
import { latchAdvice } from "./latch.ts";
import { difference, normalise } from "./normalise.ts";

/** What a tool left in the file that it makes. */
function effectIn(recording: Recording, path: string | undefined): string {
  const file = recording.files.find((each) => each.path === path && each.stored);
  return file ? readStoredFile(recording, file).toString() : "";
}

/** Hermes answers a call of an unknown tool with the names of all that it offers, and so of the plugin's too. */
function withoutOwnTools(result: string, run: Recording): string {
  const own = registrationsOf(run).flatMap(({ kind, name }) => (kind === "tool" ? name : []));
  return result.replace(/(?<=Available tools: )[\w-]+(, [\w-]+)*/, (list) =>
    list
      .split(", ")
      .filter((name) => !own.includes(name))
      .join(", "),
  );
}

export const toolsCheck: Check = {
  id: "interference.tools",
  needs: ["whole-run"],
  proves: "Every tool call runs, or not, and has the same effect and result as with no plugin.",
  remedy: "Return None and leave `args` alone. If the plugin is meant to do this, list the hook under `allow.changes`.",
  observe(evidence) {
    const { run, control } = evidence;
    const [ran, ranInControl] = [ranCalls(evidence, run), ranCalls(evidence, control)];
    // Whether the calls that a contract names run is for the guard checks. The control has none of the plugin's own.
    const calls = scriptCalls(evidence.script).filter(({ call, turn }) =>
      call.item || turn.carried || refusedTurns(evidence).has(turn.id)
        ? false
        : call.guard === "contract-allows"
          ? ran.has(call.id)
          : call.guard !== "contract-blocks",
    );
    if (calls.length === 0) return null;
    const [results, controlResults] = [resultsOf(run), resultsOf(control)];
    const excused = new Set<unknown>([
      ...allowedChanges(evidence).map(({ dispatch }) => dispatch.values.tool_call_id ?? dispatch.hook),
      ...steeredScripts(evidence),
    ]);
    const compared = calls.filter(
      ({ call: { id, tool }, turn: { parentCall } }) =>
        !excused.has(id) &&
        !afterBlocks(evidence).has(id) &&
        !excused.has(parentCall) &&
        !(tool === "terminal" && excused.has("transform_terminal_output")),
    );
    if (compared.length === 0 || changedMessages(evidence)) return skipped(ALL_CHANGED);
    // A result is known only as the next request has it.
    const rewritesRequests = excused.has("llm_request") || excused.has("llm_execution");
    const asked = new Map(askedCalls(evidence).map(({ call, seq }) => [call.id, [seq]]));
    const gaps = compared.flatMap(({ call: { id, tool, outcome, effect } }): Gap[] => {
      const gap = (seen: string): Gap[] => [
        { on: "tool", id, blame: "plugin", seen, events: asked.get(id), ...latchAdvice(evidence, id) },
      ];
      if (ran.has(id) !== ranInControl.has(id))
        return gap(ran.has(id) ? `${tool} ran, and with no plugin it does not` : `${tool} did not run`);
      const [written, usuallyWritten] = [effectIn(run, effect), effectIn(control, effect)];
      if (written !== usuallyWritten) return gap(`${tool} wrote ${difference(written, usuallyWritten)}`);
      // What an interrupted command says depends on how far it had come.
      if (outcome === "cancelled" || rewritesRequests) return [];
      const result = normalise(withoutOwnTools(results.get(id) ?? "", run), run);
      const usual = normalise(withoutOwnTools(controlResults.get(id) ?? "", run), control);
      return result === usual ? [] : gap(`${tool} gave ${difference(result, usual)}`);
    });
    const overlap = eventsOf(run.history, "dispatch").some(
      ({ id, hook }) => hook === "pre_tool_call" && overlapped(evidence).has(id),
    );
    const exercised = [{ on: "tool" }, ...(overlap ? [{ on: "tool", cause: "overlap" }] : [])];
    const summary = rewritesRequests ? "ran and wrote" : "behaved";
    return judged(`every tool ${summary} as in the control`, exercised, gaps);
  },
};
