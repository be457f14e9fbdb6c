//! Which of a file's named columns hold each attribute.

use crate::cloud::{Cause, Ignored, Splats};
use crate::excerpt::excerpt;

const POSITION: [&str; 3] = ["x", "y", "z"];
const NORMALS: [[&str; 3]; 3] =
    [["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"], ["normalx", "normaly", "normalz"]];
const RGB: [[&str; 3]; 5] = [
    ["red", "green", "blue"],
    ["r", "g", "b"],
    ["diffuse_red", "diffuse_green", "diffuse_blue"],
    ["scalar_red", "scalar_green", "scalar_blue"],
    // CloudCompare's names for colors from 0 to 1.
    ["rf", "gf", "bf"],
];
const HARMONICS: [&str; 3] = ["f_dc_0", "f_dc_1", "f_dc_2"];
const REFLECTANCE: [&str; 5] = ["reflectance", "refc", "intensity", "scalar_reflectance", "scalar_intensity"];

/// What a color's three numbers are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Channels {
    Rgb,
    YCbCr,
    /// A Gaussian splat's constant spherical harmonics.
    Harmonics,
}

/// The column of each attribute.
pub(super) struct Layout {
    pub position: [usize; 3],
    pub color: Option<([usize; 3], Channels)>,
    pub normal: Option<[usize; 3]>,
    pub reflectance: Option<usize>,
    /// The columns that describe a Gaussian splat beyond its center and base color.
    pub splat: Vec<(usize, Ignored)>,
    /// What the user should know of the columns that are left out.
    pub notes: Vec<String>,
}

impl Layout {
    /// Whether x, y and z are among these lowercase words.
    pub fn names_position(words: &[&str]) -> bool {
        POSITION.iter().all(|axis| words.contains(axis))
    }

    /// Finds the attributes by name, in any order and letter case.
    pub fn find<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, Cause> {
        let mut names: Vec<String> = names.into_iter().map(str::to_ascii_lowercase).collect();
        rename_luma(&mut names);
        let find = |name: &str| names.iter().position(|other| other == name);
        let find_all = |[a, b, c]: [&str; 3]| Some([find(a)?, find(b)?, find(c)?]);

        let Some(position) = find_all(POSITION) else {
            let missing: Vec<_> = POSITION.into_iter().filter(|name| find(name).is_none()).collect();
            return Err(Cause::NoCoordinate(missing.join(", ")));
        };
        let others = [
            (["luma", "cb", "cr"], Channels::YCbCr),
            (["luma", "u", "v"], Channels::YCbCr),
            (HARMONICS, Channels::Harmonics),
        ];
        let mut colors = RGB.map(|names| (names, Channels::Rgb)).into_iter().chain(others);
        let is_splat = find_all(HARMONICS).or(find_all(["opacity", "scale_0", "rot_0"])).is_some();
        let ignored = names.iter().enumerate().filter_map(|(column, name)| Some((column, Splats::ignored(name)?)));
        let mut layout = Self {
            position,
            color: colors.find_map(|(names, channels)| Some((find_all(names)?, channels))),
            normal: NORMALS.into_iter().find_map(find_all),
            // Beside a `j`, an `i` is an index.
            reflectance: REFLECTANCE.into_iter().find_map(find).or(find("i").filter(|_| find("j").is_none())),
            splat: if is_splat { ignored.collect() } else { Vec::new() },
            notes: Vec::new(),
        };

        for column in layout.attribute_columns() {
            if names[column + 1..].contains(&names[column]) {
                return Err(Cause::Twice(format!("the property {}", names[column])));
            }
        }
        if is_splat {
            layout.notes.push("The file holds Gaussian splats. Only their centers and base colors were read.".into());
        }
        if let (None, Some(name)) = (layout.color, names.iter().find(|name| hints_at_color(name))) {
            let name = excerpt(name.as_bytes());
            let note =
                format!("The property {name} was ignored: color needs the three properties red, green and blue.");
            layout.notes.push(note);
        }
        Ok(layout)
    }

    pub fn uses(&self, column: usize) -> bool {
        self.attribute_columns().chain(self.splat.iter().map(|&(column, _)| column)).any(|used| used == column)
    }

    fn attribute_columns(&self) -> impl Iterator<Item = usize> + use<> {
        let triples = [Some(self.position), self.color.map(|(columns, _)| columns), self.normal];
        triples.into_iter().flatten().flatten().chain(self.reflectance)
    }
}

/// In `x y z Y Cb Cr`, the `y` that does not follow `x` is luma.
fn rename_luma(names: &mut [String]) {
    let has = |name: &str| names.iter().any(|other| other == name);
    let has_chroma = (has("cb") && has("cr")) || (has("u") && has("v"));
    let mut columns = (0..names.len()).filter(|&column| names[column] == "y");
    if let (true, Some(first), Some(second)) = (has_chroma, columns.next(), columns.next()) {
        let luma = if names[second - 1] == "x" { first } else { second };
        names[luma] = "luma".into();
    }
}

fn hints_at_color(name: &str) -> bool {
    let words = ["red", "green", "blue", "r", "g", "b", "rgb", "rgba", "bgr", "cb", "cr", "luma", "gray", "grey"];
    name.contains("color") || name.contains("colour") || name.split(['_', '.', ' ']).any(|word| words.contains(&word))
}
