//! Things that a worker holds for the main thread.

/// The main thread's name for a cloud or a pair. It is the same in every worker.
pub type Handle = u32;

/// A few values by handle. A list is as quick as a map, and far less code for each type.
pub struct Held<T>(Vec<(Handle, T)>);

/// The main thread keeps track, so a miss is a bug.
const MISSING: &str = "the main thread names only what this worker holds";

impl<T> Default for Held<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Held<T> {
    pub fn insert(&mut self, handle: Handle, value: T) {
        self.remove(handle);
        self.0.push((handle, value));
    }

    pub fn find(&self, handle: Handle) -> Option<&T> {
        self.index(handle).map(|index| &self.0[index].1)
    }

    pub fn remove(&mut self, handle: Handle) -> Option<T> {
        self.index(handle).map(|index| self.0.swap_remove(index).1)
    }

    #[track_caller]
    pub fn get(&self, handle: Handle) -> &T {
        self.find(handle).expect(MISSING)
    }

    #[track_caller]
    pub fn get_mut(&mut self, handle: Handle) -> &mut T {
        let index = self.index(handle).expect(MISSING);
        &mut self.0[index].1
    }

    #[track_caller]
    pub fn take(&mut self, handle: Handle) -> T {
        self.remove(handle).expect(MISSING)
    }

    fn index(&self, handle: Handle) -> Option<usize> {
        self.0.iter().position(|(held, _)| *held == handle)
    }
}
