import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { patienceFor, Watchdog } from "./watchdog.ts";

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test("a process that keeps making progress overruns, and has not hung", () => {
  const watchdog = new Watchdog(patienceFor(2000));
  for (let second = 0; second <= 300; second++) {
    expect(watchdog.verdict()).toBeUndefined();
    watchdog.see({ type: "leave", enter: `${second - 1}` });
    watchdog.see({ type: "enter", plugin: "subject", id: `${second}`, dispatch: "one" });
    vi.advanceTimersByTime(1000);
  }
  expect(watchdog.verdict()).toEqual({ how: "overran", detail: "it ran for 300 s" });
});

test("a callback that the scenario holds is no hang, and any other is", () => {
  const watchdog = new Watchdog(patienceFor(2000));
  watchdog.see({ type: "enter", plugin: "subject", id: "1", dispatch: "held" });
  watchdog.see({ type: "held", dispatch: "held" });
  vi.advanceTimersByTime(11_000);
  expect(watchdog.verdict()).toBeUndefined();
  watchdog.see({ type: "enter", plugin: "subject", id: "2", dispatch: "other" });
  vi.advanceTimersByTime(11_000);
  expect(watchdog.verdict()?.how).toBe("hung");
});

test("a callback that gets a tenth of a core has ten times as long, and no longer", () => {
  const watchdog = new Watchdog(patienceFor(2000));
  watchdog.see({ type: "enter", plugin: "subject", id: "1", dispatch: "slow" });
  let seconds = 0;
  for (; !watchdog.verdict(); seconds++) {
    vi.advanceTimersByTime(1000);
    watchdog.forgive(900);
  }
  expect(seconds).toBe(101);
});

test("a hang is found even if every moment is said to be the machine's", () => {
  const watchdog = new Watchdog(patienceFor(2000));
  watchdog.see({ type: "enter", plugin: "subject", id: "1", dispatch: "stuck" });
  for (let second = 0; second <= 200; second++) {
    vi.advanceTimersByTime(1000);
    watchdog.forgive(2000);
    watchdog.verdict();
  }
  expect(watchdog.verdict()?.how).toBe("hung");
});

test("a process may be silent while another works, and no longer", () => {
  const watchdog = new Watchdog(patienceFor(2000));
  vi.advanceTimersByTime(40_000);
  watchdog.seeOther();
  vi.advanceTimersByTime(40_000);
  expect(watchdog.verdict()).toBeUndefined();
  vi.advanceTimersByTime(6000);
  expect(watchdog.verdict()?.how).toBe("hung");
});
