import fc from "fast-check";
import { expect, test } from "vitest";
import { bytesPerTurn } from "./growth.ts";

const TURNS = [1050, 1225, 1400];

test("a steady leak is measured exactly, whatever one table that doubles adds", () => {
  const property = fc.property(fc.nat(10_000), fc.nat(1e7), fc.constantFrom(1225, 1400), (leak, jump, at) => {
    const heaps = TURNS.map((turns) => ({ turns, bytes: 5e6 + leak * turns + (turns >= at ? jump : 0) }));
    expect(bytesPerTurn(heaps)).toBe(leak);
  });
  fc.assert(property, { seed: 1 });
});

test("a buffer that a timer has emptied by a later weighing is no growth, and one weighing says nothing", () => {
  const filling = TURNS.map((turns) => ({ turns, bytes: 4000 * turns }));
  expect(bytesPerTurn(filling)).toBe(4000);
  expect(bytesPerTurn([...filling, { turns: 1400, bytes: 0 }])).toBeLessThan(0);
  expect(bytesPerTurn(filling.slice(0, 1))).toBeUndefined();
});

test("a dip early in a life does not hide a leak at its end", () => {
  const early = [100, 112, 125].map((turns) => ({ turns, bytes: 5e6 - turns }));
  expect(bytesPerTurn([...early, ...TURNS.map((turns) => ({ turns, bytes: 5e6 + 4000 * turns }))])).toBe(4000);
});
