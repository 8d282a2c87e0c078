/** Presses Share, and holds what a new browser context makes of the link against the sender's screen. */
import assert from "node:assert/strict";

/** What depends on how far a gallery has been scrolled, on a running clock, or on mouse against touch. */
const GALLERY_TALLY = /^[\d.]+%$|^[\d,]+ of [\d,]+ · |^Sound, in any style$|^Drawing |^Export the first /;
const CARD =
  /^#\d+|^\d+ \w+(, not \d+)?( · path \d+)?$|^(usable|blocked|broken|other style|wrong count|no start|no goal|several \w+)$/;
const DEVICE = /^Arrows or |^\d+$/;
/** The picker counts the games that a visitor has opened, too. */
const OWN_GAMES = /^Choose from \d+ games$/;

const within = (page, milliseconds) =>
  page.evaluate(
    (limit) =>
      Promise.race([
        tilewright.settled().then(() => true),
        new Promise((resolve) => setTimeout(resolve, limit, false)),
      ]),
    milliseconds,
  );

const linesOf = async (visitor) => (await visitor.text()).split("\n");
const topCardOf = (page) =>
  page.evaluate(
    () => Object.entries(tilewright.controls()).find(([name, box]) => /^Level \d/.test(name) && box.inView)?.[0],
  );

async function compare(sender, reader, link, resting) {
  const settings = new URLSearchParams(link.split("#")[1]);
  const onGallery = !settings.has("page");
  if (settings.has("racers") || settings.has("runs")) {
    const race = ({ page }) => page.evaluate(() => tilewright.race().catch((error) => error.message));
    assert.deepEqual(await race(reader), await race(sender));
  }
  if (!resting) return;
  await reader.settle();
  if (onGallery) {
    const first = ({ page }) =>
      page.evaluate((n) => tilewright.levels(n).catch((error) => error.message), Number(settings.get("top")) + 3);
    assert.equal(await first(reader), await first(sender));
    const card = await topCardOf(reader.page);
    if (card)
      assert.ok(
        await sender.page.evaluate((name) => name in tilewright.controls(), card),
        `the sender is not at ${card}`,
      );
  }
  const read = (await linesOf(reader)).filter((line) => !OWN_GAMES.test(line));
  // The sender's page may have had work left, and draws no frames while it is behind another.
  await sender.page.bringToFront();
  await sender.frames(3);
  await sender.settle();
  const sent = new Set(await linesOf(sender));
  const others = read.filter(
    (line) => !sent.has(line) && !CARD.test(line) && !DEVICE.test(line) && !(onGallery && GALLERY_TALLY.test(line)),
  );
  assert.deepEqual(others, [], `only the reader of ${link} sees these`);
}

export async function checkShare(walker) {
  const { visitor: sender, page, counts } = walker;
  // A press outside a menu or a field would only close it.
  await page.mouse.click(1, 1);
  const resting = await within(page, 5000);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await sender.click("Share");
  await sender.sees(/Link copied|A link cannot hold/);
  if (!/It opens this view for anyone/.test(await sender.text())) {
    assert.match(await sender.text(), /(it lacks|cannot hold) \S[^]*Save the file/);
    counts.saidWhatLacks++;
    return;
  }
  const link = await sender.clipboard();
  assert.ok(link.startsWith(walker.url) && link.length < 2000, link);
  const reader = await walker.enter(page.viewportSize());
  try {
    await reader.page.goto(link);
    await reader.page.evaluate(() => tilewright.ready);
    await compare(sender, reader, link, resting);
    counts.sameLinks += resting ? 1 : 0;
  } finally {
    await reader.leave();
    await page.bringToFront();
  }
}
