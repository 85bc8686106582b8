// The F3 overlay of a page. It is HTML, and fetched when first asked for, so that it costs a program nothing.

/** @type {WeakMap<HTMLCanvasElement, HTMLElement>} */
const panels = new WeakMap();

const STYLE = `position:fixed;z-index:2147483647;transform:translateX(-100%);display:grid;grid-template-columns:auto auto;
  gap:4px 28px;padding:12px;border:1px solid #ffffff1c;border-radius:12px;background:#1e212af0;color:#a9aebc;
  font:500 13px/18px Inter,system-ui,sans-serif;font-variant-numeric:tabular-nums;white-space:nowrap;pointer-events:none`;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string | null} lines Each "name\tvalue", or null to hide it.
 */
export function show(canvas, lines) {
  panels.get(canvas)?.remove();
  if (lines === null) {
    return;
  }
  const panel = Object.assign(document.createElement('div'), { className: 'dio-statistics' });
  const { right, top } = canvas.getBoundingClientRect();
  panel.style.cssText = `${STYLE};left:${right - 12}px;top:${top + 12}px`;
  lines
    .trim()
    .split(/[\t\n]/)
    .forEach((textContent, index) => {
      const cell = panel.appendChild(Object.assign(document.createElement('span'), { textContent }));
      cell.style.cssText = index % 2 ? 'color:#f1f0ec;text-align:right' : '';
    });
  panels.set(canvas, panel);
  canvas.after(panel);
}
