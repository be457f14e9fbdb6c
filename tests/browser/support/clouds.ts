// Small generated clouds, as the bytes of PLY files.

/** x, y, z, and optionally red, green, blue. */
export type Point = number[];

export function ply(points: Point[]): Buffer {
  const properties = ["float x", "float y", "float z", "uchar red", "uchar green", "uchar blue"];
  const lines = [
    "ply",
    "format ascii 1.0",
    `element vertex ${points.length}`,
    ...properties.slice(0, points[0].length).map((property) => `property ${property}`),
    "end_header",
    ...points.map((point) => point.map((value, i) => (i < 3 ? Math.fround(value) : Math.round(value))).join(" ")),
  ];
  return Buffer.from(`${lines.join("\n")}\n`);
}

/** An evenly sampled, colored sphere of radius 100 about zero. Its colors stay within 48 to 208. */
export function sphere(count = 6000): Point[] {
  return Array.from({ length: count }, (_, i) => {
    const y = 1 - (2 * i + 1) / count;
    const angle = i * Math.PI * (3 - Math.sqrt(5));
    const direction = [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
    return [...direction.map((value) => 100 * value), ...direction.map((value) => 128 + 80 * Math.sin(7 * value))];
  });
}

/** Adds seeded, uniform noise of up to `position` units and `color` levels to the points that `where` picks. */
export function noisy(points: Point[], { position = 1, color = 12, where = (_: Point) => true } = {}): Point[] {
  let seed = 1;
  function random() {
    seed = (seed * 48271) % 2147483647;
    return (2 * seed) / 2147483647 - 1;
  }
  const shift = (value: number, i: number) =>
    i < 3 ? value + position * random() : Math.min(255, Math.max(0, value + color * random()));
  return points.map((point) => (where(point) ? point.map(shift) : point));
}
