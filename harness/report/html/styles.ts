/** The report shows its overview, or the one cell that the address names. */
export const REPORT_STYLES = `
.cell:not(:target), main:has(.cell:target) .overview { display: none; }
.cell { scroll-margin-top: 200px; padding-top: 20px; }
.cell h1 { margin-top: 8px; outline: none; }
.cell nav a { padding-block: 4px; }
.cell nav.row { column-gap: 18px; }
.cell nav .end { margin-left: auto; }
.pin { display: flex; flex-direction: column; gap: 3px; }
.pin .meter { margin: 5px 0; flex: none; }
.pin.synthetic { background: none; border-style: dashed; border-color: color-mix(in srgb, var(--quiet) 45%, transparent); }
.below { display: block; }
.tokens tr + tr { border-top: 0; }
.tokens td { padding-block: 3px; }
.tokens tr:first-child td { padding-top: 8px; }
.tokens tr:last-child td { padding-bottom: 8px; }
.plain { list-style: none; margin: 0; padding: 0; }
.finding { padding-block: 10px; }
.finding > summary { overflow-wrap: anywhere; }
.finding > summary .below { margin: 2px 0 0 16px; }
.site { display: grid; grid-template-columns: minmax(0, 1fr); max-height: none; }
.facts .site + .site, .facts details .site { margin-top: 6px; }
.site span { padding-left: 6ch; text-indent: -4ch; word-break: break-all; }
.place + .place { margin-top: 4px; }
.event, .place details { margin-left: 14px; font-size: 13px; }
.place details .event, dd > .event, dd > details > .event { margin-left: 0; }
.shortfalls li { margin-top: 6px; }
.finding .facts { grid-template-columns: 80px minmax(0, 1fr); margin-bottom: 4px; align-items: baseline; }
.finding dd { overflow-wrap: anywhere; }

.filter { display: inline-block; margin-bottom: 8px; padding-block: 4px; cursor: pointer; }
.filter:has(:checked) + .scroll tbody tr:not(.failed) { display: none; }
/* A header can stay in view only inside the box that scrolls. */
#scenarios { max-height: 86vh; overflow: auto; scroll-padding-top: 70px; }
.matrix thead th { position: sticky; top: 0; z-index: 1; background: var(--card); box-shadow: 0 1px var(--line); }
.matrix a { scroll-margin-top: 120px; }
.matrix a:target { outline: 2px solid var(--link); outline-offset: 2px; }
.matrix td { padding-block: 5px; vertical-align: middle; }
.matrix th { vertical-align: bottom; }
.matrix :is(th, td):not(:first-child) { width: 96px; padding-inline: 3px; text-align: center; white-space: nowrap; }
.matrix :is(th, td):last-child { padding-right: 10px; }
.matrix th :is(small, b) { display: block; max-width: 130px; margin: auto; overflow: hidden; text-overflow: ellipsis; }
.matrix th b { color: var(--ink); font-size: 13px; }
.matrix td b { font-weight: 550; margin-right: 6px; }
.matrix td .quiet { font-size: 12.5px; }
.matrix tbody tr:not(:first-child) { border-top: 0; }
.matrix tbody tr:hover { background: var(--sunk); }
.matrix .chip { display: block; padding-block: 2px; border-radius: 6px; }
.matrix .chip.fail { background: var(--fail); color: var(--card); }

.way { display: flex; min-width: 380px; }
.way li { flex: 1; position: relative; font-size: 11px; text-align: center; color: var(--quiet); --dot: var(--pass); }
.way li::before {
  content: ""; display: block; position: relative; z-index: 1; width: 10px; height: 10px; margin: 2px auto;
  border-radius: 50%; background: var(--dot);
}
.way li + li::after { content: ""; position: absolute; top: 6px; right: 50%; width: 100%; height: 2px; background: var(--dot); }
.way .loss { --dot: var(--fail); color: var(--fail); font-weight: 700; }
.way .loss::before { border-radius: 1px; rotate: 45deg; box-shadow: 0 0 0 3px color-mix(in srgb, var(--fail) 25%, transparent); }
.way .loss ~ li { --dot: var(--line); }
.way .loss ~ li::after { z-index: 0; }
.way .absent { visibility: hidden; }
tr:has(.way) td { vertical-align: middle; }

.timeline { padding: 4px 14px 4px 0; }
.lanes { padding: 6px 0; }
.lanes + .lanes { border-top: 1px solid var(--line); }
.lanes > b { position: sticky; left: 0; padding-left: 14px; font-size: 12px; }
.lane { display: flex; height: 20px; }
.lane > span {
  position: sticky; left: 0; z-index: 1; flex: none; width: 160px; padding: 0 10px 0 14px; background: var(--card);
  color: var(--quiet); font-size: 12px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis;
}
/* Threads differ at the end of their names. */
.lane > span { direction: rtl; text-align: left; }
.lane > div { position: relative; flex: 1; background: linear-gradient(var(--line), var(--line)) center / 100% 1px no-repeat; }
.lane i {
  position: absolute; top: 2px; height: 16px; border-radius: 4px; background: var(--tone); color: var(--card);
  border-right: 1px solid var(--card); font: 600 10.5px/16px var(--mono); text-indent: 5px; overflow: hidden; white-space: nowrap;
}
.lane .faint { color: var(--ink); }
.lane i:focus { outline: 2px solid var(--ink); outline-offset: 1px; z-index: 2; }
.lane i:focus::after {
  content: attr(title); position: fixed; inset: auto 14px 14px; width: fit-content; margin: auto; padding: 8px 14px;
  border-radius: 8px; background: var(--ink); color: var(--card); font-size: 13px; text-indent: 0; white-space: normal;
}
@media (pointer: coarse) { .lane { height: 28px; } .lane > span { line-height: 28px; } .lane i { top: 3px; height: 22px; line-height: 22px; } }

button {
  max-width: 100%; padding: 1px 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--sunk);
  color: var(--link); font: 12px/1.6 var(--mono); text-align: left; cursor: pointer;
}
html:not(.scripted) .copy { display: none; }
[popover] {
  width: min(900px, 94vw); margin: auto; padding: 10px 14px; border: 1px solid var(--line); border-radius: 12px;
  background: var(--card); color: var(--ink);
}
[popover] button { display: block; margin-left: auto; padding: 6px 14px; }
[popover] pre { max-height: 74vh; }
::backdrop { background: #0008; }
@media (max-width: 640px) {
  .finding .facts { grid-template-columns: minmax(0, 1fr); }
  .matrix td:first-child { position: sticky; left: 0; background: var(--card); }
  .matrix td:first-child .quiet { display: none; }
  .lane > span { width: 104px; }
  /* Words get a line of their own, since beside other columns they would be off the screen. */
  .ways thead, thead:has(.prose) { display: none; }
  tr:where(:has(> td.prose)) { display: flex; flex-wrap: wrap; align-items: baseline; }
  td.prose { order: 1; flex-basis: 100%; min-width: 0; padding-top: 0; }
  td.prose:empty { display: none; }
  tr:has(> td.prose) code { white-space: normal; overflow-wrap: anywhere; }
  .ways tr { display: grid; grid-template-columns: 1fr auto auto; }
  .ways td:has(.way), .ways .prose { order: 1; grid-column: 1 / -1; min-width: 0; padding-top: 0; }
  .way { min-width: 0; }
  .tokens td[rowspan] { min-width: 7em; }
}
`;
