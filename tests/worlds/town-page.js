// Opens the town's page for a test.

/** Software GL takes seconds over a frame, so once it is ready the test steps it without drawing. */
export const prepare = (page) =>
  page.addInitScript(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) => window.still || request(callback);
  });

export async function arrive(page) {
  await page.waitForFunction(() => window.dio, null, { polling: 50 });
  await page.evaluate(() => window.dio.ready.then(() => (window.still = true)));
}
