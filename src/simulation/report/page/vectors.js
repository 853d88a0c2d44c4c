// Vectors of three numbers, and the packed places of a scene's points.

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
const mix = (p, a, q, b) => [p * a[0] + q * b[0], p * a[1] + q * b[1], p * a[2] + q * b[2]];
const minus = (a, b) => mix(1, a, -1, b);
const unit = (a) => mix(1 / Math.sqrt(dot(a, a)), a, 0, a);
const vectorAt = (list, index) => [list[3 * index], list[3 * index + 1], list[3 * index + 2]];

/** The unit vector across another that is nearest to the one wanted, or any if that lies along it. */
function across(direction, wanted = direction) {
  const rest = mix(1, wanted, -dot(wanted, direction), direction);
  return unit(dot(rest, rest) > 1e-12 ? rest : cross(direction, Math.abs(direction[0]) < 0.6 ? [1, 0, 0] : [0, 1, 0]));
}

const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

/** Three coordinates for each point and then for each end of a spring, which are NaN if it is absent. */
function unpack(frame) {
  const bytes = new DataView(bytesOf(frame.points).buffer);
  return new Float64Array(bytes.byteLength / 2).map((_, k) => {
    const word = bytes.getInt16(2 * k, true);
    return word === -32768 ? NaN : frame.scale * word;
  });
}

/** Triangles between vertices that have normals. Each triangle is three vertices and the point whose colour it has. */
class Mesh {
  places = [];
  normals = [];
  triangles = [];

  vertex(place, normal) {
    this.normals.push(normal[0], normal[1], normal[2]);
    return this.places.push(place[0], place[1], place[2]) / 3 - 1;
  }

  quad(a, b, c, d, owner) {
    this.triangles.push(a, b, c, owner, a, c, d, owner);
  }
}
