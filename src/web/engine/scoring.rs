//! One worker's part in scoring a pair.
//!
//! Workers share no memory. Each gets a copy of both clouds' shapes and runs some of the tasks; one of them, the lead,
//! takes in what the others found and concludes. The main thread names each cloud by a handle, which is the same in
//! every worker. The distorted cloud's handle also names its pair.

use std::sync::Arc;

use js_sys::JSON;
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::{Serializer, from_value, to_value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::held::{Handle, Held};
use crate::cloud::Convention;
use crate::features::shape::Shape;
use crate::parts::{ErrorKind, Ignore};
use crate::report::Prepared;
use crate::report::tasks::{self, Findings, Output};
use crate::web::error::js_error;
use crate::{Cloud, Comparison, Options, Reference, Scorer};

/// The options of `score()` that are neither files nor about reading them.
#[derive(Deserialize, Tsify)]
pub struct PairOptions {
    /// A built-in model's name, or that of the model's file.
    model: String,
    peak: Option<f64>,
    threshold: Option<f64>,
    #[serde(default)]
    ignore: Vec<Ignore>,
    align: bool,
    screen: Option<f64>,
}

/// What one worker holds, by handle.
#[wasm_bindgen]
#[derive(Default)]
pub struct Store {
    clouds: Held<Cloud>,
    /// Each has its fits once a pair with it has been concluded.
    references: Held<Reference>,
    distorted: Held<Prepared>,
    /// All that a helper needs of a cloud.
    shapes: Held<Shape>,
    /// The pairs that this worker leads.
    pending: Held<Pending>,
    comparisons: Held<Comparison>,
}

/// A pair that is not yet concluded.
struct Pending {
    options: Options,
    /// By the number of their task.
    outputs: Vec<Option<Output>>,
}

impl Pending {
    fn keep(&mut self, outputs: Vec<(usize, Output)>) {
        for (task, output) in outputs {
            self.outputs.resize_with(self.outputs.len().max(task + 1), || None);
            self.outputs[task] = Some(output);
        }
    }
}

#[wasm_bindgen]
impl Store {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Frees all that a handle names. A comparison keeps its own share of its reference.
    #[wasm_bindgen(js_name = drop)]
    pub fn remove(&mut self, handle: Handle) {
        self.clouds.remove(handle);
        self.references.remove(handle);
        self.distorted.remove(handle);
        self.shapes.remove(handle);
        self.pending.remove(handle);
        self.comparisons.remove(handle);
    }

    /// Reads a PLY file.
    pub fn read(&mut self, handle: Handle, name: &str, bytes: &[u8]) -> Result<(), JsValue> {
        self.clouds.insert(handle, crate::read(name, bytes)?);
        Ok(())
    }

    /// Takes a cloud that the readers' wasm has read.
    pub fn take_cloud(&mut self, handle: Handle, cloud: JsValue) -> Result<(), JsValue> {
        self.clouds.insert(handle, from_value(cloud)?);
        Ok(())
    }

    /// Makes this worker the pair's lead.
    pub fn lead(&mut self, pair: Handle, options: Ts<PairOptions>, model_file: Option<Vec<u8>>) -> Result<(), JsValue> {
        let given = options.to_rust().map_err(|cause| option_error(&format!("An option is not valid: {cause}")))?;
        let PairOptions { model, peak, threshold, ignore, align, screen } = given;
        let scorer = match model_file {
            Some(bytes) => read_model(&model, &bytes)?,
            None => Scorer::named(&model).ok_or_else(|| option_error(&format!("No model is named {model:?}")))?,
        };
        let options = Options { scorer, peak, threshold, ignore, align, screen };
        options.check()?;
        self.pending.insert(pair, Pending { options, outputs: Vec::new() });
        Ok(())
    }

    /// Applies the options that are about reading a reference. Gives the convention for its distorted clouds.
    pub fn settle_reference(
        &mut self,
        handle: Handle,
        color_bits: Option<f64>,
        normals: Option<Handle>,
    ) -> Result<JsValue, JsValue> {
        let normals = normals.map(|normals| self.take_read(normals));
        let cloud = self.clouds.get_mut(handle);
        if let Some(bits) = color_bits {
            if bits.fract() != 0.0 || !(1.0..=32.0).contains(&bits) {
                return Err(option_error(&format!("the color bits must be a whole number from 1 to 32, not {bits}")));
            }
            cloud.set_color_bits(bits as u8);
        }
        if let Some(normals) = normals {
            cloud.take_normals(&normals)?;
        }
        Ok(to_value(&cloud.convention())?)
    }

    /// The convention of a reference that is prepared.
    pub fn convention(&self, reference: Handle) -> Result<JsValue, JsValue> {
        Ok(to_value(self.references.get(reference).convention())?)
    }

    pub fn prepare_reference(&mut self, handle: Handle) -> Result<(), JsValue> {
        let cloud = Arc::new(Prepared::new(self.take_read(handle))?);
        self.references.insert(handle, Reference { cloud, surface: Arc::default() });
        Ok(())
    }

    /// Prepares a distorted cloud in any worker.
    pub fn prepare_distorted(&mut self, handle: Handle, convention: JsValue) -> Result<(), JsValue> {
        let mut cloud = self.take_read(handle);
        cloud.adopt(&from_value::<Convention>(convention)?);
        self.distorted.insert(handle, Prepared::new(cloud)?);
        Ok(())
    }

    /// Prepares a distorted cloud in its pair's lead, which can also align it.
    pub fn prepare_in_lead(&mut self, reference: Handle, pair: Handle) -> Result<(), JsValue> {
        let cloud = self.take_read(pair);
        let prepared = self.references.get(reference).prepare(cloud, &self.pending.get(pair).options)?;
        self.distorted.insert(pair, prepared);
        Ok(())
    }

    /// A copy for another worker to unpack.
    pub fn pack(&self, handle: Handle, part: Ts<Part>) -> Result<JsValue, JsError> {
        Ok(match part.to_rust()? {
            Part::Shape => to_value(self.shape(handle)),
            Part::Distorted => to_value(self.distorted.get(handle)),
            Part::Reference => {
                let reference = self.references.get(handle);
                to_value(&(&*reference.cloud, &*reference.surface))
            }
        }?)
    }

    pub fn unpack(&mut self, handle: Handle, part: Ts<Part>, packed: JsValue) -> Result<(), JsError> {
        match part.to_rust()? {
            Part::Shape => self.shapes.insert(handle, from_value(packed)?),
            Part::Distorted => self.distorted.insert(handle, from_value(packed)?),
            Part::Reference => {
                let (cloud, surface) = from_value(packed)?;
                self.references.insert(handle, Reference { cloud: Arc::new(cloud), surface: Arc::new(surface) });
            }
        }
        Ok(())
    }

    /// How many distinct points a prepared cloud has.
    pub fn points(&self, handle: Handle) -> usize {
        self.shape(handle).tree.points()
    }

    /// The first task that is still to do, and the end of the tasks.
    pub fn tasks(&self, reference: Handle, pair: Handle) -> Vec<usize> {
        let fitted = self.references.get(reference).surface.0.len();
        vec![fitted, tasks::tasks(self.shape(reference), self.shape(pair)).count()]
    }

    /// Runs some tasks. The lead keeps what they find; a helper gives it, for the lead to `receive`.
    pub fn run(&mut self, reference: Handle, pair: Handle, start: usize, end: usize) -> Result<JsValue, JsValue> {
        let (reference, distorted) = (self.shape(reference), self.shape(pair));
        let tasks = tasks::tasks(reference, distorted).enumerate().take(end).skip(start);
        let outputs: Vec<_> =
            tasks.inspect(|_| make_room()).map(|(index, task)| (index, task.run(reference, distorted))).collect();
        if self.pending.find(pair).is_none() {
            return Ok(to_value(&outputs)?);
        }
        self.pending.get_mut(pair).keep(outputs);
        Ok(JsValue::UNDEFINED)
    }

    pub fn receive(&mut self, pair: Handle, outputs: JsValue) -> Result<(), JsValue> {
        make_room();
        self.pending.get_mut(pair).keep(from_value(outputs)?);
        Ok(())
    }

    /// The result, once every task is done. The comparison stays under the pair's handle.
    #[wasm_bindgen(unchecked_return_type = "Report")]
    pub fn conclude(&mut self, reference: Handle, pair: Handle) -> Result<JsValue, JsValue> {
        let Pending { options, outputs } = self.pending.take(pair);
        let mut findings: Findings = outputs.into_iter().flatten().collect();
        let reference = self.references.get_mut(reference);
        if reference.surface.0.is_empty() {
            reference.surface = Arc::new(std::mem::take(&mut findings.reference));
        }
        let comparison = reference.conclude(self.distorted.take(pair), findings, &options)?;
        let report = comparison.report.serialize(&Serializer::json_compatible())?;
        self.comparisons.insert(pair, comparison);
        // Through JSON, so that an infinite PSNR is null, as the command line prints it.
        JSON::parse(&String::from(JSON::stringify(&report)?))
    }
}

/// What to copy to another worker.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Part {
    /// All that a helper needs of either cloud.
    Shape,
    /// A reference with its fits.
    Reference,
    /// A prepared distorted cloud.
    Distorted,
}

impl Store {
    pub(super) fn take_read(&mut self, handle: Handle) -> Cloud {
        self.clouds.take(handle)
    }

    pub(super) fn comparison(&self, pair: Handle) -> Result<&Comparison, JsValue> {
        self.comparisons.find(pair).ok_or_else(|| js_error("dropped", "This pair is no longer kept.", None))
    }

    fn shape(&self, handle: Handle) -> &Shape {
        let reference = self.references.find(handle).map(|reference| &*reference.cloud);
        let prepared = reference.or_else(|| self.distorted.find(handle));
        prepared.map_or_else(|| self.shapes.get(handle), |cloud| &cloud.shape)
    }
}

pub fn read_model(name: &str, bytes: &[u8]) -> Result<Scorer, JsValue> {
    Scorer::from_json(name, bytes).map_err(|error| js_error(ErrorKind::Model.name(), &error.to_string(), Some(name)))
}

fn option_error(message: &str) -> JsValue {
    js_error(ErrorKind::Option.name(), message, None)
}

/// Growing wasm's memory is slow however little is added, and the allocator would add 64 kB at a time.
fn make_room() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}
