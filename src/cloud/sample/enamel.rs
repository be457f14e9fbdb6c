//! The sample's decoration: bands of enamel between raised gold wires.

use std::f32::consts::{PI, TAU};

use nalgebra::Vector3;

type Color = Vector3<f32>;

const GOLD: Color = Color::new(240.0, 190.0, 88.0);
const NAVY: Color = Color::new(18.0, 34.0, 104.0);
const COBALT: Color = Color::new(36.0, 92.0, 204.0);
const TEAL: Color = Color::new(8.0, 116.0, 132.0);
const AQUA: Color = Color::new(96.0, 218.0, 204.0);
const CRIMSON: Color = Color::new(178.0, 26.0, 52.0);
const CORAL: Color = Color::new(250.0, 116.0, 76.0);
const IVORY: Color = Color::new(252.0, 240.0, 216.0);

/// Half the width of a wire.
const WIRE: f32 = 0.004;

/// The surface at one place.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub color: Color,
    /// The height above the bare jar.
    pub relief: f32,
}

impl Spot {
    fn flat(color: Color) -> Self {
        Self { color, relief: 0.0 }
    }

    /// Lays a domed cell of enamel, edged with wire. `inside` is the distance from its edge, negative outside.
    fn cell(self, inside: f32, color: Color) -> Self {
        let cover = ease(inside / WIRE + 0.5);
        let relief = self.relief + 0.004 * ease(inside / 0.025);
        Self { color: self.color.lerp(&color, cover), relief }.wire(inside, WIRE)
    }

    fn wire(self, distance: f32, width: f32) -> Self {
        let near = 1.0 - distance.abs() / width;
        // Grime gathers beside a wire, and sets it off.
        let enamel = self.color * (1.0 - 0.3 * ease(near + 1.0));
        Self { color: enamel.lerp(&GOLD, ease(2.0 * near)), relief: self.relief + 0.4 * width * ease(0.7 * near + 0.3) }
    }
}

fn ease(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn blend(from: Color, to: Color, t: f32) -> Color {
    from.lerp(&to, ease(t))
}

/// The offset from the nearest whole number.
fn wrap(x: f32) -> f32 {
    x - (x + 0.5).floor()
}

/// The decoration at `length` along the outline and `turn` of the way around a circle of length `girth`.
pub(super) fn spot(length: f32, turn: f32, girth: f32) -> Spot {
    const EDGES: [f32; 10] = [0.0, 0.19, 0.285, 0.5, 0.54, 0.89, 0.93, 1.085, 1.235, 1.405];
    let band = EDGES.partition_point(|&edge| edge <= length) - 1;
    let Some(&top) = EDGES.get(band + 1) else { return Spot::flat(GOLD) };
    let (up, height) = (length - EDGES[band], top - EDGES[band]);
    let across = |count: f32, phase: f32| wrap(turn * count + phase) * girth / count;
    let spot = match band {
        0 => flower(Spot::flat(NAVY), up, TAU * turn, 0.16),
        2 => petals(turn * 18.0, up / height, girth / 18.0, [TEAL, AQUA], CRIMSON),
        4 => {
            let ground = scales(turn * 60.0, up / 0.021, [NAVY, COBALT], 0.0);
            let (x, y) = (across(6.0, 0.0), up - height / 2.0);
            let ground = flower(ground, x.hypot(y), x.atan2(y), 0.15);
            let (x, y) = (across(6.0, 0.5), y.abs() - 0.105);
            let (distance, edge) = (x.hypot(y), 0.03 + 0.018 * (2.0 * x.atan2(y)).cos().abs());
            ground.cell(edge - distance, blend(AQUA, TEAL, distance / edge)).wire(distance, 0.011)
        }
        6 => scales(turn * 30.0, (height - up) / 0.028, [TEAL, AQUA], 0.003),
        8 => petals(turn * 14.0, 1.0 - up / height, girth / 14.0, [NAVY, COBALT], IVORY),
        3 | 5 => Spot::flat(CRIMSON).wire(across(72.0, 0.0).hypot(up - height / 2.0), 0.011),
        _ => Spot::flat(CRIMSON).wire(across(28.0, 0.0), 0.006),
    };
    // Enamel fires unevenly.
    let grain = (length * 640.0 + 3.0 * (TAU * turn * 37.0).sin()).sin()
        * (TAU * turn * 211.0 + 3.0 * (length * 170.0).sin()).sin();
    // The relief sinks toward a band's edges, so that the surface has no step there.
    let edge = if band == 0 { height - up } else { up.min(height - up) };
    Spot { color: spot.color * (1.0 + 0.05 * grain), relief: spot.relief * ease(edge / 0.01) }.wire(edge, 0.006)
}

/// Three rings of petals around a gold heart, at polar coordinates from its center.
fn flower(ground: Spot, distance: f32, angle: f32, radius: f32) -> Spot {
    let mut spot = Spot { relief: ground.relief * ease((distance - radius) / 0.01), ..ground };
    let rings =
        [(1.0, 6.0, 0.0, [TEAL, AQUA]), (0.8, 6.0, PI / 2.0, [CORAL, IVORY]), (0.48, 4.0, 0.0, [CRIMSON, CORAL])];
    for (share, pairs, phase, [base, tip]) in rings {
        if distance > share * radius + 2.0 * WIRE {
            return if share == 1.0 { ground } else { spot };
        }
        let (sin, cos) = (pairs * angle + phase).sin_cos();
        let edge = share * radius * (0.76 + 0.24 * cos.abs());
        let vein = 0.08 * (8.0 * pairs * angle).cos();
        let inside = (edge - distance) / (0.24 * pairs * sin).hypot(1.0);
        spot = spot.cell(inside, blend(base, tip, 2.0 * distance / edge - 1.0 + vein));
    }
    spot.cell(0.17 * radius - distance, NAVY).wire(distance, 0.09 * radius)
}

/// A ring of pointed petals, one for each unit of `x`, that reach from `y` 0 to 1.
fn petals(x: f32, y: f32, width: f32, [base, tip]: [Color; 2], ground: Color) -> Spot {
    let aside = wrap(x).abs();
    let within =
        |reach: f32, half: f32| (half * (1.0 - (y / reach).powi(6)) - aside) * width / (1.0 + (y / reach).powi(6));
    Spot::flat(ground)
        .cell(within(0.94, 0.5), blend(base, tip, y))
        .cell(within(0.66, 0.22), blend(CRIMSON, CORAL, 1.5 * y))
}

/// Overlapping scales, one for each unit of `x` and a row for each unit of `y`, edged with wire or with ripples.
fn scales(x: f32, y: f32, [dark, light]: [Color; 2], wire: f32) -> Spot {
    let from_center = |row: f32| (2.0 * wrap(x + row / 2.0)).hypot(y - row);
    let distance =
        Some(from_center(y.floor())).filter(|&near| near < 1.0).unwrap_or_else(|| from_center(y.floor() + 1.0));
    let rim = (from_center(y.floor()) - 1.0).abs().min(1.0 - distance);
    let spot = Spot { color: blend(dark, light, distance), relief: 0.002 * ease(2.0 * rim) };
    if wire > 0.0 {
        spot.wire(0.028 * rim, wire)
    } else {
        Spot { color: spot.color * (0.9 + 0.15 * (2.0 * TAU * distance).cos()), ..spot }
    }
}
