// replay.js PAGE PICTURE: watches a Planet Wars replay. It prints White's name as the page shows it.

import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { withPage } from "./browser.js";

const [file, picture] = process.argv.slice(2);

await withPage({ viewport: { width: 640, height: 640 } }, async (page) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.clock.install();
  await page.goto(pathToFileURL(file).href);
  await page.clock.pauseAt(Date.now() + 60_000);
  const turn = async () => Number(await page.inputValue("#scrubber"));
  const counts = () => page.locator("#count1, #count2").allTextContents();
  assert.deepEqual(await counts(), ["100 ships, +5 a turn", "100 ships, +5 a turn"]);
  assert.equal(await page.locator(".fleet, img").count(), 0);

  await page.getByRole("button", { name: "Play" }).click();
  await page.clock.runFor(2050);
  await page.getByRole("button", { name: "Pause" }).click();
  await page.clock.runFor(2000);
  assert.equal(await turn(), 16);
  assert((await page.locator(".fleet").count()) > 0);

  await page.fill("#scrubber", "30");
  assert.match(await page.textContent("#turn"), /^Turn 30 of/);
  await page.screenshot({ path: picture });
  await page.press("#scrubber", "End");
  const [black, white] = (await counts()).map((text) => parseInt(text));
  assert((await page.textContent("#result")).includes(`${Math.max(black, white)} ships to ${Math.min(black, white)}`));
  await page.getByRole("button", { name: "Play" }).click();
  assert.equal(await turn(), 0);

  assert.equal(requests.length, 1);
  console.log(await page.textContent("#name2"));
});
