import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { eventsOf } from "../../harness/model/history.ts";
import { readEvidence } from "../../harness/read/evidence-folder.ts";
import { readResult } from "../../harness/read/stored-result.ts";
import { renderHtml } from "../../harness/report/html/report.tsx";
import { writeVariation } from "../faults/variation.ts";
import { certify } from "../pins/command.ts";
import { folders } from "../pins/fixtures.ts";
import { findChromium, launch, overflowOf } from "./browser.ts";
import { findFirefox, inFirefox } from "./firefox.ts";

const folder = folders();
const out = folder();
const file = join(folder(), "report.html");
const BLOCKED = "0.19.0/blocked/guard-first";
const soon = (read: () => Promise<unknown>) => expect.poll(read, { timeout: 60_000 });

beforeAll(async () => {
  const skips = `def post_tool_call(**event):\n    if event["status"] == "blocked":\n        return\n`;
  const plugin = writeVariation({ edits: [["def post_tool_call(**event):\n", skips]] }, folder());
  const scenarios = ["normal/text", "blocked/guard-first", "reload/during-call", "reload/unload"];
  const pins = ["--pin", "0.19.0", "--pin", "synthetic:0.19.0"];
  const filter = scenarios.flatMap((id) => ["--scenario", id]);
  const run = await certify(["run", plugin, ...pins, ...filter, "--repeat", "2", "--jobs", "1", "--out", out]);
  expect(run.exitCode, run.all).toBe(1);
  writeFileSync(file, renderHtml(readResult(out)));
});

const chromium = findChromium();
describe.skipIf(!chromium)("in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launch(chromium);
  });
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser?.close());

  async function open(id = "", options: BrowserContextOptions = {}): Promise<Page> {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(120_000);
    await page.goto(pathToFileURL(file).href + (id && `#${id}`));
    return page;
  }
  const follow = (page: Page, text: string) => page.locator("a:visible", { hasText: text }).first().click();
  const focused = (page: Page) => page.evaluate("document.activeElement.id");

  test("the overview has one problem, with its pattern, its line and a link to each event, whatever the seeds", async () => {
    const page = await open();
    const card = await page.locator(".overview .finding.fail").innerText();
    expect(card).toMatch(/(\d) of \1 post_tool_call calls with status blocked, and none of the \d+ others/);
    expect(card).toContain('if event["status"] == "blocked":');
    await follow(page, "blocked/guard-first");
    await soon(() => page.title()).toBe("blocked/guard-first on 0.19.0 · journal 1.0.0 · hermes-certify");
    expect(await page.locator(".cell:target .event").allInnerTexts()).toEqual([
      "step 1: write_file · tool.end was lost silently",
    ]);
    const checks = await page.locator(".cell:target details.card td:first-child code").allTextContents();
    expect(checks).toEqual([...new Set(checks)]);
  });

  test("links lead to the next failure and to another pin, and back to the row with the focus", async () => {
    const page = await open(BLOCKED);
    await follow(page, "Next failure");
    await soon(() => page.title()).toMatch(/^blocked\/guard-first on synthetic:0.19.0/);
    await page.locator(".cell:target .tabs a").first().click();
    await soon(() => page.title()).toMatch(/^blocked\/guard-first on 0.19.0/);
    await follow(page, "All scenarios");
    await soon(() => focused(page)).toBe(`@${BLOCKED}`);
    await page.locator('[id="@0.19.0/normal/text"]').click();
    await soon(() => page.title()).toMatch(/^normal\/text/);
    await page.evaluate("history.back()");
    await soon(() => focused(page)).toBe("@0.19.0/normal/text");
  });

  test("the matrix can show failures alone, and a step that the pin cannot perform is not green", async () => {
    const page = await open();
    expect(await page.locator('[id="@0.19.0/reload/unload"]').innerText()).toBe("skipped");
    await page.locator(".filter").click();
    const shown = await page.locator(".matrix tbody tr:visible b").allInnerTexts();
    expect([shown.includes("blocked/guard-first"), shown.includes("normal/text")]).toEqual([true, false]);
  });

  test("a limitation gives its reason, and a skipped bar says why to the keyboard", async () => {
    const page = await open("0.19.0/reload/during-call");
    const [pin] = readResult(out).result.pins;
    const reason = pin.applied.find(({ covered }) => covered > 0)?.reason.replaceAll("`", "");
    expect(await page.locator(".cell:target .finding.limited").allInnerTexts()).toContainEqual(
      expect.stringContaining(reason),
    );
    const bars = page.locator(".cell:target .timeline i");
    await bars.first().focus();
    await page.keyboard.press("ArrowRight");
    expect(await page.evaluate("document.activeElement.title")).toBe(await bars.nth(1).getAttribute("title"));
    expect(await page.evaluate("getComputedStyle(document.activeElement, '::after').position")).toBe("fixed");
    expect(await page.locator(".cell:target .timeline .suppressed").first().getAttribute("title")).toContain(
      "because a reload had cleared the callbacks",
    );
  });

  test("at 390 px the point of loss is on screen", async () => {
    const page = await open(BLOCKED, { viewport: { width: 390, height: 800 } });
    const box = await page.locator(".cell:target .loss").first().boundingBox();
    expect([box.x + box.width <= 390, (await overflowOf(page)) <= 0]).toEqual([true, true]);
  });

  test("at 390 px, no source line and no reason is off the screen", async () => {
    const page = await open("", { viewport: { width: 390, height: 800 } });
    await page.evaluate("for (const each of document.querySelectorAll('.overview details')) each.open = true");
    for (const selector of [".site span", "td.prose:not(:empty)"]) {
      const edges = await page
        .locator(`.overview ${selector}`)
        .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().left + each.scrollWidth));
      expect([selector, edges.length > 0, Math.max(...edges) <= 390]).toEqual([selector, true, true]);
    }
  });

  test("the matrix's headers stay in view while its rows scroll", async () => {
    const page = await open("", { viewport: { width: 390, height: 160 } });
    const topOf = async (selector: string) => (await page.locator(selector).first().boundingBox()).y;
    await page.evaluate("scenarios.scrollIntoView()");
    const [header, row] = [await topOf(".matrix th"), await topOf(".matrix td")];
    await page.evaluate("scenarios.scrollTop = 40");
    expect([await topOf(".matrix th"), await topOf(".matrix td")]).toEqual([header, row - 40]);
  });

  test("a tap on a bar shows its words", async () => {
    const page = await open(BLOCKED, { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
    const bar = page.locator(".cell:target .timeline .unrecorded").first();
    const words = () => bar.evaluate((each) => getComputedStyle(each, "::after").content);
    expect(await words()).toBe("none");
    await bar.tap();
    expect(await words()).toContain("delivered, not recorded");
  });

  test("a long text closes by its button and on Back, and a request copies as it was sent", async () => {
    const page = await open();
    await page.locator('[id="@0.19.0/normal/text"]').click();
    const request = page.locator(".cell:target details.card:has(.copy)").first();
    await request.locator("summary").first().click();
    await page.evaluate("navigator.clipboard.writeText = async (text) => { window.copied = text }; 0");
    await request.locator(".copy").click();
    const { result } = readResult(out);
    const cell = result.cells.find(({ scenario }) => scenario === "normal/text");
    const sent = eventsOf(readEvidence(out, result, cell).run.history, "wire").find(({ kind }) => kind === "scripted");
    expect(JSON.parse(await page.evaluate("window.copied"))).toEqual(JSON.parse(sent.body));
    expect(JSON.parse(await request.locator("summary.raw + pre").textContent()).model).toBe(
      JSON.parse(sent.body).model,
    );

    const popup = page.locator(":popover-open");
    for (const close of [() => popup.locator("button").click(), () => page.evaluate("history.back()")]) {
      await request.locator("button[popovertarget]").first().click();
      expect(await popup.count()).toBe(1);
      await close();
      await soon(() => popup.count()).toBe(0);
    }
  });

  test("it reads without its script", async () => {
    const page = await open("", { javaScriptEnabled: false });
    await follow(page, "blocked/guard-first");
    expect(await page.locator("h1:visible").innerText()).toBe("blocked/guard-first on 0.19.0");
    await follow(page, "All scenarios");
    expect(await page.locator("h1:visible").innerText()).toBe("journal 1.0.0");
  });
});

const firefox = findFirefox();
test.skipIf(!firefox)("in Firefox at 390 px, pages, focus, the filter, the bars and the popup work alike", async () => {
  const seen = await inFirefox(
    firefox,
    readFileSync(file, "utf8"),
    `async ({ document, history }, until) => {
      const one = (selector) => document.querySelector(selector);
      const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
      one(".filter input").click();
      const rows = visible(".matrix tbody b").map((each) => each.textContent);
      document.getElementById("@${BLOCKED}").click();
      await until(() => document.title.startsWith("blocked"));
      const headings = visible("h1").map((each) => each.textContent);
      const lossIsOnScreen = one(".cell:target .loss").getBoundingClientRect().right <= 390;
      const overflow = document.documentElement.scrollWidth > document.documentElement.clientWidth;
      const bar = one(".cell:target .timeline i");
      bar.focus();
      bar.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      const moved = document.activeElement !== bar && document.activeElement.matches(".timeline i");
      one(".cell:target details.card:has(.copy)").open = true;
      visible(".cell:target button[popovertarget]")[0].click();
      const opened = visible("[popover]").length;
      history.back();
      await until(() => document.title.startsWith("journal"));
      const closed = visible("[popover]").length === 0;
      return { rows, headings, lossIsOnScreen, overflow, moved, opened, closed, focus: document.activeElement.id };
    }`,
  );
  expect(seen).toEqual({
    rows: expect.not.arrayContaining(["normal/text"]),
    headings: ["blocked/guard-first on 0.19.0"],
    lossIsOnScreen: true,
    overflow: false,
    moved: true,
    opened: 1,
    closed: true,
    focus: `@${BLOCKED}`,
  });
});
