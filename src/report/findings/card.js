// Draws one finding. Its text only ever becomes text nodes.
const MEANINGS = new Map(
  [...document.querySelectorAll("#legend dt")].map((term) => [term.textContent, term.nextSibling.textContent]),
);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// Text that has code between backticks.
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

function source(card) {
  return card.pieces.map(([text]) => text).join("") + "\n";
}

function listing(pieces, marked, mark) {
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

// The reduced program, then its control and the files that it imports.
function listings(card) {
  const figure = (caption, content) => element("figure", "", element("figcaption", "", caption), content);
  const reduced = listing(card.pieces, card.marked, "accused");
  const programs = card.control
    ? [
        figure(card.control.headings[0], reduced),
        figure(card.control.headings[1], listing(card.control_pieces, card.control.lines, "changed")),
      ]
    : [reduced];
  const support = card.support.map(([path, text]) => figure(path, element("pre", "", text)));
  return element("div", "listings", ...programs, ...support);
}

function facts(card) {
  const styles = { plain: (text) => [text], prose, code: (text) => [element("code", "", text)] };
  const row = (label, className, content) => [element("dt", "", label), element("dd", className, ...content)];
  const link = ([label, href]) => Object.assign(element("a", "", label), { href });
  const rows = [
    ...(card.caveat ? [row("Lead", "", [card.caveat])] : []),
    ...card.details.map(({ label, style, text }) => row(label, style, styles[style](text))),
    ...card.evidence.map((text, index) => row(index ? "" : "Evidence", "prose", prose(text))),
    ...card.links.map((each, index) => row(index ? "" : "Links", "", [link(each)])),
  ];
  return element("dl", "", ...rows.flat());
}

function output(said) {
  const shown = element("dd", "");
  if (said.text) shown.append(element("pre", said.has_failed ? "traceback" : "", said.text));
  if (said.remark) shown.append(element("p", "faint", said.remark));
  return [element("dt", "", element("strong", said.is_accused ? "bad" : "", said.checker)), shown];
}

// A page that is served over plain HTTP has no `navigator.clipboard`.
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = Object.assign(element("textarea", ""), { value: text });
    button.after(area);
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    button.focus();
    return isCopied;
  }
}

function actions(card) {
  const status = element("span", "faint");
  status.setAttribute("role", "status");
  const texts = {
    program: source(card),
    command: card.command,
    test: card.test,
    link: new URL(`#${card.id}`, location.href).href,
  };
  const buttons = Object.entries(texts)
    .filter(([, text]) => text)
    .map(([name, text]) => {
      const button = Object.assign(element("button", "", `Copy ${name}`), { type: "button", name });
      button.addEventListener("click", async () => {
        const isCopied = await copy(text, button);
        status.textContent = isCopied ? `Copied the ${name}.` : "The browser does not allow copying.";
      });
      return button;
    });
  const variants = `${card.variants} variant${card.variants === 1 ? "" : "s"}`;
  return element("div", "actions", ...buttons, element("span", "faint", `${card.feature} · ${variants}`), status);
}

function body(card) {
  const outputs = [...card.outputs].sort((one, other) => other.is_accused - one.is_accused);
  return [
    actions(card),
    element("div", "case", listings(card), facts(card)),
    element("dl", "outputs", ...outputs.flatMap(output)),
  ];
}

function summary(card) {
  const labels = [card.class, card.tier === "lead" && "lead", card.status, card.is_upstream && "upstream"];
  const tag = (label) => Object.assign(element("span", `tag ${label}`, label), { title: MEANINGS.get(label) ?? "" });
  return element(
    "summary",
    "",
    element("span", "title", element("strong", "", card.checker), " ", ...prose(card.headline)),
    element("span", "tags", ...labels.filter(Boolean).map(tag), element("code", "faint", card.id)),
  );
}
