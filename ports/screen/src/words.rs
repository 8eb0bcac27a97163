//! A line of text, built without `core::fmt`, which would not fit in a cart.

/// As much ASCII as fits across the screen. The rest is dropped.
#[derive(Clone, Copy, Default)]
pub struct Words {
    bytes: [u8; 26],
    length: u8,
}

impl Words {
    /// Starts with a capital.
    pub fn new(text: &str) -> Words {
        let mut words = Words::default();
        words.add(text).bytes[0].make_ascii_uppercase();
        words
    }

    #[inline(never)]
    pub fn add(&mut self, text: &str) -> &mut Words {
        text.bytes().for_each(|byte| self.push(byte));
        self
    }

    #[inline(never)]
    pub fn number(&mut self, number: u16) -> &mut Words {
        for power in [10_000, 1000, 100, 10, 1] {
            if number >= power || power == 1 {
                self.push(b'0' + (number / power % 10) as u8);
            }
        }
        self
    }

    pub fn text(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    fn push(&mut self, byte: u8) {
        if let Some(place) = self.bytes.get_mut(usize::from(self.length)) {
            (*place, self.length) = (byte, self.length + 1);
        }
    }
}
