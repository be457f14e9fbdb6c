//! One worker's part in scoring a pair.
//!
//! Workers share no memory. Each gets a copy of both prepared clouds and runs some of the tasks; one of them,
//! the lead, takes in what the others found and concludes.

use std::collections::BTreeMap;

use js_sys::{Float32Array, JSON, Object, Reflect, Uint32Array};
use serde_wasm_bindgen::{from_value, to_value};
use wasm_bindgen::prelude::*;

use crate::formats;
use crate::model::Scorer;
use crate::report::tasks::{self, Output};
use crate::report::{Comparison, Direction, Options, Prepared, Reference};

/// Refuses a file from its start and its length, before the rest is read.
#[wasm_bindgen]
pub fn check_ply(name: &str, start: &[u8], length: f64) -> Result<(), JsError> {
    Ok(formats::check(name, start, length as u64).map(drop)?)
}

/// How much of a file [`check_ply`] needs.
#[wasm_bindgen]
pub fn max_header_bytes() -> usize {
    formats::MAX_HEADER_BYTES
}

/// What one worker holds.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    reference: Option<Reference>,
    distorted: Option<Prepared>,
    /// By task.
    outputs: BTreeMap<usize, Output>,
    options: Options,
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the model, by its file or else its name, and the peak.
    pub fn choose(&mut self, model: &str, file: Option<Vec<u8>>, peak: Option<f64>) -> Result<(), JsError> {
        let scorer = match file {
            Some(bytes) => Scorer::from_json(model, &bytes)?,
            None => Scorer::named(model).ok_or_else(|| JsError::new(&format!("No model is named {model:?}")))?,
        };
        self.options = Options { scorer, peak, ..Options::default() };
        Ok(())
    }

    /// Reads and prepares one of the clouds. Gives its origin.
    pub fn read(
        &mut self,
        is_reference: bool,
        name: &str,
        bytes: Vec<u8>,
        origin: Option<Vec<f64>>,
    ) -> Result<Vec<f64>, JsError> {
        self.forget(is_reference);
        let mut cloud = formats::read(name, &bytes)?;
        if let Some(origin) = origin.and_then(|origin| origin.try_into().ok()) {
            cloud.set_origin(origin);
        }
        drop(bytes);
        let cloud = Prepared::new(cloud)?;
        let origin = cloud.origin.to_vec();
        if is_reference {
            self.reference = Some(Reference { cloud: cloud.into(), surface: Default::default() });
        } else {
            self.distorted = Some(cloud);
        }
        Ok(origin)
    }

    /// A copy of one of the clouds, for another worker to unpack.
    pub fn pack(&self, is_reference: bool) -> Result<JsValue, JsError> {
        Ok(if is_reference {
            to_value(&self.reference.as_ref().map(|held| (&*held.cloud, &*held.surface)))?
        } else {
            to_value(&self.distorted)?
        })
    }

    pub fn unpack(&mut self, is_reference: bool, packed: JsValue) -> Result<(), JsError> {
        self.forget(is_reference);
        if is_reference {
            let (cloud, surface): (Prepared, crate::features::surface::Surface) = from_value(packed)?;
            self.reference = Some(Reference { cloud: cloud.into(), surface: surface.into() });
        } else {
            self.distorted = from_value(packed)?;
        }
        Ok(())
    }

    /// Frees the reference, or all that belongs to the distorted cloud.
    pub fn forget(&mut self, is_reference: bool) {
        if is_reference {
            self.reference = None;
        } else {
            (self.distorted, self.outputs) = Default::default();
        }
    }

    /// The first task that is still to do, and the end of the tasks.
    pub fn tasks(&self) -> Result<Vec<usize>, JsError> {
        let (reference, distorted) = self.pair()?;
        Ok(vec![reference.surface.0.len(), tasks::tasks(&reference.cloud.shape, &distorted.shape).count()])
    }

    /// Runs some tasks. The lead keeps what they find; any other worker gives it, for the lead to `receive`.
    pub fn run(&mut self, start: usize, end: usize, is_lead: bool) -> Result<JsValue, JsError> {
        let (reference, distorted) = self.pair().map(|(a, b)| (&a.cloud.shape, &b.shape))?;
        let tasks = tasks::tasks(reference, distorted).enumerate().take(end).skip(start);
        let mut outputs: Vec<_> =
            tasks.inspect(|_| make_room()).map(|(index, task)| (index, task.run(reference, distorted))).collect();
        if is_lead {
            self.outputs.extend(outputs.drain(..));
        }
        Ok(to_value(&outputs)?)
    }

    pub fn receive(&mut self, outputs: JsValue) -> Result<(), JsError> {
        make_room();
        self.outputs.extend(from_value::<Vec<(usize, Output)>>(outputs)?);
        Ok(())
    }

    /// The result, once every task is done. The reference stays, with its fits, for the next pair.
    pub fn conclude(&mut self, maps: bool, point_maps: bool) -> Result<JsValue, JsError> {
        let (reference, distorted) = self.reference.as_mut().zip(self.distorted.take()).ok_or_else(unread)?;
        let mut findings: tasks::Findings = std::mem::take(&mut self.outputs).into_values().collect();
        if reference.surface.0.is_empty() {
            reference.surface = std::mem::take(&mut findings.reference).into();
        }
        let comparison = reference.conclude(distorted, findings, &self.options)?;
        // Through JSON, so that it is the very object that the command line prints.
        let result = JSON::parse(&serde_json::to_string(&comparison.report)?).unwrap_throw();
        if maps {
            set(&result, "maps", both_directions(&comparison, patch_arrays));
        }
        if point_maps {
            set(&result, "pointMaps", both_directions(&comparison, point_arrays));
        }
        Ok(result)
    }

    fn pair(&self) -> Result<(&Reference, &Prepared), JsError> {
        self.reference.as_ref().zip(self.distorted.as_ref()).ok_or_else(unread)
    }
}

/// Growing wasm's memory is slow however little is added, and the allocator would add 64 kB at a time.
fn make_room() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

fn unread() -> JsError {
    JsError::new("A worker was asked to score a cloud that it does not hold")
}

fn set(object: &JsValue, name: &str, value: impl Into<JsValue>) {
    Reflect::set(object, &name.into(), &value.into()).unwrap_throw();
}

fn both_directions(comparison: &Comparison, arrays: fn(&Comparison, Direction) -> Object) -> Object {
    let object = Object::new();
    for direction in Direction::ALL {
        set(&object, direction.name(), arrays(comparison, direction));
    }
    object
}

fn patch_arrays(comparison: &Comparison, direction: Direction) -> Object {
    let maps = comparison.maps(direction);
    arrays(("patch", maps.patch), maps.values)
}

fn point_arrays(comparison: &Comparison, direction: Direction) -> Object {
    let maps = comparison.point_maps(direction);
    arrays(("nearest", maps.nearest), maps.values)
}

fn arrays((name, indices): (&str, Vec<u32>), maps: BTreeMap<crate::report::heat::Map, Vec<f32>>) -> Object {
    let object = Object::new();
    set(&object, name, Uint32Array::from(&indices[..]));
    for (map, values) in maps {
        set(&object, map.name(), Float32Array::from(&values[..]));
    }
    object
}
