// Loads a UF2 file into rp2040js, and connects its USB serial port.
// The emulator has no boot ROM, so the image starts at its vector table.

import { readFileSync } from "node:fs";
import { ConsoleLogger, LogLevel, Simulator, USBCDC } from "rp2040js";

const FLASH = 0x10000000;
const VECTORS = FLASH + 256;
const [SIE_STATUS, LINE_STATE_J] = [0x50, 1 << 2];

/**
 * @param {string} path
 * @param {() => void} onConnected Called when the port can take input.
 */
export function load(path, onConnected) {
  const simulator = new Simulator();
  const chip = simulator.rp2040;
  chip.logger = new ConsoleLogger(LogLevel.Error);
  const image = readFileSync(path);
  for (let block = 0; block < image.length; block += 512) {
    const [address, length] = [12, 16].map((field) => image.readUInt32LE(block + field));
    chip.flash.set(image.subarray(block + 32, block + 32 + length), address - FLASH);
  }
  chip.core.VTOR = VECTORS;
  chip.core.SP = chip.readUint32(VECTORS);
  chip.core.PC = chip.readUint32(VECTORS + 4) & ~1;

  // rp2040js shows the USB lines as held in reset until the firmware has answered the reset. On a
  // real bus they return to the idle state, J, which the workaround for erratum E5 waits for.
  const read = chip.usbCtrl.readUint32.bind(chip.usbCtrl);
  chip.usbCtrl.readUint32 = (offset) => read(offset) | (offset === SIE_STATUS ? LINE_STATE_J : 0);

  const port = new USBCDC(chip.usbCtrl);
  // rp2040js forgets an endpoint that is made ready before it has read the descriptors, which the
  // chip does not. So those are held until then.
  const arm = chip.usbCtrl.onEndpointRead;
  /** @type {Map<number, number>} */
  const armed = new Map();
  chip.usbCtrl.onEndpointRead = (/** @type {number} */ endpoint, /** @type {number} */ size) =>
    armed.set(endpoint, size);
  port.onDeviceConnected = () => {
    chip.usbCtrl.onEndpointRead = arm;
    armed.forEach((size, endpoint) => arm?.(endpoint, size));
    onConnected();
  };
  return { simulator, chip, port };
}
