//! Normals that come in a file of their own, as MPEG ships them.

use super::Prepared;
use crate::cloud::Cloud;
use crate::search::nearest::Nearest;
use crate::{Error, parallel};

/// How far a point may lie from its twin, as a share of the radius: a text file may have rounded it.
const SLACK: f32 = 0.1;
/// Points looked up in one piece of work.
const PIECE: usize = 8192;

impl Cloud {
    /// Gives each point the normal that `other` has at its position. The order of the rows does not matter.
    ///
    /// Fails if `other` has no normals, or lacks one of this cloud's points.
    pub fn take_normals(&mut self, other: &Cloud) -> Result<(), Error> {
        let refuse = |cause: String| Error::Normals { name: other.name.clone(), cause };
        let Some(normals) = &other.normals else {
            return Err(refuse("it has none".into()));
        };
        if (other.origin, &other.positions) == (self.origin, &self.positions) {
            self.normals = Some(normals.clone());
            return Ok(());
        }
        let mut other = other.clone();
        other.adopt(&self.convention());
        let other = Prepared::new(other)?;
        let slack = SLACK * other.shape.radius;
        let pieces = parallel::map(self.positions.chunks(PIECE), |positions| {
            let mut nearest = Nearest::new(&other.shape.tree, 1);
            let normal_at = |&position| {
                let twin = nearest.search(position).first().filter(|found| found.square() <= slack * slack)?;
                Some(other.normals[twin.slot()])
            };
            positions.iter().map(normal_at).collect::<Vec<_>>()
        });
        let normals: Vec<[f32; 3]> = pieces.into_iter().flatten().flatten().collect();
        let (missing, points) = (self.positions.len() - normals.len(), self.positions.len());
        if missing > 0 {
            return Err(refuse(format!("it lacks {missing} of the {points} points of {}", self.name)));
        }
        self.normals = Some(normals);
        Ok(())
    }
}
