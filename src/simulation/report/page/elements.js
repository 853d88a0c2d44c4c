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
const [INK, SOFT, SLATE, GREY] = ["#1c2530", "#5d6b7a", "#46586c", "#b4bcc6"];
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

/** Of one colour, or of a list of them. */
function swatch(colours) {
  const parts = [colours].flat().map((colour, k, all) => `${colour} 0 ${(100 * (k + 1)) / all.length}%`);
  return element("i", { class: "swatch", style: `background: conic-gradient(${parts})` });
}

/** Entries are [colour, text]. */
const legendItems = (entries) => entries.map(([colour, text]) => element("li", {}, [swatch(colour), text]));
const caption = (text) => element("p", { class: "caption" }, [text]);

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
const withAmount = (text, unit) => `${text} ${unitText(unit)}`.trim();

/** Writes the values of a range, with the digits that tell apart those that differ by a hundredth of it. */
function writerFor([low, high]) {
  const digits = Math.min(9, Math.max(4, Math.ceil(Math.log10(Math.max(-low, high) / (high - low))) + 2));
  return (value) => number(value !== null && Math.abs(value) < 1e-9 * (high - low) ? 0 : value, digits);
}

/** A mean to the same decimal place as its error, which has two digits. */
function meanText({ mean, error }) {
  if (!(error > 0) || !Number.isFinite(mean)) return number(mean);
  const decimals = Math.max(0, 1 - Math.floor(Math.log10(error)));
  if (error < 1e-7 * Math.abs(mean)) return number(mean, 6);
  if (decimals > 6 || error >= 1e9) return `${number(mean)} ± ${number(error, 2)}`;
  return `${mean.toFixed(decimals).replace("-", "−")} ± ${error.toFixed(decimals)}`;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The least and the greatest of the finite numbers in some lists. */
function extent(lists) {
  let low = Infinity,
    high = -Infinity;
  for (const list of lists)
    for (const value of list) if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return low <= high ? [low, high] : [0, 1];
}

/** The index of the nearest value in a list; of equals, the last. */
function nearest(values, wanted) {
  return values.reduce((best, value, k) => (Math.abs(value - wanted) <= Math.abs(values[best] - wanted) ? k : best), 0);
}

/** The least of 1, 2 or 5 times a power of ten that is no less than this. */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least * (1 - 1e-9));
}
