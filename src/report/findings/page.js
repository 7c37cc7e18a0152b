// Filters the findings. The address holds all of the page's state, so that links, reload and Back
// work: `#checker=ty&search=walrus&open=ID,ID`, or just `#ID` for one open finding.
const PAGE = 50;
const FACETS = ["checker", "class", "feature", "status"];
const FILTERS = [...FACETS, "search"];
// The choices under "status" that are no status of their own.
const STATES = new Map([
  ["open", (card) => card.is_open],
  ["unread", (card) => card.is_unread],
  ["upstream", (card) => card.is_upstream],
  ["not-upstream", (card) => !card.is_upstream],
]);
const byId = (id) => document.getElementById(id);
const cards = JSON.parse(byId("cards").textContent);
const [form, list] = [byId("filters"), byId("findings")];
let state = null;
let matching = [];
// The keystrokes of one search make one step of the history.
let isTyping = false;

function stateOf(hash) {
  const given = new URLSearchParams(hash.includes("=") ? hash : { open: hash });
  const whole = (id) => {
    const found = cards.filter((card) => card.id.startsWith(id));
    return found.length === 1 ? found[0].id : id;
  };
  const open = (given.get("open") ?? "").split(",").filter(Boolean).map(whole);
  return { ...Object.fromEntries(FILTERS.map((name) => [name, given.get(name) ?? ""])), open };
}

function addressOf({ open = [], ...filters }) {
  const pairs = FILTERS.filter((name) => filters[name]).map((name) => [name, filters[name]]);
  if (pairs.length === 0 && open.length === 1) return `#${open[0]}`;
  if (open.length > 0) pairs.push(["open", open.join(",")]);
  return `#${new URLSearchParams(pairs).toString().replaceAll("%2C", ",")}`;
}

// Backticks are markup, and the width of a gap means nothing.
function normalised(text) {
  return text.toLowerCase().replaceAll("`", "").replace(/\s+/g, " ");
}

function searchable(card) {
  const texts = [
    ...[card.id, `${card.checker} ${card.headline}`, card.feature, source(card)],
    ...card.support.flat(),
    ...card.details.map(({ text }) => text),
    ...card.evidence,
    // A playground's address is the packed program, in which any short word may turn up.
    ...card.links.flatMap(([label, href]) => [label, href.split("?")[0]]),
    ...card.outputs.map((said) => said.text),
  ];
  return texts.map(normalised).join("\n");
}

function select() {
  const terms = [...normalised(state.search).matchAll(/"([^"]*)"?|[^ "]+/g)].map((found) => found[1] ?? found[0]);
  const fits = (card, facet) => {
    const wanted = state[facet];
    return !wanted || card[facet] === wanted || (facet === "status" && STATES.get(wanted)?.(card));
  };
  const has = (card, term) => (card.searchable ??= searchable(card)).includes(term);
  return cards.filter((card) => FACETS.every((facet) => fits(card, facet)) && terms.every((term) => has(card, term)));
}

// A row gets its body when it is first opened, so that thousands of rows stay cheap.
function fill(details, card) {
  if (details.open && details.childElementCount === 1) details.append(...body(card));
}

function row(card) {
  const details = element("details", "finding", summary(card));
  details.dataset.id = card.id;
  details.addEventListener("toggle", () => {
    fill(details, card);
    if (!details.isConnected || details.open === state.open.includes(card.id)) return;
    state.open = details.open ? [...state.open, card.id] : state.open.filter((id) => id !== card.id);
    isTyping = false;
    history.pushState(null, "", addressOf(state));
  });
  return details;
}

function showUpTo(count) {
  for (const card of matching.slice(list.childElementCount, count)) list.append(row(card));
  const shown = list.childElementCount;
  byId("count").textContent = shown || !cards.length ? `Showing ${shown} of ${matching.length}` : "No finding matches.";
  byId("more").hidden = shown === matching.length;
}

// Makes the page show `next`, and gives the row that this opened last.
function show(next) {
  const isNewList = FILTERS.some((name) => next[name] !== state?.[name]);
  const opened = next.open.filter((id) => isNewList || !state.open.includes(id));
  state = next;
  if (isNewList) {
    for (const name of FILTERS) {
      const control = form.elements[name];
      // A link may name a checker that this report has no finding of.
      if (control.options && ![...control.options].some(({ value }) => value === state[name])) {
        control.append(new Option(state[name]));
      }
      if (control.value !== state[name]) control.value = state[name];
    }
    matching = select();
    list.replaceChildren();
  }
  const place = (id) => matching.findIndex((card) => card.id === id);
  showUpTo(Math.ceil((Math.max(0, ...state.open.map(place)) + 1) / PAGE) * PAGE);
  [...list.children].forEach((details, index) => {
    details.open = state.open.includes(details.dataset.id);
    fill(details, matching[index]);
  });
  const missing = state.open.filter((id) => place(id) < 0);
  byId("notice").textContent = missing.length
    ? `This list has no finding ${missing.join(" or ")}. It may be filtered out, withdrawn, a duplicate or a lead: ` +
      "pytifex corpus show prints any of them."
    : "";
  return list.children[place(opened.at(-1))];
}

function followAddress() {
  isTyping = false;
  const opened = show(stateOf(location.hash.slice(1)));
  // On a small screen the counts come first and hide the list that the address asks for.
  const isListBelow = location.hash && form.getBoundingClientRect().top > innerHeight / 2;
  if (opened) {
    opened.firstElementChild.focus({ preventScroll: true });
    opened.scrollIntoView();
  } else if (isListBelow || byId("notice").textContent) {
    form.scrollIntoView();
  }
}

for (const facet of FACETS) {
  const values = [...new Set(cards.map((card) => card[facet]))].sort();
  form.elements[facet].append(...values.map((value) => new Option(value)));
}
for (const count of document.querySelectorAll(".board a")) {
  count.href = addressOf({ ...count.dataset, status: "open" });
}
form.addEventListener("input", ({ target }) => {
  const next = { ...Object.fromEntries(FILTERS.map((name) => [name, form.elements[name].value])), open: [] };
  const isSearch = target === form.elements.search;
  show(next);
  history[isSearch && isTyping ? "replaceState" : "pushState"](null, "", addressOf(next));
  isTyping = isSearch;
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("more").addEventListener("click", () => {
  const shown = list.childElementCount;
  showUpTo(shown + PAGE);
  list.children[shown].firstElementChild.focus();
});
addEventListener("hashchange", followAddress);
followAddress();
