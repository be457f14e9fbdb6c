//! The threads that do the work, outside the interpreter's lock.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

struct Threads {
    /// Zero is one for each core.
    count: usize,
    /// With the process that started it. A fork copies a pool but none of its threads, so rayon's global one would hang.
    pool: Option<(u32, Arc<ThreadPool>)>,
}

/// Locked only under the interpreter's lock, which a fork holds too. So no child finds it locked.
static THREADS: Mutex<Threads> = Mutex::new(Threads { count: 0, pool: None });

fn with_threads<T>(_locked: Python, action: impl FnOnce(&mut Threads) -> T) -> T {
    let mut threads = THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    // Even dropping a parent's pool could wait for a thread that is not here.
    std::mem::forget(threads.pool.take_if(|(process, _)| *process != std::process::id()));
    action(&mut threads)
}

#[pyfunction]
pub fn set_threads(py: Python, count: usize) {
    with_threads(py, |threads| *threads = Threads { count, pool: None });
}

/// Runs `work` on this process's pool, and lets other Python threads go on meanwhile.
pub fn run<T: Send>(py: Python, work: impl FnOnce() -> PyResult<T> + Send) -> PyResult<T> {
    let pool = with_threads(py, |threads| match &threads.pool {
        Some((_, pool)) => Ok(pool.clone()),
        None => ThreadPoolBuilder::new()
            .num_threads(threads.count)
            .build()
            .map(|pool| threads.pool.insert((std::process::id(), Arc::new(pool))).1.clone()),
    });
    let pool = pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    py.detach(|| pool.install(work))
}
