//! Keeps Linux from spending a third of a run on page faults.
//!
//! A pair of clouds goes through twice as much memory as it holds at once, and the kernel hands it out 4 KiB at a
//! time. Everything here is a hint to the system's allocator or to the kernel: if one is refused, only time is lost.
//! mimalloc is as quick, but needs a third more memory.

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, which also asks for huge pages for large arrays, as NumPy does.
pub struct Allocator;

// SAFETY: each method passes its arguments to `System`, and returns its answer unchanged.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        prefer_huge_pages(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        prefer_huge_pages(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        prefer_huge_pages(unsafe { System.realloc(start, layout, size) }, size)
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        unsafe { System.dealloc(start, layout) }
    }
}

fn prefer_huge_pages(start: *mut u8, size: usize) -> *mut u8 {
    const HUGE_PAGE: usize = 2 << 20;
    if size >= HUGE_PAGE && !start.is_null() {
        #[cfg(target_os = "linux")]
        // SAFETY: this advice changes how pages are stored, never what they hold.
        unsafe {
            let into_page = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
            libc::madvise(start.wrapping_sub(into_page).cast(), size + into_page, libc::MADV_HUGEPAGE);
        }
    }
    start
}

/// Makes glibc keep one heap of huge pages for all threads, so that what one step frees, the next one reuses.
///
/// This holds for the whole process, so it is for a program's `main` to call, before it starts a thread.
pub fn keep_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // SAFETY: `mallopt` only sets the allocator's limits.
        let set = |limit, value| unsafe { libc::mallopt(limit, value) };
        set(libc::M_ARENA_MAX, 1);
        set(libc::M_TRIM_THRESHOLD, i32::MAX);
        set(libc::M_MMAP_MAX, 0);
        // An array that comes and goes untouched uses no memory, but leaves the heap marked for huge pages. The many
        // small results that are stored there later get them too.
        let mut array = Vec::<u8>::new();
        _ = array.try_reserve_exact(128 << 20);
        drop(std::hint::black_box(array));
        // The largest arrays still get pages of their own, which go back to the system at once.
        set(libc::M_MMAP_MAX, 1 << 16);
        set(libc::M_MMAP_THRESHOLD, 32 << 20);
    }
}

/// Undoes [`keep_one_heap`] for large arrays, and gives the heap's free pages back.
///
/// It is for a run of many references. Their arrays never quite fit the gaps of the last, so the heap would creep up.
pub fn keep_less() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: the first call sets a limit, and the second frees only what is not in use.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 2 << 20);
        libc::malloc_trim(0);
    }
}
