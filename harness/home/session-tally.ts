import type { RecordFields } from "../evidence/ledger-record.ts";
import type { RecordKind } from "../spec/ledger.ts";
import { TOKEN_BUCKETS } from "../spec/vocabulary.ts";

export const COUNTS = [...TOKEN_BUCKETS, "prompt_tokens"] as const;
export type Count = (typeof COUNTS)[number];

const BURST_LENGTH = 3;
const STATE_WRITING_TOOLS = new Set(["write_file", "patch", "memory", "todo", "skill_manage"]);

interface RequestTally {
  starts: number;
  ends: number;
}

/** A sum, and how many records had nothing to add to it. */
export class Sum {
  value = 0;
  measured = 0;
  unmeasured = 0;

  add(value: number | undefined): void {
    if (value === undefined) this.unmeasured++;
    else {
      this.value += value;
      this.measured++;
    }
  }
}

/** What one plugin's ledgers hold of one session. It keeps counts and ids, never records. */
export class SessionTally {
  readonly files = new Set<string>();
  lastAt = 0;
  openTurns = 0;

  readonly requests = new Map<string, RequestTally>();
  starts = 0;
  ends = 0;
  errors = 0;
  withoutId = 0;
  withoutUsage = 0;
  readonly tokens: Partial<Record<Count, number>> = {};

  readonly statuses = new Map<string, number>();
  readonly resultBytes = new Sum();
  readonly terminalBytes = new Sum();
  terminalFloors = 0;
  toolEnds = 0;
  toolStarts = 0;
  fingerprinted = 0;
  repeatedInputs = 0;
  bursts = 0;
  stateWrites = 0;

  #file = "";
  readonly #inputs = new Set<string>();
  #run = { tool: "", length: 0 };
  readonly #ended = new CallSet();
  readonly #started = new CallSet();
  readonly #printed = new CallSet();

  add(event: RecordKind, fields: RecordFields, file: string): void {
    if (file !== this.#file) {
      this.#file = file;
      this.files.add(file);
    }
    if (fields.timestamp !== undefined && fields.timestamp > this.lastAt) this.lastAt = fields.timestamp;
    switch (event) {
      case "turn.start":
        this.openTurns++;
        break;
      case "turn.end":
        this.openTurns--;
        break;
      case "request.start":
        this.starts++;
        this.#request(fields).starts++;
        break;
      case "request.end":
        this.#requestEnd(fields);
        break;
      case "request.error":
        this.errors++;
        break;
      case "tool.start":
        if (this.#started.isNew(fields)) this.#toolStart(fields);
        break;
      case "tool.end":
        if (this.#ended.isNew(fields)) this.#toolEnd(fields);
        break;
      case "terminal.output":
        if (this.#printed.isNew(fields)) this.#terminalOutput(fields);
        break;
    }
  }

  #request({ request: id }: RecordFields): RequestTally {
    let request = id === undefined ? undefined : this.requests.get(id);
    if (request) return request;
    request = { starts: 0, ends: 0 };
    if (id === undefined) this.withoutId++;
    else this.requests.set(id, request);
    return request;
  }

  #requestEnd(fields: RecordFields): void {
    this.ends++;
    this.#request(fields).ends++;
    if (fields.input_tokens === undefined && fields.prompt_tokens === undefined) this.withoutUsage++;
    const { tokens } = this;
    for (const bucket of COUNTS) {
      const count = fields[bucket];
      if (count !== undefined) tokens[bucket] = (tokens[bucket] ?? 0) + count;
    }
  }

  #toolStart({ tool = "", args_fingerprint: fingerprint }: RecordFields): void {
    this.toolStarts++;
    if (STATE_WRITING_TOOLS.has(tool)) this.stateWrites++;
    if (tool !== this.#run.tool) this.#run = { tool, length: 0 };
    if (tool && ++this.#run.length === BURST_LENGTH) this.bursts++;
    if (fingerprint === undefined) return;
    this.fingerprinted++;
    const known = this.#inputs.size;
    if (this.#inputs.add(`${tool} ${fingerprint}`).size === known) this.repeatedInputs++;
  }

  #toolEnd({ status = "unknown", result_bytes: bytes }: RecordFields): void {
    this.toolEnds++;
    this.statuses.set(status, (this.statuses.get(status) ?? 0) + 1);
    this.resultBytes.add(bytes);
  }

  #terminalOutput(fields: RecordFields): void {
    this.terminalBytes.add(fields.output_bytes ?? fields.output_bytes_at_least);
    if (fields.output_bytes === undefined) this.terminalFloors++;
  }
}

/** A call recorded twice counts once, or a total would be no lower bound. Some providers reuse ids between requests. */
class CallSet {
  readonly #firstRequest = new Map<string, string | undefined>();
  #reused: Set<string> | undefined;

  isNew({ call, request }: RecordFields): boolean {
    if (call === undefined) return true;
    if (!this.#firstRequest.has(call)) {
      this.#firstRequest.set(call, request);
      return true;
    }
    if (this.#firstRequest.get(call) === request) return false;
    this.#reused ??= new Set();
    const known = this.#reused.size;
    return this.#reused.add(JSON.stringify([call, request])).size > known;
  }
}
