#include "catspec/cli/reports/html/html_style.h"

namespace catspec::cli {

std::string_view styleSheet() {
  return R"css(
:root { color-scheme: light dark;
  --page: #fff; --panel: #f6f8fa; --line: #d5dbe1; --text: #1c2127; --quiet: #59636e;
  --link: #0b5cc4; --red: #b81f2d; --red-wash: #fdeeee; --green: #17702f; --green-wash: #eaf7ed;
  --amber: #805400; --amber-wash: #fff6d9; --blue-wash: #e6f0fd; }
@media (prefers-color-scheme: dark) { :root {
  --page: #0f1318; --panel: #181e25; --line: #343c46; --text: #e4e9ef; --quiet: #9aa5b1;
  --link: #74b3ff; --red: #ff8f88; --red-wash: #35191b; --green: #63d07c; --green-wash: #13271a;
  --amber: #e8bd55; --amber-wash: #2f2610; --blue-wash: #15273f; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 2rem 1rem 4rem; max-width: 70rem; background: var(--page);
  color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 1rem; font-size: 1.6rem; line-height: 1.25; }
h2 { margin: 2.5rem 0 .75rem; padding-bottom: .3rem; border-bottom: 1px solid var(--line); }
h3 { margin: 1.4rem 0 .5rem; font-size: 1rem; }
h3 small { margin-left: .5rem; font-weight: normal; color: var(--quiet); }
p { margin: .5rem 0; }
a { color: var(--link); text-decoration: none; }
a:hover { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; gap: .25rem 1.25rem; margin-top: 1rem; }
code, pre, .steps, .rules, .bar { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; }
code { unicode-bidi: isolate; }
h3 code { font-size: 1rem; font-weight: 600; }
pre { margin: .5rem 0; padding: .6rem .75rem; max-height: 32rem; overflow: auto;
  background: var(--panel); border-radius: 6px; white-space: pre-wrap; }
summary { cursor: pointer; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: .3rem .6rem; text-align: left; vertical-align: top; }
th { color: var(--quiet); font-weight: 600; overflow-wrap: normal; }
.lined tr { border-bottom: 1px solid var(--line); }
.lined td:first-child { width: 36%; }
.reasons td:first-child { width: 45%; }
.lined .chips { margin: .1rem 0; }
.scroll { overflow-x: auto; }
.quiet { color: var(--quiet); }
.broken { --ink: var(--red); --wash: var(--red-wash); }
.held { --ink: var(--green); --wash: var(--green-wash); }
.advice, .known, .unreached { --ink: var(--amber); --wash: var(--amber-wash); }
.unsupported { --ink: var(--quiet); --wash: var(--panel); }
.badge { padding: .1rem .55rem; border-radius: 1rem; background: var(--wash); color: var(--ink);
  font-size: 13px; font-weight: 600; white-space: nowrap; }
.verdict { margin: 1.25rem 0; padding: 1rem 1.25rem; border-radius: 8px; background: var(--wash);
  border-left: 5px solid var(--ink); }
.verdict strong { color: var(--ink); font-size: 1.3rem; }
.tally, .chips { display: flex; flex-wrap: wrap; gap: .35rem; margin: .5rem 0; }
.chips code { padding: 0 .45rem; border: 1px solid var(--line); border-radius: 4px; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: .2rem 1.25rem; }
dt { color: var(--quiet); }
dd { margin: 0; }
.finding { margin: 1.25rem 0; padding: 1rem 1.25rem; border: 1px solid var(--line);
  border-radius: 8px; }
.finding:target { outline: 2px solid var(--link); }
.finding h3 { display: flex; flex-wrap: wrap; gap: .5rem; justify-content: space-between;
  align-items: baseline; margin: 0; }
.finding h3 a { color: inherit; }
.finding h3 small { margin-left: 0; }
.steps { margin: .75rem 0; width: auto; min-width: 36rem; }
.steps th { font: 600 12px system-ui, sans-serif; border-bottom: 1px solid var(--line); }
.steps .tight { white-space: nowrap; }
.steps .number { color: var(--quiet); text-align: right; }
.steps .marked { background: var(--wash); }
.steps .role { color: var(--ink); font: 600 12px/1.6 system-ui, sans-serif; text-align: right; }
.contrast { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
  gap: .75rem; margin: .75rem 0; }
.contrast > div { padding: .5rem .75rem; border-left: 3px solid var(--ink);
  background: var(--panel); }
.contrast b { display: block; color: var(--ink); font-size: 12px; }
.chart { display: grid; gap: .3rem 0; margin: .75rem 0; padding: .75rem; min-width: 36rem;
  background: var(--panel); border-radius: 6px; }
.chart .client { grid-column: 1; padding-right: 1rem; color: var(--quiet); }
.bar { padding: .1rem .3rem; overflow: hidden; white-space: nowrap; text-overflow: ellipsis;
  border: 1px solid var(--link); border-radius: 4px; background: var(--blue-wash); }
.bar.marked { border-color: var(--ink); background: var(--wash); }
.rules { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(21rem, 100%), 1fr));
  gap: 3px; align-items: start; }
.rules details { padding: .2rem .5rem; border-radius: 4px; background: var(--wash); }
.rules summary { display: flex; gap: .5rem; }
.rules summary::-webkit-details-marker { display: none; }
.rules b, .rules .broken summary { color: var(--ink); font-weight: 600; }
.rules small { margin-left: auto; color: var(--quiet); white-space: nowrap; }
.rules p { font: 13px/1.4 system-ui, sans-serif; }
.index td + td { white-space: nowrap; }
.index td:last-child { text-align: right; }
.summary { margin: .5rem 0; padding: .5rem 1rem; }
.summary p, .summary .tally { margin: .15rem 0; }
.summary strong { font-size: 1rem; }
.matrix th, .matrix td { padding: .3rem .4rem; }
.matrix thead th { font-size: 12px; line-height: 1.3; vertical-align: bottom; }
.matrix td:first-child { width: 30%; min-width: 19rem; }
.matrix td:first-child p { margin: .2rem 0; color: var(--quiet); font-size: 13px; }
.matrix td + td { white-space: nowrap; }
footer { margin-top: 3rem; color: var(--quiet); font-size: 13px; }
/* On a narrow screen rows wrap, so that no reply or result is out of sight. */
@media (max-width: 44rem) {
  .finding, .verdict { padding: .75rem; }
  .steps, .chart { min-width: 0; }
  .steps, .steps tbody, .lined, .lined thead, .lined tbody { display: block; }
  .steps tr, .lined tr { display: flex; flex-wrap: wrap; gap: 0 .6rem; padding: .3rem 0; }
  .steps td, .lined td, .lined th, .matrix th, .matrix td { padding: 0; }
  .steps th, .reasons th, .matrix th:first-child { display: none; }
  .steps tr { padding: .3rem .3rem .3rem 2.8rem; border-bottom: 1px solid var(--line); }
  .steps td.number { margin-left: -2.8rem; min-width: 2.2rem; }
  .steps .by::before { content: "client "; }
  .steps .reply::before { content: "⇒ "; color: var(--quiet); }
  .steps .role { margin-left: auto; }
  .chart { --column: 1px; padding: .5rem; }
  .chart .client { padding-right: .4rem; font-size: 12px; }
  .bar { padding: .1rem; text-overflow: clip; }
  .lined td:first-child { width: 100%; min-width: 0; }
  .matrix thead tr { flex-direction: column; }
  .matrix tr { counter-reset: catalog; }
  .matrix td.catalog::before { counter-increment: catalog; content: counter(catalog) " ";
    color: var(--quiet); font-size: 12px; }
}
)css";
}

}  // namespace catspec::cli
