//! Seeded ways to damage any cloud. Lengths are shares of its size.

use fastrand::Rng;
use pointgrade::Cloud;

pub type Damage = fn(&Cloud, f32) -> Cloud;

/// Each distortion, from too faint to see to far past what any study rated.
pub const LADDERS: [(&str, Damage, &[f32]); 11] = [
    ("noise", noise, &[1e-5, 5e-5, 1e-4, 2e-4, 4e-4, 7e-4, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.05, 0.2]),
    ("thinning", thin, &[0.001, 0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.8, 0.9, 0.95, 0.98, 0.995, 0.999]),
    ("voxels", voxels, &[1e-4, 5e-4, 0.001, 0.002, 0.004, 0.008, 0.016, 0.032, 0.064, 0.25]),
    ("hole", hole, &[0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.5, 0.6, 0.8, 0.95]),
    ("strays", strays, &[1e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 0.8, 1.5, 3.0]),
    ("shift", shift, &[1e-4, 3e-4, 0.001, 0.002, 0.004, 0.008, 0.02, 0.05, 0.2, 3.0]),
    ("growth", grow, &[2e-4, 0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 1.0, 9.0]),
    ("shrinking", |cloud, by| grow(cloud, -by), &[0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.3, 0.5, 0.9]),
    ("color noise", color_noise, &[0.5, 1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 30.0, 50.0, 80.0, 150.0, 400.0]),
    ("color cast", color_cast, &[1.0, 2.0, 3.0, 5.0, 8.0, 12.0, 20.0, 30.0, 50.0, 70.0, 120.0, 255.0]),
    ("color steps", color_steps, &[2.0, 4.0, 8.0, 16.0, 32.0, 64.0, 128.0]),
];

/// The box's least corner, its center and its longest side.
fn bounds(cloud: &Cloud) -> ([f32; 3], [f32; 3], f32) {
    let end = |pick: fn(f32, f32) -> f32| {
        [0, 1, 2].map(|axis| cloud.positions.iter().map(|position| position[axis]).reduce(pick).unwrap())
    };
    let (min, max) = (end(f32::min), end(f32::max));
    let size = (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f32::max);
    (min, [0, 1, 2].map(|axis| (min[axis] + max[axis]) / 2.0), size)
}

fn normal(random: &mut Rng) -> f32 {
    (-2.0 * (1.0 - random.f32()).ln()).sqrt() * (std::f32::consts::TAU * random.f32()).cos()
}

pub fn moved(cloud: &Cloud, place: impl FnMut([f32; 3]) -> [f32; 3]) -> Cloud {
    Cloud { positions: cloud.positions.iter().copied().map(place).collect(), normals: None, ..cloud.clone() }
}

pub fn recolored(cloud: &Cloud, mut level: impl FnMut(f32) -> f32) -> Cloud {
    let mut cloud = cloud.clone();
    for value in cloud.colors.iter_mut().flatten().flatten() {
        *value = level(f32::from(*value)).round() as u8;
    }
    cloud
}

/// The points at these rows, in that order.
pub fn rows(cloud: &Cloud, rows: impl IntoIterator<Item = usize>) -> Cloud {
    let rows: Vec<usize> = rows.into_iter().collect();
    Cloud {
        origin: cloud.origin,
        positions: rows.iter().map(|&row| cloud.positions[row]).collect(),
        colors: cloud.colors.as_ref().map(|colors| rows.iter().map(|&row| colors[row]).collect()),
        ..Cloud::default()
    }
}

pub fn noise(cloud: &Cloud, deviation: f32) -> Cloud {
    let (mut random, deviation) = (Rng::with_seed(1), deviation * bounds(cloud).2);
    moved(cloud, |position| position.map(|value| value + deviation * normal(&mut random)))
}

/// Drops that share of the points at random.
pub fn thin(cloud: &Cloud, share: f32) -> Cloud {
    let mut random = Rng::with_seed(2);
    rows(cloud, (0..cloud.positions.len()).filter(|_| random.f32() >= share))
}

pub fn voxels(cloud: &Cloud, side: f32) -> Cloud {
    let (min, _, size) = bounds(cloud);
    let side = side * size;
    moved(cloud, |position| [0, 1, 2].map(|axis| min[axis] + ((position[axis] - min[axis]) / side).round() * side))
}

/// Drops that share of the points: those nearest to one of them.
pub fn hole(cloud: &Cloud, share: f32) -> Cloud {
    let center = cloud.positions[cloud.positions.len() / 3];
    without_least(cloud, share, |position| (0..3).map(|axis| (position[axis] - center[axis]).powi(2)).sum())
}

pub fn without_least(cloud: &Cloud, share: f32, key: impl Fn([f32; 3]) -> f32) -> Cloud {
    let mut order: Vec<_> = cloud.positions.iter().map(|&position| key(position)).zip(0..).collect();
    order.sort_by(|a, b| a.0.total_cmp(&b.0));
    rows(cloud, order.iter().skip((share * order.len() as f32) as usize).map(|&(_, row)| row))
}

/// Strews that share of extra points through the bounding cube.
pub fn strays(cloud: &Cloud, share: f32) -> Cloud {
    let (mut random, (_, center, size), count) = (Rng::with_seed(3), bounds(cloud), cloud.positions.len());
    let mut cloud = rows(cloud, (0..count + (share * count as f32) as usize).map(|row| row % count));
    cloud.positions[count..].fill_with(|| center.map(|value| value + (random.f32() - 0.5) * size));
    cloud
}

/// Adds one point, that far from the center.
pub fn one_stray(cloud: &Cloud, distance: f32) -> Cloud {
    let ((_, center, size), count) = (bounds(cloud), cloud.positions.len());
    let mut cloud = rows(cloud, (0..count).chain([0]));
    cloud.positions[count] = [center[0] + distance * size, center[1], center[2]];
    cloud
}

pub fn shift(cloud: &Cloud, distance: f32) -> Cloud {
    let distance = distance * bounds(cloud).2;
    moved(cloud, |[x, y, z]| [x + distance, y, z])
}

/// Scales by `1 + share` about the center.
pub fn grow(cloud: &Cloud, share: f32) -> Cloud {
    let center = bounds(cloud).1;
    moved(cloud, |position| [0, 1, 2].map(|axis| position[axis] + share * (position[axis] - center[axis])))
}

pub fn color_noise(cloud: &Cloud, deviation: f32) -> Cloud {
    let mut random = Rng::with_seed(4);
    recolored(cloud, |level| level + deviation * normal(&mut random))
}

pub fn color_cast(cloud: &Cloud, levels: f32) -> Cloud {
    recolored(cloud, |level| level + levels)
}

pub fn color_steps(cloud: &Cloud, step: f32) -> Cloud {
    recolored(cloud, |level| (level / step).floor() * step + (step - 1.0) / 2.0)
}

pub fn painted(cloud: &Cloud, mut color: impl FnMut(usize, [u8; 3]) -> [u8; 3]) -> Cloud {
    let colors = cloud.colors.as_ref().unwrap().iter().enumerate().map(|(row, &old)| color(row, old)).collect();
    Cloud { colors: Some(colors), ..cloud.clone() }
}

/// Whether each point is among that share of them that are nearest to one.
pub fn ball(cloud: &Cloud, share: f32) -> Vec<bool> {
    let center = cloud.positions[cloud.positions.len() / 3];
    let square = |position: &[f32; 3]| (0..3).map(|axis| (position[axis] - center[axis]).powi(2)).sum::<f32>();
    let mut squares: Vec<f32> = cloud.positions.iter().map(square).collect();
    squares.sort_by(f32::total_cmp);
    let edge = squares[(share * squares.len() as f32) as usize];
    cloud.positions.iter().map(|position| square(position) < edge).collect()
}

/// Turns about the x axis through the center.
pub fn turn(cloud: &Cloud, degrees: f32) -> Cloud {
    let ([_, mid_y, mid_z], (sin, cos)) = (bounds(cloud).1, degrees.to_radians().sin_cos());
    moved(cloud, |[x, y, z]| {
        let (y, z) = (y - mid_y, z - mid_z);
        [x, mid_y + cos * y - sin * z, mid_z + sin * y + cos * z]
    })
}
