//! The 3x3 patterns that heavy Go playouts reply with, after Gelly, Wang, Munos and Teytaud's MoGo.
//!
//! The move is in the middle. `X` is a stone of either colour, and `O` is one of the other colour.
//! `.` is empty, `x` is anything but `X`, `o` is anything but `O`, `?` is anything, and `#` is off
//! the board.

const SHAPES: [[&str; 3]; 11] = [
    // Hane, which is a move that bends around an enemy stone.
    ["XOX", "...", "???"],
    ["XO.", "...", "?.?"],
    ["XO?", "X..", "?.?"],
    ["XOO", "...", "?.?"],
    // Cut or connect: at an unprotected diagonal, and through a gap.
    ["XO?", "O.o", "?o?"],
    ["?X?", "O.O", "ooo"],
    // On the edge: chase, block a cut, block a connection, descend, cut.
    ["X.?", "O.?", "###"],
    ["?X?", "x.O", "###"],
    ["?XO", "x.x", "###"],
    ["?XO", "?.?", "###"],
    ["?XO", "O.X", "###"],
];

/// Cuts that the enemy has already protected, which are not worth playing.
const EXCEPTIONS: [[&str; 3]; 2] = [["XO?", "O.O", "?.?"], ["?XO", "X.?", "###"]];

/// The neighbours of a point, as row and column, in the order of their base-3 digits from the
/// lowest. Three corners come first, because that order gives the fewest distinct rows.
const INNER: [(usize, usize); 8] = [(0, 0), (0, 2), (2, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)];
/// The same for a point on the edge.
const EDGE: [(usize, usize); 5] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 2)];

/// Builds two tables that say whether a point's neighbours match a pattern. The neighbours are read
/// as a base-3 number whose digits are empty (0), black (1) and white (2).
///
/// The three lowest digits pick a bit of a row. The other digits pick an entry of the first table,
/// which is that row's place in the second. The entries for the edge follow the 243 inner ones.
pub fn tables() -> (Vec<usize>, Vec<u32>) {
    let (mut places, mut rows) = (Vec::new(), Vec::new());
    for neighbours in [&INNER[..], &EDGE] {
        for high in 0..3usize.pow(neighbours.len() as u32 - 3) {
            let row =
                (0..27).map(|low| u32::from(is_shape(neighbours, 27 * high + low)) << low).sum();
            if !rows.contains(&row) {
                rows.push(row);
            }
            places.extend(rows.iter().position(|&other| other == row));
        }
    }
    (places, rows)
}

fn is_shape(neighbours: &[(usize, usize)], filling: usize) -> bool {
    let mut area = [[b'#'; 3]; 3];
    area[1][1] = b'.';
    for (digit, &(row, column)) in (0..).zip(neighbours) {
        area[row][column] = b".XO"[filling / 3usize.pow(digit) % 3];
    }
    views(area).any(|view| {
        SHAPES.iter().any(|s| fits(s, view)) && !EXCEPTIONS.iter().any(|s| fits(s, view))
    })
}

/// The 3x3 area in its eight orientations, each also with the colours swapped.
fn views(area: [[u8; 3]; 3]) -> impl Iterator<Item = [[u8; 3]; 3]> {
    (0..16).map(move |way| {
        std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let (y, x) = if way & 1 == 0 { (row, column) } else { (column, row) };
                let flip = |line: usize, bit| if way & bit == 0 { line } else { 2 - line };
                match (area[flip(y, 2)][flip(x, 4)], way & 8) {
                    (b'X', 8) => b'O',
                    (b'O', 8) => b'X',
                    (other, _) => other,
                }
            })
        })
    })
}

fn fits(shape: &[&str; 3], area: [[u8; 3]; 3]) -> bool {
    let wanted = shape.iter().flat_map(|row| row.bytes());
    wanted.zip(area.into_iter().flatten()).all(|(want, found)| match want {
        b'?' => found != b'#',
        b'x' | b'o' => found != b'#' && found != want.to_ascii_uppercase(),
        _ => found == want,
    })
}
