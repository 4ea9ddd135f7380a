"use strict";
// The ontology's text only ever becomes text nodes and attribute values.
const PAGE = 100;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const rows = data.rows;
const body = document.querySelector(".findings tbody");
const verdicts = new Map();
let order = rows;
let shown = rows;
let start = 0;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

function link(iri, text) {
  if (!/^https?:\/\//i.test(iri)) return element("b", { title: iri }, text);
  return element("a", { href: iri, title: iri, target: "_blank", rel: "noreferrer" }, text);
}

function term(iri) {
  return link(iri, data.terms[iri][0]);
}

function axiomCell(row) {
  const [left, right = left] = row.terms;
  const head = row.keyword ? [term(left), " ", element("i", {}, row.keyword), " ", term(right)] : row.label;
  const described = row.terms.filter((iri, at) => data.terms[iri][1] || !row.keyword || at > 1);
  return [
    element("div", { className: "statement" }, head),
    row.group && element("small", {}, `children of ${row.group}`),
    ...described.slice(0, 6).filter((iri) => !iri.startsWith("http://www.w3.org/200")).map((iri) =>
      element("small", { className: "definition", title: data.terms[iri][1] }, term(iri), data.terms[iri][1] && `: ${data.terms[iri][1]}`)),
  ];
}

// A long list is built when it is first opened.
function details(summary, items, item) {
  if (!items.length) return null;
  const list = element("ul", {});
  const box = element("details", {}, element("summary", {}, summary), list);
  box.firstChild.addEventListener("click", () => {
    for (const each of items) list.append(element("li", {}, item(each)));
  }, { once: true });
  return box;
}

function violators(group) {
  const names = group.names.map(([iri, name]) =>
    element("div", {}, link(iri, name), Object.hasOwn(group.suspects, iri) && ` — likeliest wrong: ${group.suspects[iri]}`));
  return [element("b", {}, group.title), element("small", {}, group.chain), ...names, group.more && `and ${count(group.more)} more`];
}

function evidenceCell(row) {
  return [
    row.reason,
    row.change && element("p", { className: "change" }, `To mend: ${row.change}`),
    details("The axioms and facts that cause it", row.causes, (cause) => cause),
    details("Individuals, by their asserted types", row.violators, violators),
  ];
}

function allows(row, verdict) {
  return row.saved.length > 0 && !(row.unsafe && verdict === "accept");
}

function decisionCell(row) {
  return [["accept", "Accept"], ["reject", "Reject"]].map(([value, name]) =>
    element("button", {
      type: "button",
      className: "action",
      value,
      disabled: !allows(row, value),
      title: allows(row, value) ? "" : row.saved.length ? "It is not known to be safe." : "A decisions file cannot hold this axiom.",
      onclick: () => decide(row, verdicts.get(row.id) === value ? null : value),
    }, name));
}

const count = (number) => number.toLocaleString("en");
const figure = (title, field, format) => ({ title, field, kind: "number", cell: (row) => row[field] === null ? "" : format(row[field]) });
rows.forEach((row, index) => { row.rank = index + 1; });
const columns = [
  figure("Rank", "rank", String),
  { title: "Axiom", field: "label", kind: "axiom", cell: axiomCell },
  {
    title: "Level",
    field: "standing",
    kind: "level",
    cell: (row) => [element("span", { className: `badge ${row.level}` }, row.level), row.level !== row.standing && element("small", {}, row.standing)],
  },
  figure("Confidence", "confidence", (x) => x.toFixed(2)),
  figure("Score", "score", (x) => x.toFixed(3)),
  { title: "Source", field: "source", kind: "source", cell: (row) => row.source },
  figure("Support", "support", count),
  figure("Counterexamples", "counterexamples", count),
  { title: "Evidence", field: "reason", kind: "evidence", cell: evidenceCell },
  { title: "Decision", field: "verdict", kind: "decision", cell: decisionCell },
].filter(({ field }) => rows.some((row) => row[field] !== null))
  // The evidence of a fault gives its counts, and needs the room.
  .filter(({ field }) => !(data.audit && ["score", "source", "support", "counterexamples"].includes(field)));

function mark(line, row) {
  line.dataset.verdict = verdicts.get(row.id) ?? "";
  for (const button of line.querySelectorAll(".decision button")) {
    button.ariaPressed = String(button.value === line.dataset.verdict);
  }
}

function markAll() {
  [...body.rows].forEach((line, index) => mark(line, shown[start + index]));
  const decided = rows.filter((row) => verdicts.has(row.id)).length;
  Object.assign(byId("save"), { textContent: `Save decisions (${count(decided)})`, disabled: !decided });
}

function show(from) {
  start = from;
  const page = shown.slice(start, start + PAGE);
  body.replaceChildren(...page.map((row) =>
    element("tr", { tabIndex: -1 }, columns.map((column) => element("td", { className: column.kind }, column.cell(row))))));
  const range = shown.length > PAGE ? `${count(start + 1)} to ${count(start + page.length)} of ` : "";
  byId("shown").value = range + count(shown.length) + (range && shown.length === rows.length ? "" : ` of ${count(rows.length)}`);
  Object.assign(byId("previous"), { hidden: !range, disabled: !start });
  Object.assign(byId("next"), { hidden: !range, disabled: start + PAGE >= shown.length });
  markAll();
}

function textOf(row) {
  const names = row.violators.flatMap((group) => [group.title, ...group.names.flat()]);
  return row.text ??= [row.axiom, row.label, row.standing, row.reason, row.change, ...row.causes, ...names].join(" ").toLowerCase();
}

function filter() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (id, value) => ["", value].includes(byId(id).value);
  shown = order.filter((row) =>
    fits("level", row.level) && fits("type", row.type) && fits("verdict", verdicts.get(row.id) ?? "none")
    && words.every((word) => textOf(row).includes(word)));
  show(0);
}

function sort(header, { field, kind }) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const key = (row) => (field === "verdict" ? verdicts.get(row.id) : row[field]) ?? null;
  const compare = kind === "number" ? (a, b) => a - b : new Intl.Collator().compare;
  // Empty cells go last in either direction.
  order = [...rows].sort((a, b) => (key(a) === null) - (key(b) === null) || sign * compare(key(a), key(b)));
  filter();
}

// Each verdict has a key of its own, so that two open tabs do not overwrite each other's.
function stored(work) {
  try {
    work(localStorage);
  } catch {
    byId("trouble").hidden = false;
  }
}

function recall() {
  stored((storage) => {
    for (const row of rows) {
      const verdict = storage.getItem(`${data.store} ${row.id}`);
      if (["accept", "reject"].includes(verdict) && allows(row, verdict)) verdicts.set(row.id, verdict);
      else verdicts.delete(row.id);
    }
  });
}

function decide(row, verdict) {
  const key = `${data.store} ${row.id}`;
  if (verdict) verdicts.set(row.id, verdict);
  else verdicts.delete(row.id);
  stored((storage) => verdict ? storage.setItem(key, verdict) : storage.removeItem(key));
  markAll();
}

function save() {
  const lines = rows.filter((row) => verdicts.has(row.id)).flatMap(({ id, saved: [own, change] }) =>
    verdicts.get(id) === "accept" ? [...own, ...change] : own.map((cells) => ["reject", ...cells.slice(1)]));
  const quoted = (cell) => /["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const text = [...data.heading, ...lines].map((cells) => `${cells.map(quoted).join("\t")}\n`).join("");
  const href = URL.createObjectURL(new Blob([text], { type: "text/tab-separated-values" }));
  element("a", { href, download: "report-decisions.tsv" }).click();
}

function focus(place) {
  if (place < 0 || place >= shown.length) return;
  if (place < start || place >= start + PAGE) show(place - place % PAGE);
  body.rows[place - start].focus({ preventScroll: true });
  body.rows[place - start].scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  if (event.target.matches("input")) {
    if (event.key === "Enter") focus(start);
    return;
  }
  const line = event.target.closest(".findings tbody tr");
  const place = line ? start + line.sectionRowIndex : null;
  const step = { j: 1, k: -1, ...(line && { ArrowDown: 1, ArrowUp: -1 }) }[event.key];
  const verdict = { a: "accept", r: "reject", u: null }[event.key];
  if (step) {
    focus(line ? place + step : start);
  } else if (line && verdict !== undefined) {
    if (event.repeat || (verdict && !allows(shown[place], verdict))) return;
    decide(shown[place], verdict);
    if (verdict) focus(place + 1);
  } else if (event.key === "/") {
    byId("search").focus();
  } else {
    return;
  }
  event.preventDefault();
});

for (const column of columns) {
  const header = element("th", { scope: "col", className: column.kind === "number" ? "number" : "" }, element("button", { type: "button" }, column.title));
  header.addEventListener("click", () => sort(header, column));
  document.querySelector(".findings thead tr").append(header);
}
for (const id of ["search", "level", "type", "verdict"]) byId(id).addEventListener("input", filter);
byId("previous").addEventListener("click", () => focus(start - PAGE));
byId("next").addEventListener("click", () => focus(start + PAGE));
byId("save").addEventListener("click", save);
for (const button of document.querySelectorAll(".map button")) {
  button.addEventListener("click", () => {
    for (const id of ["level", "type", "verdict"]) byId(id).value = "";
    byId("search").value = button.dataset.axiom;
    filter();
    window.scrollTo(0, 0);
  });
}
window.addEventListener("storage", () => {
  recall();
  markAll();
});
recall();
filter();
