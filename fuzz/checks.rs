//! What must hold for any bytes at all. The fuzz targets and their quick seeded tests share these.
#![allow(dead_code)] // Each target uses one.

use pointgrade::internal::features::Feature;
use pointgrade::internal::formats;
use pointgrade::internal::model::{Prediction, Scorer};

/// A file is refused in printable words, or gives a sound cloud. Returns whether it gave one.
pub fn cloud(name: &str, bytes: &[u8]) -> bool {
    let printable = |text: &String| !text.contains(char::is_control);
    // As the start of a long file, which takes the other way through the limits.
    let _ = formats::check(name, bytes, 1 << 30);
    let cloud = match formats::read(name, bytes) {
        Ok(cloud) => cloud,
        Err(error) => {
            assert!(printable(&error.to_string()), "{error:?}");
            return false;
        }
    };
    let count = cloud.positions.len();
    assert!(count > 0 && cloud.notes.iter().all(printable));
    let declared = formats::check(name, bytes, bytes.len() as u64).unwrap();
    assert!(declared.points.is_none_or(|rows| rows == count + cloud.dropped));
    let [min, max] = cloud.bounds();
    assert!((0..3).all(|axis| min[axis] <= max[axis] && (max[axis] - min[axis]).is_finite()));
    assert!(cloud.mean_color().iter().flatten().all(|level| (0.0..=255.0).contains(level)));
    let vectors = cloud.positions.iter().chain(cloud.normals.iter().flatten());
    assert!(vectors.flatten().chain(cloud.reflectance.iter().flatten()).all(|x| x.is_finite()));
    assert!(cloud.colors.is_none_or(|colors| colors.len() == count));
    assert!(cloud.normals.is_none_or(|normals| normals.len() == count));
    assert!(cloud.reflectance.is_none_or(|reflectance| reflectance.len() == count));
    true
}

/// A model file is refused, or gives scores and intervals on the scale.
pub fn model(bytes: &[u8]) {
    let Ok(scorer) = Scorer::from_json("a.json", bytes) else { return };
    for value in [0.0, 0.9, -1e300, 1e300] {
        let features = Feature::all().map(|feature| (feature, value)).collect();
        let Prediction { score, interval: [low, high], .. } = scorer.predict(&features).unwrap();
        assert!(1.0 <= low && low <= score && score <= high && high <= 5.0, "{low} {score} {high}");
    }
}
