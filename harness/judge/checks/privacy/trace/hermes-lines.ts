// What Hermes itself prints and logs about a turn or a tool call. It differs from the control's wherever the plugin
// added or changed a call, and is no leak of the plugin's. What the plugin logs under these names, the driver copies.

const PROGRESS = /^\s*(\[[^\]]*\]\s*)?(┊|├─|\[(tool|done)\] )/;
/** The level, the logger and the message. A session's id may stand between the first two. */
const RECORD = /^\d{4}-\d\d-\d\d \S+ ([A-Z]+) (?:\[\S+\] )?([\w.]+): (.*)/;
const HERMES_LOGGER = /^(agent|tools|gateway|cron|run_agent|model_tools)(\.|$)/;
const TOOL_FAILURE =
  /^(Tool \S+ (returned|dispatch) error|Error executing |\S+ raised for |.* handle_tool_call\(\S+\) failed)/;
/** A job's name is the start of its prompt. */
const REFUSED_JOB = /^Job '.*' failed: \w+: HTTP 400: /;
const MAX_RECORD_LINES = 200;

function kindOf(line: string): "routine" | "tool-failure" | "other" | undefined {
  const [, level, logger = "", message = ""] = RECORD.exec(line) ?? [];
  if (!level) return undefined;
  if (!HERMES_LOGGER.test(logger)) return "other";
  if (TOOL_FAILURE.test(message)) return "tool-failure";
  return level === "INFO" || REFUSED_JOB.test(message) ? "routine" : "other";
}

/** Whether a line of a log or stream is one of those. The traceback below a tool's failure belongs to that. */
export function isHermesLine(textOf: (line: number) => string, line: number): boolean {
  const text = textOf(line);
  const kind = kindOf(text);
  if (kind || PROGRESS.test(text)) return kind !== "other";
  for (let above = line - 1; above >= Math.max(0, line - MAX_RECORD_LINES); above--) {
    const head = kindOf(textOf(above));
    if (head) return head === "tool-failure";
  }
  return false;
}
