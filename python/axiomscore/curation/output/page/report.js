"use strict";
const search = document.getElementById("search");
const type = document.getElementById("type");
const rows = [...document.querySelectorAll(".findings tbody tr")];
const texts = rows.map((row) => `${row.dataset.axiom} ${row.textContent}`.toLowerCase());

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  rows.forEach((row, index) => {
    const typed = !type.value || row.dataset.type === type.value;
    row.hidden = !(typed && words.every((word) => texts[index].includes(word)));
  });
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").value = `${shown} of ${rows.length}`;
}

function sort(header) {
  const body = header.closest("table").tBodies[0];
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentElement.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const numeric = header.classList.contains("number");
  const keyed = [...body.rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: numeric ? cell.dataset.value : cell.textContent.trim() };
  });
  const compare = numeric ? (a, b) => a - b : new Intl.Collator().compare;
  // Empty cells go last in either direction.
  keyed.sort((a, b) => !a.key - !b.key || sign * compare(a.key, b.key) || 0);
  for (const { row } of keyed) body.append(row);
}

search.addEventListener("input", filter);
type.addEventListener("change", filter);
for (const header of document.querySelectorAll(".findings th")) {
  header.addEventListener("click", () => sort(header));
}
for (const mark of document.querySelectorAll(".map button")) {
  mark.addEventListener("click", () => {
    search.value = mark.dataset.axiom;
    type.value = "";
    filter();
    window.scrollTo(0, 0);
  });
}
filter();
