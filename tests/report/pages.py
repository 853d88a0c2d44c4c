"""Uses reports as a reader would, and compares what they say with what `run` and `analyze` give."""

import csv
import json
import os
import re
import struct
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path
from xml.etree import ElementTree

from browser import Browser

ROOT = Path(__file__).resolve().parents[2]
MARKUP = "</script><img src=x onerror=alert(1)><!--<script>{{data}}&amp;"
BRIEFLY = "{do: dynamics, timestep: 1 fs, steps: %d%s}"
HELPERS = """
window.all = (query) => [...document.querySelectorAll(query)];
window.card = (title) => all("figure").find((figure) => figure.querySelector("h2").textContent === title);
window.placeOf = (node, x = 0.5, y = 0.5) => {
  node.scrollIntoView({ block: "nearest" });
  const box = node.getBoundingClientRect();
  return [box.left + x * box.width, box.top + y * box.height];
};
/* Once the view is at rest, which is when it is drawn finely. */
window.pixels = async () => {
  const canvas = byId("canvas"), frame = () => new Promise(requestAnimationFrame);
  await frame();
  do await frame();
  while (canvas.width !== 2 * canvas.clientWidth);
  return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
};
/* For each of the legend's colours: a count of the pixels that lie within a patch of it, and the place of one. */
window.hues = async () => {
  const { data, width } = await pixels(), box = byId("canvas").getBoundingClientRect(), scale = box.width / width;
  const entries = all("#legend li").map((item) => [item.textContent, rgbOf(item), []]);
  const has = (pixel, colour) => {
    const own = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
    const isShade = dot(own, own) < 2 * dot(colour, colour) && dot(unit(own), unit(colour)) > 0.998;
    return data[4 * pixel + 3] === 255 && isShade;
  };
  for (let pixel = 0; 4 * pixel < data.length; pixel += 7)
    for (const [, colour, places] of data[4 * pixel + 3] ? entries : [])
      if ([0, 2, -2, 2 * width, -2 * width].every((offset) => has(pixel + offset, colour)))
        places.push([box.left + scale * (pixel % width), box.top + scale * Math.floor(pixel / width)]);
  return Object.fromEntries(entries.map(([text, , places]) => [text, [places.length, places[places.length >> 1]]]));
};
window.rgbOf = (item) => getComputedStyle(item.firstChild).backgroundImage.match(/\\d+/g).slice(0, 3).map(Number);
"""


def setUpModule():
    global browser, folder
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
    os.chdir(folder.name)
    browser = Browser(folder.name)
    browser.call("Page.addScriptToEvaluateOnNewDocument", source=HELPERS)


def tearDownModule():
    browser.close()
    folder.cleanup()


def kinemol(*arguments, status=0):
    command = [os.environ["KINEMOL_COMMAND"], *map(str, arguments), "--threads=1"]
    command += ["--overwrite"] * ("--resume" not in command)
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout) if "--json" in arguments else None


def run(name, *settings, options=(), status=0):
    path = name if Path(name).exists() else ROOT / "inputs" / name
    return kinemol("run", path, "--json", *options, *(f"--set={setting}" for setting in settings), status=status)


def numbers(text):
    return [float(word) for word in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e-?\d+)?", text.replace("\u2212", "-"))]


def rows_of(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


class Pages(unittest.TestCase):
    def show(self, stem, *options):
        kinemol("report", f"{stem}.h5md", "-o", "page.html", *options)
        browser.open("page.html")

    def tearDown(self):
        errors, browser.errors = browser.errors, []
        self.assertEqual(errors, [])
        self.assertEqual(
            self.js("all('svg *').filter((node) => /NaN|Infinity|undefined/.test(node.outerHTML)).length"), 0
        )
        self.assertNotRegex(self.text("main"), "NaN|undefined|null")
        self.assertEqual(self.js("all('img, b').length + performance.getEntriesByType('resource').length"), 0)

    def js(self, expression, *values):
        return browser.evaluate(expression % tuple(map(json.dumps, values)) if values else expression)

    def text(self, query, title=None):
        return self.js("(card(%s) ?? document).querySelector(%s).textContent", title, query)

    def choose(self, control, value):
        self.js("byId(%s).value = %s", control, value)
        self.js("for (const kind of ['input', 'change']) byId(%s).dispatchEvent(new Event(kind))", control)

    def legend(self, title=None):
        """Of a plot or of the picture: each entry's text and colour."""
        items = "[...(card(%s) ?? byId('viewer')).querySelectorAll('li')]"
        return self.js(f"{items}.map((item) => [item.textContent, rgbOf(item)])", title)

    def look(self):
        """How many pixels the picture covers, and a checksum of them."""
        return self.js(
            "pixels().then(({data}) => new Uint32Array(data.buffer).reduce("
            "([count, sum], pixel) => [count + (pixel > 0), (31 * sum + pixel) % 1000003], [0, 0]))"
        )

    def headlines(self):
        return dict(self.js("all('#headlines .card').map((card) => [card.firstChild.textContent, card.innerText])"))

    def point_at_plot(self, title, x, y=0.4):
        browser.mouse("mouseMoved", *self.js("placeOf(card(%s).querySelector('svg'), %s, %s)", title, x, y))
        return self.text(".tip", title)

    def saved(self, title, kind):
        button = "[...card(%s).querySelectorAll('button')].find((button) => button.textContent === %s)"
        return browser.download(*self.js(f"placeOf({button})", title, kind))

    def assert_near(self, found, wanted, digits=3):
        self.assertAlmostEqual(found, wanted, delta=0.51 * 10 ** (1 - digits) * abs(wanted))

    def test_an_rna_is_a_cartoon_that_follows_the_pointer_the_slider_and_each_steps_bodies(self):
        steps = [BRIEFLY % (4, ", mobility: {default: cartesian}"), BRIEFLY % (6, "")]
        rigid = "mobility={default: torsion, regions: [{select: helices, as: rigid}]}"
        run("hairpin.yaml", "output.every=2fs", rigid, f"protocol=[{', '.join(steps)}]")
        kinemol("analyze", "hairpin.h5md")
        series = rows_of("hairpin-series.csv")
        energies = [float(row[1]) for row in series[1:]]
        self.show("hairpin")
        self.assertEqual(self.js("[byId('style').value, byId('colouring').value]"), ["cartoon", "rigid body"])
        self.assertNotRegex(self.text("#input"), "(?m)^#")
        self.assertLess(self.js("byId('input').getBoundingClientRect().top"), 400)

        opened = self.look()
        pixels, stem = self.js("hues()")["rigid: A:G1\u2013A:C5, A:G10\u2013A:C14"]
        self.assertGreater(7 * pixels, opened[0] / 4)
        browser.drag(stem, (stem[0] + 60, stem[1]))
        self.assertNotEqual(self.look(), opened)
        self.js("byId('reset').click()")
        self.assertEqual(self.look(), opened)
        browser.mouse("mouseMoved", *stem)
        self.assertRegex(self.text("#pointed"), r"^A:[ACGU]\d+ \S+ · rigid body \d+ \(A:G1")
        self.assert_near(numbers(self.text(".now", "Potential energy"))[0], energies[-1], 5)
        self.choose("slider", 0)  # with the pointer where it is
        self.look()
        self.assertRegex(self.text("#pointed"), r"^A:[ACGU]\d+ \S+ · Cartesian")
        self.assertIn("Cartesian", self.text("#legend"))
        self.assert_near(numbers(self.text(".now", "Potential energy"))[0], energies[0], 5)
        browser.mouse("mouseWheel", *stem, deltaX=0, deltaY=462)  # to half the size
        self.assertAlmostEqual(self.look()[0] / opened[0], 0.25, delta=0.02)

        energy, time = numbers(self.point_at_plot("Potential energy", 0.68))
        self.assert_near(energy, energies[round(time / 0.002)], 5)
        browser.drag(*2 * [self.js("placeOf(card('Potential energy').querySelector('svg'), 0.68, 0.4)")])
        self.assertEqual(self.text("#clock"), f"{time} ps")
        residue, words = self.point_at_plot("RMSF", 0.5).split(": ")
        atoms = [float(row[3]) for row in rows_of("hairpin-rmsf.csv") if row[1] == residue]
        self.assert_near(numbers(words)[0], (sum(value**2 for value in atoms) / len(atoms)) ** 0.5)
        self.assertRegex(self.point_at_plot("Sugar pucker", 0.5), r"^A:[ACGU]\d+: [\d.]+°")
        self.assertRegex(self.point_at_plot("Map of base pairs", 0.22, 0.07), r"^A:G1 . A:C14, cWW: 100% of")
        saved = rows_of(self.saved("Potential energy", "CSV"))
        self.assertEqual(saved[0], ["time (ps)", "potential_energy (kJ/mol)"])
        for row, wanted in zip(saved[1:], energies, strict=True):
            self.assert_near(float(row[1]), wanted, 7)

        # Bodies that are bonded, or follow each other in the cartoon, differ in colour.
        alike = """(() => {
          const { scene } = JSON.parse(byId("data").textContent).runs[0], bodies = scene.bodies.at(-1);
          const { colourOf } = colourByBody(scene, bodies), ends = [...scene.bonds, ...scene.trace];
          return ends.filter((a, k) => bodies[a] !== bodies[ends[k ^ 1]] && colourOf(a) === colourOf(ends[k ^ 1]));
        })()"""
        self.assertEqual(self.js(alike), [])

        for control in "colouring", "style":
            for option in self.js("[...byId(%s).options].map((option) => option.value)", control):
                self.choose(control, option)
        # A page that is kept in memory comes back as it was, and any other as it was opened.
        self.js("addEventListener('unload', () => {})")
        Path("other.html").write_text("<p>elsewhere")
        browser.leave_and_come_back("other.html")
        controls = self.js("['slider', 'colouring', 'style'].map((id) => [id, byId(id).value])")
        returned = self.look(), self.text("#clock")
        for control, value in controls:
            self.choose(control, value)
        self.assertEqual((self.look(), self.text("#clock")), returned)

    def test_a_pull_gives_its_peak_and_its_work_and_each_chain_has_one_colour(self):
        protocol = "protocol=[{do: minimize, max_iterations: 10}, %s]" % (BRIEFLY % (11, ", speeds: {tug: 200}"))
        result = run("pull-p53.yaml", "output.every=2fs", "mobility.default=torsion", protocol)
        table = rows_of("pull-p53-energies.csv")
        column = [heading.startswith("tug.force") for heading in table[0]].index(True)
        self.show("pull-p53")
        headlines = self.headlines()
        self.assert_near(numbers(headlines["Peak force: tug"])[0], max(float(row[column]) for row in table[1:]))
        self.assert_near(numbers(headlines["Total work: tug"])[0], result["quantities"]["tug.work"]["value"], 4)
        self.assertNotIn("tug.", self.text("#tables table"))
        self.assertNotIn("mean", self.text(".caption", "tug.work") + self.text(".caption", "tug.force"))
        self.assertEqual(self.text("#clock"), "0.011 ps, final")

        chains = ["chain A: protein of 85 residues", "chain B: protein of 13 residues"]
        hues = self.js("hues()")
        self.assertEqual(list(hues), [*chains, "1 spring"])
        for name, words in zip(hues, ("A:", "B:", "spring"), strict=True):
            browser.mouse("mouseMoved", *hues[name][1])
            self.assertTrue(self.text("#pointed").startswith(words), self.text("#pointed"))
        for title in "RMSF", "Ramachandran plot", "Map of contacts":
            for entry in self.legend()[:2]:
                self.assertIn(entry, self.legend(title))
                colour = "#{:02x}{:02x}{:02x}".format(*entry[1])
                self.assertTrue(self.js("!!card(%s).querySelector(%s)", title, f'[stroke="{colour}"]'))

    def test_a_fit_shows_helices_and_sheets_in_its_map_and_saves_and_prints(self):
        protocol = "protocol=[%s, {do: minimize, max_iterations: 15}]" % (BRIEFLY % (2, ""))
        result = run("adk-fit.yaml", "output.every=1fs", "molecules.0.structure=adk-closed.pdb.gz", protocol)
        self.show("adk-fit")
        correlation = result["quantities"]["fit.correlation"]["value"]
        self.assert_near(numbers(self.headlines()["Final correlation: fit"])[0], correlation)
        self.assert_near(numbers(self.text(".now", "fit.correlation"))[0], correlation, 4)
        self.assertIn("the map, contoured at", self.text("#legend"))

        # The map is of this structure, so with a low level its glass covers all of the model, and more.
        self.choose("colouring", "secondary structure")
        self.choose("level", 255)
        hues, bare = self.js("hues()"), self.look()
        self.assertGreater(hues["helix"][0], hues["sheet"][0])
        self.assertGreater(hues["sheet"][0], 200)
        self.choose("level", 40)
        self.assertLess(self.js("hues()")["helix"][0], hues["helix"][0] / 50)
        self.assertGreater(self.look()[0], 1.5 * bare[0])

        # The chain's shape alone, which is all that beads have, finds most of what DSSP does.
        dssp, shape = self.js("""(() => {
          const { scene } = JSON.parse(byId("data").textContent).runs[0], [frame] = scene.frames;
          return [frame.secondary, secondaryIn(scene, { ...frame, secondary: null })];
        })()""")
        self.assertGreater(sum(a == b for a, b in zip(dssp, shape, strict=True)), 0.8 * len(dssp))

        width = self.js("byId('canvas').width")
        png = browser.download(*self.js("placeOf(byId('png'))")).read_bytes()
        self.assertEqual((png[:4], struct.unpack(">I", png[16:20])[0]), (b"\x89PNG", width))
        self.assertGreater(len(png), 50000)

        # In the PDF, the picture is placed by a matrix that scales both of its sides alike.
        pdf = browser.printed()
        streams = re.findall(rb"/FlateDecode\s*/Length \d+>> stream\n(.*?)\nendstream", pdf, re.DOTALL)
        drawn = b"".join(zlib.decompress(stream) for stream in streams)
        across, down = map(float, re.search(rb"([\d.]+) 0 0 -([\d.]+) \S+ \S+ cm\n[^Q]*?/X\d+ Do", drawn).groups())
        printed = re.search(rb"/Image\s*/Width (\d+)\s*/Height (\d+)", pdf)
        self.assertAlmostEqual(across / down, int(printed[1]) / int(printed[2]), delta=0.01)
        self.assertIn(b"/Shading", pdf)  # the legend's colours

    def test_a_slab_carries_its_drift_in_the_headline_and_its_chains_colours_in_the_profile(self):
        protocol = "protocol=[{do: dynamics, integrator: langevin, steps: 300}]"
        small = "molecules.0.copies=12", "molecules.1.copies=4", "box=[8.5, 8.5, 60]", "placement.slab=12nm"
        run("protein-rna-slab.yaml", protocol, "output.every=0.05ps", *small)
        means = kinemol("analyze", "slab.h5md", "--json")["means"]
        self.show("slab")
        self.assertTrue(means["rg_of_molecules"]["drifts"])
        self.assertIn("still drifting", self.headlines()["Molecules' radii"])
        kinds = self.legend()
        self.assertEqual(kinds[1][0], "4 \u00d7 chain B: RNA of 32 residues")
        self.assertEqual(self.legend("Density profile")[1:], kinds)
        self.assertRegex(self.point_at_plot("Density profile", 0.56), r": [\d.]+ ± [\d.]+ mg/mL at ")

    def test_an_ensemble_is_one_page(self):
        result = run("butane-exchange.yaml", "protocol.0.duration=20ps")
        self.show("butane")
        rows = self.js("all('#replicas tbody tr').map((row) => [...row.cells].map((cell) => cell.textContent))")
        exchange = result["exchange"]
        self.assertEqual([numbers(row[0]) for row in rows], [[0, 200], [1, 320], [2, 500], [3, 800]])
        for row, acceptance in zip(rows[:3], exchange["acceptance"], strict=True):
            self.assert_near(numbers(row[-2])[0], 100 * acceptance)
        self.assertEqual([int(row[-1]) for row in rows], exchange["round_trips"])
        self.assertEqual(numbers(self.headlines()["Round trips"]), [sum(exchange["round_trips"])])
        first = self.look()
        self.js("all('#replicas button')[3].click()")
        self.assertNotEqual(self.look(), first)
        self.assertEqual(self.js("byId('replica').selectedIndex"), 3)
        self.assert_near(numbers(self.text(".now", "Potential energy"))[0], result["replicas"][3]["potential"], 4)
        saved = rows_of(self.saved("Potential energy", "CSV"))
        self.assertEqual([row[0] for row in saved[1:]], [replica for replica in "0123" for _ in range(21)])
        self.assertEqual(int(rows_of(self.saved("Walker 3", "CSV"))[-1][1]), exchange["walkers"].index(3))

    def test_an_umbrella_has_the_pmf_that_analyze_gives(self):
        run(
            "binding.yaml",
            "protocol.0.duration=100ps",
            "output.every=2ps",
            "umbrella.range=[2, 3]",
            "umbrella.windows=4",
        )
        wanted = kinemol("analyze", "binding.h5md", "--bin=0.1", "--json")
        self.show("binding", "--bin=0.1")
        profile = list(zip(*(wanted["profile"][name] for name in ("value", "pmf", "error")), strict=True))
        for row, values in zip(rows_of(self.saved("Potential of mean force", "CSV"))[1:], profile, strict=True):
            for cell, value in zip(row, values, strict=True):
                self.assertAlmostEqual(float(cell) if cell else None, value, places=6)
        energy, error, _, place = numbers(self.point_at_plot("Potential of mean force", 0.6))
        nearest = min(profile, key=lambda values: abs(values[0] - place))
        self.assertAlmostEqual(energy, nearest[1], delta=nearest[2] / 10)
        self.assert_near(error, nearest[2], 2)
        overlap = numbers(self.point_at_plot("Overlap of the windows", 0.55))
        self.assertEqual(overlap[:2], [1, 2])
        self.assert_near(overlap[2], 100 * wanted["windows"]["overlap"][1])

    def test_a_mechanism_has_its_spring_and_its_names_stay_text(self):
        name = '=1+<b>&",\x01'
        Path("swing.yaml").write_text(
            f"# {MARKUP}\n"
            "units: si\n"
            "bodies: [{name: '<b>bob', mass: 1, mobilizer: pin, in_body: {at: [0, 1, 0]}, q: [90 deg]}]\n"
            "forces: [{type: gravity, g: [0, -10, 0]},\n"
            "  {type: spring, a: {body: '<b>bob'}, b: {body: ground, at: [2, 0, 0]}, stiffness: 1, length: 1}]\n"
            "protocol: [{do: dynamics, integrator: adaptive, duration: 3}]\n"
            "output: {trajectory: <b>swing.h5md, every: 0.04}\n"
        )
        run("swing.yaml")
        self.show("<b>swing")
        self.assertEqual(self.text("#title"), "<b>swing.h5md")
        self.assertNotIn(MARKUP, self.text("#input"))
        self.js("byId('comments').click()")
        self.assertEqual(self.text("#input"), Path("swing.yaml").read_text())
        self.assertRegex(self.headlines()["Total energy"], r"\n0 J\s+constant")
        self.assertNotRegex(self.text("#results"), "drifting|nfinished")
        hues = self.js("hues()")
        for entry, words in ("<b>bob", "<b>bob"), ("1 spring", "spring"):
            browser.mouse("mouseMoved", *hues[entry][1])
            self.assertEqual(self.text("#pointed"), words)

        # As if another program had added an observable of this name.
        head, data = Path("page.html").read_text().split('type="application/json">')
        escaped = json.dumps(name).replace("<", "\\u003c")
        Path("page.html").write_text(head + 'type="application/json">' + data.replace('"kinetic_energy"', escaped, 2))
        browser.open("page.html")
        self.assertEqual(rows_of(self.saved(name, "CSV"))[0], ["time (s)", f"'{name} (J)"])
        svg = ElementTree.parse(self.saved(name, "SVG")).getroot()
        self.assertIn(name.replace("\x01", "\ufffd"), [text.text for text in svg.findall("{*}text")])
        self.assertEqual({node.tag.split("}")[1] for node in svg}, {"rect", "text", "path"})
        curve = max(svg.findall("{*}path"), key=lambda path: len(path.get("d")))
        self.assertEqual((curve.get("d").count("L"), curve.get("fill")), (75, "none"))

    def test_an_unfinished_run_says_so(self):
        for _ in range(3):
            run("apple.yaml", options=["--resume", "--max-time=1e-6s"], status=75)
        self.show("apple")
        self.assertRegex(self.text("#warnings"), r"^The run is unfinished: its frames reach [\d.]+ of 5 s")
        self.assertIn("unfinished", self.text("#facts"))

    def test_the_last_releases_trajectories_have_pages(self):
        for name in "pulled", "linkage", "open", "exchange":
            self.show(ROOT / "tests/releases/0.2.1/studies" / name)
            self.assertGreater(self.look()[0], 1000)
            self.assertNotIn("nfinished", self.text("main"))
            self.tearDown()


if __name__ == "__main__":
    unittest.main()
