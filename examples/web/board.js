// Draws a position as a grid of buttons, which touch, a mouse and a keyboard can all press.

/**
 * @param {HTMLElement} board
 * @param {import("./plyweight.js").Position} position
 * @param {{ hint: (number | null)[], chosen: number | null, open: (number | null)[] }} marks
 */
export function draw(board, { game, size, cells, last, over }, { hint, chosen, open }) {
  if (board.children.length !== cells.length) {
    board.replaceChildren(...cells.map(() => document.createElement("button")));
  }
  board.className = game === "go" || game === "othello" ? game : `${game} checkered`;
  board.style.setProperty("--size", String(size));
  /** @param {number} line */
  const isStarLine = (line) =>
    Math.min(line, size - 1 - line) === (size > 11 ? 3 : 2) || (size > 13 && 2 * line === size - 1);
  cells.forEach(({ piece, owner, bonus, kind }, square) => {
    const [row, column] = [Math.floor(square / size), square % size];
    const marks = {
      top: row === 0,
      bottom: row === size - 1,
      left: column === 0,
      right: column === size - 1,
      [`${piece}`]: piece,
      [`of-${owner}`]: over && owner && owner !== piece,
      last: square === last?.to,
      star: game === "go" && !piece && [row, column].every(isStarLine),
      open: open.includes(square),
      hint: hint.includes(square),
      dark: (row + column) % 2,
      trail: square === last?.from,
      chosen: square === chosen,
    };
    const button = board.children[square];
    button.className = Object.keys(marks).filter((name) => marks[name]).join(" ");
    button.textContent = kind ? `${"♟♞♝♜♛♚"["PNBRQK".indexOf(kind)]}\ufe0e` : bonus ? `${bonus}` : "";
    button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${piece ?? "empty"} ${kind ?? ""}`;
  });
}
