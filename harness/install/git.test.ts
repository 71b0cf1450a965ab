import { expect, test } from "vitest";
import { commit, folders, gitIn } from "../../tests/pins/fixtures.ts";
import { sharedUrl } from "./git.ts";

const folder = folders();

test("a clone's commit is shared by its origin, once that has it", async () => {
  const clone = folder();
  const pushed = commit(clone, "pushed");
  expect(await sharedUrl(clone, pushed, {})).toBe(clone);

  gitIn(clone, "remote", "add", "origin", "https://me:secret@git.test/hermes");
  gitIn(clone, "update-ref", "refs/remotes/origin/main", pushed);
  expect(await sharedUrl(clone, pushed, {})).toBe("https://git.test/hermes");
  expect(await sharedUrl(clone, commit(clone, "not pushed"), {})).toBe(clone);
});
