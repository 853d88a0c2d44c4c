// A plot with two axes, as SVG. An axis is {label, range, step, whole, name}; the last three may be left out.
// Its looks are attributes and not styles, so that it is the same as a file of its own.

const PLOT_WIDTH = 340;

const columnsOf = (table) => Object.fromEntries(Object.entries(table).map(([name, column]) => [name, column.values]));
const fromTable = (table, chart) => (table && Object.values(table)[0].values.length ? [chart(table)] : []);

/** For a CSV file. */
function tableRows(table) {
  const columns = Object.entries(table);
  const rows = columns[0][1].values.map((_, row) => columns.map(([, column]) => column.values[row]));
  return [columns.map(([name, column]) => withUnit(name, column.unit)), ...rows];
}

function padded([low, high], margin) {
  const size = Math.max(Math.abs(low), Math.abs(high));
  const pad = high - low > 1e-8 * size ? margin * (high - low) : size / 10 || 1;
  return [low - pad, high + pad];
}

/** Pairs of a value and its text. */
function ticksOf(axis, most) {
  const [low, high] = axis.range;
  const step = axis.step ?? Math.max(roundStep((high - low) / most), axis.whole ? 1 : 0);
  const digits = Math.min(12, Math.floor(Math.log10(Math.max(-low, high))) - Math.floor(Math.log10(step)) + 2);
  const first = Math.ceil(low / step - 1e-9);
  const values = Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, k) => (first + k) * step);
  return values.map((value) => [value, axis.name ? axis.name(value) : number(value, Math.max(digits, 1))]);
}

class Plot {
  constructor(x, y, height = 190) {
    const yTicks = ticksOf(y, height / 36);
    const textWidth = (ticks) => 6.6 * Math.max(1, ...ticks.map(([, text]) => text.length));
    Object.assign(this, { left: 26 + textWidth(yTicks), right: PLOT_WIDTH - 14, top: 8, bottom: height - 36 });
    const xTicks = ticksOf(x, Math.min(6, (this.right - this.left) / (textWidth(ticksOf(x, 6)) + 16)));
    const scale =
      ([low, high], from, to) =>
      (value) =>
        from + ((value - low) / (high - low)) * (to - from);
    this.x = scale(x.range, this.left, this.right);
    this.y = scale(y.range, this.bottom, this.top);
    this.valueAt = scale([this.left, this.right], ...x.range);
    this.svg = shape("svg", {
      viewBox: `0 0 ${PLOT_WIDTH} ${height}`,
      "font-size": 11,
      role: "img",
      "aria-label": `${y.label} against ${x.label}`,
    });
    this.answers = [];
    this.now = element("output", { class: "now", title: "in the frame that is shown" });
    this.drawAxes(x.label, xTicks, y.label, yTicks);
  }

  add(tag, attributes, children) {
    return this.svg.appendChild(shape(tag, attributes, children));
  }

  drawAxes(xLabel, xTicks, yLabel, yTicks) {
    const { left, right, top, bottom } = this;
    const text = (words, x, y, anchor, more) =>
      this.add("text", { x, y, "text-anchor": anchor, fill: SOFT, ...more }, [words]);
    for (const [value, words] of yTicks) {
      this.add("path", { stroke: "#edf0f4", d: `M${left} ${this.y(value)}H${right}` });
      text(words, left - 5, this.y(value) + 4, "end");
    }
    for (const [value, words] of xTicks) {
      this.add("path", { stroke: GREY, d: `M${this.x(value)} ${bottom}v4` });
      text(words, Math.min(this.x(value), PLOT_WIDTH - 3.4 * words.length), bottom + 16, "middle");
    }
    this.add("path", { stroke: GREY, fill: "none", d: `M${left} ${top}V${bottom}H${right}` });
    text(xLabel, (left + right) / 2, bottom + 32, "middle");
    text(yLabel, -(top + bottom) / 2, 11, "middle", { transform: "rotate(-90)" });
  }

  /** The places of the points that are known, each with a flag that says whether a gap comes before it. */
  places(xs, ys) {
    const known = (k) => k >= 0 && Number.isFinite(xs[k]) && Number.isFinite(ys[k]);
    return xs.flatMap((x, k) =>
      known(k) ? [[`${this.x(x).toFixed(1)} ${this.y(ys[k]).toFixed(1)}`, !known(k - 1)]] : [],
    );
  }

  line(xs, ys, colour, opacity = 1) {
    const alone = ys.map((y, k) => (Number.isFinite(ys[k - 1]) || Number.isFinite(ys[k + 1]) ? null : y));
    if (alone.some(Number.isFinite)) this.dots(xs, alone, colour, xs.length === 1 ? 6 : 3, opacity);
    const d = this.places(xs, ys)
      .map(([place, afterGap]) => (afterGap ? "M" : "L") + place)
      .join("");
    return this.add("path", {
      d,
      stroke: colour,
      opacity,
      fill: "none",
      "stroke-width": 1.4,
      "stroke-linejoin": "round",
    });
  }

  dots(xs, ys, colour, size, opacity = 1, cap = "round") {
    const d = this.places(xs, ys)
      .map(([place]) => `M${place}h.01`)
      .join("");
    return this.add("path", { d, stroke: colour, opacity, "stroke-width": size, "stroke-linecap": cap });
  }

  /** The lows and the highs have the same gaps. */
  band(xs, lows, highs, colour, opacity = 0.2) {
    const tops = this.places(xs, highs),
      pieces = [];
    this.places(xs, lows).forEach(([place, afterGap], k) => {
      if (afterGap) pieces.push([[], []]);
      pieces.at(-1)[0].push(place);
      pieces.at(-1)[1].push(tops[k]?.[0] ?? place);
    });
    const d = pieces.map(([below, above]) => `M${[...below, ...above.reverse()].join("L")}Z`).join("");
    if (d) this.add("path", { d, fill: colour, opacity });
  }

  upright(value, kind) {
    return this.add("path", {
      class: kind,
      stroke: GREY,
      "stroke-dasharray": kind === "boundary" ? "2 3" : "none",
      d: `M0 ${this.top}V${this.bottom}`,
      transform: `translate(${this.x(value)})`,
    });
  }

  /** Of a pointer's event, in the plot's own coordinates. */
  locate(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
  }

  /** Calls back with the value on the x axis wherever the plot is clicked or dragged over. */
  onSeek(callback) {
    const seek = (event) => event.buttons && callback(this.valueAt(this.locate(event).x));
    this.svg.classList.add("seekable");
    this.svg.addEventListener("pointerdown", seek);
    this.svg.addEventListener("pointermove", seek);
  }

  /** Makes these points answer the pointer with the words for their index. A curve does so from anywhere above or
   * below, and scattered points only from near by. */
  answer(xs, ys, wordsOf, isScattered = false) {
    this.answers.push({ xs, ys, wordsOf, isScattered });
  }

  nearestAnswer({ x, y }) {
    let best = { miss: Infinity };
    for (const { xs, ys, wordsOf, isScattered } of this.answers)
      ys.forEach((value, k) => {
        if (!Number.isFinite(value) || !Number.isFinite(xs[k])) return;
        const [cx, cy] = [this.x(xs[k]), this.y(value)];
        const miss = isScattered ? Math.hypot(cx - x, cy - y) : 1e5 * Math.abs(cx - x) + Math.abs(cy - y);
        if (miss < best.miss && (!isScattered || miss < 20)) best = { miss, cx, cy, words: () => wordsOf(k) };
      });
    return best;
  }

  followPointer(tip) {
    const marker = this.add("circle", { class: "marker", r: 0 });
    const show = ({ cx = 0, cy = 0, words }) => {
      filled(marker, { cx, cy, r: words ? 4 : 0 }, []);
      tip.textContent = words?.() ?? "";
      // On the side of the point that has more room, and never beyond the card.
      const across = (100 * cx) / PLOT_WIDTH,
        isLow = cy > (this.top + this.bottom) / 2;
      tip.style.cssText = `left: ${across}%; top: ${(100 * cy) / this.svg.viewBox.baseVal.height}%;
        translate: -${across}% ${isLow ? "calc(-100% - 10px)" : "22px"}`;
    };
    for (const kind of ["pointermove", "pointerdown"])
      this.svg.addEventListener(kind, (event) => show(this.nearestAnswer(this.locate(event))));
    this.svg.addEventListener("pointerleave", () => show({}));
  }

  /** The caption is a list of texts and elements. `rows` makes the CSV file's, with the headings first. */
  card(title, caption, rows, legend = []) {
    const tip = element("output", { class: "tip" }),
      named = legend.length > 1 ? legend : [];
    this.followPointer(tip);
    const buttons = Object.entries({ SVG: () => saveSvg(title, this.svg, named), CSV: () => saveCsv(title, rows()) });
    const saving = buttons.map(([format, onclick]) =>
      Object.assign(element("button", { type: "button", title: `Save as ${format}` }, [format]), { onclick }),
    );
    return element("figure", { class: "card" }, [
      element("div", { class: "heading" }, [element("h2", {}, [title]), this.now]),
      element("p", { class: "caption" }, caption),
      element("div", { class: "frame" }, [this.svg, tip, element("span", { class: "saving" }, saving)]),
      element("ul", { class: "legend" }, legendItems(named)),
    ]);
  }
}
