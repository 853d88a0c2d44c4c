// A plot with two axes, as SVG. An axis is {label, range, ticks, name}; all but the label may be left out.

const PLOT_WIDTH = 340;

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
      role: "img",
      "aria-label": `${y.label} against ${x.label}`,
    });
    this.drawAxes(x.label, xTicks, y.label, yTicks);
  }

  add(tag, attributes, children) {
    return this.svg.appendChild(shape(tag, attributes, children));
  }

  drawAxes(xLabel, xTicks, yLabel, yTicks) {
    const { left, right, top, bottom } = this;
    const text = (words, x, y, anchor, more) => this.add("text", { x, y, "text-anchor": anchor, ...more }, [words]);
    for (const [value, words] of yTicks) {
      this.add("path", { class: "grid", d: `M${left} ${this.y(value)}H${right}` });
      text(words, left - 5, this.y(value) + 4, "end");
    }
    for (const [value, words] of xTicks) {
      this.add("path", { class: "axis", d: `M${this.x(value)} ${bottom}v4` });
      text(words, this.x(value), bottom + 16, "middle");
    }
    this.add("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}` });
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
    if (xs.length === 1) return this.dots(xs, ys, colour, 6);
    const d = this.places(xs, ys)
      .map(([place, afterGap]) => (afterGap ? "M" : "L") + place)
      .join("");
    return this.add("path", { class: "curve", d, stroke: colour, opacity });
  }

  dots(xs, ys, colour, size, opacity = 1, cap = "round") {
    const d = this.places(xs, ys)
      .map(([place]) => `M${place}h.01`)
      .join("");
    return this.add("path", { class: "dots", d, stroke: colour, opacity, "stroke-width": size, "stroke-linecap": cap });
  }

  band(xs, lows, highs, colour) {
    const outline = [...this.places(xs, lows), ...this.places(xs, highs).reverse()].map(([place]) => place);
    if (outline.length > 0) this.add("path", { d: `M${outline.join("L")}Z`, fill: colour, opacity: 0.2 });
  }

  upright(value, kind) {
    return this.add("path", {
      class: kind,
      d: `M0 ${this.top}V${this.bottom}`,
      transform: `translate(${this.x(value)})`,
    });
  }

  /** Calls back with the value on the x axis wherever the plot is clicked or dragged over. */
  onSeek(callback) {
    const seek = (event) => {
      const frame = this.svg.getBoundingClientRect();
      if (event.buttons) callback(this.valueAt(((event.clientX - frame.left) / frame.width) * PLOT_WIDTH));
    };
    this.svg.classList.add("seekable");
    this.svg.addEventListener("pointerdown", seek);
    this.svg.addEventListener("pointermove", seek);
  }

  card(title, caption, legend = []) {
    const parts = [element("h2", {}, [title]), element("p", { class: "caption" }, [caption]), this.svg];
    if (legend.length > 1) parts.push(element("ul", { class: "legend" }, legendItems(legend)));
    return element("figure", { class: "card" }, parts);
  }
}
