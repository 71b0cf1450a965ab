import type { Evidence } from "../../../model/evidence.ts";
import type { Gap } from "../../../model/gap.ts";
import { eventsOf } from "../../../model/history.ts";
import { labelOf } from "../../../model/inventory.ts";
import { scriptCalls } from "../../../model/script/script.ts";
import { readStoredFile } from "../../../read/evidence-folder.ts";
import { type Check, judged, skipped } from "../check.ts";
import { nameOfCall } from "../inventory/calls.ts";
import { askedCalls, placesOf, resultsOf, stepsOf, turnsOf } from "../views.ts";
import { mismatch } from "./compare.ts";

/** One thing that an author expects, and how it went otherwise if it did. */
type Expected = Pick<Gap, "on" | "id" | "events"> & { wrong: string | false | undefined };

function expectCheck(name: string, proves: string, expectedOf: (evidence: Evidence) => Expected[]): Check {
  return {
    id: `expect.${name}`,
    proves,
    remedy: "Fix the plugin, or the expectation if it is the one that is wrong.",
    observe(evidence) {
      const all = expectedOf(evidence);
      if (all.length === 0) return null;
      if (evidence.pin.host === "synthetic") return skipped("only real Hermes has real results and requests");
      const gaps = all.flatMap(({ wrong, ...about }): Gap[] =>
        wrong ? [{ ...about, blame: "plugin", seen: wrong }] : [],
      );
      return judged(
        "all was as expected",
        all.map(({ on }) => ({ on })),
        gaps,
      );
    },
  };
}

const said = (subject: string, problem: string | undefined): string | undefined => problem && `${subject} ${problem}`;

function toolResults(evidence: Evidence): Expected[] {
  const results = resultsOf(evidence.run);
  return scriptCalls(evidence.script).flatMap(({ call: { id, tool, argumentsText, expect } }) => {
    if (!expect) return [];
    const result = results.get(id);
    const events = placesOf(askedCalls(evidence).find(({ call }) => call.id === id));
    const problem = result === undefined ? "never reached the model" : mismatch(result, expect);
    return { on: `tool:${tool}`, id, events, wrong: said(`the result of ${tool} ${argumentsText}`, problem) };
  });
}

/** The driver prints a record separator before each command. */
function commandOutputs(evidence: Evidence): Expected[] {
  const { history, stdout } = evidence.run;
  const outputs = stdout.split("\x1e").slice(1);
  const calls = stepsOf(evidence).flatMap(({ step }) =>
    step.kind === "own_cli_commands"
      ? step.calls.map((call, index) => ({ ...call, id: `${step.id}.${index + 1}` }))
      : [],
  );
  return calls.flatMap(({ id, name, words, expect }, index) => {
    if (!expect) return [];
    const start = eventsOf(history, "step-start").find(({ step }) => step === id);
    const exit = eventsOf(history, "exit").find(({ process }) => process === start?.process);
    const problem = mismatch(outputs[index]?.trimEnd() ?? "", expect, exit?.code !== 0);
    const wrong = said(`the output of hermes ${[name, ...words].join(" ")}`, problem);
    return { on: `cli_command:${name}`, id, events: placesOf(start, exit), wrong };
  });
}

function providerReplies(evidence: Evidence): Expected[] {
  const replies = eventsOf(evidence.run.history, "provider-reply");
  const providers = stepsOf(evidence).flatMap(({ step }) => (step.kind === "own_providers" ? step.providers : []));
  return providers.flatMap(({ expect, jobs, ...item }) =>
    jobs.flatMap(({ job }) => {
      const reply = replies.find((each) => each.job === job);
      // One that was not available has not been called, which withholds the certificate.
      if (!expect || !reply) return [];
      const wrong = said(`the answer of ${nameOfCall(item)}`, mismatch(reply.text, expect));
      return { on: labelOf(item), id: job, events: [reply.seq], wrong };
    }),
  );
}

/** `on` is the label of the item that answered. */
export const expectedAnswers = (evidence: Evidence): Expected[] =>
  [toolResults, commandOutputs, providerReplies].flatMap((of) => of(evidence));

function turns(evidence: Evidence): Expected[] {
  return evidence.script.turns.flatMap(({ id, expect }): Expected[] => {
    if (!expect) return [];
    const ran = turnsOf(evidence).findLast(({ turn }) => turn.id === id);
    const wires = ran?.requests.map(({ wire }) => wire) ?? [];
    const isSent = (text: string): boolean => wires.some(({ body }) => !mismatch(body, { contains: [text] }));
    const ofRequests = { on: "request", id, events: placesOf(...wires) };
    const reply = expect.reply && said("the reply", mismatch(ran?.end?.reply ?? "", expect.reply));
    return [
      ...(expect.sent ?? []).map((text) => ({
        ...ofRequests,
        wrong: !isSent(text) && `the model was not sent ${JSON.stringify(text)}`,
      })),
      ...(expect.not_sent ?? []).map((text) => ({
        ...ofRequests,
        wrong:
          wires.length === 0
            ? "the turn made no request"
            : isSent(text) && `the model was sent ${JSON.stringify(text)}`,
      })),
      ...(expect.reply ? [{ on: "reply", id, events: placesOf(ran?.end), wrong: reply }] : []),
    ];
  });
}

function files({ script, run }: Evidence): Expected[] {
  return Object.entries(script.expectFiles ?? {}).map(([path, { exists = true, ...expect }]) => {
    const file = run.files.find((each) => each.path === path);
    const seeded = script.files.find((each) => each.path === path)?.text;
    const text = file?.stored ? readStoredFile(run, file).toString() : seeded;
    if (file && text === undefined && Object.keys(expect).length > 0)
      throw new Error(`${path} was not kept, so its text is not known`);
    const problem =
      exists !== Boolean(file) ? (file ? "exists" : "does not exist") : file && mismatch(text ?? "", expect);
    return { on: "file", id: path, wrong: said(path, problem) };
  });
}

export const expectChecks: Check[] = [
  expectCheck(
    "results",
    "Each tool's result, command's output and provider's answer is what its example or scenario expects.",
    expectedAnswers,
  ),
  expectCheck("turns", "The model is sent, and the user gets, what the scenario expects.", turns),
  expectCheck("files", "Each file ends as the scenario expects.", files),
];
