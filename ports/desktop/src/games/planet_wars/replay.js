// Draws the game that the page holds.

const TURNS_A_SECOND = 8;

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
/** @type {{players: string[], result: string, reason: string, planets: number[][], turns: number[][][], fleets: number[][]}} */
const game = JSON.parse(part("game").textContent ?? "");
const last = game.turns.length - 1;

const [left, top] = [0, 1].map((axis) => Math.min(...game.planets.map((planet) => planet[axis])));
const [right, bottom] = [0, 1].map((axis) => Math.max(...game.planets.map((planet) => planet[axis])));
/** A length on the map that looks the same whatever the map's size. */
const unit = Math.max(right - left, bottom - top, 20) / 30;
const richest = Math.max(5, ...game.planets.map((planet) => planet[2]));

/** The turn that is displayed. It has a fraction while the replay is running. */
let time = 0;
/** The pending frame, or 0 when it is paused. */
let frame = 0;

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function add(parent, name, attributes, text = "") {
  const child = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  Object.entries(attributes).forEach(([key, value]) => child.setAttribute(key, String(value)));
  child.textContent = text;
  return child;
}

function draw() {
  const [map, turn, ships, growth] = [part("map"), Math.floor(time), [0, 0, 0], [0, 0, 0]];
  // Text is drawn large and scaled down, since browsers have a least font size.
  const place = (/** @type {string} */ kind, /** @type {number} */ x, /** @type {number} */ y) =>
    add(map, "g", { class: kind, transform: `translate(${x} ${y}) scale(${unit / 30})` });
  map.replaceChildren();
  for (const [owner, count, source, destination, start, trip] of game.fleets) {
    if (start >= time || start + trip <= time) continue;
    const [[x, y], [toX, toY]] = [game.planets[source], game.planets[destination]];
    const [done, angle] = [(time - start) / trip, (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
    const fleet = place(`fleet side${owner}`, x + (toX - x) * done, y + (toY - y) * done);
    add(fleet, "path", { d: "M22 0l-8 4v-8z", transform: `rotate(${angle})` });
    add(fleet, "text", { "font-size": Math.min(22, 10 + Math.sqrt(count)) }, String(count));
    if (start < turn) ships[owner] += count;
  }
  game.planets.forEach(([x, y, rate], number) => {
    const [owner, count] = game.turns[turn][number];
    const planet = place(`planet side${owner}`, x, y);
    add(planet, "title", {}, `Planet ${number}, growth ${rate}`);
    add(planet, "circle", { r: 15 + (13 * rate) / richest });
    add(planet, "text", { "font-size": 17 }, String(count));
    ships[owner] += count;
    growth[owner] += rate;
  });
  for (const side of [1, 2]) part(`count${side}`).textContent = `${ships[side]} ships, +${growth[side]} a turn`;
  scrubber.value = String(turn);
  part("turn").textContent = `Turn ${turn} of ${last}`;
}

function pause() {
  cancelAnimationFrame(frame);
  [frame, time] = [0, Math.floor(time)];
  part("play").textContent = "Play";
  draw();
}

function play() {
  const [from, since] = [time < last ? time : 0, performance.now()];
  const next = () => {
    time = Math.min(last, from + ((performance.now() - since) * TURNS_A_SECOND) / 1000);
    frame = requestAnimationFrame(next);
    if (time < last) draw();
    else pause();
  };
  part("play").textContent = "Pause";
  next();
}

const margin = 1.2 * unit;
part("map").setAttribute("viewBox", [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].join(" "));
game.players.forEach((name, index) => {
  const label = part(`name${index + 1}`);
  label.textContent = label.title = `${["Black", "White"][index]}: ${name}`;
});
document.title = `Planet Wars: ${game.players.join(" against ")}`;
part("result").textContent = `${game.result}: ${game.reason}`;
scrubber.max = String(last);
scrubber.addEventListener("input", () => {
  time = scrubber.valueAsNumber;
  pause();
});
part("play").addEventListener("click", () => (frame ? pause() : play()));
draw();
