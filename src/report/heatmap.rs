//! A heat map as a PLY file, for other viewers.

use std::io::{self, Write};

use super::heat::{Coloring, Map};
use super::{Comparison, Direction};
use crate::cloud::Cloud;
use crate::formats::ply;
use crate::parallel;

/// Writes the cloud that `direction` runs over, in the colors of the map `shown`, whose legend ends at `top`.
///
/// Beside `quality`, each distance gives two scalar fields: per patch, such as `geometry`, and per point, such as
/// `point_geometry`.
pub fn write(
    out: impl Write + Send,
    comparison: &Comparison,
    direction: Direction,
    shown: Map,
    top: f32,
) -> io::Result<()> {
    let coloring = Coloring { map: shown, range: top, threshold: 0.0, background: [0; 3] };
    write_colored(out, comparison, direction, &coloring, false)
}

/// Like [`write()`], in any colors. With `per_point` they show each point's own distance, and not its patch's.
pub fn write_colored(
    out: impl Write + Send,
    comparison: &Comparison,
    direction: Direction,
    coloring: &Coloring,
    per_point: bool,
) -> io::Result<()> {
    let (quality, (points, patches, cloud)) = parallel::join(
        || comparison.quality(direction),
        || (comparison.distances_by_row(direction), comparison.maps(direction), comparison.cloud(direction)),
    );
    let (patch, points) = (&patches.patch, &points);
    let own_value = move |map: Map, row: usize| map.value(&points[row].0).unwrap_or(0.0);
    let colors_of = |values: &[f32]| {
        let color_all = |values: &[f32]| values.iter().map(|&value| coloring.color(value)).collect::<Vec<_>>();
        parallel::map(values.chunks(1 << 16), color_all).concat()
    };
    let colors = match coloring.map {
        Map::Quality => colors_of(&quality),
        map if !patches.values.contains_key(&map) => {
            return Err(io::Error::other("there is no color map unless both clouds have color"));
        }
        map if per_point => (0..patch.len()).map(|row| coloring.color(own_value(map, row))).collect(),
        map => {
            let palette = colors_of(&patches.values[&map]);
            patch.iter().map(|&patch| palette[patch as usize]).collect()
        }
    };
    let mut fields: Vec<ply::Field> = vec![(Map::Quality.to_string(), Box::new(|row| quality[row]))];
    for (&map, per_patch) in &patches.values {
        fields.push((map.to_string(), Box::new(move |row| per_patch[patch[row] as usize])));
        fields.push((format!("point_{map}"), Box::new(move |row| own_value(map, row))));
    }
    ply::write(out, &Cloud { colors: Some(colors), ..cloud }, &fields)
}

/// Whether a PLY file that starts with these bytes came from [`write()`].
pub fn is_heatmap(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).contains("scalar_point_overall")
}
