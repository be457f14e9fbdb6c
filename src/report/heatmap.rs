//! A heat map as a PLY file, for other viewers.

use std::io::{self, Write};

use crate::cloud::Cloud;
use crate::formats::ply;
use crate::report::heat::{self, Map};
use crate::report::{Comparison, Direction};

/// Writes `cloud` in the colors of the map `shown`, whose legend runs from zero to `top`.
///
/// `cloud` is the one that `direction` runs over. Each map gives two scalar fields: per patch, such as `geometry`, and
/// per point, such as `point_geometry`.
pub fn write(
    out: impl Write,
    comparison: &Comparison,
    direction: Direction,
    cloud: Cloud,
    shown: Map,
    top: f32,
) -> io::Result<()> {
    let (patches, points) = (comparison.maps(direction), comparison.point_maps(direction));
    let color = patches.color.zip(points.color).map(|(patches, points)| (Map::Color, patches, points));
    let others = [
        (Map::Curvature, patches.curvature, points.curvature),
        (Map::Roughness, patches.roughness, points.roughness),
        (Map::Geometry, patches.geometry, points.geometry),
        (Map::Overall, patches.overall, points.overall),
    ];
    let (mut fields, mut colors) = (Vec::<ply::Field>::new(), None);
    let patch = &patches.patch;
    if patch.len() != cloud.positions.len() {
        return Err(io::Error::other("the cloud is not the one that was scored"));
    }
    for (map, per_patch, per_point) in color.into_iter().chain(others) {
        if map == shown {
            let palette: Vec<[u8; 3]> = per_patch.iter().map(|value| heat::color(value / top)).collect();
            colors = Some(patch.iter().map(|&patch| palette[patch as usize]).collect());
        }
        fields.push((map.name().to_owned(), Box::new(move |row| per_patch[patch[row] as usize])));
        fields.push((format!("point_{}", map.name()), Box::new(move |row| per_point[row])));
    }
    if colors.is_none() {
        return Err(io::Error::other("there is no color map unless both clouds have color"));
    }
    ply::write(out, &Cloud { colors, ..cloud }, &fields)
}

/// Whether a PLY file that starts with these bytes came from [`write()`].
pub fn is_heatmap(start: &[u8]) -> bool {
    String::from_utf8_lossy(start).contains("scalar_point_overall")
}
