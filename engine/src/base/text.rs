//! Reads names and numbers without floats.

/// The value that goes with `name`, in any letter case.
pub(crate) fn choose<T: Copy>(name: &str, names: &[(&str, T)]) -> Option<T> {
    names.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
}

/// Parses a number such as `12`, `1.5` or `.50`, and multiplies it by `10^places`. Returns `None`
/// unless the result is a whole number that fits.
pub(crate) fn decimal(text: &str, places: u8) -> Option<u32> {
    let (mut value, mut digits, mut room) = (0u32, false, None);
    for byte in text.bytes() {
        match (byte, room) {
            (b'.', None) => room = Some(places),
            (b'0', Some(0)) => digits = true,
            (b'0'..=b'9', None | Some(1..)) => {
                value = value.checked_mul(10)?.checked_add((byte - b'0').into())?;
                room = room.map(|room| room - 1);
                digits = true;
            }
            _ => return None,
        }
    }
    (0..room.unwrap_or(places)).try_fold(value, |value, _| value.checked_mul(10)).filter(|_| digits)
}

/// Like [`decimal`], but allows a sign. The flag is true for a minus.
pub(crate) fn signed_decimal(text: &str, places: u8) -> Option<(bool, u32)> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    Some((text.starts_with('-'), decimal(digits, places)?))
}

/// A number with no fraction.
pub(crate) fn whole(text: &str) -> Option<u32> {
    decimal(text, 0)
}

/// Splits `16 KiB` into the number and the unit.
fn quantity(text: &str) -> Option<(&str, &str)> {
    let digits = text.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
    text.split_at_checked(digits).map(|(number, unit)| (number, unit.trim_ascii_start()))
}

/// A size such as `6144`, `16KiB` or `1.5MiB`. `K`, `KB`, `M` and `MB` mean the same units.
pub(crate) fn bytes(text: &str) -> Option<u32> {
    let (number, unit) = quantity(text)?;
    let kibi = [("k", 10), ("kb", 10), ("kib", 10), ("m", 20), ("mb", 20), ("mib", 20)];
    match choose(unit, &kibi) {
        Some(shift) => {
            let hundredths = decimal(number, 2)?;
            (hundredths / 100)
                .checked_mul(1 << shift)?
                .checked_add(((hundredths % 100) << shift) / 100)
        }
        None => choose(unit, &[("", ()), ("b", ())]).and_then(|()| whole(number)),
    }
}

/// Reads a time with its unit, such as `500ms`, `1.5s` or `10m`, as milliseconds.
///
/// ```
/// assert_eq!(plyweight::clock::milliseconds("1.5s"), Some(1500));
/// assert_eq!(plyweight::clock::milliseconds("15"), None);
/// ```
pub fn milliseconds(text: &str) -> Option<u32> {
    let (number, unit) = quantity(text)?;
    let units = [("ms", (0, 1)), ("s", (3, 1)), ("m", (3, 60)), ("min", (3, 60)), ("h", (3, 3600))];
    let (places, factor) = choose(unit, &units)?;
    decimal(number, places)?.checked_mul(factor)
}
