//! A device register, for machines that have no crate of their own.

/// Reads and writes are volatile.
#[derive(Clone, Copy)]
pub struct Register<T>(*mut T);

impl<T> Register<T> {
    /// # Safety
    /// A register of this width is at `address`, and using it disturbs no memory that Rust owns.
    pub const unsafe fn at(address: usize) -> Register<T> {
        Register(address as *mut T)
    }

    pub fn read(self) -> T {
        // SAFETY: see `at`.
        unsafe { self.0.read_volatile() }
    }

    pub fn write(self, value: T) {
        // SAFETY: see `at`.
        unsafe { self.0.write_volatile(value) }
    }
}
