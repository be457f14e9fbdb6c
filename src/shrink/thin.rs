//! Fewer points: one for each cell of the grid that Draco rounds to.

use crate::cloud::Cloud;

/// The points that Draco would put on one node become that node.
pub(super) fn to_nodes(cloud: &Cloud, bits: u8) -> Cloud {
    let grid = Grid::new(cloud, bits.into());
    merge(cloud, &grid, |rows| grid.position(grid.node(cloud.positions[rows[0]])))
}

/// The points around each node become their centroid, which keeps them on the surface.
pub(super) fn to_centroids(cloud: &Cloud, bits: f64) -> Cloud {
    let centroid = |rows: &[usize]| [0, 1, 2].map(|axis| mean(rows, |row| cloud.positions[row][axis]));
    merge(cloud, &Grid::new(cloud, bits), centroid)
}

/// Draco's grid starts at the least coordinates, and spans the longest side.
struct Grid {
    start: [f64; 3],
    step: f64,
}

impl Grid {
    fn new(cloud: &Cloud, bits: f64) -> Self {
        let [min, max] = cloud.bounds();
        let side = (0..3).map(|axis| max[axis] - min[axis]).fold(f32::MIN_POSITIVE.into(), f64::max);
        Self { start: [0, 1, 2].map(|axis| min[axis] - cloud.origin[axis]), step: side / (bits.exp2() - 1.0) }
    }

    fn node(&self, position: [f32; 3]) -> [u32; 3] {
        [0, 1, 2].map(|axis| ((f64::from(position[axis]) - self.start[axis]) / self.step + 0.5) as u32)
    }

    fn position(&self, node: [u32; 3]) -> [f32; 3] {
        [0, 1, 2].map(|axis| (self.start[axis] + self.step * f64::from(node[axis])) as f32)
    }
}

fn mean(rows: &[usize], value: impl Fn(usize) -> f32) -> f32 {
    (rows.iter().map(|&row| f64::from(value(row))).sum::<f64>() / rows.len() as f64) as f32
}

fn merge(cloud: &Cloud, grid: &Grid, position: impl Fn(&[usize]) -> [f32; 3]) -> Cloud {
    let nodes: Vec<_> = cloud.positions.iter().map(|&position| grid.node(position)).collect();
    let mut rows: Vec<usize> = (0..nodes.len()).collect();
    rows.sort_unstable_by_key(|&row| (nodes[row], row));
    let cells = rows.chunk_by(|&a, &b| nodes[a] == nodes[b]);

    let colors = cloud.colors.as_ref().map(|colors| {
        let color = |rows| [0, 1, 2].map(|channel| mean(rows, |row| colors[row][channel].into()).round() as u8);
        cells.clone().map(color).collect()
    });
    let reflectance = cloud.reflectance.as_ref().map(|values| {
        // Draco stores whole numbers exactly.
        let is_whole = values.iter().all(|value| value.fract() == 0.0);
        let means = cells.clone().map(|rows| mean(rows, |row| values[row]));
        means.map(|mean| if is_whole { mean.round() } else { mean }).collect()
    });
    let (name, positions) = (cloud.name.clone(), cells.map(position).collect());
    Cloud { name, origin: cloud.origin, positions, colors, reflectance, ..Cloud::default() }
}
