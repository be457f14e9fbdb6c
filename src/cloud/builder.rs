//! The one way from numbers to a cloud, for every reader and for arrays.

use super::{Cause, Cloud, Colors, MAX_POINTS, Positions, ReadError, Splats, Stored, origin};

/// A cloud's numbers as the input has them, with a row of each attribute for each position.
///
/// ```
/// use pointgrade::Builder;
/// use pointgrade::parts::Colors;
///
/// let positions = [[500_000.01, 5_400_000.0, 0.0], [f64::NAN; 3], [500_000.02, 5_400_000.0, 0.0]];
/// let colors = Colors::Floats(vec![[1.0, 0.2, 0.0]; 3]);
/// let builder = Builder { positions: positions.into_iter().collect(), colors: Some(colors), ..Builder::default() };
/// let cloud = builder.finish("survey")?;
/// assert_eq!(cloud.dropped_rows(), [1]);
/// assert_eq!(cloud.colors.unwrap()[0], [255, 51, 0]);
/// # Ok::<(), pointgrade::parts::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Builder {
    /// Rows with a coordinate that is not finite are dropped.
    pub positions: Positions,
    /// Colors in any range.
    pub colors: Option<Colors>,
    /// Normals of any length.
    pub normals: Option<Vec<[f32; 3]>>,
    /// Reflectance in any range.
    pub reflectance: Option<Vec<f32>>,
    /// A digest of the attributes of Gaussian splats that the cloud leaves out.
    pub splats: Option<Splats>,
    /// What the reader assumed.
    pub notes: Vec<String>,
}

/// Holds a count of rows to the limit. Readers call this before they take memory.
pub(crate) fn check_count(rows: u64) -> Result<usize, Cause> {
    match rows {
        0 => Err(Cause::NoPoints),
        1..=MAX_POINTS => Ok(rows as usize),
        _ => Err(Cause::TooManyPoints(rows)),
    }
}

/// Room for an attribute of `count` points.
pub(crate) fn reserve<T>(count: usize) -> Result<Vec<T>, Cause> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| Cause::OutOfMemory(count))?;
    Ok(items)
}

impl Builder {
    /// Drops the points that are not finite, and chooses the origin and the range of the colors.
    pub fn finish(mut self, name: &str) -> Result<Cloud, ReadError> {
        self.check_lengths().map_err(|cause| cause.in_file(name))?;
        let dropped_rows = self.drop_bad_points();
        let Self { positions: Positions { nearest, remainders }, colors, normals, reflectance, splats, mut notes } =
            self;
        if nearest.is_empty() {
            return Err(Cause::NoFinitePoints.in_file(name));
        }
        let mut cloud = Cloud {
            name: name.to_owned(),
            positions: nearest,
            normals: normals.and_then(|normals| finite_normals(normals, &mut notes)),
            reflectance: reflectance.and_then(|reflectance| finite_reflectance(reflectance, &mut notes)),
            dropped: dropped_rows.len(),
            notes,
            stored: Stored { remainders, dropped_rows, splats, ..Stored::default() },
            ..Cloud::default()
        };
        // A cloud that `f32` cannot even resolve shows its size only after the first round.
        for _ in 0..2 {
            let Some(shift) = origin::shift(&cloud.positions) else { break };
            cloud.set_origin([0, 1, 2].map(|axis| cloud.origin[axis] + shift[axis]));
        }
        if let Some(colors) = colors {
            cloud.set_colors(colors);
        }
        Ok(cloud)
    }

    fn check_lengths(&self) -> Result<(), Cause> {
        let points = check_count(self.positions.len() as u64)?;
        let lengths = [
            ("colors", self.colors.as_ref().map(Colors::len)),
            ("normals", self.normals.as_ref().map(Vec::len)),
            ("values of reflectance", self.reflectance.as_ref().map(Vec::len)),
        ];
        lengths.into_iter().try_for_each(|(attribute, length)| match length {
            Some(length) if length != points => Err(Cause::Length { attribute, length, points }),
            _ => Ok(()),
        })
    }

    fn drop_bad_points(&mut self) -> Vec<u32> {
        let Positions { nearest, remainders } = &mut self.positions;
        // Without an early exit, this loop uses SIMD.
        if nearest.as_flattened().iter().fold(true, |all, value| all & value.is_finite()) {
            return Vec::new();
        }
        let is_bad = |&row: &u32| !nearest[row as usize].iter().all(|value| value.is_finite());
        let rows: Vec<u32> = (0..nearest.len() as u32).filter(is_bad).collect();
        remove(nearest, &rows);
        remove(remainders, &rows);
        self.normals.iter_mut().for_each(|normals| remove(normals, &rows));
        self.reflectance.iter_mut().for_each(|reflectance| remove(reflectance, &rows));
        match &mut self.colors {
            Some(Colors::Bytes(colors)) => remove(colors, &rows),
            Some(Colors::Integers(colors) | Colors::Floats(colors) | Colors::Levels(colors)) => remove(colors, &rows),
            None => {}
        }
        rows
    }
}

/// `rows` must rise.
fn remove<T>(items: &mut Vec<T>, rows: &[u32]) {
    let mut unwanted = rows.iter().peekable();
    let mut row = 0;
    items.retain(|_| {
        let keep = unwanted.next_if_eq(&&row).is_none();
        row += 1;
        keep
    });
}

/// Zero normals stay, as pc_error keeps them. If all are zero, the input has only a place for normals.
fn finite_normals(mut normals: Vec<[f32; 3]>, notes: &mut Vec<String>) -> Option<Vec<[f32; 3]>> {
    let (mut invalid, mut zero) = (0, 0);
    for normal in &mut normals {
        let squared_length = normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2];
        if squared_length < 1e-12 {
            zero += 1;
        } else if squared_length.is_nan() || squared_length >= 1e12 {
            *normal = [0.0; 3];
            invalid += 1;
        }
    }
    if zero + invalid == normals.len() {
        notes.push("The normals were ignored: all are zero or invalid.".into());
        return None;
    }
    if invalid > 0 {
        notes.push(format!("Normals that are not finite were read as zero, in {invalid} of the points."));
    }
    Some(normals)
}

fn finite_reflectance(mut reflectance: Vec<f32>, notes: &mut Vec<String>) -> Option<Vec<f32>> {
    let mut invalid = 0;
    for value in reflectance.iter_mut().filter(|value| !value.is_finite()) {
        *value = 0.0;
        invalid += 1;
    }
    if invalid == reflectance.len() {
        notes.push("The reflectance was ignored: none of it is a finite number.".into());
        return None;
    }
    if invalid > 0 {
        notes.push(format!("Reflectance that is not finite was read as 0, in {invalid} of the points."));
    }
    Some(reflectance)
}
