// Adds sorting and filtering to a page that is whole without them.
"use strict";
const all = (selector, root) => [...root.querySelectorAll(selector)];

for (const table of all("table.sortable", document)) {
  const body = table.tBodies[0], rows = [...body.rows], headers = all("th", table.tHead);
  headers.forEach((header, column) => {
    const isNumber = header.classList.contains("number");
    if (!isNumber && column > 0) return;
    const button = document.createElement("button");
    button.append(...header.childNodes);
    header.append(button);
    // A column of numbers starts with its largest. The first column restores the original order.
    const value = row => Number(row.cells[column].dataset.value ?? -Number.MAX_VALUE);
    header.addEventListener("click", () => {
      const current = header.getAttribute("aria-sort");
      const isDescending = isNumber && current !== "descending";
      headers.forEach(other => other.removeAttribute("aria-sort"));
      if (isNumber) header.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
      const order = (a, b) => isDescending ? value(b) - value(a) : value(a) - value(b);
      body.replaceChildren();
      for (const row of isNumber ? [...rows].sort(order) : rows) body.append(row);
    });
  });
}

for (const filter of all(".filter", document)) {
  const section = filter.closest("section");
  filter.hidden = false;
  for (const button of filter.children) button.addEventListener("click", () => {
    for (const other of filter.children) other.setAttribute("aria-pressed", other === button);
    for (const item of all("[data-verdict]", section)) {
      item.hidden = button.value !== "" && item.dataset.verdict !== button.value;
    }
    section.querySelector("details.cases").open = true;
  });
}

// What the address names is shown, even if it is folded or filtered away.
function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (target?.hidden) target.closest("section").querySelector(".filter button").click();
  for (let at = target; at; at = at.parentElement) if (at.matches("details")) at.open = true;
  target?.scrollIntoView();
}
reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A second click on a link changes no address.
document.addEventListener("click", event => {
  const link = event.target.closest("a[href^='#']");
  if (link) reveal(link.hash);
});
