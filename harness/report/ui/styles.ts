/** The look that the HTML report and `inspect` share. */
export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --sunk: #f1f3f6; --line: #e1e4ea; --ink: #191d26; --quiet: #5d6677; --link: #3553d4;
  --pass: #15774a; --limited: #8f5d00; --fail: #c5283d; --inconclusive: #7a3fc9; --skipped: #5d6677;
  --s0: #5470e6; --s1: #ee9b3a; --s2: #36b39a; --s3: #b076dc; --s4: #e4698c;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1218; --card: #171b24; --sunk: #1e2330; --line: #2a3040; --ink: #e6e9f0; --quiet: #98a2b6; --link: #93a9ff;
    --pass: #55cf92; --limited: #e8b84d; --fail: #ff7d8b; --inconclusive: #c29bff; --skipped: #98a2b6;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--page); color: var(--ink); overflow-wrap: break-word;
  font: 14px/1.55 Inter, system-ui, -apple-system, "Segoe UI", sans-serif;
}
main, .top > div { max-width: 1120px; margin: 0 auto; padding: 0 24px; }
main { padding-bottom: 64px; }
h1 { font-size: 26px; line-height: 1.25; letter-spacing: -.02em; margin: 28px 0 4px; }
h2 { font-size: 16px; letter-spacing: -.01em; margin: 32px 0 10px; }
h3 { font-size: 14px; margin: 20px 0 8px; }
p { margin: 6px 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
code, pre { font: 12.5px/1.55 var(--mono); }
pre {
  margin: 6px 0; padding: 10px 12px; border-radius: 8px; background: var(--sunk);
  white-space: pre-wrap; overflow-wrap: anywhere; max-height: 30em; overflow: auto;
}
summary { cursor: pointer; }
b, code, span, small, a { unicode-bidi: isolate; }
.quiet { color: var(--quiet); }
h2 + p.quiet { margin: -6px 0 10px; }
.pass { --tone: var(--pass); } .limited { --tone: var(--limited); } .fail { --tone: var(--fail); }
.inconclusive { --tone: var(--inconclusive); } .skipped { --tone: var(--skipped); }
.s0 { --tone: var(--s0); } .s1 { --tone: var(--s1); } .s2 { --tone: var(--s2); }
.s3 { --tone: var(--s3); } .s4 { --tone: var(--s4); }
.faint { --tone: color-mix(in srgb, var(--quiet) 25%, var(--card)); }
.toned { color: var(--tone); font-weight: 600; }

.top { background: var(--card); border-bottom: 1px solid var(--line); }
.top > div { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 20px; min-height: 50px; padding-block: 8px; }
.brand { font-weight: 700; letter-spacing: -.01em; }
.brand span { color: var(--quiet); font-weight: 400; }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 10px; }
.end { margin-left: auto; }
.tabs { display: inline-flex; flex-wrap: wrap; gap: 2px; padding: 2px; border-radius: 9px; background: var(--sunk); }
main .tabs { border: 1px solid var(--line); }
.tabs a { padding: 3px 11px; border-radius: 7px; color: var(--quiet); font-weight: 500; }
.tabs a[aria-current] { background: var(--card); color: var(--ink); box-shadow: 0 0 0 1px var(--line); }

.cards { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 10px; margin: 16px 0; }
.card, .scroll { background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.card { padding: 14px 16px; min-width: 0; }
.stack > * + * { margin-top: 10px; }
.edged { border-left: 3px solid var(--tone); }
.figure { font-size: 22px; font-weight: 650; letter-spacing: -.02em; font-variant-numeric: tabular-nums; }
.empty { color: var(--quiet); text-align: center; padding: 28px 16px; margin: 16px 0; }
.chip {
  display: inline-block; padding: 1px 9px; border-radius: 99px; font-size: 12px; font-weight: 600; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 11%, transparent);
}
.facts { display: grid; grid-template-columns: fit-content(40%) minmax(0, 1fr); gap: 5px 20px; margin: 8px 0; }
.facts dt { color: var(--quiet); }
.facts dd { margin: 0; }
.facts pre { margin: 0; }

/* A shade at the edge says that there is more. */
.scroll {
  overflow-x: auto;
  background:
    linear-gradient(to left, var(--card) 50%, transparent) right / 48px 100% no-repeat local,
    linear-gradient(to left, color-mix(in srgb, var(--quiet) 30%, transparent), transparent) right / 16px 100% no-repeat,
    var(--card);
}
table { width: 100%; border-collapse: collapse; }
th, td { padding: 7px 11px; text-align: left; vertical-align: baseline; }
th { color: var(--quiet); font-size: 12px; font-weight: 600; white-space: nowrap; }
tbody tr { border-top: 1px solid var(--line); }
td code { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
.prose { min-width: 18em; }
.nowrap { white-space: nowrap; }
td.fill { width: 100%; min-width: 13em; max-width: 0; }
td.fill > :not(.meter) { display: block; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.meter { display: flex; gap: 2px; height: 7px; min-width: 90px; border-radius: 4px; overflow: hidden; }
.meter i { background: var(--tone, transparent); }
.meter i[class] { min-width: 3px; }
.legend { color: var(--quiet); font-size: 12px; gap: 2px 14px; margin: 8px 0; }
.legend i { display: inline-block; width: 9px; height: 9px; margin-right: 6px; border-radius: 3px; background: var(--tone); }

.message { display: grid; grid-template-columns: 90px minmax(0, 1fr); gap: 2px 12px; padding: 9px 0; }
.message + .message { border-top: 1px solid var(--line); }
.message .chip { color: color-mix(in srgb, var(--tone) 60%, var(--ink)); max-width: 100%; overflow: hidden; }
.said { white-space: pre-wrap; overflow-wrap: anywhere; max-height: 24em; overflow: auto; }
details.card[open] > summary { margin-bottom: 10px; }
summary.raw { margin-top: 18px; font-weight: 700; }

@media (max-width: 640px) {
  main, .top > div { padding-inline: 14px; }
  h1 { font-size: 22px; }
  .end { margin-left: 0; }
  .facts, .message { grid-template-columns: minmax(0, 1fr); gap: 0; }
  .facts dd { margin-bottom: 6px; }
  th, td { padding-inline: 9px; }
}
`;
