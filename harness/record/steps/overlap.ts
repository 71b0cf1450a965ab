import { groupBy } from "../../base/group-by.ts";
import { eventsOf, type HistoryEvent } from "../../model/history.ts";
import type { StepOf } from "../hosts/host.ts";
import type { Child } from "../worker/child.ts";
import type { Outcome, StepTools } from "./performer.ts";
import { replayOf } from "./replay.ts";

/** A process that has done nothing for this long waits for a lock of the stopped one's. */
const BLOCKED_SECONDS = 0.05;
/** Enough for a writer thread to wake up. */
const MOMENT_SECONDS = 0.003;

function sharesAFile(history: HistoryEvent[]): boolean {
  const writes = eventsOf(history, "access").filter(
    ({ action, target }) => action === "write" && !target.includes("__pycache__"),
  );
  return [...groupBy(writes, ({ target }) => target).values()].some(
    (all) => new Set(all.map(({ process }) => process)).size > 1,
  );
}

/** Stops one process at each line of a session. At each stop a second process has a whole session. */
export async function overlap(step: Omit<StepOf<"overlap">, "kind">, tools: StepTools): Promise<Outcome> {
  const { emits, ...shared } = replayOf(step, tools);
  const sessions = [...groupBy(emits, ({ own }) => own.session_id).values()];
  const play = (child: Child) => {
    const session = { isOver: false, ended: Promise.resolve() };
    session.ended = child.ask("life.replay", { ...shared, emits: sessions.shift() ?? [] }, step.id).then(() => {
      session.isOver = true;
    });
    // If a process ends, the next question to it says so.
    session.ended.catch(() => {});
    return session;
  };
  const start = async (slot: number): Promise<Child> => {
    tools.switchTo(slot);
    const { child } = await tools.running();
    await play(child).ended;
    await child.ask("life.settle", { seconds: BLOCKED_SECONDS });
    return child;
  };
  const [second, first] = [await start(1), await start(0)];
  if (!sharesAFile(tools.journal.history)) return "done";

  /** Whether it ended at a line where the second had to wait. To hold a lock any longer would be unfair to that. */
  const stopOneSession = async (): Promise<boolean> => {
    await first.ask("life.goOn", { step: step.id });
    const stopped = play(first);
    let waiting: ReturnType<typeof play> | undefined;
    while (!waiting && sessions.length > 0) {
      const wasOver = stopped.isOver;
      if (await first.ask("life.awaitStop", { seconds: BLOCKED_SECONDS })) {
        const rival = play(second);
        await Promise.race([rival.ended, second.ask("life.settle", { seconds: BLOCKED_SECONDS })]);
        if (rival.isOver) {
          await second.ask("life.settle", { seconds: MOMENT_SECONDS });
          await first.ask("life.goOn", { step: step.id });
        } else waiting = rival;
      } else if (wasOver) break;
    }
    await first.ask("life.goOn", { step: null });
    await Promise.all([stopped.ended, waiting?.ended]);
    return waiting !== undefined;
  };
  let hasMore = true;
  while (hasMore && sessions.length > 1) hasMore = await stopOneSession();
  return "done";
}
