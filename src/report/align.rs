//! Removes a small shift, turn or scale from a distorted cloud.

use nalgebra::{Matrix4, Point3, Translation3, Vector3};

use super::Prepared;
use crate::Error;
use crate::features::motion;

/// The distorted cloud where it fits the reference best, with the matrix that took it there.
pub(super) fn aligned(reference: &Prepared, mut distorted: Prepared) -> Result<Prepared, Error> {
    let Some(motion) = motion::align(&reference.shape, &distorted.shape) else {
        distorted.alignment = Some(Matrix4::identity().into());
        return Ok(distorted);
    };
    let (mut cloud, convention) = (distorted.to_cloud(), distorted.convention.clone());
    drop(distorted);
    let (matrix, turn) = (motion.to_homogeneous(), motion.isometry.rotation.to_rotation_matrix().cast::<f32>());
    let (linear, shift) = (matrix.fixed_view::<3, 3>(0, 0), motion.isometry.translation.vector);
    for position in &mut cloud.positions {
        *position = (linear * Point3::from(*position).cast::<f64>() + shift).cast().into();
    }
    for normal in cloud.normals.iter_mut().flatten() {
        *normal = (turn * Vector3::from(*normal)).into();
    }
    let origin = Translation3::from(cloud.origin);
    let in_file_coordinates = (origin * motion * origin.inverse()).to_homogeneous();
    let mut moved = Prepared::new(cloud)?;
    // nalgebra gives a matrix by columns.
    (moved.convention, moved.alignment) = (convention, Some(in_file_coordinates.transpose().into()));
    Ok(moved)
}
