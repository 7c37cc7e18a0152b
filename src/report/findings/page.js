// Draws and filters the findings. Their text only ever becomes text nodes.
"use strict";
const PAGE = 50;
const byId = (id) => document.getElementById(id);
const cards = JSON.parse(byId("cards").textContent);
const filters = byId("filters").elements;
const facets = ["checker", "class", "family", "status"];
let matching = [];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function program(pieces, marked, mark) {
  const lines = [element("span", "")];
  for (const [text, className] of pieces) {
    text.split("\n").forEach((part, index) => {
      if (index > 0) lines.push(element("span", ""));
      lines.at(-1).append(element("span", className, part));
    });
  }
  for (const number of marked) lines[number - 1]?.classList.add(mark);
  return element("pre", "program", ...lines);
}

// The reduced program, and beside it the control if there is one.
function programs(card) {
  const reduced = program(card.pieces, [card.line], "accused");
  if (!card.control) return [reduced];
  const both = [reduced, program(card.control_pieces, card.control.lines, "changed")];
  return both.map((listing, side) => element("figure", "", element("figcaption", "", card.control.headings[side]), listing));
}

function facts(card) {
  const link = ([label, href]) => ["", Object.assign(element("a", "", label), { href })];
  const rows = [
    ...card.evidence.map((text) => ["Evidence", text]),
    ...card.support.map(([path, text]) => [path, element("pre", "", text)]),
    ...card.details,
    ...card.links.map(link),
  ];
  const cells = rows.flatMap(([label, value]) => [element("dt", "", label), element("dd", "", value)]);
  return element("dl", "", ...cells);
}

function output(said) {
  const name = element("strong", said.is_accused ? "bad" : "", said.checker);
  return element("div", "", name, element("pre", "", said.text));
}

function row(card) {
  const variants = `${card.variants} variant${card.variants === 1 ? "" : "s"}`;
  const summary = element(
    "summary",
    "",
    element("strong", "", card.checker),
    element("code", "", card.headline),
    element("span", `tag ${card.class}`, card.class),
    ...(card.tier === "lead" ? [element("span", "tag", "lead")] : []),
    element("span", `tag ${card.status}`, card.status),
    element("span", "faint", `${card.family} · ${variants} · ${card.id}`),
  );
  const details = element("details", "", summary);
  details.id = card.id;
  details.append(
    element("div", "case", ...programs(card), facts(card)),
    element("div", "outputs", ...card.outputs.map(output)),
  );
  return details;
}

function showMore() {
  const list = byId("findings");
  const shown = list.childElementCount;
  list.append(...matching.slice(shown, shown + PAGE).map(row));
  byId("count").textContent = `Showing ${list.childElementCount} of ${matching.length}`;
  byId("more").hidden = list.childElementCount === matching.length;
}

function searchable(card) {
  const texts = [card.id, card.headline, card.pieces.map(([text]) => text).join("")];
  return [...texts, ...card.evidence, ...card.outputs.map((said) => said.text)].join("\n").toLowerCase();
}

function filter() {
  const words = filters.search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (card, facet) => {
    const wanted = filters[facet].value;
    return !wanted || card[facet] === wanted || (facet === "status" && wanted === "open" && card.is_open);
  };
  matching = cards.filter(
    (card) =>
      facets.every((facet) => fits(card, facet)) &&
      words.every((word) => (card.searchable ??= searchable(card)).includes(word)),
  );
  byId("findings").replaceChildren();
  showMore();
  byId("findings").firstElementChild?.setAttribute("open", "");
}

for (const facet of facets) {
  const values = [...new Set(cards.map((card) => card[facet]))].sort();
  filters[facet].append(...values.map((value) => new Option(value)));
}
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", showMore);
// A link to report.html#ID opens that finding.
filters.search.value = location.hash.slice(1);
filter();
