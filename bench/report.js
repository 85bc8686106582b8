// Figures, as tables.

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median of each numeric field over several runs.
 * @param {Record<string, any>[]} runs
 * @returns {Record<string, any>}
 */
export function medianOfRuns(runs) {
  const entries = Object.entries(runs[0]);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, typeof value === 'number' ? median(runs.map((run) => run[key])) : value]),
  );
}

/**
 * @param {string} title
 * @param {(string | number)[][]} rows The first is the heading.
 */
export function printTable(title, rows) {
  const format = (/** @type {number} */ value) =>
    Number.isInteger(value) || value >= 100 ? value.toFixed(0) : value.toPrecision(3);
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? format(cell) : cell)));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  console.log(`\n${title}`);
  for (const row of cells) {
    console.log(
      `  ${row.map((cell, column) => (column ? cell.padStart(widths[column]) : cell.padEnd(widths[0]))).join('  ')}`,
    );
  }
}

/** @param {[string, number, 'at most' | 'at least', number][]} targets (what, figure, direction, target) */
export function printTargets(targets) {
  const rows = targets.map(([what, figure, direction, target]) => {
    const met = direction === 'at most' ? figure <= target : figure >= target;
    return [what, figure, `${direction} ${target}`, met ? 'met' : 'MISSED'];
  });
  printTable('Targets', [['', 'measured', 'target', ''], ...rows]);
}

/**
 * The environment in which Mesa takes every GL call and draws nothing. Software GL works on the thread that submits, so
 * only then does that thread's time resemble what it is beside a GPU. With its own thread, that driver crashes in Mesa 22.3.
 */
export const NO_DRAWING = { ...process.env, GALLIUM_NOOP: '1', GALLIUM_THREAD: '0' };
