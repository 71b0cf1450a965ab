import { createLogUpdate } from "log-update";
import { printable, printableLines } from "./text.ts";

export interface ProgressState {
  pin: string;
  scenario: string;
  done: number;
  total: number;
}

export interface Progress {
  /** A line that stays. */
  note(text: string): void;
  update(state: ProgressState): void;
  stop(): void;
}

const BAR_WIDTH = 20;

/** One live line on a terminal. A log gets a line for each tenth of the work. */
export function createProgress(stream: NodeJS.WritableStream & { isTTY?: boolean } = process.stderr): Progress {
  const live = stream.isTTY && process.env.TERM !== "dumb" ? createLogUpdate(stream, { showCursor: true }) : null;
  let shown = "";
  let loggedTenth = 0;
  return {
    note(text) {
      live?.clear();
      stream.write(`${printableLines(text).join("\n")}\n`);
      if (shown) live?.(shown);
    },
    update({ pin, scenario, done, total }) {
      const share = total > 0 ? Math.min(done / total, 1) : 0;
      const text = printable(`${done}/${total}  ${pin}  ${scenario}`);
      const tenth = Math.floor(share * 10);
      if (live) {
        shown = `${"█".repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "░")} ${text}`;
        live(shown);
      } else if (tenth !== loggedTenth) {
        loggedTenth = tenth;
        stream.write(`${text}\n`);
      }
    },
    stop() {
      shown = "";
      live?.clear();
      live?.done();
    },
  };
}
