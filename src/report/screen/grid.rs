//! Means of points, by the cells of a grid.

use std::collections::HashMap;

const NONE: u32 = u32::MAX;

/// A point's x, y and z, then the three levels of its look.
pub type Values = [f32; 6];

/// The sums of some values, then of their levels' squares, then of ones. Eight of them add at once.
#[derive(Clone, Copy, Default)]
pub struct Mean([f32; 8]);

impl Mean {
    #[inline(always)]
    pub fn add(&mut self, [x, y, z, red, green, blue]: Values) {
        let terms = [x, y, z, red, green, blue, square(&[red, green, blue]), 1.0];
        self.0 = std::array::from_fn(|index| self.0[index] + terms[index]);
    }

    pub fn count(&self) -> f32 {
        self.0[7]
    }

    pub fn values(&self) -> Values {
        std::array::from_fn(|index| self.0[index] / self.count())
    }

    /// The standard deviation of the look.
    pub fn deviation(&self) -> f32 {
        (self.0[6] / self.count() - square(&self.values()[3..])).max(0.0).sqrt()
    }
}

/// The mean of the points in each cell of a grid.
pub struct Grid {
    corner: [f32; 3],
    side: f32,
    /// Cells are looked up in cubes of eight, which keeps this map small enough for the processor's cache.
    cubes: HashMap<[i32; 3], u32>,
    /// The cubes met lately. Points come in order of space, so few need the map.
    recent: Vec<([i32; 3], u32)>,
    /// For each cube, its cells' places in `sums`.
    places: Vec<[u32; 8]>,
    pub sums: Vec<Mean>,
}

impl Grid {
    pub fn new(corner: [f32; 3], side: f32) -> Self {
        let recent = vec![([0; 3], NONE); 1 << 12];
        Self { corner, side, cubes: HashMap::new(), recent, places: Vec::new(), sums: Vec::new() }
    }

    /// Gives the place of the point's cell in `sums`.
    #[inline(always)]
    pub fn add(&mut self, [x, y, z, red, green, blue]: Values) -> u32 {
        // From the corner, sums keep their precision. Only stray points lie below it, and may share its cells.
        let [x, y, z] = [x - self.corner[0], y - self.corner[1], z - self.corner[2]];
        let [i, j, k] = [(x / self.side) as i32, (y / self.side) as i32, (z / self.side) as i32];
        let cube = self.cube([i >> 1, j >> 1, k >> 1]);
        let place = &mut self.places[cube][(i & 1 | (j & 1) << 1 | (k & 1) << 2) as usize];
        if *place == NONE {
            *place = self.sums.len() as u32;
            self.sums.push(Mean::default());
        }
        self.sums[*place as usize].add([x, y, z, red, green, blue]);
        *place
    }

    /// A cube's place in `places`.
    #[inline(always)]
    fn cube(&mut self, [i, j, k]: [i32; 3]) -> usize {
        let recent = (i & 15 | (j & 15) << 4 | (k & 15) << 8) as usize;
        let ([last_i, last_j, last_k], place) = self.recent[recent];
        if place != NONE && last_i == i && last_j == j && last_k == k {
            return place as usize;
        }
        let place = *self.cubes.entry([i, j, k]).or_insert(self.places.len() as u32);
        self.places.resize(self.cubes.len(), [NONE; 8]);
        self.recent[recent] = ([i, j, k], place);
        place as usize
    }

    pub fn means(&self) -> impl Iterator<Item = Values> {
        let [left, bottom, back] = self.corner;
        self.sums
            .iter()
            .map(Mean::values)
            .map(move |[x, y, z, red, green, blue]| [x + left, y + bottom, z + back, red, green, blue])
    }
}

#[inline(always)]
pub fn square(parts: &[f32]) -> f32 {
    parts.iter().map(|part| part * part).sum()
}
