// cart.js PAGE PICTURE: plays a bundled Go cart in the official runtime, and resumes it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";

const [bundle, picture] = process.argv.slice(2);

await withPage({ viewport: { width: 320, height: 320 } }, async (page) => {
  const frames = (count) =>
    page.evaluate(async (count) => {
      const start = performance.now();
      while (count-- > 0) await new Promise(requestAnimationFrame);
      return performance.now() - start;
    }, count);
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.down(key);
      await frames(3);
      await page.keyboard.up(key);
      await frames(3);
    }
  };
  // The runtime stores four bytes in five letters, and a save is 20 bytes and two a move. A reply
  // may still be to come then, so this also waits for the screen to stand still.
  const stored = async (moves) => {
    await page.waitForFunction(
      (letters) => Object.values(localStorage).some((disk) => disk.length === letters),
      ((20 + 2 * moves) / 4) * 5,
    );
    for (let last = Buffer.of(); ; await frames(40)) {
      if (last.equals((last = await page.screenshot()))) return last;
    }
  };
  const open = async () => {
    await page.goto(pathToFileURL(bundle).href);
    await page.locator("canvas").waitFor();
    await frames(60);
  };

  await open();
  await press("x");
  await stored(0);
  await press("x");
  console.log(`${Math.round(30_000 / (await frames(30)))} frames a second while it thinks`);
  const before = await stored(2);
  await open();
  assert(before.equals(await page.screenshot()), "the game did not resume");

  await press("z", "x");
  await stored(4);
  await press("z", "ArrowRight", "x");
  await stored(2);
  await page.mouse.move(16, 44);
  await page.mouse.down();
  await frames(3);
  await page.mouse.up();
  await stored(4);
  await page.screenshot({ path: picture });
});
