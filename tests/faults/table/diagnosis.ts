// Faults whose line is on no stack that the run has.
import { define, type Fault, inHook } from "../variation.ts";

export const diagnosisFaults: Fault[] = [
  {
    name: "skips a tool in the function that writes",
    plugin: "lines",
    edits: [["def write(record):\n", `def write(record):\n    if record["tool"] == "terminal":\n        return\n`]],
    scenario: "normal/tools",
    check: "delivery.recorded",
    message: /tool.end was lost silently/,
  },
  {
    name: "adds each result to a text in an object",
    plugin: "lines",
    edits: [
      define(`class Log:\n    def __init__(self):\n        self.text = ""\n\n\nLOG = Log()`),
      inHook("post_tool_call", `LOG.text += event["result"]`),
    ],
    scenario: "{ title: Wear, steps: [wear: { turns: 160 }] }",
    check: "lifecycle.memory",
    message: /still grows by 3 KiB a turn/,
  },
];
