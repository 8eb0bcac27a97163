// Runs a UF2 file in rp2040js, with its USB serial port on standard input and output.
// The emulator has no boot ROM, so the image starts at its vector table.

import { readFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, Simulator, USBCDC } from "rp2040js";

const FLASH = 0x10000000;
const VECTORS = FLASH + 256;
/** A board never exits. When the input ends this is sent, and its answer means that all is done. */
const [FAREWELL, ANSWER] = ["\n2040 quit\n", "=2040 \n\n"];

const simulator = new Simulator();
const chip = simulator.rp2040;
chip.logger = new ConsoleLogger(LogLevel.Error);
const image = readFileSync(process.argv[2]);
for (let block = 0; block < image.length; block += 512) {
  const [address, length] = [12, 16].map((field) => image.readUInt32LE(block + field));
  chip.flash.set(image.subarray(block + 32, block + 32 + length), address - FLASH);
}
chip.core.VTOR = VECTORS;
chip.core.SP = chip.readUint32(VECTORS);
chip.core.PC = chip.readUint32(VECTORS + 4) & ~1;

const port = new USBCDC(chip.usbCtrl);
// rp2040js forgets an endpoint that is made ready before it has read the descriptors, which the
// chip does not. So those are held until then.
const arm = chip.usbCtrl.onEndpointRead;
/** @type {Map<number, number>} */
const armed = new Map();
chip.usbCtrl.onEndpointRead = (/** @type {number} */ endpoint, /** @type {number} */ size) =>
  armed.set(endpoint, size);
/** @type {number[]} */
const waiting = [];
let [ended, held] = [false, ""];

port.onSerialData = (/** @type {Uint8Array} */ bytes) => {
  held += Buffer.from(bytes).toString("latin1");
  if (ended && held.endsWith(ANSWER)) {
    process.stdout.write(held.slice(0, -ANSWER.length), "latin1", () => process.exit());
  } else if (!ended || held.endsWith("\n\n")) {
    process.stdout.write(held, "latin1");
  } else {
    return;
  }
  held = "";
};

port.onDeviceConnected = () => {
  chip.usbCtrl.onEndpointRead = arm;
  armed.forEach((size, endpoint) => arm?.(endpoint, size));
  if (process.stdin.isTTY) {
    console.error("Press Enter for a board, and Ctrl-C to leave. This is far slower than a Pico.");
    process.stdin.setRawMode(true);
  }
  process.stdin.on("data", (bytes) => {
    if (process.stdin.isTTY && bytes.includes(3)) process.exit();
    bytes.forEach((byte) => waiting.push(byte));
  });
  process.stdin.on("end", () => {
    ended = true;
    waiting.push(...Buffer.from(FAREWELL));
  });
  setInterval(() => {
    while (waiting.length > 0 && !port.txFIFO.full) port.sendSerialByte(waiting.shift() ?? 0);
  });
};
simulator.execute();
