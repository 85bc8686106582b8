// Live reload. Loaded only by pages that come from `dio serve`, which it asks what has changed.

import { servedPath, stamps } from './download.js';

const POLL_MILLISECONDS = 250;
const RETRY_MILLISECONDS = 2000;

/** @param {string} path */
function usedByPage(path) {
  const addresses = [location.href, ...performance.getEntriesByType('resource').map((entry) => entry.name)];
  return addresses.some((address) => servedPath(new URL(address)) === path);
}

/**
 * Counts the changes to files that a registry watches. For any other file of the page's, the window gets a
 * "diostale" event once the changes have stopped, so that a page is not loaded from half an export.
 * @param {number} since The server's count of changes when it first answered.
 */
export async function follow(since) {
  let stale = false;
  for (let pause = POLL_MILLISECONDS; ;) {
    await new Promise((resolve) => setTimeout(resolve, pause));
    /** @type {{now: number, paths: string[]} | null} */
    const news = await fetch(`/.dio/changes?since=${since}`)
      .then((response) => response.json())
      .catch(() => null);
    pause = news ? POLL_MILLISECONDS : RETRY_MILLISECONDS;
    since = news?.now ?? since;
    for (const path of news?.paths.map((name) => name.replace(/^\/?/, '/')) ?? []) {
      const stamp = stamps.get(path);
      if (stamp === undefined) {
        stale ||= usedByPage(path);
      } else {
        stamps.set(path, stamp + 1);
      }
    }
    if (stale && news?.paths.length === 0) {
      stale = false;
      dispatchEvent(new Event('diostale'));
    }
  }
}
