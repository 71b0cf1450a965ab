/** @jsxRuntime automatic @jsxImportSource preact */

import { groupBy } from "../../base/group-by.ts";
import { plural } from "../../base/text.ts";
import { reproduceCommand } from "../../judge/reproduce.ts";
import type { Problem } from "../../model/problem.ts";
import { type FileLines, type PinResult, type RunResult, WORST_FIRST } from "../../model/result.ts";
import { conductOf } from "../conduct.ts";
import { contractOrigin } from "../contract-facts.ts";
import { inventoryText } from "../inventory.ts";
import { lineShare, missedRanges } from "../line-coverage.ts";
import {
  countsText,
  type MatrixRow,
  NOT_COVERED,
  pinsNotRun,
  pinTitle,
  rulesUnconfirmed,
  runTitle,
  subjectTitle,
} from "../summary.ts";
import { type Fact, Facts, Meter, Section, Table } from "../ui/parts.tsx";
import { reasonsText, statusText, statusTone, verdictNotes } from "../verdict.ts";
import { Matrix } from "./matrix.tsx";
import { NotExercised } from "./not-exercised.tsx";
import { PinDetails } from "./pin-details.tsx";
import { ProblemCard } from "./problem.tsx";
import { codeList } from "./prose.tsx";

const OPEN_PROBLEMS = 2;
const OPEN_FILES = 6;

export function Overview({ result, rows, problems }: { result: RunResult; rows: MatrixRow[]; problems: Problem[] }) {
  const notRun = pinsNotRun(result);
  const conduct = conductOf(result).map(
    ([topic, statements]): Fact => [
      topic,
      statements.map(({ words, names }) => [words, names.length > 0 && ": ", codeList(names), ". "]),
    ],
  );
  return (
    <div class="overview">
      <h1>{runTitle(result)}</h1>
      <p class="quiet">
        {problems.length > 0 ? plural(problems.length, "problem") : "No problem found"} on{" "}
        {plural(result.pins.length, "pin")}.{notRun.length > 0 && ` Not run on real Hermes: ${notRun.join(", ")}.`}
      </p>
      {[...groupBy(result.pins, ({ host }) => host)]
        .sort(([a]) => (a === "hermes" ? -1 : 1))
        .map(([, pins]) => (
          <div class="cards">
            {pins.map((pin) => (
              <PinCard result={result} pin={pin} />
            ))}
          </div>
        ))}
      {problems.length > 0 && (
        <Section title="Problems" note="One for each cause, the most serious first.">
          <div class="stack">
            {problems.map((problem, index) => (
              <ProblemCard problem={problem} repeat={result.repeat} open={index < OPEN_PROBLEMS} />
            ))}
          </div>
        </Section>
      )}
      <NotExercised result={result} rows={rows} />
      {conduct.length > 0 && (
        <Section title="What the plugin does">
          <div class="card">
            <Facts facts={conduct} />
          </div>
        </Section>
      )}
      <Section title="Scenarios" note="Each cell shows its worst verdict, and opens its checks and evidence.">
        <Matrix pins={result.pins} rows={rows} />
      </Section>
      <Section title="Pins">
        <div class="stack">
          {result.pins.map((pin) => (
            <PinDetails result={result} pin={pin} />
          ))}
        </div>
      </Section>
      {result.lines && <Lines files={result.lines} />}
      <Section title="This run">
        <div class="card">
          <Facts
            facts={[
              ["Plugin", result.subject && <code>{result.subject.digest}</code>],
              ["Loaded beside it", result.beside.map((subject) => subjectTitle({ subject })).join(", ")],
              ["Contract", result.subject && contractOrigin(result)],
              ["Suite", <code>{result.suite.digest}</code>],
              ["Not covered", NOT_COVERED.join("; ")],
              ["Reproduce", <pre>{reproduceCommand(result)}</pre>],
            ]}
          />
        </div>
      </Section>
    </div>
  );
}

function PinCard({ result, pin }: { result: RunResult; pin: PinResult }) {
  const real = pin.host === "hermes";
  const model = `Certifies nothing.${rulesUnconfirmed(pin) ? ` The ${pin.dispatcher} rules are not yet compared with a real pin.` : ""}`;
  const notes = real ? [reasonsText(pin), ...verdictNotes(result, pin), result.subject && inventoryText(pin)] : [model];
  return (
    <div class={`card pin ${pin.host} ${statusTone(pin)}`}>
      <div class="quiet">{real ? `Hermes ${pinTitle(pin)}` : pin.name}</div>
      <div class={real ? "figure toned" : "toned"}>{statusText(pin)}</div>
      <Meter shares={WORST_FIRST.map((verdict) => [verdict, verdict, pin.counts[verdict]])} />
      <small>Checks: {countsText(pin.counts)}</small>
      {notes.map((note) => note && <small class="quiet">{note}</small>)}
    </div>
  );
}

function Lines({ files }: { files: FileLines[] }) {
  return (
    <Section
      title="Lines that ran"
      note={`Statements that ran, on any pin: ${lineShare(files)}. This informs, and decides no verdict.`}
    >
      <details class="card" open={files.length <= OPEN_FILES}>
        <summary>{plural(files.length, "file")}</summary>
        <Table
          rows={files}
          columns={[
            ["File", ({ file }) => <code>{file}</code>],
            ["Ran", (file) => lineShare([file]), "number"],
            [
              "",
              ({ ran, missed }) => (
                <Meter
                  shares={[
                    ["pass", "ran", ran.length],
                    ["faint", "did not run", missed.length],
                  ]}
                />
              ),
            ],
            ["Lines that did not", (file) => <small>{missedRanges(file).join(", ")}</small>, "prose"],
          ]}
        />
      </details>
    </Section>
  );
}
