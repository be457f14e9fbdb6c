//! A hidden file that becomes an output once it is whole. It is deleted on a failure, and on Ctrl-C.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use tempfile::NamedTempFile;

const SEND_BYTES: usize = 4 << 20;

pub struct Draft {
    file: NamedTempFile,
    /// Bytes written since the disk was last asked to take them.
    unsent: usize,
    // Fields drop in order, so the file is gone before a signal may end the program.
    _delay: SignalDelay,
}

impl Draft {
    pub fn beside(output: &Path) -> io::Result<Self> {
        let delay = SignalDelay::new();
        // Not the library's own way of opening, which would make the file private to its owner.
        let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
        let file =
            tempfile::Builder::new().prefix(".pointgrade-").make_in(output.parent().unwrap_or(output), create)?;
        Ok(Self { file, unsent: 0, _delay: delay })
    }

    pub fn replace(self, output: &Path) -> io::Result<()> {
        if let Ok(old) = fs::metadata(output) {
            self.file.as_file().set_permissions(old.permissions())?;
        }
        self.file.as_file().sync_all()?;
        self.file.persist(output).map(drop).map_err(|failure| failure.error)
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if SIGNALS.received.load(SeqCst) != 0 {
            return Err(io::Error::other("interrupted"));
        }
        let length = self.file.as_file_mut().write(bytes)?;
        self.unsent += length;
        if self.unsent >= SEND_BYTES {
            start_saving(self.file.as_file());
            self.unsent = 0;
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.as_file_mut().flush()
    }
}

/// Lets the disk work while the rest is being made, so that `replace` has little to wait for. It is only a hint.
#[cfg(target_os = "linux")]
fn start_saving(file: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: the call takes no pointer, and the file is open.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
fn start_saving(_: &File) {}

struct Signals {
    /// How many delays there are.
    delays: Mutex<usize>,
    end_at_once: Arc<AtomicBool>,
    /// The number of a signal that was delayed, or 0.
    received: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { delays: Mutex::new(0), end_at_once: Arc::new(true.into()), received: Arc::default() };
    // Not SIGHUP, for which a handler would undo `nohup`.
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, signals.received.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, signals.end_at_once.clone()))
            .expect("these signals can be handled");
    }
    signals
});

/// While one exists, a signal to stop is only noted. It ends the program when the last one is dropped.
struct SignalDelay;

impl SignalDelay {
    fn new() -> Self {
        let mut delays = SIGNALS.delays.lock().expect("nothing panics under this lock");
        *delays += 1;
        SIGNALS.end_at_once.store(false, SeqCst);
        Self
    }
}

impl Drop for SignalDelay {
    fn drop(&mut self) {
        let mut delays = SIGNALS.delays.lock().expect("nothing panics under this lock");
        *delays -= 1;
        if *delays > 0 {
            return;
        }
        SIGNALS.end_at_once.store(true, SeqCst);
        let signal = SIGNALS.received.load(SeqCst);
        if signal != 0 {
            low_level::emulate_default_handler(signal as i32).expect("it is a known signal");
        }
    }
}
