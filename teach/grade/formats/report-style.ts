// The class report's style, in the playground's colours.
export const STYLE = `
:root { color-scheme: light dark; --ground: light-dark(#eef0f4, #0b0f16); --surface: light-dark(#fff, #141a24);
  --line: light-dark(#dde1e9, #2a3444); --ink: light-dark(#18202f, #e7ebf2); --muted: light-dark(#586274, #9aa6b8);
  --accent: light-dark(#1f57d2, #86b4ff); --good: light-dark(#07704f, #5fd9ae); --bad: light-dark(#b5320c, #ff9a7a);
  --caution: light-dark(#9a5200, #f2c25c); }
body { max-width: 62rem; margin: 0 auto; padding: 1.5rem 1rem 4rem; background: var(--ground); color: var(--ink);
  font: 14px / 1.5 Inter, system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.5rem; }
h2 { margin: 0 0 0.5rem; font-size: 1rem; }
a { color: var(--accent); }
small, dt, footer { color: var(--muted); }
section { margin: 1rem 0; padding: 1rem 1.25rem; border: 1px solid var(--line); border-radius: 10px; background:
  var(--surface); }
.overview, dl { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: center; }
dl { margin: 0; }
dd { margin: 0; font-size: 1.5rem; font-weight: 600; }
.histogram { display: flex; flex: 1 1 22rem; gap: 3px; align-items: end; height: 8rem; font-size: 0.75rem; text-align:
  center; }
.histogram div { flex: 1; white-space: nowrap; }
.histogram i { display: block; min-height: 1px; border-radius: 3px 3px 0 0; background: var(--accent); }
details { border-top: 1px solid var(--line); }
summary { display: grid; grid-template-columns: 1rem 1fr minmax(0, 40%) 6.5rem; gap: 0.5rem; align-items: center;
  padding: 0.4rem 0; cursor: pointer; }
summary::before { content: "▸"; color: var(--muted); }
[open] > summary::before { content: "▾"; }
summary > :last-child { text-align: right; }
details > div { padding: 0 0 0.75rem 1.5rem; }
details p { margin: 0.4rem 0 0; }
.bar { height: 0.55rem; border-radius: 3px; background: var(--bad); }
.marks b { display: inline-block; width: 1.3rem; }
.passed { color: var(--good); }
.failed, .limit { color: var(--bad); }
.needs-review { color: var(--caution); }
pre { margin: 0.25rem 0; padding: 0.5rem 0.75rem; border-radius: 6px; background: var(--ground); font-size: 0.8rem;
  white-space: pre-wrap; }
@media (width < 40rem) {
  section { padding-inline: 0.75rem; }
  summary { grid-template-columns: 1rem 1fr 22% 3.5rem; }
  details > div { padding-left: 0; }
}
`;
