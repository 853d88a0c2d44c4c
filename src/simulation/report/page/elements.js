// Making elements, and writing numbers. All text enters the page through text nodes, so none is taken for markup.

const PALETTE = [
  "#2a6fbb",
  "#e8833a",
  "#2fa37c",
  "#cf4a5a",
  "#8a63c4",
  "#d4ab2a",
  "#33a9c9",
  "#d774b4",
  "#7fa53a",
  "#9c6b4a",
];
const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children) node.append(child);
  return node;
}

const element = (tag, attributes = {}, children = []) => filled(document.createElement(tag), attributes, children);

function shape(tag, attributes = {}, children = []) {
  const space = byId("drawing").content.firstChild.namespaceURI;
  return filled(document.createElementNS(space, tag), attributes, children);
}

/** Entries are [colour, text]. */
function legendItems(entries) {
  return entries.map(([colour, text]) => element("li", {}, [element("i", { style: `background: ${colour}` }), text]));
}

function table(headings, rows) {
  const row = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell) => element(tag, {}, [cell])),
    );
  const body = element(
    "tbody",
    {},
    rows.map((cells) => row("td", cells)),
  );
  return element("div", { class: "scroll" }, [
    element("table", {}, [element("thead", {}, [row("th", headings)]), body]),
  ]);
}

/** To so many significant digits, but with all those before the point. */
function number(value, digits = 4) {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  const extreme = size >= 1e9 || (size > 0 && size < 1e-4);
  const rounded = size >= 10 ** digits && !extreme ? Math.round(value) : Number(value.toPrecision(digits));
  return (extreme ? rounded.toExponential().replace("+", "") : String(rounded)).replace(/-/g, "−");
}

const count = (value) => value.toLocaleString("en");
const plural = (value, one, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;
const unitText = (unit) => unit.replace("^3", "³");
const withUnit = (label, unit) => (unit ? `${label} (${unitText(unit)})` : label);

/** A mean with the digits that its error supports. */
function meanText({ mean, error }) {
  if (!(error > 0) || !mean) return number(mean) + (error > 0 ? ` ± ${number(error, 2)}` : "");
  const digits = Math.floor(Math.log10(Math.abs(mean))) - Math.floor(Math.log10(error)) + 2;
  return digits > 8 ? number(mean, 6) : `${number(mean, Math.max(digits, 1))} ± ${number(error, 2)}`;
}

/** The least and the greatest of the finite numbers in some lists. */
function extent(lists) {
  let low = Infinity,
    high = -Infinity;
  for (const list of lists)
    for (const value of list) if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return low <= high ? [low, high] : [0, 1];
}

/** The least of 1, 2 or 5 times a power of ten that is no less than this. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least * (1 - 1e-9));
}
