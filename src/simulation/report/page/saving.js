// Saving a plot as SVG or CSV, and the picture as PNG.

function save(blob, title, ending) {
  const stem = byId("title").textContent.replace(/\.h5md$/, "");
  const name = `${stem}-${title}`
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  const address = URL.createObjectURL(blob);
  element("a", { href: address, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}

/** A text that a spreadsheet would take for a formula gets an apostrophe before it. */
function csvCell(value) {
  if (typeof value !== "string") return Number.isFinite(value) ? String(Number(value.toPrecision(10))) : "";
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function saveCsv(title, rows) {
  save(new Blob([rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("")], { type: "text/csv" }), title, "csv");
}

/** With its title and legend, and without what follows the pointer or the slider. */
function saveSvg(title, svg, legend) {
  const { width, height } = svg.viewBox.baseVal,
    [top, whole] = [24, 24 + height + 15 * legend.length + 6];
  const copy = svg.cloneNode(true);
  for (const node of copy.querySelectorAll(".cursor, .marker")) node.remove();
  copy.prepend(
    shape("rect", { y: -top, width, height: whole, fill: "#fff" }),
    shape("text", { x: 2, y: -8, "font-size": 13, "font-weight": 600, fill: INK }, [title]),
  );
  legend.forEach(([colour, text], k) =>
    copy.append(
      shape("circle", { cx: 8, cy: height + 15 * k + 8, r: 4, fill: colour }),
      shape("text", { x: 17, y: height + 15 * k + 12, fill: SOFT }, [text]),
    ),
  );
  filled(
    copy,
    { viewBox: `0 ${-top} ${width} ${whole}`, width: 2 * width, height: 2 * whole, "font-family": "sans-serif" },
    [],
  );
  const text = new XMLSerializer().serializeToString(copy).replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd"); // which XML forbids
  save(new Blob([text], { type: "image/svg+xml" }), title, "svg");
}

/** On white, with the legend and the ruler below it. The canvas has two pixels for each of the page's. */
function savePicture(canvas, legend, ruler) {
  const line = 34,
    copy = element("canvas", { width: canvas.width, height: canvas.height + line * Math.max(2, legend.length) + 10 });
  const pen = Object.assign(copy.getContext("2d"), { fillStyle: "#fff", font: "24px sans-serif" });
  pen.fillRect(0, 0, copy.width, copy.height);
  pen.drawImage(canvas, 0, 0);
  legend.forEach(([colours, text], k) => {
    const y = canvas.height + line * k,
      parts = [colours].flat();
    parts.forEach((fillStyle, part) =>
      Object.assign(pen, { fillStyle }).fillRect(16 + (20 * part) / parts.length, y + 6, 20 / parts.length, 20),
    );
    Object.assign(pen, { fillStyle: INK }).fillText(text, 46, y + 24);
  });
  const length = 2 * ruler.offsetWidth;
  Object.assign(pen, { fillStyle: SOFT, textAlign: "center" }).fillRect(
    copy.width - 16 - length,
    canvas.height - 8,
    length,
    4,
  );
  pen.fillText(ruler.textContent, copy.width - 16 - length / 2, canvas.height - 16);
  copy.toBlob((blob) => save(blob, "picture", "png"));
}
